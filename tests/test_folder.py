"""Nothing is lost: to a kill, a full disk, another command, or a careless `analyze`."""

import errno
import itertools
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from functools import partial

import pytest
from reviewing import MORE, apply, contents, fitted, load, rows, run, save, write

from pubthemes import folder
from pubthemes.errors import StorageError
from pubthemes.progress import Progress
from pubthemes.review.commands import Hide, Rename
from pubthemes.store.files import locked
from pubthemes.workspace import Workspace

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
FILES = {"report.html", "papers.csv", "themes.csv", "disease_clusters.csv", "run.json"}
FILES |= {"findings.csv", "subthemes.csv", "duplicates.csv"}
ARCHIVE = "analysis.pubthemes"


@pytest.fixture(scope="module", autouse=True)
def _short_report():
    """These tests save hundreds of times, and any page that follows the themes will do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pubthemes.report.render", lambda result: repr(result.themes))
        yield


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved")
    save(fitted(), path)
    return path


@pytest.fixture
def out(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "out")


def rename(out, title="Renamed", id="T1"):
    Workspace.open(out).commit(Rename(id, title), outputs=True)


def started(work):
    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    return process


def killed_at(step, out, work):
    """Runs `work` in a process that is killed at its nth use of a file in `out`."""

    def doomed():
        steps = itertools.count()

        def watch(event, arguments):
            touches = event in ("open", "os.rename", "os.remove") and str(out) in str(arguments[0])
            if touches and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        work()

    process = started(doomed)
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def made(out):
    return {name: content for name, content in contents(out).items() if name != ARCHIVE}


@forks
def test_a_kill_at_any_step_of_an_edit_leaves_the_old_analysis_or_the_new(saved, tmp_path):
    old = shutil.copytree(saved, tmp_path / "old")
    new = shutil.copytree(saved, tmp_path / "new")
    rename(new)
    expected = {fitted().themes[0].title: made(old), "Renamed": made(new)}
    seen = set()
    for step in itertools.count():
        out = shutil.copytree(saved, tmp_path / f"step-{step}")
        if not killed_at(step, out, partial(rename, out)):
            break
        title = load(out).themes[0].title
        for name, content in made(out).items():
            assert content in (files[name] for files in expected.values())
        seen.add((title == "Renamed", made(out) == expected[title]))
        Workspace.open(out).repair()
        assert made(out) == expected[title]
    assert seen == {(False, True), (True, False), (True, True)}


@forks
def test_a_kill_at_any_step_of_a_first_save_does_not_stand_in_the_way_of_the_next(saved, tmp_path):
    for step in itertools.count():
        out = tmp_path / f"step-{step}"
        if not killed_at(step, out, partial(save, fitted(), out)):
            break
        if contents(out):
            assert load(out).themes == fitted().themes
        folder.check_writable(out)
        save(fitted(), out)
        assert made(out) == made(saved) and not list(out.glob(".*partial"))
    assert step > len(FILES)


@pytest.mark.parametrize("room_for", range(len(FILES) + 1))
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_full_disk_or_ctrl_c_while_writing_changes_nothing(out, monkeypatch, room_for, error):
    before, written = contents(out), itertools.count()

    def fsync(descriptor):
        if next(written) == room_for:
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    outcome = run("edit", out, "rename", "T1", "Renamed", "--quiet")
    assert outcome.exit_code != 0
    if isinstance(error, OSError):
        assert outcome.stderr == f"Error: Could not write to {out}: No space left.\n"
    assert contents(out) == before and not list(out.glob(".*partial"))


@forks
def test_a_write_that_the_system_cuts_short_changes_nothing(out):
    import resource

    def limited():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))
        with pytest.raises(StorageError, match="File too large"):
            rename(out)

    before, process = contents(out), started(limited)
    process.join()
    assert process.exitcode == 0 and contents(out) == before


@forks
def test_commands_at_once_all_take_effect(out):
    ids = [theme.id for theme in fitted().themes]
    processes = [started(partial(rename, out, f"New {id}", id)) for id in ids]
    while any(process.is_alive() for process in processes):
        assert len(load(out).themes) == len(ids)
    assert [process.exitcode for process in processes] == [0] * len(ids)
    assert [row["title"] for row in rows(out / "themes.csv")] == [f"New {id}" for id in ids]
    assert len(load(out).edits) == len(ids) and set(contents(out)) == {*FILES, ARCHIVE}


def test_a_second_writer_waits_and_says_so(out):
    waiting = threading.Event()
    progress = type("Told", (Progress,), {"note": lambda self, message: waiting.set()})()
    commit = partial(Workspace.open(out).commit, Hide(["T2"]), progress=progress)
    second, other = threading.Thread(target=commit), shutil.copytree(out, out.with_name("other"))
    rename(other)
    with locked(out, Progress()):
        second.start()
        assert waiting.wait(30)
        shutil.copy(other / ARCHIVE, out)
    second.join()
    assert [change.description[:3] for change in load(out).history] == ["Ren", "Hid"]


def test_an_edit_made_during_an_analysis_is_not_overwritten(out):
    folder.check_writable(out)
    rename(out)
    with pytest.raises(StorageError, match="would be lost"):
        save(fitted(), out)


def test_two_copies_cannot_save_over_each_other(out):
    save(apply(load(out), Rename("T1", "One")), out)
    with pytest.raises(StorageError, match="would be lost"):
        save(apply(fitted(), Rename("T1", "Other")), out)


@pytest.mark.parametrize("command", ["analyze", "diseases"])
@pytest.mark.parametrize("change", ["edit", "update"])
def test_edits_and_updates_are_replaced_only_when_asked(out, tmp_path, command, change):
    source = write(tmp_path / "first.jsonl", fitted().records)
    arguments = ["hide", "T1"] if change == "edit" else [write(tmp_path / "more.jsonl", MORE[:2])]
    assert run(change, out, *arguments).exit_code == 0
    before = contents(out)
    refused = run(command, source, "-o", out)
    assert refused.exit_code == 1 and "--replace" in refused.stderr and contents(out) == before
    assert run(command, source, "-o", out, "--replace").exit_code == 0
    assert load(out).history == ()
    assert (out / "themes.csv").exists() == (command == "analyze")


@pytest.mark.parametrize("name", sorted({*FILES, ARCHIVE}))
def test_somebody_elses_file_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(StorageError, match=name):
        save(fitted(), tmp_path)
    assert contents(tmp_path) == {name: b"mine"}
    try:
        save(fitted(), tmp_path, replace=True)
    except StorageError:
        assert name != ARCHIVE
    assert b"mine" in contents(tmp_path).values()


def test_a_table_that_its_user_changed_is_kept(out):
    (out / "papers.csv").write_text("my screening decisions")
    outcome = run("edit", out, "hide", "T1")
    assert "papers.kept-1.csv" in outcome.stderr and len(rows(out / "papers.csv")) == 100
    assert (out / "papers.kept-1.csv").read_text() == "my screening decisions"


def test_a_file_that_cannot_be_replaced_is_made_by_the_next_command(out, monkeypatch):
    real = os.replace

    def open_in_excel(source, target):
        if str(target).endswith("themes.csv"):
            raise PermissionError(errno.EACCES, "Permission denied")
        real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", open_in_excel)
        with pytest.raises(StorageError, match=r"is saved.*rebuild.*themes\.csv"):
            rename(out)
    assert run("export", out, "--format", "ris").exit_code == 0
    assert rows(out / "themes.csv")[0]["title"] == "Renamed"


def test_the_archive_alone_gives_back_every_file(saved, tmp_path):
    shutil.copy(saved / ARCHIVE, tmp_path)
    assert run("rebuild", tmp_path / ARCHIVE).exit_code == 0
    assert made(tmp_path) == made(saved) and set(made(saved)) == FILES
