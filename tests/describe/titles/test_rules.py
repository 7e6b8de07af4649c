"""Rules (i) to (iv) of section 2.3, with the default tagger and with a real spaCy model."""

import os

import pytest

from pubthemes.describe.titles.equation3.grammar import load_parser, taggable
from pubthemes.describe.titles.equation3.score import best_candidates
from pubthemes.describe.titles.headlines import Headline
from pubthemes.errors import UsageError


@pytest.fixture
def model():
    if not (folder := os.environ.get("PUBTHEMES_TEST_PARSER")):
        pytest.skip("PUBTHEMES_TEST_PARSER is not set")
    return folder


@pytest.fixture(params=["HanTa", "spaCy"])
def parser(request):
    return load_parser(request.getfixturevalue("model") if request.param == "spaCy" else None)


def candidates(text, parser):
    found = best_candidates([Headline.of(text)], {}, parser, lambda line, span: True)
    return {line.quote(span.start, span.stop).lower() for line, span, _ in found}


@pytest.mark.parametrize(
    ("title", "sentence"),
    [
        (
            "cardiac myosin binding protein c",
            "A founder variant of cardiac myosin binding protein C in two island families.",
        ),
        (
            "ptpn11 mutations in leopard syndrome",
            "We catalogued PTPN11 mutations in LEOPARD syndrome over a decade.",
        ),
        ("cytochrome c oxidase", "Loss of cytochrome c oxidase in the hearts of three infants."),
        (
            "friedreich ataxia and diabetes mellitus",
            "Thickened ventricles in siblings with Friedreich ataxia and diabetes mellitus.",
        ),
        (
            "hepatitis c virus infection",
            "Apical hypertrophy after hepatitis C virus infection: a survey of one town.",
        ),
    ],
)
@pytest.mark.parametrize("style", [str, str.title])
def test_the_titles_of_table_4_survive(title, sentence, style, parser):
    assert title in candidates(style(sentence), parser)


def test_noun_phrases_are_never_cut(parser):
    assert candidates("Chronic heart failure in elderly women", parser) == {
        "chronic heart failure",
        "elderly women",
        "chronic heart failure in elderly women",
    }


def test_no_candidate_starts_or_ends_with_a_verb_conjunction_or_preposition(parser):
    found = candidates("The drug is safe in the lung and in the liver", parser)
    assert {"drug", "the lung", "liver"} <= found
    assert not {text.split()[0] for text in found} & {"is", "in", "and"}
    assert not {text.split()[-1] for text in found} & {"is", "in", "and", "the", "safe"}


def test_a_possessive_pronoun_cannot_end_a_candidate(parser):
    found = candidates("Children and their parents", parser)
    assert "children and their parents" in found
    assert "children and their" not in found


@pytest.mark.parametrize("mark", [":", ";", " /", " -", "."])
def test_no_candidate_crosses_a_break(mark, parser):
    found = candidates(f"Asthma in children{mark} the lessons from schools", parser)
    assert "asthma in children" in found
    assert not any(mark.strip() in text for text in found)


def test_a_preposition_keeps_its_head(parser):
    found = candidates("The effect of aspirin on stroke", parser)
    assert "effect of aspirin on stroke" in found
    assert "aspirin on stroke" not in found


def test_between_keeps_both_sides(parser):
    found = candidates("The relation between obesity and asthma", parser)
    assert "relation between obesity and asthma" in found
    assert "relation between obesity" not in found


def test_candidates_have_at_most_twenty_words(parser):
    found = candidates(" and ".join(["lung cancer"] * 9), parser)
    assert max(len(text.split()) for text in found) == 20


def test_spacy_gives_heads_that_nearness_cannot(model):
    tokens = taggable(Headline.of("We treated the children at home with antibiotics"))
    assert tokens[load_parser(model)(tokens).heads[6]] == "treated"
    assert tokens[load_parser(None)(tokens).heads[6]] == "home"


def test_a_folder_with_no_model_is_named_in_the_error(model, tmp_path):
    with pytest.raises(UsageError, match=tmp_path.name):
        load_parser(str(tmp_path))


def test_a_model_with_no_parser_is_refused(model, tmp_path):
    import spacy

    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(UsageError, match="no dependency parser"):
        load_parser(str(tmp_path))
