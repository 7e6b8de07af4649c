"""The default parser: HanTa's tags, noun phrases by pattern, and heads by nearness."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from pubthemes.describe.titles.equation3.parse import Parse, Tag
from pubthemes.describe.titles.words import ARTICLES

# HanTa uses the CLAWS5 tag set, whose first letters give the class. Anything else is a noun.
_CLASSES = {
    Tag.ADJECTIVE: ("AJ", "ORD"),
    Tag.NUMBER: ("CRD",),
    Tag.VERB: ("V",),
    Tag.ADVERB: ("AV0", "AVQ", "XX0"),
    Tag.DETERMINER: ("AT0", "DT", "DPS"),
    Tag.PRONOUN: ("PN", "EX0"),
    Tag.PREPOSITION: ("PR", "TO0", "AVP"),
    Tag.CONJUNCTION: ("CJ",),
}
_NOMINAL = frozenset({Tag.NOUN, Tag.ADJECTIVE, Tag.NUMBER})

# Most -ing words in titles name things ("myosin binding protein", "newborn screening").
# These take an object instead ("women undergoing surgery").
TAKE_AN_OBJECT = frozenset(
    """
    achieving affecting arising assessing associating attending carrying causing combining
    comparing complicating containing contributing controlling detecting determining enhancing
    evaluating examining exploring expressing following harboring harbouring having identifying
    improving including increasing inducing influencing inhibiting investigating involving leading
    managing measuring mimicking modulating occurring overcoming predicting presenting preventing
    promoting receiving reducing regarding regulating requiring resulting suffering suppressing
    taking treating undergoing using utilizing
    """.split()
)
_TAKE_ON = frozenset({"effect", "effects", "influence", "impact", "action", "actions"})


@cache
def _hanta() -> Any:
    from importlib.resources import files

    from HanTa.HanoverTagger import HanoverTagger

    # The model is a pickle, and a bare name would be looked for in the working folder first.
    tagger = HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))
    # Four fifths of the time goes on guessing at unknown words, and a field repeats its words.
    tagger.analyze_forward = lru_cache(maxsize=50_000)(tagger.analyze_forward)
    return tagger


@lru_cache(maxsize=10_000)
def parse_with_hanta(tokens: tuple[str, ...]) -> Parse:
    """Parse a sentence with no model download."""
    # Without the full stop, HanTa strains to read the last word as the end of a sentence.
    claws = _hanta().tag_sent([*tokens, "."], taglevel=0)[:-1]
    tags = [_class_of(token, tag) for token, tag in zip(tokens, claws, strict=True)]
    for at in reversed(range(len(tokens))):
        word, before_nominal = tokens[at], at + 1 < len(tags) and tags[at + 1] in _NOMINAL
        if claws[at] == "VVG" and word.lower() not in TAKE_AN_OBJECT:
            tags[at] = Tag.NOUN
        elif claws[at] == "VVN" and before_nominal:
            tags[at] = Tag.ADJECTIVE
        elif word in ("A", "I") and at and tags[at - 1] in _NOMINAL:
            tags[at] = Tag.NOUN  # "hepatitis A", "troponin I"
    return Parse(tokens, tuple(tags), _noun_phrases(tokens, tags), _heads(tokens, tags))


def _class_of(token: str, claws: str) -> Tag:
    if not any(map(str.isalnum, token)):
        return Tag.SYMBOL
    return next((tag for tag, starts in _CLASSES.items() if claws.startswith(starts)), Tag.NOUN)


def _noun_phrases(tokens: Sequence[str], tags: Sequence[Tag]) -> tuple[range, ...]:
    """Each run of modifiers and nouns, up to its last noun or number."""
    phrases = []
    for nominal, run in groupby(range(len(tags)), lambda at: tags[at] in _NOMINAL):
        places = list(run)
        ends = [at for at in places if tags[at] is not Tag.ADJECTIVE]
        if nominal and ends:
            start = places[0]
            if start and tags[start - 1] is Tag.DETERMINER:
                start -= tokens[start - 1].lower() not in ARTICLES
            phrases.append(range(start, ends[-1] + 1))
    return tuple(phrases)


def _heads(tokens: Sequence[str], tags: Sequence[Tag]) -> dict[int, int]:
    """Attach each preposition to the noun, verb or adjective before it.

    The exception is the "on" of "effect of A on B", which opens a great many titles.
    """
    heads, last, effect = {}, None, None
    for at, tag in enumerate(tags):
        if tokens[at].lower() in _TAKE_ON:
            effect = at
        if tokens[at].lower() in ("on", "upon") and effect is not None:
            heads[at] = effect
        elif tag is Tag.PREPOSITION and last is not None:
            heads[at] = last
        elif tag in _NOMINAL or tag is Tag.VERB:
            last = at
    return heads
