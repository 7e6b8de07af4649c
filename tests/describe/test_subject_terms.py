import numpy as np

from pubthemes.describe.terms import subject_terms
from pubthemes.records import Record
from pubthemes.text.corpus import build_corpus


def shown(inside):
    texts = [*inside, *["Glaucoma, low pressure, and density of cells."] * 30]
    corpus = build_corpus([Record(str(n), "", text) for n, text in enumerate(texts)])
    return [term.text for term in subject_terms(corpus, np.arange(len(inside)))]


def test_a_phrase_and_its_words_are_one_term():
    assert shown(["In heart failure, digoxin."] * 9 + ["In the heart."]) == [
        "heart failure",
        "digoxin",
    ]


def test_an_abbreviation_and_its_long_form_are_one_term():
    assert shown(["In atrial fibrillation (AF), and in AF."] * 10) == ["atrial fibrillation"]


def test_a_phrase_that_never_stands_alone_is_not_shown():
    texts = ["The high-density lipoprotein."] * 5 + ["The low-density lipoprotein."] * 5
    assert "density lipoprotein" not in shown(texts)
    assert any("lipoprotein" in term for term in shown(texts))


def test_forms_of_one_word_are_one_term():
    found = shown(["Arthroscopy, arthroscopic; antiemetic, anti-emetic; IL-6, IL-8."] * 10)
    assert len(found) == 4
    assert {"IL-6", "IL-8"} < set(found)


def test_two_ends_of_one_phrase_are_one_term():
    texts = ["The angiotensin-converting enzyme."] * 6 + ["The converting enzyme inhibitors."] * 5
    assert sum("enzyme" in term for term in shown(texts)) == 1
