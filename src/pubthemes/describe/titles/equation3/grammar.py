"""Which parser reads the titles, and in what form it gets them."""

from pubthemes.describe.titles.equation3.parse import Parser
from pubthemes.describe.titles.equation3.spacy_parser import load_spacy_parser
from pubthemes.describe.titles.equation3.tagger import parse_with_hanta
from pubthemes.describe.titles.headlines import Headline
from pubthemes.describe.titles.spelling import is_styled, plain_case


def load_parser(model: str | None) -> Parser:
    """The given spaCy model, or else HanTa, which loads only when first used."""
    return parse_with_hanta if model is None else load_spacy_parser(model)


def taggable(headline: Headline) -> tuple[str, ...]:
    """The tokens in sentence case, because a tagger takes every capital for a name."""
    texts = tuple(token.text for token in headline.tokens)
    if not is_styled(headline.text):
        return texts
    return tuple(plain_case(text, headline.text.isupper()) for text in texts)
