"""What the title rules need to know about a sentence's grammar."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto


class Tag(Enum):
    """A part of speech, no finer than the rules need."""

    NOUN = auto()
    ADJECTIVE = auto()
    NUMBER = auto()
    VERB = auto()
    ADVERB = auto()
    DETERMINER = auto()
    PRONOUN = auto()
    PREPOSITION = auto()
    CONJUNCTION = auto()
    SYMBOL = auto()


@dataclass(frozen=True)
class Parse:
    """A tagged sentence. Positions count its tokens."""

    tokens: tuple[str, ...]
    tags: tuple[Tag, ...]
    noun_phrases: tuple[range, ...]
    """Without a leading article, which a title may drop."""
    heads: Mapping[int, int]
    """For each preposition, the word that it depends on."""


Parser = Callable[[tuple[str, ...]], Parse]
