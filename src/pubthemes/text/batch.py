"""Many texts tokenised together, as arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, pairwise
from operator import methodcaller
from typing import Any, TypeVar

import numpy as np

from pubthemes.text.numbering import Numbering, lengths, running, substitute
from pubthemes.text.tokens import REMEMBERED, forget_memos, parts, words_and_spaces

T = TypeVar("T")


@dataclass(frozen=True)
class Tokens:
    """A token is one use of a string. Tokens are counted through all the texts."""

    numbering: Numbering
    numbers: np.ndarray
    starts: np.ndarray
    """Offsets in the texts as they would be if joined by spaces."""
    text_starts: np.ndarray
    """Those of the texts themselves, and then of one more."""

    @cached_property
    def bounds(self) -> np.ndarray:
        """Each text's first token, and then the number of tokens."""
        return np.searchsorted(self.starts, self.text_starts)

    @cached_property
    def offsets(self) -> np.ndarray:
        """Where each token starts in its own text."""
        return np.asarray(self.starts - np.repeat(self.text_starts[:-1], np.diff(self.bounds)))

    def count_before(self, offsets: np.ndarray) -> np.ndarray:
        """The number of each text's tokens that start before an offset in it."""
        after = np.searchsorted(self.starts, self.text_starts[:-1] + offsets)
        return np.asarray(after - self.bounds[:-1])

    def values(self, function: Callable[[str], Any], dtype: type) -> np.ndarray:
        """A function's value for each token."""
        return self.numbering.column(function, dtype).take(self.numbers)

    def where(self, test: Callable[[str], bool]) -> np.ndarray:
        """The tokens that pass a test."""
        return np.flatnonzero(self.values(test, bool))

    def without(self, test: Callable[[str], bool]) -> "Tokens":
        """Those that fail one."""
        kept = np.flatnonzero(~self.values(test, bool))
        return Tokens(self.numbering, self.numbers[kept], self.starts[kept], self.text_starts)

    def by_text(self, tokens: np.ndarray, values: np.ndarray) -> list[list[Any]]:
        """A list for each text, of the values of some tokens, which are given in order."""
        listed, cuts = values.tolist(), np.searchsorted(tokens, self.bounds).tolist()
        return [listed[start:end] for start, end in pairwise(cuts)]

    def positions(self, tokens: np.ndarray) -> list[list[int]]:
        """The same for their positions in their own texts."""
        return self.by_text(tokens, tokens - self.bounds[self.texts_of(tokens)])

    def texts_of(self, tokens: np.ndarray) -> np.ndarray:
        """The text that each of some tokens is in."""
        return np.searchsorted(self.bounds, tokens, "right") - 1


class Batch:
    """Texts that are cut into tokens together, which is many times quicker than one by one."""

    def __init__(self, texts: Sequence[str], title_ends: Sequence[int] = ()) -> None:
        self.texts, self.title_ends = texts, np.array(title_ends, np.intp)
        self._done: dict[Callable[[Batch], Any], Any] = {}

    def once(self, work: "Callable[[Batch], T]") -> T:
        """`work(self)`, which the first text to need it does for all."""
        if work not in self._done:
            self._done[work] = work(self)
        return self._done[work]

    @cached_property
    def chunks(self) -> Tokens:
        """What stands between two spaces. Few chunks are new, so their words are looked up."""
        if len(_known_chunks()) > REMEMBERED:
            _known_chunks.cache_clear()
        known = _known_chunks()
        numbers = known.numbers(chain.from_iterable(map(methodcaller("split", " "), self.texts)))
        starts = running(known.column(len, np.intp)[numbers] + 1)[:-1]
        return Tokens(known, numbers, starts, running(lengths(self.texts) + 1))

    @cached_property
    def words(self) -> Tokens:
        """The words and marks, as `chunk_words` gives them."""
        chunks = self.chunks
        known, *runs = chunks.numbering.cut(words_and_spaces)
        numbers, edges = substitute(chunks.numbers, *runs)
        spaces = np.repeat(np.arange(len(chunks.numbers)), np.diff(edges))
        starts = running(known.column(len, np.intp)[numbers])[:-1] + spaces
        return Tokens(known, numbers, starts, chunks.text_starts).without(_is_space)

    @cached_property
    def parts(self) -> Tokens:
        """The finer cut that `parts` gives."""
        known, *runs = self.chunks.numbering.cut(parts)
        numbers, _ = substitute(self.chunks.numbers, *runs)
        starts = running(known.column(len, np.intp)[numbers] + 1)[:-1]
        return Tokens(known, numbers, starts, self.chunks.text_starts)


def forget_words() -> None:
    """Gives back the memory of all that was looked up."""
    _known_chunks.cache_clear()
    forget_memos()


@cache
def _known_chunks() -> Numbering:
    return Numbering()


def _is_space(piece: str) -> bool:
    return piece.isspace()
