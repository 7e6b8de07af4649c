import numpy as np
import pytest

from pubthemes.measures.queries import suggest_query
from pubthemes.measures.wording import Wording
from pubthemes.records import Record


def wording(*texts):
    return Wording([Record(str(n), *text.split("|")) for n, text in enumerate(texts)])


def found(index, phrase):
    return {spelling: uses.anywhere.tolist() for spelling, uses in index.spellings(phrase).items()}


def test_phrases_match_as_in_pubmed():
    index = wording("β-Blocker use", "Beta blockers, beta blockers", "beta|blocker", "Sjögren")
    assert found(index, "beta-blocker") == {"beta blocker": [0], "beta blockers": [1]}
    assert found(index, "Sjogren") == {"sjogren": [3]}
    assert found(index, "absent") == found(index, "()") == {}


def test_an_acronym_is_not_a_plural():
    assert found(wording("AIDS", "first aid"), "AIDS") == {"aids": [0]}


def test_terms_are_paired_where_neither_is_enough():
    index = wording(*["heart failure"] * 4, *["heart rate"] * 4, *["renal failures"] * 4)
    terms = [index.spellings("heart"), index.spellings("failure")]
    query = suggest_query(terms, np.arange(12) < 4)
    assert query.text == '"heart"[tiab] AND ("failure"[tiab] OR "failures"[tiab])'
    assert (query.precision, query.recall) == (1, 1)


def test_titles_alone_are_searched_where_others_mention_the_subject_in_passing():
    index = wording(*["Asthma|asthma"] * 4, *["Cough|not asthma"] * 4)
    assert suggest_query([index.spellings("asthma")], np.arange(8) < 4).text == '"asthma"[ti]'


def test_no_query_when_no_term_finds_a_member():
    assert suggest_query([{}, wording("a", "b").spellings("b")], np.array([True, False])) is None


@pytest.mark.parametrize("seed", range(10))
def test_precision_and_recall_are_those_of_running_the_text(seed):
    random = np.random.default_rng(seed)
    words = ["tumor", "tumour", "tumors", "cell", "cells", "gene", "liver", "dose", "risk"]
    members = np.arange(300) < 60
    odds = np.where(members[:, None], random.uniform(0.1, 0.6, len(words)), 0.08)
    papers = [np.compress(row, words).tolist() for row in random.random(odds.shape) < odds]
    index = wording(*(f"{' '.join(paper[:2])}|{' '.join(paper[2:])}" for paper in papers))
    query = suggest_query([index.spellings(word) for word in words], members)

    test = query.text.replace("[tiab]", " in paper").replace("[ti]", " in paper[:2]")
    test = test.replace("OR", "or").replace("AND", "and")
    hits = np.array([eval(test, {"paper": paper}) for paper in papers])
    assert query.precision == pytest.approx(members[hits].mean())
    assert query.recall == pytest.approx(hits[members].mean())
