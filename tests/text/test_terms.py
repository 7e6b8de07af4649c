import numpy as np
import pytest
from synthetic import papers

from pubthemes.records import Record
from pubthemes.text.corpus import build_corpus, count_words
from pubthemes.text.stream import Stream, read_words


def terms(abstract, title=""):
    return set(build_corpus([Record("1", title, abstract)], 1).terms)


def test_names_stay_whole_and_distinct():
    names = ["IL-6", "IL-8", "CD4+", "CD4", "TNF-α", "TNF-β", "PD-L1", "SARS-CoV-2", "5-FU"]
    corpus = build_corpus([Record("1", "", ", ".join(names) + ", and so on")], 1)
    assert sorted(corpus.labels) == sorted(names)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("tumours", "tumor"),
        ("haemorrhages", "hemorrhage"),
        ("oedema", "edema"),
        ("therapies", "therapy"),
        ("metastases", "metastasis"),
        ("children", "child"),
        ("randomised", "randomized"),
        ("TNF-α", "TNF-alpha"),
        ("IL-6", "IL6"),
        ("β-blockers", "beta blocker"),
        ("Crohn’s disease", "Crohn disease"),
        ("Sjögren", "Sjogren"),
    ],
)
def test_plurals_and_spellings_fold_together(one, other):
    assert terms(one) == terms(other) != set()


@pytest.mark.parametrize(("one", "other"), [("AIDS", "aid"), ("diabetes", "diabete")])
def test_a_final_s_is_not_always_a_plural(one, other):
    assert terms(one) != terms(other)


def test_a_defined_abbreviation_counts_as_its_long_form():
    text = "Cystic fibrosis (CF) is inherited. Children with CF cough, and CF shortens life."
    corpus = build_corpus([Record("1", "CF in adults", text), Record("2", "", "CF assay")], 1)
    column = corpus.column["cystic fibrosis"]
    assert corpus.in_title[0, column] == 1
    assert corpus.counts[0, column] >= 4
    assert corpus.counts[1, column] == 0
    assert corpus.long_forms == {"cf": "cystic fibrosis"}


@pytest.mark.parametrize(
    "dressed",
    [
        "BACKGROUND: Asthma narrows airways. MAIN OUTCOME MEASURES: Wheeze eased.",
        "Materials and methods: Asthma narrows airways. Conclusions: Wheeze eased.",
        "Asthma narrows airways. Wheeze eased. Copyright © 2020 Quill Press. All rights reserved.",
        "Asthma narrows airways. Wheeze eased. (ABSTRACT TRUNCATED AT 250 WORDS)",
        "Asthma narrows airways. Wheeze eased. Trial registration: NCT01234567.",
        "Background, Asthma narrows airways., Selection criteria, Wheeze eased.",
        "Purpose. Asthma narrows airways. Main results. Wheeze eased.",
        "We searched MEDLINE and EMBASE. Asthma narrows airways. Wheeze eased.",
        "Asthma narrows airways. Two review authors independently extracted data. Wheeze eased.",
        "Asthma narrows <i>airways</i>. Wheeze eased significantly (95% CI 1.2-3.4, 20 mg).",
        "Asthma narrows the airways, and wheeze eased. Les enfants sont suivis dans une clinique.",
    ],
)
def test_boilerplate_statistics_and_other_languages_are_left_out(dressed):
    words = {term for term in terms(dressed) if " " not in term}
    assert words == {"asthma", "narrow", "airway", "wheeze", "eased"}


def test_a_title_alone_counts_without_the_brackets_of_a_translation():
    assert terms("", "[Renal failure (author's transl)].") == {"renal", "failure", "renal failure"}


@pytest.mark.parametrize(
    "title",
    [
        "[Gout]. [Russian]",
        "Gout.[see comment][update of Lancet. 2000;(2):1]",
        "Gout. [Review] [9 refs]",
    ],
)
def test_a_databases_notes_after_a_title_are_left_out(title):
    assert terms("", title) == {"gout"}


def test_a_record_type_an_article_and_an_adverb_are_not_terms():
    found = terms("Given orally. A family took it.", "Letter: Vitamin A")
    assert found == {"vitamin", "vitamin a", "family"}


def test_phrases_stop_at_punctuation_and_function_words():
    found = terms("Type 2 diabetes in women, heart failure")
    assert {"type 2 diabetes", "heart failure"} <= found
    assert not {"diabetes woman", "woman heart", "2"} & found


def test_a_term_is_shown_in_its_commonest_spelling():
    texts = ["on Beta blockers", "on β-blockers", "with β-blockers"]
    corpus = build_corpus([Record(text, "", text) for text in texts])
    assert corpus.labels[corpus.column["beta blocker"]] == "β-blockers"


def test_a_stream_can_be_cut_and_joined():
    records = papers(30)
    rows = np.array([29, 3, 4, 17])
    joined = Stream.join([read_words(records[:11]), read_words(records[11:])])
    taken, direct = (
        count_words(joined.rows(rows)),
        count_words(read_words([records[r] for r in rows])),
    )
    assert (taken.terms, taken.labels) == (direct.terms, direct.labels)
    assert (taken.counts != direct.counts).nnz == 0
