import csv
import io
from dataclasses import replace

import pytest
from report.sample import sample, with_records, with_theme

from pubthemes.errors import UsageError
from pubthemes.export import evidence_map as module
from pubthemes.export.characteristics import characteristics, characteristics_summary
from pubthemes.export.divisions import papers_where
from pubthemes.export.evidence_map import evidence_map
from pubthemes.facets import Study, Value, correction

TRIAL = Study(
    design=(Value("randomised trial", "types", "Randomized Controlled Trial"),),
    species=(Value("human", "mesh", "Humans"), Value("mouse", "mesh", "Mice")),
    sample_size=(Value("120", "text", "120 patients", 3),),
)


def studied():
    """The first 10 papers, all of T1, are trials."""
    return replace(sample(), studies=(TRIAL,) * 10 + (Study(),) * 190)


def test_every_paper_is_in_a_row_and_a_column():
    table = evidence_map(studied()).table()
    assert table.header == ["theme", "randomised trial", "unknown"]
    assert table.rows == [
        *(["T1", 10, 50], ["T2", 0, 55], ["T3", 0, 55], ["T4", 0, 20], ["unplaced", 0, 10])
    ]


@pytest.mark.parametrize(
    ("down", "across"), [("group", "year"), ("species", "disease"), ("type", "sample_size")]
)
def test_each_cell_counts_the_papers_that_its_two_filters_give(down, across):
    result = studied()
    table = evidence_map(result, down, across).table()
    for name, *counts in table.rows:
        for column, count in zip(table.header[1:], counts, strict=True):
            one, other = (
                papers_where(result, [c]) for c in (f"{down}={name}", f"{across}={column}")
            )
            assert count == len(set(one) & set(other))


def test_the_file_has_titles_and_splits_each_row_by_design():
    [(name, content)] = evidence_map(studied(), "group", "species").files("csv").items()
    assert name == "group-by-species.csv"
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[:4] == [
        ["group", "title", "design", "human", "mouse", "unknown"],
        ["G1", "Cardiology", "all", "10", "10", "105"],
        ["G1", "Cardiology", "randomised trial", "10", "10", "0"],
        ["G1", "Cardiology", "unknown", "0", "0", "105"],
    ]


def test_a_gap_keeps_its_row_and_a_hidden_theme_has_none():
    result = with_theme(studied(), "T4", hidden=True)
    assert evidence_map(result).rows.values == ("T1", "T2", "T3", "unplaced")
    trials = papers_where(result, ["design=RCT"])
    assert evidence_map(result, papers=trials).table().rows == [["T1", 10], ["T2", 0], ["T3", 0]]
    assert evidence_map(result, papers=trials, every_theme=False).rows.values == ("T1",)


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(module, "MOST_CELLS", 49)
    with pytest.raises(UsageError, match="5 rows and 10 columns"):
        evidence_map(sample(), "theme", "year")


def test_characteristics_say_where_each_value_is_from():
    result = replace(studied(), corrections=(correction("P001", "sample_size", "90"),))
    table = characteristics(result, [1])
    [row] = [dict(zip(table.header, row, strict=True)) for row in table.rows]
    assert (row["study"], row["sample_size"], row["theme_title"]) == (
        "Doe 2010",
        90,
        "Heart failure",
    )
    assert row["design_source"] == "publication type: Randomized Controlled Trial"
    assert (row["sample_size_source"], row["country_source"]) == ("your correction", "")


def test_the_summary_counts_the_chosen_papers():
    rows = characteristics_summary(with_records(studied(), decision="include"), range(40)).rows
    assert rows[:3] == [
        ["All papers", "", 40, 100],
        ["Study design", "randomised trial", 10, 25],
        ["Study design", "unknown", 30, 75],
    ]
    assert ["Sample size", "median 120 (quartiles 120 to 120)", None, None] in rows
    assert rows[-1] == ["Decision", "include", 40, 100]
