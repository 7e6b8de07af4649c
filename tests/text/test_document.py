from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pubthemes.records import Record
from pubthemes.text.document import Document
from pubthemes.text.stream import read_words
from pubthemes.text.tokens import chunk_keys, chunk_offsets, chunk_words


def read(abstract, title="A title"):
    return Document(Record("1", title, abstract))


def sentences(document):
    return [document.text[each.start : each.end] for each in document.sentences]


def test_words_keep_names_and_numbers_whole():
    chunks = read("Crohn’s mice (n=1,200) had β-blockers.", "IL-6 tumours").text.split(" ")
    words, keys = (" ".join(chain(*map(cut, chunks))) for cut in (chunk_words, chunk_keys))
    assert words == "IL-6 tumours Crohn ’s mice ( n = 1,200 ) had β - blockers ."
    assert keys == "il6 tumor crohn 's mouse ( n = 1,200 ) had beta - blocker ."


@pytest.mark.parametrize(
    "expected",
    [
        ["Pain fell by 1.5 points vs. 0.3 with placebo.", "Sleep did not."],
        ["Smith et al. (2001) disagree, e.g. On dose.", "So do Lee et al.", "We agree."],
        ["It was given i.v. 3 times.", "The U.S. Food and Drug Administration approved it."],
        ["Patient A was well.", "They took vitamin D.", "Fractures fell."],
        ["Strains of S. Typhimurium and E. coli grew.", "p53 rose.", "β-blockers did not help."],
        ["Was it safe?", 'One said "no."', "Two left (see Fig. 2).", "12 stayed."],
        ["Dr. Wu saw no. 5 after 10 min. of rest.", "1. Rest helps."],
    ],
)
def test_sentences_end_only_at_true_stops(expected):
    assert sentences(read(" ".join(expected))) == expected


def test_a_missing_space_or_stop_does_not_join_sentences():
    found = sentences(read("Two died.The rest lived (p<0.05) CONCLUSIONS: It works."))
    assert found == ["Two died.", "The rest lived (p<0.05)", "It works."]


def test_a_label_holds_until_the_next_and_is_no_part_of_a_sentence():
    document = read("Gout hurts. METHODS: We asked. All replied. Authors' conclusions: It hurts.")
    assert sentences(document) == ["Gout hurts.", "We asked.", "All replied.", "It hurts."]
    labels = [each.section for each in document.sentences]
    assert labels == ["", "METHODS", "METHODS", "AUTHORS' CONCLUSIONS"]


@pytest.mark.parametrize("label", ["CONCLUSIONS", "MAIN OUTCOME MEASURES", "Design and setting"])
@pytest.mark.parametrize("dash", ["--", "-- ", "—", ".—", " - ", " – "])
def test_a_label_may_end_in_a_dash(label, dash):
    document = read(f"Gout hurts. {label}{dash}Rest helps.")
    assert sentences(document) == ["Gout hurts.", "Rest helps."]
    assert document.sentences[1].section == label.upper()


def test_a_label_in_capitals_may_have_anything_after_its_dash():
    found = sentences(read("SUBJECTS--40 men.RESULTS--p53 rose--twice. CONCLUSIONS-It works."))
    assert found == ["40 men.", "p53 rose--twice.", "It works."]


@pytest.mark.parametrize(
    "sentence",
    [
        "The results--all of them negative--were clear.",
        "The patients—Danish men—were old.",
        "Evidence-Based care helps.",
        "PATIENT-CONTROLLED analgesia helps.",
        "HIV--A virus.",
    ],
)
def test_other_dashes_end_no_label(sentence):
    assert sentences(read(sentence)) == [sentence]


@pytest.mark.parametrize(
    "added",
    [
        "(ABSTRACT TRUNCATED AT 250 WORDS)",
        "© 2020 Quill Press. Reuse is permitted.",
        "TRIAL REGISTRATION: NCT01234567.",
        "FUNDING: The Quill Trust.",
    ],
)
def test_what_a_publisher_adds_is_boilerplate(added):
    first, *rest = read(f"Gout hurts. {added}").sentences
    assert not first.boilerplate
    assert rest and all(each.boilerplate for each in rest)


def test_a_long_form_does_not_reach_back_into_the_title():
    document = read("fibrosis (CF) and heart failure (HF)", "On cystic")
    ((short, long, start, end),) = document.abbreviations
    assert (short, long, document.text[start:end]) == ("HF", "heart failure", "heart failure")


PARTS = (
    "no|without|were excluded|Exclusion criteria were|we excluded|gout|or|and|,|.|:|RESULTS:|(|)|"
    "(GO)|'s|'|-|vs.|The|©|<i>|\n| |İ|é|le|les|des|All rights reserved|Patients|who"
).split("|")
TEXTS = (
    st.lists(st.sampled_from([*PARTS, *(f" {part}" for part in PARTS)])).map("".join) | st.text()
)


@given(TEXTS, TEXTS)
def test_every_offset_is_in_order_and_true_to_the_text(title, abstract):
    document = read(abstract, title)
    text = document.text
    for chunk in text.split(" "):
        words = chunk_words(chunk)
        assert "".join(words) == "".join(chunk.split())
        assert all(map(chunk.startswith, words, chunk_offsets(chunk)))
        assert len(words) == len(chunk_keys(chunk)) == len(chunk_offsets(chunk))
    for spans in (document.sentences, document.negated):
        edges = [edge for span in spans for edge in span[:2]]
        assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
    assert all(each == each.strip() != "" for each in sentences(document))
    stream = read_words([document])
    assert stream.sizes.sum() == len(stream.tokens)
