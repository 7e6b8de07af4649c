"""Words that say nothing about a paper's subject."""

from pubthemes.text.tokens import fold
from pubthemes.text.word_lists import word_lists

_LISTS = word_lists(__package__, "stopwords")

STOP_WORDS = frozenset(map(fold, _LISTS["stop"]))
"""Never in a term: function words, verbs of reporting, numbers and units."""

GENERIC_WORDS = frozenset(map(fold, _LISTS["generic"]))
"""Never a term alone or with each other, but fine in a phrase: "patient-controlled analgesia"."""

_NOT_ADVERBS = tuple(_LISTS["not_adverbs"])


def is_telling(key: str) -> bool:
    """Whether a word can be a term by itself."""
    is_adverb = len(key) > 5 and key.endswith("ly") and not key.endswith(_NOT_ADVERBS)
    return len(key) > 1 and not (key.isdigit() or is_adverb or key in GENERIC_WORDS)


NUMBERED = frozenset(map(fold, _LISTS["numbered"]))
"""Words after which a number is part of a name."""
