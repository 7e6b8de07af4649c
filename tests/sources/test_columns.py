"""The user's own columns: their types, decisions, privacy, and text under an unknown name."""

import json

import exports
import numpy as np
import pandas as pd
import pytest
from exports import Notes, workbook

from pubthemes.errors import InputError
from pubthemes.records import Record
from pubthemes.sources import from_objects, preview, privacy
from pubthemes.sources.earlier import lift_extra

TYPED = {"n": 0, "share": 0.5, "blind": False, "code": "007", "digits": "12"}
PROSE = ["Pilots who read by lantern slept longer.", "Wheeze was twice as common on the quay."]


def typed(extra):
    return {name: (value, type(value)) for name, value in extra.items()}


def test_types_survive_json_frames_and_workbooks(read):
    row = {"title": "One", **TYPED}
    for papers in (
        read(json.dumps(row | {"gap": None})),
        from_objects(pd.DataFrame([row | {"gap": np.nan}])),
        read(workbook(Sheet=[list(row), list(row.values())])),
    ):
        assert typed(papers[0].extra) == typed(TYPED)


def test_a_csv_column_becomes_numbers_only_if_nothing_is_lost(read):
    first, second = read(
        "id,title,n,share,code,dose,long,mixed\n"
        "01,One,12,0.5,007,1.50,12345678901234567890,3\n2,Two,NA,-2,8,2.5,1,many\n"
    )
    texts = {"code": "007", "dose": "1.50", "long": "12345678901234567890", "mixed": "3"}
    assert (first.id, typed(first.extra)) == ("01", typed({"n": 12, "share": 0.5, **texts}))
    assert (second.extra["share"], second.extra["code"], "n" in second.extra) == (-2, "8", False)


@pytest.mark.parametrize(
    ("cells", "decision"),
    [
        (
            ["Include", "included", "YES", "y", "1", "1.0", "TRUE", "Included (full text)"],
            "include",
        ),
        (["exclude", "No", "0", "FALSE", "Excluded - wrong design", "Not relevant"], "exclude"),
        (["", "maybe", "-1", "include?", "include; exclude", "no abstract", "in doubt"], ""),
    ],
)
def test_decisions_in_a_named_column(read, cells, decision):
    text = exports.table([{"title": "One", "Round 1": cell} for cell in cells])
    papers = read(text, columns={"decision": "round 1"})
    assert [paper.decision for paper in papers] == [decision] * len(cells)
    assert papers[1].extra == {"Round 1": cells[1]}


def test_only_some_columns_are_decisions_unasked(read):
    assert read("title,included\nOne,1\n")[0].decision == ""
    assert read("title,included,asreview_ranking\nOne,1,4\n")[0].decision == "include"
    assert read("title,asreview_label\nOne,0\n")[0].decision == "exclude"
    (ours,) = read("title,decision\nOne,exclude\n")
    assert (ours.decision, ours.extra) == ("exclude", {})
    assert read("title,decision\nOne,exclude\n", columns={"decision": "none"})[0].decision == ""
    frame = pd.DataFrame({"title": ["One", "Two"], "keep": [True, False]})
    decided = from_objects(frame, columns={"decision": "keep"})
    assert {p.title: p.decision for p in decided} == {"One": "include", "Two": "exclude"}


@pytest.mark.parametrize(
    ("note", "decision"),
    [
        ("ASReview_relevant", "include"),
        ("<p>ASReview_irrelevant</p>", "exclude"),
        ("ASReview_not_seen", ""),
        ('Cited By: 2 | RAYYAN-INCLUSION: {"Al"=>"Excluded", "Bo"=>"Excluded"}', "exclude"),
        ('RAYYAN-INCLUSION: {"Al"=>"Included"} | RAYYAN-LABELS: Excluded later', "include"),
        ('RAYYAN-INCLUSION: {"Al"=>"Included", "Bo"=>"Excluded"}', ""),
        ('RAYYAN-INCLUSION: {"Al"=>"Included", "Bo"=>"Maybe"}', ""),
    ],
)
def test_decisions_in_the_notes_of_screening_tools(read, note, decision):
    assert read(f"TY  - JOUR\nTI  - One\nN1  - {note}\nER  - \n")[0].decision == decision
    for header in ("notes", "Notes"):
        assert read(exports.table([{"title": "One", header: note}]))[0].decision == decision


@pytest.mark.parametrize("name", ["C1", "custom 1"])
def test_decisions_in_a_ris_tag(read, name):
    text = "TY  - JOUR\nTI  - One\nC1  - yes\nER  - \n"
    assert read(text, columns={"decision": name})[0].decision == "include"


def test_what_is_no_decision_is_named(read):
    notes = Notes()
    read("title,mine\nOne,yes\nTwo,perhaps\n", columns={"decision": "mine"}, progress=notes)
    assert "'perhaps'" in notes.notes[0]
    with pytest.raises(InputError, match="'mine' holds no decisions, but 'A', 'B'"):
        read("title,mine\nOne,A\nTwo,B\n", columns={"decision": "mine"})


@pytest.mark.parametrize("write", [exports.table, exports.json_lines])
@pytest.mark.parametrize(("has", "lacks"), [("title", "abstract"), ("abstract", "title")])
def test_text_under_an_unknown_name_stops_the_reading(read, refusal, write, has, lacks):
    text = write([{has: f"Text {n}", "Main body": prose} for n, prose in enumerate(PROSE)])
    assert f'--column "{lacks}=Main body"' in refusal(text)
    assert [getattr(p, lacks) for p in read(text, columns={lacks: "Main body"})] == PROSE
    assert [getattr(p, lacks) for p in read(text, columns={lacks: "none"})] == ["", ""]


def test_so_does_an_empty_column_beside_it_and_in_python():
    frame = pd.DataFrame({"title": ["One", "Two"], "abstract": None, "Body": PROSE})
    with pytest.raises(InputError, match=r"columns=\{'abstract': 'Body'\}"):
        from_objects(frame)


@pytest.mark.parametrize(
    "header", ["Affiliations", "Funding Texts", "References", "Notes", "Short Title"]
)
def test_titles_with_other_long_columns_are_read(read, header):
    assert len(read(exports.table([{"title": "One", header: prose} for prose in PROSE]))) == 2


def test_private_columns():
    rows = [
        {"Notes": "ask Jo", "JM": prose, "where": path, "n": n, "reason": "not in the right people"}
        | {"Affiliations": prose, "url": "https://x.example/a/b.pdf", "dose": "5 mg/kg/day"}
        for n, (prose, path) in enumerate(zip(PROSE, ["C:\\Jo\\a", "none"], strict=True))
    ]
    records = [Record(str(n), extra=row) for n, row in enumerate(rows)]
    assert privacy.private_columns(records) == {"Notes", "JM", "where"}


@pytest.mark.parametrize(
    "path",
    [
        *("C:\\Users\\jo\\Zotero", "/Users/jo/Zotero", "file:///home/jo/a", "files/12/Roe.pdf"),
        *("internal-pdf://12/a", "~/papers", "\\\\server\\share", "Full Text:/home/jo/a:text/html"),
    ],
)
def test_a_local_path_is_private_in_any_tag(path):
    link = ("L1", "https://x.example/a.pdf")
    record = Record(
        "a",
        notes=("mine",),
        tags=(("UR", path), link, ("RN", "mine"), ("C1", "7"), ("C2", PROSE[0])),
    )
    assert privacy.public(record, ()) == Record("a", tags=(link, ("C1", "7")))


def test_what_format_1_kept_in_extra_shows_in_the_same_columns(read):
    extra = {"volume": "7", "pages": "3-9", "keywords": "a; b", "notes": "ASReview_relevant"}
    extra |= {"url": "https://a.example; https://b.example", "custom 1": "x", "mine": "007"}
    (paper,) = read(json.dumps({"title": "One", "extra": extra}))
    assert (paper.columns, paper.extra, paper.decision) == (extra, {"mine": "007"}, "include")
    assert lift_extra({"extra": {"decision": "exclude"}}) == {"decision": "exclude", "extra": {}}


def test_a_preview(save):
    seen = preview(save("Name of paper,Title,Year,Mine\n,One,2020,1\n,Two,,0\n"))
    assert (seen.format, seen.records, seen.titles, seen.abstracts) == ("CSV", 2, 2, 0)
    assert list(seen.columns.values()) == ["", "title", "year", ""]
    assert (seen.first_titles, seen.problem) == (("One", "Two"), "")


def test_a_preview_of_a_refused_table_shows_the_headers_to_choose_from(save):
    path = save("Name,Body\nOne,Two\n")
    assert preview(path).columns == {"Name": "", "Body": ""} and preview(path).problem
    assert preview(path, {"title": "Name"}).first_titles == ("One",)
