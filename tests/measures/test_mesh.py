from dataclasses import astuple

import pytest

from pubthemes.measures.mesh import mesh_agreement

HEADINGS = [["Humans", "Asthma"]] * 4 + [["Humans", "Child"]] * 2 + [["Humans"]] * 4 + [[]]
THEMES = ["T1", "T1", "T1", "", "T1", "T2", "T2", "", "", "", "T1"]


def test_each_theme_is_judged_by_its_most_significant_heading():
    t1, t2 = (3 / 4, 3 / 4, 3 / 4), (1 / 2, 1 / 2, 1 / 2)
    expected = [(a + b) / 2 for a, b in zip(t1, t2, strict=True)]
    assert astuple(mesh_agreement(HEADINGS, THEMES, 1)) == pytest.approx(expected)


def test_only_enriched_headings_count_among_the_top_three():
    assert mesh_agreement(HEADINGS, THEMES, 3).recall == pytest.approx(
        ((3 / 4 + 1 / 2) / 2 + 1 / 2) / 2
    )


def test_there_is_no_figure_without_headings():
    assert mesh_agreement([[], []], ["T1", "T1"], 1) is None
