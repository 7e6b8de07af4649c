"""An analysis that holds only typical papers, and the folder of parts beside it."""

import json
from dataclasses import replace

import pytest
from reviewing import FIRST, MORE, contents, fitted, rows, run, save, write

import pubthemes
from pubthemes import folder
from pubthemes.errors import UsageError
from pubthemes.export.table import Table
from pubthemes.result import Totals


def in_parts(name):
    return replace(fitted(), totals=Totals(5000, 7, 6, 5, 4, 4900, 4000, {}, name))


def saved(home):
    with folder.new_parts(home) as parts:
        parts.mkdir(parents=True)
        for name in ("part-00000.parquet", "_merged.parquet"):
            (parts / name).touch()
        save(in_parts(parts.name), home)
    return parts


def test_run_json_counts_all_the_papers_and_has_no_list_that_is_cut_short(tmp_path):
    parts = saved(tmp_path)
    told = json.loads((tmp_path / "run.json").read_text("utf-8"))
    assert told["parts"] == parts.name and not {"merges", "retracted"} & told.keys()
    assert [told["counts"][key] for key in ("papers", "unplaced", "duplicates")] == [5000, 100, 7]


def test_parts_last_as_long_as_their_analysis(tmp_path):
    first = saved(tmp_path)
    assert run("rebuild", tmp_path).exit_code == 0
    assert len(list(first.iterdir())) == 2 and not (tmp_path / "papers.csv").exists()
    second = saved(tmp_path)
    assert not first.exists()
    (second / "notes.txt").touch()
    save(fitted(), tmp_path)
    assert [path.name for path in second.iterdir()] == ["notes.txt"]
    assert len(rows(tmp_path / "papers.csv")) == len(FIRST)


def test_parts_stay_if_the_failure_comes_after_the_archive_is_saved(tmp_path):
    with pytest.raises(KeyboardInterrupt), folder.new_parts(tmp_path) as parts:
        parts.mkdir()
        save(in_parts(parts.name), tmp_path)
        raise KeyboardInterrupt
    assert parts.is_dir()


@pytest.mark.parametrize("name", ["../mine", "papers-0000abcd"])
def test_only_a_real_folder_of_parts_is_emptied(tmp_path, name):
    mine, home = tmp_path / "mine", tmp_path / "out"
    mine.mkdir()
    (mine / "part-00000.parquet").touch()
    home.mkdir()
    (home / "papers-0000abcd").symlink_to(mine)
    save(in_parts(name), home)
    save(fitted(), home)
    assert (mine / "part-00000.parquet").exists()


@pytest.mark.parametrize(
    "command",
    ["update more.jsonl", "update", "edit hide T1", "evaluate", "export -f ris", "export -f csv"],
)
def test_commands_that_need_every_paper_refuse(tmp_path, monkeypatch, command):
    monkeypatch.chdir(write(tmp_path / "more.jsonl", MORE).parent)
    saved(tmp_path / "out")
    before, (name, *arguments) = contents(tmp_path / "out"), command.split()
    outcome = run(name, "out", *arguments)
    assert outcome.exit_code == 2 and "only the typical papers of its 5,000" in outcome.stderr
    assert contents(tmp_path / "out") == before


def test_python_refuses_the_same_and_never_saves_without_the_parts(tmp_path):
    saved(tmp_path)
    analysis = pubthemes.load(tmp_path)
    changes = (analysis.update, analysis.undo, lambda: analysis.merge("T1", "T2"))
    for method in (*changes, analysis.papers_table, analysis.evaluate):
        with pytest.raises(UsageError, match="only the typical papers"):
            method()
    with pytest.raises(UsageError, match="needs its folder papers-"):
        analysis.save(tmp_path / "copy")
    assert len(analysis.assign(MORE)) == len(MORE) and "5,000 papers" in repr(analysis)


def test_a_part_takes_any_text(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    from pubthemes.export.parquet import write_table

    write_table(Table(["title", "year"], [["=β \ud83d", None]]), tmp_path / "part")
    assert parquet.read_table(tmp_path / "part").to_pylist() == [{"title": "=β ?", "year": None}]
