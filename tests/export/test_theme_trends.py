from dataclasses import replace

from report.sample import sample, with_theme

from pubthemes.export.trends import (
    themes_by_year,
    trend_column,
    trend_note,
    trends_of,
    trends_table,
)
from pubthemes.result import Totals


def undated(is_lost):
    result = sample()
    records = (replace(r, year=None) if is_lost(n) else r for n, r in enumerate(result.records))
    return replace(result, records=tuple(records))


def test_hiding_a_theme_changes_no_other_trend():
    result = sample()
    assert (trend_column(result), trend_note(result)) == (["", "growing", "fading", ""], "")
    hidden = with_theme(result, "T3", hidden=True)
    assert trends_of(hidden, hidden.themes[:2]).themes == trends_of(result).themes[:2]


def test_mostly_undated_papers_have_no_trends():
    result = undated(lambda row: row % 4)
    assert trends_of(result) is None and trend_column(result) == [""] * 4
    assert trend_note(result) == "150 of the 200 papers have no year, so no trend is given."


def test_a_mostly_undated_theme_has_no_trend():
    result = undated(lambda row: 60 <= row < 90)
    assert trends_table(result).rows[1] == ["T2", "Ablation", "", None, None, None, 25, 30]
    assert trend_column(result)[1:3] == ["", "fading"]
    assert trend_note(result) == (
        "30 of the 200 papers have no year, so the trends rest on the other 170. "
        "No trend is given for 1 theme whose papers mostly have none."
    )
    by_year = themes_by_year(result)
    assert by_year.header[-1] == "unknown"
    assert [sum(row[1:]) for row in by_year.rows] == [60, 55, 55, 20, 10]


def test_an_analysis_in_parts_counts_the_papers_that_it_does_not_hold():
    per_year = {"T1": {"2010": 40, "0": 20}, "T2": {"2011": 55}, "": {"2011": 4}}
    result = replace(sample(), totals=Totals(200, 0, 0, 0, 0, 190, 0, per_year, "parts"))
    assert themes_by_year(result).rows == [
        *(["T1", 40, 0, 20], ["T2", 0, 55, 0], ["T3", 0, 0, 55], ["T4", 0, 0, 20]),
        ["unplaced", 0, 4, 6],
    ]
