import numpy as np
import pandas as pd
import polars as pl
import pytest
from exports import PAPERS, essentials

from pubthemes.errors import InputError
from pubthemes.records import Record
from pubthemes.sources import as_records, from_objects


@pytest.mark.parametrize(
    "wrap", [list, iter, pd.DataFrame, pl.DataFrame, lambda p: pd.DataFrame(p).set_index("pmid")]
)
def test_dicts_and_frames(wrap):
    assert essentials(from_objects(wrap(PAPERS))) == PAPERS


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pl.Series])
def test_strings_are_abstracts(wrap):
    papers = from_objects(wrap(["One text.", "Another.", "One text."]))
    assert [(paper.title, paper.abstract) for paper in papers] == [
        ("", "One text."),
        ("", "Another."),
    ]
    assert len(papers.intake.merges) == 1


def test_missing_values_and_numbers_in_a_frame():
    frame = pd.DataFrame(
        {
            "Body": ["One", "Two"],
            "title": [None, pd.NA],
            "pmid": [31000001, np.nan],
            "date": pd.to_datetime(["2019-03-04", None]),
            "mesh": [np.array(["Asthma"]), None],
        }
    )
    first, second = from_objects(frame, columns={"abstract": "Body"})
    assert (first.id, first.title, first.year, first.mesh) == ("31000001", "", 2019, ("Asthma",))
    assert (second.title, second.pmid, second.year, second.extra) == ("", "", None, {})


def test_an_unusable_item_is_accounted_for():
    papers = from_objects([Record("a", "One"), None, ""])
    assert list(papers) == [Record("a", "One")]
    assert [bad.line for bad in papers.intake.unreadable] == [2, 3]


def test_as_records_gives_one_record_per_item():
    assert [r.abstract for r in as_records(["One", "", "One", None])] == ["One", "", "One", ""]


@pytest.mark.parametrize(
    ("objects", "cause"),
    [
        ("refs.ris", r"pubthemes\.read"),
        (pd.DataFrame({"price": [1]}), r"columns \(price\)"),
        ([1, 2], "No item is a paper"),
    ],
)
def test_what_is_not_papers(objects, cause):
    with pytest.raises(InputError, match=cause):
        from_objects(objects)
