import numpy as np
import pytest
from synthetic import papers

from pubthemes.concepts.finder import Finder
from pubthemes.describe.queries import Expression, searchable, suggest_query
from pubthemes.describe.scope import scope_of
from pubthemes.records import Record
from pubthemes.searching import Index


def indexed(*texts):
    return Index([Record(str(n), *text.split("|")) for n, text in enumerate(texts)])


def query_for(index, words, members, scope=None):
    terms = [searchable(index, word) for word in words]
    return suggest_query(terms, members, scope or Expression("", ~index.mask([])))


def test_a_phrase_is_asked_for_by_proximity_in_each_common_spelling():
    index = indexed(*["β-Blocker use", "Beta blockers"] * 2, "beta|blocker")
    term = searchable(index, "beta-blocker")["tiab"]
    assert term.text == '"beta blocker"[tiab:~0] OR "beta blockers"[tiab:~0]'
    assert term.found.tolist() == [True] * 4 + [False]
    assert searchable(index, "absent") == searchable(index, "()") == {}


def test_a_possessive_stays_one_word():
    term = searchable(indexed("Alzheimer's disease", "Alzheimer disease"), "Alzheimer's disease")
    assert term["ti"].text == '"alzheimer\'s disease"[ti:~0] OR "alzheimer disease"[ti:~0]'


def test_author_keywords_count_as_they_do_in_pubmed():
    index = Index([Record("1", "Asthma"), Record("2", "Cough", keywords=("asthma",))])
    found = searchable(index, "asthma")
    assert (found["tiab"].found.tolist(), found["ti"].found.tolist()) == ([1, 1], [1, 0])


def test_terms_are_paired_where_neither_is_enough():
    index = indexed(*["heart failure"] * 4, *["heart rate"] * 4, *["renal failures"] * 4)
    query = query_for(index, ["heart", "failure"], np.arange(12) < 4)
    assert query.text == '"heart"[tiab] AND ("failure"[tiab] OR "failures"[tiab])'
    assert (query.precision, query.recall) == (1, 1)


def test_titles_alone_are_searched_where_others_mention_the_subject_in_passing():
    index = indexed(*["Asthma|asthma"] * 4, *["Cough|not asthma"] * 4)
    assert query_for(index, ["asthma"], np.arange(8) < 4).text == '"asthma"[ti]'


def test_no_query_when_no_term_finds_a_member():
    assert query_for(indexed("ant", "bee"), ["cow", "bee"], np.array([True, False])) is None


def test_a_query_for_files_stays_within_what_most_papers_name():
    drugs = ["carvedilol", "metoprolol", "atenolol"] * 10
    index = indexed(*(f"{d} in {('glaucoma', 'migraine')[n % 2]}" for n, d in enumerate(drugs)))
    scope = scope_of(index, Finder())
    assert set(scope.text.split(" OR ")) == {f'"{drug}"[tiab]' for drug in drugs}
    query = query_for(index, ["glaucoma"], np.arange(30) % 2 == 0, scope)
    assert query.text == f'({scope.text}) AND ("glaucoma"[tiab])' and query.recall == 1


def test_papers_that_share_no_disease_or_treatment_have_no_scope():
    scope = scope_of(indexed("Steel bridges", "Tidal power", "Asthma", "Old coins"), Finder())
    assert scope.text == "" and scope.found.all()
    assert "asthma" in scope_of(Index(papers(20, 0, ["Asthma"])), Finder()).text


@pytest.mark.parametrize("seed", range(10))
def test_precision_and_recall_are_those_of_running_the_text(seed):
    random = np.random.default_rng(seed)
    words = ["tumor", "tumour", "tumors", "cell", "cells", "gene", "liver", "dose", "risk"]
    members = np.arange(300) < 60
    odds = np.where(members[:, None], random.uniform(0.1, 0.6, len(words)), 0.08)
    texts = [np.compress(row, words).tolist() for row in random.random(odds.shape) < odds]
    index = indexed(*(f"{' '.join(text[:2])}|{' '.join(text[2:])}" for text in texts))
    query = query_for(index, words, members)
    hits = index.mask(index.search(query.text).rows)
    assert query.precision == pytest.approx(members[hits].mean())
    assert query.recall == pytest.approx(hits[members].mean())
