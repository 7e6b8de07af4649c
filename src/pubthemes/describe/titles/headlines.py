"""The text that titles are taken from: the papers' own titles, as tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pubthemes.describe.titles.words import FILLER, FUNCTION_WORDS, VERBS, Keys
from pubthemes.records import Record
from pubthemes.text.boilerplate import clean_title
from pubthemes.text.document import Document
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.text.tokens import chunk_keys, chunk_offsets, chunk_words, fold, memo

_OPENING_SENTENCES = 2
"""Stand in for a missing title: they give the subject and the aim."""
_ABBREVIATION = re.compile(r" \([a-z]?[A-Z][\w-]{1,9}\)")
_CAUSES = frozenset({("-", "induced"), ("-", "associated"), ("-", "related")})
"""These link two subjects, so they are tokens of their own: "quinine", "-induced"."""
_JOINERS = frozenset({"-", "/", "'s", "'"})


class Token(NamedTuple):
    """A mark, a word, or words that no title may cut apart: "non-small", "Crohn's"."""

    text: str
    keys: Keys
    """Empty for a mark."""
    telling: frozenset[str]
    """Those of its keys that can be terms."""
    spaced: bool
    """A space comes before it."""
    breaks: bool
    """No noun phrase runs across it."""
    filler: bool


@dataclass(frozen=True, eq=False)
class Headline:
    """A paper's title, or a sentence that stands in for it."""

    paper: str
    text: str
    tokens: tuple[Token, ...]

    @classmethod
    def of(cls, text: str, paper: str = "") -> "Headline":
        """Abbreviations in brackets are left out, as they break "natural killer (NK) cells"."""
        chunks = _ABBREVIATION.sub("", text).split()
        return cls(paper, " ".join(chunks), tuple([t for c in chunks for t in _tokens(c)]))

    def quote(self, start: int, stop: int) -> str:
        """Some tokens as they were written."""
        return "".join(" " * token.spaced + token.text for token in self.tokens[start:stop]).strip()


def headlines(record: Record) -> list[Headline]:
    """A paper's title or, if it has none, the opening sentences of its abstract."""
    if title := clean_title(record.title):
        return [Headline.of(title, record.id)]
    document = Document(record)
    sentences = [s for s in document.sentences if not (s.boilerplate or s.foreign)]
    texts = (document.text[s.start : s.end] for s in sentences[:_OPENING_SENTENCES])
    return [Headline.of(text, record.id) for text in texts]


@memo
def _tokens(chunk: str) -> tuple[Token, ...]:
    """The tokeniser's words between two spaces, with those that a hyphen joins put together."""
    if chunk.isalpha():
        return (_token(chunk, (fold(chunk),), spaced=True),)
    if chunk[-1] in ",.:;?" and chunk[:-1].isalpha():
        return *_tokens(chunk[:-1]), Token(chunk[-1], (), frozenset(), False, True, False)
    keys, offsets = chunk_keys(chunk), chunk_offsets(chunk)
    is_word = [word[0].isalnum() for word in chunk_words(chunk)] + [False]
    joins = [
        key in _JOINERS and is_word[at - 1] and (key == "'s" or is_word[at + 1])
        for at, key in enumerate(keys)
    ] + [False]
    starts = [
        at
        for at in range(len(keys))
        if not (joins[at] or (joins[at - 1] and is_word[at])) or keys[at : at + 2] in _CAUSES
    ]
    ends = [*offsets, len(chunk)]
    return tuple(
        _token(chunk[ends[start] : ends[stop]], keys[start:stop], spaced=not start)
        for start, stop in zip(starts, [*starts[1:], len(keys)], strict=True)
    )


def _token(text: str, all_keys: Sequence[str], spaced: bool) -> Token:
    keys = tuple([key for key in all_keys if key[0].isalnum()])
    # A capital "A" may be part of a name: "vitamin A", "botulinum toxin A".
    word = text if text == "A" else text.lower()
    breaks = not keys or word in FUNCTION_WORDS or word in VERBS or all_keys[0] == "-"
    telling = frozenset(filter(is_telling, keys)) - STOP_WORDS
    return Token(text, keys, telling, spaced, breaks, keys in FILLER)
