import numpy as np
import pytest
from synthetic import papers

from pubthemes.concepts.finder import Finder
from pubthemes.describe.concordance import Concordance
from pubthemes.describe.queries import Expression, searchable, suggest_query
from pubthemes.describe.scope import scope_names, scope_of
from pubthemes.records import Record
from pubthemes.searching import Index
from pubthemes.text.tokens import IRREGULAR


def indexed(*texts):
    return Index([Record(str(n), *text.split("|")) for n, text in enumerate(texts)])


def scoped(index):
    return scope_of(index, scope_names(index.records, Finder()))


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
    scope = scoped(index)
    assert set(scope.text.split(" OR ")) == {f'"{drug}"[tiab]' for drug in drugs}
    query = query_for(index, ["glaucoma"], np.arange(30) % 2 == 0, scope)
    assert query.text == f'({scope.text}) AND ("glaucoma"[tiab])' and query.recall == 1


def test_papers_that_share_no_disease_or_treatment_have_no_scope():
    scope = scoped(indexed("Steel bridges", "Tidal power", "Asthma", "Old coins"))
    assert scope.text == "" and scope.found.all()
    assert "asthma" in scoped(Index(papers(20, 0, ["Asthma"]))).text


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


FORMS = """tumor Tumours haemoglobin hemoglobins oestrogen Estrogens foetal fetal anaemia anemia
    gynaecology gynecology body bodies fibre fibers sulphate sulfate leucocyte leukocytes lysis
    lyses odour odor CT CTs AIDS aids aid IL-6 IL6 TNF-α TNFalpha Sjögren's Sjogren ax axes larva
    larvae randomised randomized Печень печень 肝 p53 5-FU the a""".split()


@pytest.mark.parametrize("seed", range(3))
def test_the_concordance_finds_what_the_index_does(seed):
    random = np.random.default_rng(seed)
    words = [*FORMS, *IRREGULAR, *IRREGULAR.values()]

    def text(most):
        return random.choice([" ", "-", ", "]).join(random.choice(words, random.integers(most)))

    records = [
        Record(str(n), text(5), text(30), keywords=(text(3),) * (n % 3)) for n in range(1100)
    ]
    index = Index(records)

    def uses(source, phrase):
        return {
            (field, spelling): sorted(rows.tolist())
            for field, found in source.spellings(phrase).items()
            for spelling, rows in found.items()
        }

    # A phrase alone shows that it needs no other's words to be found.
    for phrases in [text(4) for _ in range(200)], *([word] for word in words[seed::3]):
        concordance = Concordance(records, phrases)
        assert [uses(concordance, p) for p in phrases] == [uses(index, p) for p in phrases]


def test_a_concordance_may_have_no_papers_or_no_phrases():
    assert searchable(Concordance([], ["asthma"]), "asthma") == {}
    assert searchable(Concordance([Record("1", "Asthma")], []), "()") == {}
