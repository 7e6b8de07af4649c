"""The words of many papers as arrays, so that each distinct word is looked up only once."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import chain, count, pairwise

import numpy as np

from pubthemes.text.document import Document
from pubthemes.text.tokens import HYPHENS, chunk_offsets, chunk_words, memo

NUMBER = "0"
"""The form of every number in digits."""
_DIGITS = re.compile(r"^\d+(?:[.,]\d+)*(?![^\W_])")


def unhyphenated(chunk: str) -> list[str]:
    """The words and marks of a chunk, so that "double-blind" is "double blind"."""
    return [word for word in chunk_words(chunk) if word not in HYPHENS]


@memo
def form_of(word: str) -> str:
    """Lower case. Plurals are kept, as "trials" and "trial" say different things."""
    form = word.lower().replace("randomis", "randomiz")
    return _DIGITS.sub(NUMBER, form) if form[0].isdigit() else form


class Words:
    """A token is one use of a word. Tokens are numbered through all the papers."""

    def __init__(self, documents: Sequence[Document]) -> None:
        chunks, chunk_at = _numbered(chain.from_iterable(d.chunks for d in documents))
        widths = _lengths(chunks)
        self.distinct, words, within, sizes = _split(chunks, widths)
        self.forms = list(map(form_of, self.distinct))
        """Of each distinct word."""
        sizes_at = sizes[chunk_at]
        first_token = _running(sizes_at)
        place = np.repeat(np.arange(len(chunk_at)), sizes_at)
        part = np.arange(len(place)) + (_running(sizes)[chunk_at] - first_token[:-1])[place]
        self.word_of = words[part]
        """Each token's position in `distinct`."""
        first_chunk = _running(_lengths([document.chunks for document in documents]))
        self.bounds = first_token[first_chunk]
        """Each paper's first token, and then the number of tokens."""
        letters = _running(widths[chunk_at] + 1)
        letters = letters[:-1] - np.repeat(letters[first_chunk[:-1]], np.diff(first_chunk))
        self.starts = letters[place] + within[part]
        """Where each token starts in its paper's text."""
        in_titles = np.array([d.record.title.count(" ") + 1 for d in documents], np.intp)
        self.title_ends = first_token[first_chunk[:-1] + in_titles] - self.bounds[:-1]
        """The number of each title's tokens."""
        self._found: dict[Search, list[list[int]]] = {}

    def by_paper(self, values: list[str]) -> list[list[str]]:
        """Each paper's tokens, given a value for each distinct word."""
        tokens = np.array(values, object)[self.word_of]
        return [tokens[start:end].tolist() for start, end in pairwise(self.bounds.tolist())]

    def with_forms(self, forms: Container[str]) -> np.ndarray:
        """The tokens that have one of these forms."""
        has = np.fromiter(map(forms.__contains__, self.forms), bool, len(self.forms))
        return np.flatnonzero(has[self.word_of])

    def positions(self, search: "Search") -> list[list[int]]:
        """In each paper, the positions of the tokens that a search gives. It is run only once."""
        if search not in self._found:
            tokens = search(self)
            cuts = np.searchsorted(tokens, self.bounds)
            own = (tokens - np.repeat(self.bounds[:-1], np.diff(cuts))).tolist()
            self._found[search] = [own[start:end] for start, end in pairwise(cuts.tolist())]
        return self._found[search]


Search = Callable[[Words], np.ndarray]
"""Gives some of the tokens, in order."""


def _split(
    chunks: list[str], widths: np.ndarray
) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    """`unhyphenated` for many chunks at once.

    It gives the distinct words; the words of all the chunks, as positions among those; where each
    starts in its chunk; and how many each chunk has.
    """
    split = list(map(chunk_words, chunks))
    distinct, words = _numbered(chain(HYPHENS, chain.from_iterable(split)))
    words, sizes = words[len(HYPHENS) :], _lengths(split)
    firsts, letters = _running(sizes), _running(_lengths(distinct)[words])
    within = letters[:-1] - np.repeat(letters[firsts[:-1]], sizes)
    # A chunk's words follow each other, unless it holds a line break or another kind of space.
    for n in np.flatnonzero(np.diff(letters[firsts]) != widths).tolist():
        within[firsts[n] : firsts[n + 1]] = chunk_offsets(chunks[n])
    kept = words >= len(HYPHENS)
    return distinct, words[kept], within[kept], np.diff(_running(kept)[firsts])


def _numbered(items: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct items, and each item's position among them."""
    number: dict[str, int] = defaultdict(count().__next__)
    positions = np.fromiter(map(number.__getitem__, items), np.intp)
    return list(number), positions


def _lengths(items: Sequence[Sequence[str]]) -> np.ndarray:
    return np.fromiter(map(len, items), np.intp, len(items))


def _running(sizes: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(sizes)])
