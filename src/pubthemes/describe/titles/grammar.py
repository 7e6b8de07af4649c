"""Which parser reads the titles, and in what form it gets them."""

from pubthemes.describe.titles.parse import Parser
from pubthemes.describe.titles.sentence import Sentence
from pubthemes.describe.titles.spacy_parser import load_spacy_parser
from pubthemes.describe.titles.spelling import is_styled, plain_case
from pubthemes.describe.titles.tagger import parse_with_hanta


def load_parser(model: str | None) -> Parser:
    """The given spaCy model, or else HanTa, which loads only when first used."""
    return parse_with_hanta if model is None else load_spacy_parser(model)


def taggable(sentence: Sentence) -> tuple[str, ...]:
    """The tokens in sentence case, because a tagger takes every capital for a name."""
    if not is_styled(sentence.text):
        return sentence.tokens
    shouted = sentence.text.isupper()
    return tuple(plain_case(token, shouted) for token in sentence.tokens)
