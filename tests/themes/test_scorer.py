from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.sparse import csr_array
from synthetic import papers
from themes.sets import features_of, place, six_subjects

from pubthemes.concepts.finder import Finder
from pubthemes.records import Record
from pubthemes.review import rescoring
from pubthemes.themes.fit import score_themes, theme_ids
from pubthemes.themes.profiles import contributions, own_scores, profiles_of
from pubthemes.themes.scorer import fit_scorer
from pubthemes.themes.strays import without_strays

TRUTH = np.arange(180) % 6
OUTSIDER = Record(
    "x",
    "Salbutamol residues in cattle feed",
    "Pellets from forty farms were milled, and the extracts were run on a column. Barley, maize "
    "and silage gave like recoveries, whatever the season, soil or storage bin.",
)


@cache
def scorer():
    return fit_scorer(six_subjects().weighted, TRUTH, theme_ids(6))


def test_a_profile_is_the_unit_sum_of_what_two_or_more_papers_have():
    weighted = csr_array(np.array([[3, 1, 9, 0], [1, 2, 0, 0], [0, 0, 0, 2], [5, 5, 5, 5]], "f4"))
    labels = np.array([0, 0, 1, -1])
    profiles = profiles_of(weighted, labels, 2)
    assert profiles.toarray() == pytest.approx(np.array([[0.8, 0.6, 0, 0], [0, 0, 0, 1]]))
    assert contributions(weighted, profiles, labels).toarray()[0] == pytest.approx([2.4, 0.6, 0, 0])
    assert own_scores(weighted, profiles, labels) == pytest.approx([3, 2, 2, 0])


def test_new_papers_go_to_their_subject_whatever_their_batch():
    new = papers(12, seed=5)
    together = place(scorer(), new)
    assert [one.theme for one in together] == theme_ids(6) * 2
    assert together == [place(scorer(), [paper])[0] for paper in new]


def test_a_shared_word_places_no_outsider_unless_the_scorer_is_lenient():
    assert place(scorer(), [OUTSIDER])[0].theme == ""
    assert place(scorer().lenient(), [OUTSIDER])[0].theme == "T1"


def test_a_clear_lead_on_one_word_is_not_core():
    [one_word, several] = place(
        scorer(), [Record("a", "Spirometry", ""), Record("b", "Spirometry and eosinophils", "")]
    )
    assert one_word.theme == several.theme == "T1"
    assert one_word.tier == "related"
    assert one_word.confidence < several.confidence


def test_confidence_falls_as_the_fit_nears_the_floor():
    paper, relevance = papers(1, seed=5), scorer().relevance
    [margin] = scorer().choose(rescoring.weigh(scorer(), paper, Finder().table(paper))).margins
    confidences = [
        place(replace(scorer(), relevance=replace(relevance, floors=relevance.floors * k)), paper)
        for k in (margin / 2, margin / 1.2, margin / 0.6)
    ]
    ample, near, under = (one.confidence for [one] in confidences)
    assert ample > 0.9 > near > 0.4
    assert under == 0


def test_a_theme_that_keeps_too_few_papers_goes_and_the_rest_are_numbered_by_size():
    labels = np.where(TRUTH == 0, 1, TRUTH)
    labels[:2] = 0  # Two papers on different subjects.
    scored = score_themes(six_subjects().weighted, labels, 5)
    assert scored.scorer.themes == tuple(theme_ids(5))
    assert np.bincount(scored.choice.labels + 1).tolist() == [0, 60, 30, 30, 30, 30]


def test_a_stray_is_kept_out_of_the_theme_that_it_was_put_in():
    weighted = features_of([*papers(180), OUTSIDER]).weighted.values
    labels = np.append(TRUTH, 0)
    labels[1] = 3
    assert np.flatnonzero(without_strays(weighted, labels, 3) < 0).tolist() == [1, 180]


def test_a_theme_of_strays_alone_dissolves():
    labels = TRUTH.copy()
    labels[:5] = 6
    assert (without_strays(six_subjects().weighted.values, labels, 3)[:5] == -1).all()
