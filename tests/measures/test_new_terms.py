import random

from pubthemes.facets.facet import categorical
from pubthemes.measures.novelty import NewTerm, new_terms, new_values
from pubthemes.records import Record
from pubthemes.text.corpus import build_corpus

YEARS = [2000 + n // 10 for n in range(200)]
NEW = [0, *range(175, 187)]


def papers(years=YEARS):
    def paper(n):
        drug = "zorbamab" if n in NEW else "aspirin"
        fashion = "Unlocking, " * (n >= 185)
        return Record(f"{n:03}", f"{fashion}{drug}", f"We gave {drug}.", years[n])

    return list(map(paper, range(200)))


def terms(records):
    return new_terms(build_corpus(records), records)


def test_a_new_subject_is_found_and_a_turn_of_phrase_is_not():
    assert terms(papers()) == (NewTerm("zorbamab", 2017, tuple(map(str, NEW[1:])), 1),)


def test_nothing_is_new_when_years_are_shuffled_missing_or_all_one():
    for years in (random.Random(0).sample(YEARS, 200), [None] * 200, [2020] * 200):
        assert terms(papers(years)) == ()
    assert terms(papers([None if n % 3 else year for n, year in enumerate(YEARS)])) == ()


def test_new_values_of_a_facet():
    genes = categorical(
        "genes", "", "study", [["ACE2" if n in NEW else "TP53"] for n in range(200)]
    )
    assert [term.text for term in new_values(genes, papers())] == ["ACE2"]
