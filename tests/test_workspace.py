import pickle
import shutil
import stat
from dataclasses import replace

import msgspec
import pytest
from reviewing import FIRST, apply, contents, fit, fitted, load, rows, run, save, write

import pubthemes
from pubthemes.errors import ConflictError, StorageError
from pubthemes.review import context
from pubthemes.review.commands import EditCommand, Hide, MergeThemes, Rename, Split
from pubthemes.workspace import Workspace


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    save(fitted(), path := tmp_path_factory.mktemp("saved"))
    return path


@pytest.fixture
def out(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "out")


def test_a_command_is_plain_data():
    sent = b'{"command": "Rename", "id": "T1", "title": "Mine"}'
    assert msgspec.json.decode(sent, type=EditCommand) == Rename("T1", "Mine")


def test_a_commit_writes_the_archive_alone_and_the_outputs_follow_later(out):
    workspace, before = Workspace.open(out), contents(out)
    assert workspace.commit(Rename("T1", "One")) and workspace.commit(Rename("T2", "Two"))
    assert [name for name, new in contents(out).items() if new != before[name]] == [
        "analysis.pubthemes"
    ]
    assert load(out).theme("T2").title == "Two"
    workspace.write_outputs()
    assert [row["title"] for row in rows(out / "themes.csv")[:2]] == ["One", "Two"]
    assert contents(out).keys() == before.keys()


def test_a_bare_edit_brings_stale_tables_up_to_date(out):
    Workspace.open(out).commit(Rename("T1", "One"))
    assert "made again" in run("edit", out).stderr and rows(out / "themes.csv")[0]["title"] == "One"
    assert "made again" not in run("edit", out).stderr


def test_a_table_that_its_user_changed_outlasts_commits(out):
    workspace = Workspace.open(out)
    (out / "papers.csv").write_text("my notes")
    workspace.commit(Hide(["T1"]))
    workspace.commit(Hide(["T2"]), outputs=True)
    assert (out / "papers.kept-1.csv").read_text() == "my notes"


def test_a_workspace_builds_on_what_another_has_saved(out):
    one, other = Workspace.open(out), Workspace.open(out)
    seen = other.revision
    one.commit(Rename("T1", "One"))
    with pytest.raises(ConflictError):
        other.commit(Rename("T1", "Other"), based_on=seen)
    other.commit(Hide(["T2"]), based_on=other.revision)
    assert load(out).theme("T1").title == "One" and load(out).theme("T2").hidden
    assert one.refresh() and one.revision == other.revision and not one.refresh()


def test_a_failed_commit_changes_nothing_in_memory(out, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left")

    workspace = Workspace.open(out)
    before = workspace.result
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StorageError, match="No space"):
        workspace.commit(Hide(["T1"]))
    assert workspace.result is before


def test_features_are_counted_once_for_many_edits(monkeypatch):
    counted, count = [], context._features
    monkeypatch.setattr(context, "_features", lambda result: counted.append(1) or count(result))
    apply(fitted(), MergeThemes(["T1", "T2"]), Split("T1"), MergeThemes(["T3", "T4"]))
    assert len(counted) == 1


@pytest.mark.parametrize("differs", [{"extra": {"included": 1}}, {"abstract": "Asthma."}])
def test_two_analyses_with_the_same_edits_do_not_replace_each_other(tmp_path, differs):
    save(apply(fitted(), Hide(["T1"])), tmp_path)
    save(apply(fit(FIRST), Hide(["T1"])), tmp_path)
    other = fit([replace(FIRST[0], **differs), *FIRST[1:]])
    with pytest.raises(StorageError, match="would be lost"):
        save(apply(other, Hide(["T1"])), tmp_path)


def test_private_files_stay_private(out):
    for path in out.iterdir():
        path.chmod(0o600)
    (out / "themes.csv").unlink()
    assert (
        run("edit", out, "hide", "T1").exit_code == run("export", out, "-f", "ris").exit_code == 0
    )
    assert {stat.S_IMODE((out / name).stat().st_mode) for name in contents(out)} == {0o600}


def test_a_workspace_can_be_pickled():
    workspace = Workspace(fitted())
    workspace.warm_up()
    assert pickle.loads(pickle.dumps(workspace)).apply(MergeThemes(["T1", "T2"]))


def test_the_outputs_of_an_analysis_are_never_read_as_papers(out):
    write(out / "input.jsonl", FIRST[:3])
    assert len(pubthemes.read(out).intake.sources) == 1
