"""The words of many papers as arrays, so that each distinct word is looked up only once."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count, pairwise

import numpy as np

from pubthemes.text.document import Document
from pubthemes.text.tokens import HYPHENS, chunk_offsets, chunk_words, memo

NUMBER = "0"
"""The form of every number in digits."""
_DIGITS = re.compile(r"^\d+(?:[.,]\d+)*(?![^\W_])")


@memo
def unhyphenated(chunk: str) -> tuple[str, ...]:
    """The words and marks of a chunk, so that "double-blind" is "double blind"."""
    words = chunk_words(chunk)
    return (
        words
        if len(words) == 1 and words[0] not in HYPHENS
        else tuple([w for w in words if w not in HYPHENS])
    )


def form_of(word: str) -> str:
    """Lower case. Plurals are kept, as "trials" and "trial" say different things."""
    form = word.lower().replace("randomis", "randomiz")
    return _DIGITS.sub(NUMBER, form) if form[0].isdigit() else form


class Words:
    """A token is one use of a word. Tokens are numbered through all the papers."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._chunks, chunk_at = _numbered(chain.from_iterable(d.chunks for d in documents))
        split = list(map(unhyphenated, self._chunks))
        self.distinct, word_of_part = _numbered(chain.from_iterable(split))
        self.forms = list(map(form_of, self.distinct))
        """Of each distinct word."""
        sizes = _lengths(split)
        self._chunk_at, self._first_token = chunk_at, _running(sizes[chunk_at])
        self._place_of = np.repeat(np.arange(len(chunk_at), dtype=np.int32), sizes[chunk_at])
        shift = _running(sizes)[chunk_at] - self._first_token[:-1]
        self.word_of = word_of_part[np.arange(len(self._place_of)) + shift[self._place_of]]
        """Each token's position in `distinct`."""
        self._letters = _running(_lengths(self._chunks)[chunk_at] + 1)
        first_chunk = _running(_lengths([document.chunks for document in documents]))
        self._text_starts = self._letters[first_chunk].tolist()
        self.bounds = self._first_token[first_chunk]
        """Each paper's first token, and then the number of tokens."""
        in_titles = np.array([d.record.title.count(" ") + 1 for d in documents], np.intp)
        self.title_ends = self._first_token[first_chunk[:-1] + in_titles] - self.bounds[:-1]
        """The number of each title's tokens."""
        self._positions: dict[Callable[[str], object], list[list[int]]] = {}

    def by_paper(self, values: list[str]) -> list[list[str]]:
        """Each paper's tokens, given a value for each distinct word."""
        tokens = np.array(values, object)[self.word_of]
        return [tokens[start:end].tolist() for start, end in pairwise(self.bounds.tolist())]

    def positions(self, test: Callable[[str], object], of_forms: bool = False) -> list[list[int]]:
        """In each paper, the positions of the words, or the forms, that pass a test."""
        if test not in self._positions:
            passes = np.fromiter(
                map(bool, map(test, self.forms if of_forms else self.distinct)), bool
            )
            tokens = np.flatnonzero(passes[self.word_of])
            cuts = np.searchsorted(tokens, self.bounds)
            own = (tokens - np.repeat(self.bounds[:-1], np.diff(cuts))).tolist()
            self._positions[test] = [own[start:end] for start, end in pairwise(cuts.tolist())]
        return self._positions[test]

    def offset(self, paper: int, position: int) -> int:
        """Where one of a paper's words starts in its text."""
        token = self.bounds.item(paper) + position
        place = self._place_of.item(token)
        chunk = self._chunks[self._chunk_at.item(place)]
        within = 0 if chunk.isalpha() else _starts(chunk)[token - self._first_token.item(place)]
        return int(self._letters.item(place) - self._text_starts[paper] + within)


@memo
def _starts(chunk: str) -> list[int]:
    pairs = zip(chunk_offsets(chunk), chunk_words(chunk), strict=True)
    return [start for start, word in pairs if word not in HYPHENS]


def _numbered(items: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct items, and each item's position among them."""
    number: dict[str, int] = defaultdict(count().__next__)
    positions = np.fromiter(map(number.__getitem__, items), np.intp)
    return list(number), positions


def _lengths(items: Sequence[Sequence[str]]) -> np.ndarray:
    return np.fromiter(map(len, items), np.intp, len(items))


def _running(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes)])
