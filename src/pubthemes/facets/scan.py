"""One pass over a paper's words that finds every cue, for all the facets to share."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, product
from typing import Any

import numpy as np

from pubthemes.facets.study import Value
from pubthemes.facets.words import facet_words, form_of, unhyphenated, with_forms
from pubthemes.text.batch import Batch
from pubthemes.text.document import Document

Span = tuple[int, int]
"""The positions of a phrase's first word and of the word after its last."""

_CHOICE = re.compile(r"\{(.*?)\}")
_CUE_FILES = ("design", "subjects", "species")
_END = ""
"""In the tree of phrases, the key under which a phrase's cues stand."""


class Scan:
    """The forms of a paper's words, and where the phrases of each cue stand among them."""

    __slots__ = ("_numbers", "_starts", "_strings", "cues", "document", "forms", "title_end")

    def __init__(self, document: Document) -> None:
        words = document.batch.once(facet_words)
        own = slice(*words.bounds[document.number : document.number + 2].tolist())
        self.document, self.title_end = document, document.share_of(_title_ends)
        self.forms: list[str] = document.batch.once(_forms)[words.numbers[own]].tolist()
        self.cues = _find_cues(self.forms, document.share_of(_beginnings))
        self._strings, self._numbers = words.numbering.strings, words.numbers[own].data
        self._starts = words.offsets[own].data

    def word(self, position: int) -> str:
        """As it is written."""
        return self._strings[self._numbers[position]]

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
        return self._starts[first], self._starts[end - 1] + len(self.word(end - 1))

    def value(self, name: str, span: Span) -> Value:
        """A value that these words support."""
        start, end = self.offsets(*span)
        return Value(name, "text", self.document.text[start:end], start)


def _forms(batch: Batch) -> np.ndarray:
    return batch.once(facet_words).numbering.column(form_of)


def _title_ends(batch: Batch) -> list[int]:
    return list(batch.once(facet_words).count_before(batch.title_ends).tolist())


def _find_cues(forms: list[str], beginnings: list[int]) -> dict[str, list[Span]]:
    """The longest phrase wins, so "guinea pigs" hides "pigs", and "non-randomised" "randomised"."""
    tree = _phrase_tree()
    found: dict[str, list[Span]] = {}
    taken, total = 0, len(forms)
    for first in beginnings:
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
            for form in map(form_of, chain.from_iterable(map(unhyphenated, phrase.split()))):
                node = node.setdefault(form, {})
            if cue not in node.setdefault(_END, []):
                node[_END].append(cue)
    return tree


_beginnings = with_forms(_phrase_tree)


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
