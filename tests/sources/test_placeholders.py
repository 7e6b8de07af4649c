import json

import pytest
from exports import Notes

from pubthemes.records import Record
from pubthemes.sources import collect, from_objects, without_placeholders

TITLES = ["Wombat sleep in winter", "Kidney stones of quolls", "Burrow depth predicts mange"]


def papers(abstract, titles=TITLES):
    return [
        Record(str(n), title, abstract.format(n=n, title=title)) for n, title in enumerate(titles)
    ]


@pytest.mark.parametrize(
    "notice",
    [
        "Für diesen Beitrag liegt keine Zusammenfassung vor.",
        "Click to increase image size",
        "[This corrects the article DOI: 10.5555/q.{n}.].",
        "A preview of {title} is shown to members of the society alone.",
        "Sign in to read on. " * 60,
    ],
)
def test_a_notice_that_unrelated_papers_share_is_no_abstract(notice):
    assert [paper.abstract for paper in from_objects(papers(notice))] == [""] * 3


@pytest.mark.parametrize(
    "given",
    [
        papers("Animals were weighed and let go again.", TITLES[:2]),
        papers("Animals were weighed and let go again.", [f"Wombat care, part {n}" for n in "123"]),
        papers("Winter sleep of the wombat, kidney stones in quolls, and mange by burrow depth."),
        papers("Animals were weighed and let go again.", [""] * 3),
        papers("Text {n}"),
    ],
    ids=["two papers", "parts of one work", "it fits each title", "no titles", "numbers differ"],
)
def test_a_real_abstract_stays(given):
    assert without_placeholders(given) == tuple(given)


def test_one_known_from_earlier_papers_is_known_alone():
    notice = "Click to increase image size"
    earlier = without_placeholders(papers(notice))
    assert without_placeholders([Record("x", "Bilby teeth", notice)], earlier)[0].abstract == ""


def test_it_is_found_across_files_and_the_user_is_told(save):
    rows = [json.dumps({"title": title, "abstract": "Members only."}) for title in TITLES]
    notes = Notes()
    found = collect([save(row, f"{n}.jsonl") for n, row in enumerate(rows)], progress=notes)
    assert not any(paper.abstract for paper in found)
    assert "3 records" in notes.notes[0] and "Members only." in notes.notes[0]
