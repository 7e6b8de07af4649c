from pubthemes.concepts.finder import Finder
from pubthemes.diseases.phrases import length_counts, of_kinds, phrase_table, terms
from pubthemes.records import Record

PAPERS = [
    Record("1", "Type 2 Diabetes", "Aspirin in type-2 diabetes and diabetes mellitus type 2."),
    Record("2", "Nausea", "Alzheimer’s disease or Alzheimer's disease."),
]


def test_synonyms_stay_apart_but_case_and_punctuation_do_not_count():
    table = phrase_table(PAPERS, Finder(), ("disease",))
    phrases = ["alzheimer's disease", "diabetes mellitus type 2", "nausea", "type 2 diabetes"]
    assert [concept.id for concept in table.concepts] == phrases
    assert table.counts.toarray().tolist() == [[0, 1, 0, 2], [2, 0, 1, 0]]
    assert length_counts(table) == {1: 1, 2: 1, 3: 1, 4: 1}


def test_a_concept_of_two_chosen_kinds_counts_once():
    table = phrase_table(PAPERS[1:], Finder(), ("disease", "symptom"))
    assert table.counts.toarray().tolist() == [[2, 1]]


def test_each_mention_is_one_token_among_the_other_words():
    tokens = terms(PAPERS[0], of_kinds(Finder().mentions(PAPERS[0]), ("disease",)))
    assert " ".join(tokens) == (
        "type_2_diabetes aspirin in type_2_diabetes and diabetes_mellitus_type_2"
    )
