"""One pass over a paper's words that finds every cue, for all the facets to share."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from importlib.resources import files
from itertools import accumulate, chain, compress, count, product
from typing import Any

from pubthemes.facets.study import Value
from pubthemes.text.document import Document
from pubthemes.text.tokens import HYPHENS, chunk_offsets, chunk_words, memo

Span = tuple[int, int]
"""The positions of a phrase's first word and of the word after its last."""

NUMBER = "0"
"""The form of every number in digits."""
_DIGITS = re.compile(r"^\d+(?:[.,]\d+)*(?![^\W_])")
_CHOICE = re.compile(r"\{(.*?)\}")
_CUE_FILES = ("design", "subjects", "species")
_END = ""
"""In the tree of phrases, the key under which a phrase's cues stand."""


@memo
def unhyphenated(chunk: str) -> tuple[str, ...]:
    """The words and marks of a chunk, so that "double-blind" is "double blind"."""
    return (chunk,) if chunk.isalpha() else tuple(w for w in chunk_words(chunk) if w not in HYPHENS)


@memo
def _form(word: str) -> str:
    """Lower case. Plurals are kept, as "trials" and "trial" say different things."""
    form = word.lower().replace("randomis", "randomiz")
    return _DIGITS.sub(NUMBER, form) if form[0].isdigit() else form


@memo
def _places(chunk: str) -> tuple[Span, ...]:
    pairs = zip(chunk_offsets(chunk), chunk_words(chunk), strict=True)
    return tuple((start, start + len(word)) for start, word in pairs if word not in HYPHENS)


class Scan:
    """A paper's words and their forms, and where the phrases of each cue stand among them."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._by_chunk = list(map(unhyphenated, document.chunks))
        self.words = list(chain.from_iterable(self._by_chunk))
        self.forms = list(map(_form, self.words))
        title = self._by_chunk[: document.record.title.count(" ") + 1]
        self.title_end = sum(map(len, title))
        self.cues = _find_cues(self.forms)

    def first(self, cue: str) -> Span | None:
        """Where a cue first stands."""
        return self.cues[cue][0] if cue in self.cues else None

    def in_title(self, cue: str) -> Span | None:
        """Where a cue first stands, if that is in the title."""
        span = self.first(cue)
        return span if span and span[0] < self.title_end else None

    def count(self, cue: str) -> int:
        """How often a cue is found."""
        return len(self.cues.get(cue, ()))

    def affirmed(self, cue: str) -> list[Span]:
        """Where a cue stands, but for places such as "children were excluded"."""
        spans = self.cues.get(cue, [])
        if not spans or not self.document.negated:
            return spans
        return [span for span in spans if not self.document.is_negated(*self.offsets(*span))]

    def offsets(self, first: int, end: int) -> Span:
        """Where the forms from `first` up to `end` stand in the text."""
        return self._offsets(first)[0], self._offsets(end - 1)[1]

    def value(self, name: str, span: Span) -> Value:
        """A value that these words support."""
        start, end = self.offsets(*span)
        return Value(name, "text", self.document.text[start:end], start)

    def _offsets(self, position: int) -> Span:
        forms_before, letters_before = self._totals
        chunk = bisect_right(forms_before, position) - 1
        start, end = _places(self.document.chunks[chunk])[position - forms_before[chunk]]
        return letters_before[chunk] + chunk + start, letters_before[chunk] + chunk + end

    @cached_property
    def _totals(self) -> tuple[list[int], list[int]]:
        return (
            list(accumulate(map(len, self._by_chunk), initial=0)),
            list(accumulate(map(len, self.document.chunks), initial=0)),
        )


def _find_cues(forms: list[str]) -> dict[str, list[Span]]:
    """The longest phrase wins, so "guinea pigs" hides "pigs", and "non-randomised" "randomised"."""
    tree = _phrase_tree()
    found: dict[str, list[Span]] = {}
    taken, total = 0, len(forms)
    for first in compress(count(), map(tree.__contains__, forms)):
        if first < taken:
            continue
        node, end = tree, first
        cues: Sequence[str] = ()
        while end < total and forms[end] in node:
            node, end = node[forms[end]], end + 1
            if _END in node:
                cues, taken = node[_END], end
        for cue in cues:
            found.setdefault(cue, []).append((first, taken))
    return found


@cache
def _phrase_tree() -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name in _CUE_FILES:
        for cue, phrase in cue_phrases(name):
            node = tree
            for form in map(_form, chain.from_iterable(map(unhyphenated, phrase.split()))):
                node = node.setdefault(form, {})
            if cue not in node.setdefault(_END, []):
                node[_END].append(cue)
    return tree


@cache
def word_list(name: str) -> frozenset[str]:
    """One of the lists of single words in counting.txt and genes.txt."""
    return frozenset(word for cue, word in _listed_words() if cue == name)


@cache
def _listed_words() -> list[tuple[str, str]]:
    return [*cue_phrases("counting"), *cue_phrases("genes")]


def cue_phrases(name: str) -> Iterator[tuple[str, str]]:
    """Each cue of a data file with each of its phrases.

    A line "[cue]" opens a cue. "; " parts its phrases, and "{a|b|}" is "a", "b" or nothing.
    """
    cue = ""
    for line in files(__package__).joinpath(f"data/{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            cue = line.strip("[]")
        elif line and not line.startswith("#"):
            for pattern in re.split(r"; ", line):
                for parts in product(*(part.split("|") for part in _CHOICE.split(pattern))):
                    yield cue, "".join(parts).strip()
