import csv
import io
import shutil
from dataclasses import replace

import openpyxl
import pytest
import rispy
from reviewing import FIRST, apply, fitted, load, rows, run, save

from pubthemes.export.table import Table, csv_text
from pubthemes.review.commands import Rename
from pubthemes.sources import collect

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1", '=HYPERLINK("x")', "{=1}"]
FULL = replace(
    FIRST[0],
    title='TNF-α, "quoted"\nER  - \nTY  - BOOK',
    authors=("Müller, A", "Li, B"),
    publication_types=("Review",),
    language="eng",
    retracted=True,
    volume="7",
    pages="10-12",
    keywords=("lungs", "Theme T9: An older export's"),
    extra={"screening": "include", "theme": "mine"},
)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    odd = [replace(paper, title=title) for paper, title in zip(FIRST[1:], FORMULAS, strict=False)]
    result = replace(fitted(), records=(FULL, *odd, *FIRST[1 + len(odd) :]))
    path = tmp_path_factory.mktemp("saved")
    save(apply(result, Rename("T2", "=cmd|'/../x'!A1")), path)
    return path


@pytest.fixture
def out(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "out")


def export(out, *options):
    outcome = run("export", out, *options)
    assert outcome.exit_code == 0, outcome.stderr
    return [out / line for line in outcome.stdout.splitlines()]


def read_ris(path):
    return rispy.load(path, encoding="utf-8")


def test_ris_reads_back_with_the_theme_as_a_keyword(out):
    [path] = export(out, "--format", "ris")
    entries, themes = read_ris(path), load(out)
    assert [entry["abstract"] for entry in entries] == [paper.abstract for paper in FIRST]
    for entry, place in zip(entries, themes.placements, strict=True):
        keywords = [word for word in entry["keywords"] if word.startswith("Theme ")]
        assert keywords == [f"Theme {place.theme}: {themes.theme(place.theme).title}"]
    first = entries[0]
    assert first["title"] == " ".join(FULL.title.split()) and first["authors"] == [*FULL.authors]
    assert (first["doi"], first["year"]) == (FULL.doi, str(FULL.year))
    assert (first["volume"], first["start_page"], first["end_page"]) == ("7", "10", "12")
    assert {"Retracted", "lungs"} < {*first["keywords"]} and "screening: include" in first["notes"]


@pytest.mark.parametrize("format", ["ris", "xlsx", "csv"])
def test_pubthemes_reads_its_own_exports(out, format):
    again = collect(export(out, "--format", format), offline=True)
    assert [(p.pmid, p.abstract, p.year) for p in again] == [
        (p.pmid, p.abstract, p.year) for p in FIRST
    ]


def test_one_file_per_theme_follows_the_edits(out):
    paths = export(out, "--format", "ris", "--per-theme")
    assert [len(read_ris(path)) for path in paths] == [20] * 5
    assert {path.parent for path in paths} == {out / "ris"}
    (out / "ris" / "Theirs.ris").write_text("mine")
    run("edit", out, "hide", "T1")
    assert len(export(out, "--format", "ris", "--per-theme")) == 5
    run("edit", out, "undo")
    run("edit", out, "merge", "T3", "T4")
    paths = export(out, "--format", "ris", "--per-theme")
    assert sorted(len(read_ris(path)) for path in paths) == [20, 20, 20, 40]
    assert {*(out / "ris").iterdir()} == {*paths, out / "ris" / "Theirs.ris"}


def test_some_themes_to_a_named_file(out, tmp_path):
    [path] = export(out, "--theme", "T1", "--theme", "t3", "-o", tmp_path / "new" / "two.CSV")
    assert path == tmp_path / "new" / "two.CSV"
    assert sorted(row["theme"] for row in rows(path)) == ["T1"] * 20 + ["T3"] * 20


def test_the_workbook_holds_text_as_text(out):
    book = openpyxl.load_workbook(*export(out, "--format", "xlsx"))
    assert book.sheetnames == ["Papers", "Themes", "Disease clusters", "Findings"]
    header, *cells = book["Papers"].values
    table = [dict(zip(header, row, strict=True)) for row in cells]
    assert [row["title"] for row in table[: len(FORMULAS) + 1]] == [FULL.title, *FORMULAS]
    assert (table[0]["year"], table[0]["screening"]) == (FULL.year, "include")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}


def test_csv_files_open_in_excel_and_run_no_formula(out):
    table = rows(out / "papers.csv")
    assert (out / "papers.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    assert [row["title"] for row in table[1 : len(FORMULAS)]] == [f"'{f}" for f in FORMULAS[:-1]]
    assert rows(out / "themes.csv")[1]["title"].startswith("'=")
    kept = ("title", "input_theme", "screening", "retracted", "publication_types", "language")
    assert [table[0][name] for name in kept] == [
        FULL.title,
        "mine",
        "include",
        "yes",
        "Review",
        "eng",
    ]


def test_figures(out):
    paths = export(out, "--format", "svg")
    assert {"overview.svg", "map.svg"} <= {path.name for path in paths}
    assert all(b"<svg" in path.read_bytes() for path in paths)


def test_only_an_untouched_export_is_overwritten(out):
    [path] = export(out, "--format", "ris")
    run("edit", out, "rename", "T1", "Later")
    assert "T1: Later" in export(out, "--format", "ris")[0].read_text("utf-8")
    path.write_text("my notes")
    for options in (["--format", "ris"], ["-o", out / "papers.csv"]):
        outcome = run("export", out, *options)
        assert outcome.exit_code == 1 and "exists" in outcome.stderr
    assert path.read_text() == "my notes" and "abstract" not in rows(out / "papers.csv")[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Choose a format"),
        ("--format docx", "must be one of"),
        ("--format xlsx --per-theme", "written as ris"),
        ("--format ris -o a.xlsx", "not a name for a .ris"),
        ("--format ris -o -", "standard output"),
        ("--per-theme -o a.ris", "name a folder"),
        ("--format ris --theme T9", "no theme"),
        ("--format png --theme T1", "every theme"),
    ],
)
def test_mistakes(out, monkeypatch, options, message):
    monkeypatch.chdir(out)
    outcome = run("export", out, *options.split())
    assert outcome.exit_code == 2 and message in outcome.stderr


def test_groups_lists_and_the_unplaced_can_be_exported(out):
    def exported(*names):
        [path] = export(out, "-f", "csv", *(f"--theme={name}" for name in names))
        return path.name, {row["theme"] for row in rows(path)}

    assert "No paper is unplaced" in run("export", out, "-f", "ris", "--theme", "unplaced").stderr
    run("edit", out, "move", FIRST[0].pmid, "unplaced")
    first = fitted().themes[0]
    within = {theme.id for theme in fitted().themes if theme.group == first.group}
    assert exported(first.group.lower())[1] == within
    assert exported("T2, t1") == ("abstracts-T1-T2.csv", {"T1", "T2"})
    assert exported("Unplaced", "3") == ("abstracts-T3-unplaced.csv", {"", "T3"})


@pytest.mark.parametrize("width", [1, 2])
def test_csv_is_quoted_as_the_standard_library_quotes_it(width):
    cells = ["", None, "plain", "a,b", 'a "b"', "a\nb", "a\rb", " a ", "é𝛽", 1, 1.0, -0.0, 1e-9]
    for some in (cells, cells[2:9]):
        lines = [["head", 'a "b"'][:width], *([cell] * width for cell in some * 200)]
        csv.writer(wanted := io.StringIO()).writerows(lines)
        assert csv_text(Table(lines[0], lines[1:])) == wanted.getvalue()


def test_csv_has_no_control_characters_but_tabs_and_line_ends():
    cells = ["a\x00b", "\x1b[31mred\x9b", "\x00=1+1", "two\r\nlines\there"]
    [row] = rows(csv_text(Table("abcd", [cells])))
    assert list(row.values()) == ["a b", " [31mred ", "' =1+1", "two\r\nlines\there"]
