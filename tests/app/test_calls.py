"""The app gives what the commands give."""

import io
import zipfile
from threading import Event

import eutils
import pytest
from reviewing import FIRST, fitted, load, rows, run, theme_on, write

from pubthemes.app.tasks import Tasks
from pubthemes.errors import UsageError


def test_a_new_analysis_is_the_commands_with_the_same_steering(app, tmp_path):
    file = write(tmp_path / "papers.jsonl", FIRST)
    options = ("--themes", 4, "--stop-word", "timolol", "--seed-theme", "Eyes: glaucoma", "-j", 1)
    run("analyze", file, "-o", tmp_path / "out", *options)
    steering = {"nThemes": 4, "stopWords": ["timolol"], "seedThemes": ["Eyes: glaucoma"]}
    inputs = {"files": [app.upload(file.name, file.read_bytes())]}
    asked = {"name": "steered", "inputs": inputs, "steering": steering}
    assert app.finished(app.ask("analyze", asked))["analysis"] == "steered"
    for table in ("papers.csv", "themes.csv"):
        assert rows(app.root / "steered" / table) == rows(tmp_path / "out" / table)
    assert "Eyes" in load(app.root / "steered").titles


def test_errors_name_the_users_file_and_the_apps_fields(app):
    inputs = {"files": [app.upload("notes.txt", b"Nothing but a note.")]}
    error = app.finished(app.ask("analyze", {"name": "failed", "inputs": inputs}))["error"]
    assert error.startswith("notes.txt: ")
    assert not (app.root / "failed").exists()
    refused = app.call("analyze", {"name": "failed", "steering": {"nThemes": 1}})
    assert refused.json()["error"].startswith("The number of themes must be")
    for body in (b"{", b"[]", b'{"name": 1}', b"[" * 100_000, b"\xff"):
        assert "not understood" in app.client.post("/api/analyze", content=body).json()["error"]


def test_a_cancelled_analysis_leaves_nothing(app, name):
    task = app.ask("analyze", {"name": "cancelled", "source": name})
    app.ask("task", {"id": task["id"], "cancel": True})
    assert app.finished(task)["status"] == "cancelled"
    assert not (app.root / "cancelled").exists()


def test_one_task_runs_at_a_time_and_a_save_is_never_cut_short():
    tasks, saving, cancelled = Tasks(str), Event(), Event()

    def work(task):
        task.last_chance()
        saving.set()
        cancelled.wait()
        task.stage("Writing the results")
        return {}

    task = tasks.start("First", work)
    saving.wait()
    with pytest.raises(UsageError, match="Wait for “First”"):
        tasks.start("Second", work)
    task.cancel()
    cancelled.set()
    task.thread.join()
    assert task.status == "done"


@pytest.mark.parametrize(
    ("request_", "options"),
    [
        ({"format": "ris", "selection": {"themes": ["T1"]}}, ["--theme", "T1"]),
        ({"format": "csv", "characteristics": True}, ["--characteristics"]),
        ({"format": "csv", "crosstab": ["theme", "year"]}, ["--crosstab", "theme,year"]),
    ],
)
def test_an_export_is_the_commands(app, name, tmp_path, request_, options):
    file = tmp_path / f"export.{request_['format']}"
    run("export", app.root / name, "-o", file, *options)
    assert app.call("export", request_, name).content == file.read_bytes()


def test_several_files_come_as_a_zip_and_the_report_has_the_last_edit(app, name):
    zipped = app.call("export", {"format": "ris", "per_theme": True}, name)
    assert zipped.headers["content-disposition"].endswith("ris.zip")
    assert len(zipfile.ZipFile(io.BytesIO(zipped.content)).namelist()) == len(fitted().themes)
    before = (app.root / name / "report.html").read_bytes()
    app.edit(name, "Rename", id="T1", title="Mine")
    report = app.call("output", {"text": "report.html"}, name).content
    run("rebuild", app.root / name)
    assert before != report == (app.root / name / "report.html").read_bytes()


def test_known_papers_rank_as_in_the_command_and_only_relevant_ones_are_offered(app, name):
    typed = {"files": [app.upload("The list", f"PMID: {FIRST[0].pmid}\n999".encode())]}
    printed = run("rank", app.root / name, "--like", FIRST[0].pmid).stdout
    found = app.ask("known", typed, name)
    assert found["ranked"] == [row["id"] for row in rows(printed)]
    assert (found["held"], found["notes"]) == ([FIRST[0].id], ["Not in this analysis: 999"])
    assert rows(app.call("ranking", typed, name).content.decode("utf-8-sig")) == rows(printed)
    lines = [
        f'{p.pmid},"{p.title}",{d}' for p, d in zip(FIRST, ("include", "exclude"), strict=False)
    ]
    table = app.upload("known.csv", "\n".join(["pmid,title,decision", *lines]).encode())
    assert app.ask("known", {"files": [table]}, name)["held"] == [FIRST[0].id]


def test_a_models_titles_are_one_edit_that_spares_typed_ones(app, name):
    typed = theme_on(fitted(), "Asthma")
    seen = app.edit(name, "Rename", id=typed, title="Mine").json()["state"]["revision"]
    with eutils.serve() as (model, address):
        reply = '{"choices": [{"message": {"content": "Title %d"}}]}'
        model.script += [(200, reply % n) for n in range(4)]
        app.finished(app.ask("retitle", {"url": address, "name": "m", "basedOn": seen}, name))
    result = load(app.root / name)
    assert sorted(t.title for t in result.themes) == ["Mine", *(f"Title {n}" for n in range(4))]
    assert len(result.edits) == 2


def test_the_list_has_nested_analyses_and_says_which_is_damaged(app, name):
    run("analyze", "--from", app.root / name, "-o", app.root / name / "inner", "-j", 1)
    (app.root / "damaged").mkdir()
    (app.root / "damaged" / "analysis.pubthemes").write_bytes(b"not a zip")
    listed = {one["name"]: one for one in app.ask("analyses")}
    assert listed[name]["papers"] == listed[f"{name}/inner"]["papers"] == len(FIRST)
    assert "is damaged" in listed["damaged"]["problem"]
    assert "is damaged" in app.call("review", analysis="damaged").json()["error"]
