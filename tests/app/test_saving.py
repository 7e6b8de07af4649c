"""Nothing is lost: to a kill, to another writer, or to a full disk."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from app.serving import running
from reviewing import FIRST, fitted, load, rows, run, save

from pubthemes import folder
from pubthemes.app import opened as opening
from pubthemes.progress import SILENT
from pubthemes.review.commands import Rename
from pubthemes.store.commit import is_stale
from pubthemes.workspace import Workspace


def titles(home):
    return {row["theme"]: row["title"] for row in rows(home / "themes.csv")}


def test_a_kill_amid_edits_loses_none_that_was_answered(tmp_path):
    save(fitted(), tmp_path)
    with running(tmp_path) as app, ThreadPoolExecutor(1) as thread:
        assert "analysis=." in app.link
        for paper in FIRST[:5]:
            assert app.edit(".", "Decide", papers=[paper.id], included=True).json()["done"]
            assert load(tmp_path).decided[paper.id]
        revision = app.ask("state")["revision"]
        thread.submit(app.edit, ".", "MergeThemes", revision, ids=["T1", "T2"])
        app.process.kill()
    assert set(load(tmp_path).decided) == {paper.id for paper in FIRST[:5]}
    assert run("edit", tmp_path).exit_code == 0
    assert [row["decision"] for row in rows(tmp_path / "papers.csv")].count("include") == 5


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_brings_the_tables_up_to_date_and_leaves_no_upload(tmp_path, stop):
    save(fitted(), tmp_path)
    with running(tmp_path) as app:
        app.upload("refs.ris", b"TY  - JOUR")
        app.edit(".", "Rename", id="T1", title="Mine")
        app.process.send_signal(stop)
        assert app.process.wait(60) == (0 if stop == signal.SIGINT else 128 + stop)
    assert titles(tmp_path)["T1"] == "Mine"
    assert not is_stale(tmp_path)
    assert not list(tmp_path.glob(".pubthemes-uploads*"))


def test_one_edit_sent_twice_is_made_once(app, name):
    for title in ("One", "Two"):
        seen = app.edit(name, "Rename", id="T1", title=title).json()["state"]["revision"]
    with ThreadPoolExecutor(2) as threads:
        replies = threads.map(lambda _: app.edit(name, "Undo", seen).status_code, range(2))
    assert sorted(replies) == [200, 409]
    assert load(app.root / name).theme("T1").title == "One"


def test_a_command_run_meanwhile_is_never_overwritten(app, name):
    seen = app.ask("state", analysis=name)["revision"]
    run("edit", app.root / name, "merge", "T1", "T2", "--title", "Theirs")
    assert app.edit(name, "Rename", seen, id="T1", title="Mine").status_code == 409
    assert "no longer exists" in app.edit(name, "Rename", id="T2", title="Mine").json()["error"]
    themes = app.ask("review", analysis=name)["review"]["themes"]
    assert {theme["id"]: theme["title"] for theme in themes}["T1"] == "Theirs"
    assert len(load(app.root / name).edits) == 1


def test_a_new_analysis_never_replaces_one(app, name):
    assert "is taken" in app.call("analyze", {"name": name, "demo": True}).json()["error"]


def test_back_is_offered_only_while_undo_would_take_back_one_decision_of_the_queue(app, name):
    def back_after(command, **fields):
        return app.edit(name, command, **fields).json()["state"]["canGoBack"]

    first, second = ([paper.id] for paper in FIRST[:2])
    assert back_after("Decide", papers=first, included=True, ranked=True)
    assert not back_after("Rename", id="T1", title="Mine")
    assert back_after("Undo")
    assert not back_after("Decide", papers=second, included=False, ranked=False)


def test_idle_outputs_wait_for_quiet_and_give_way_to_an_edit(tmp_path, monkeypatch):
    save(fitted(), tmp_path)
    opened = opening.Opened(Workspace.open(tmp_path), tmp_path, SILENT)
    opened.commit(Rename("T1", "First"), None, SILENT)
    opened.write_outputs_if_idle()
    assert is_stale(tmp_path)

    def edited_meanwhile(result):
        opened.commit(Rename("T1", "Second"), None, SILENT)
        return b"out of date"

    monkeypatch.setattr(opening, "IDLE_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(folder, "makers", lambda result: {"themes.csv": edited_meanwhile})
        opened.write_outputs_if_idle()
    assert is_stale(tmp_path)
    opened.write_outputs_if_idle()
    assert titles(tmp_path)["T1"] == load(tmp_path).theme("T1").title == "Second"
    assert not is_stale(tmp_path)
