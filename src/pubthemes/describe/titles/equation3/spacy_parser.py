"""Tags, noun phrases and heads from a spaCy or scispaCy model."""

from functools import cache, lru_cache
from typing import Any

from pubthemes.describe.titles.equation3.parse import Parse, Parser, Tag
from pubthemes.describe.titles.words import ARTICLES
from pubthemes.errors import MissingExtraError, UsageError

_CLASSES = {
    "ADJ": Tag.ADJECTIVE,
    "NUM": Tag.NUMBER,
    "VERB": Tag.VERB,
    "AUX": Tag.VERB,
    "ADV": Tag.ADVERB,
    "DET": Tag.DETERMINER,
    "PRON": Tag.PRONOUN,
    "ADP": Tag.PREPOSITION,
    "PART": Tag.PREPOSITION,
    "CCONJ": Tag.CONJUNCTION,
    "SCONJ": Tag.CONJUNCTION,
}


@cache
def load_spacy_parser(model: str) -> Parser:
    """The parser of an installed model, or of the model in a folder."""
    try:
        import spacy
        from spacy.tokens import Doc
    except ImportError as error:
        raise MissingExtraError("A dependency parse", "parser") from error
    try:
        language = spacy.load(model, exclude=["ner", "lemmatizer"])
    except (OSError, ValueError, AttributeError) as error:
        raise UsageError(
            f"parser: {model} is neither an installed spaCy model nor a folder with a model's "
            "config.cfg."
        ) from error
    if "parser" not in language.pipe_names:
        raise UsageError(f"parser: the spaCy model {model} has no dependency parser.")

    @lru_cache(maxsize=10_000)
    def parse(tokens: tuple[str, ...]) -> Parse:
        return _read(language(Doc(language.vocab, words=list(tokens))))

    return parse


def _read(doc: Any) -> Parse:
    phrases = tuple(
        range(chunk.start + (chunk[0].lower_ in ARTICLES), chunk.end) for chunk in doc.noun_chunks
    )
    # scispaCy hangs a preposition on its object ("case"), and the object on the real head.
    heads = {
        token.i: token.head.head.i if token.dep_ == "case" else token.head.i
        for token in doc
        if token.pos_ == "ADP"
    }
    return Parse(tuple(token.text for token in doc), tuple(map(_tag, doc)), phrases, heads)


def _tag(token: Any) -> Tag:
    if not any(map(str.isalnum, token.text)):
        return Tag.SYMBOL
    if token.pos_ == "VERB" and token.dep_ in ("amod", "compound"):
        return Tag.ADJECTIVE  # "dilated cardiomyopathy"
    return _CLASSES.get(token.pos_, Tag.NOUN)
