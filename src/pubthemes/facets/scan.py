"""One pass over a paper's words that finds every cue, for all the facets to share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain, count, product, repeat
from typing import Any

from pubthemes.facets.study import Value
from pubthemes.facets.words import Search, Words, form_of, unhyphenated
from pubthemes.text.document import Document

Span = tuple[int, int]
"""The positions of a phrase's first word and of the word after its last."""

_CHOICE = re.compile(r"\{(.*?)\}")
_CUE_FILES = ("design", "subjects", "species")
_END = ""
"""In the tree of phrases, the key under which a phrase's cues stand."""


@dataclass(slots=True)
class Scan:
    """The forms of a paper's words, and where the phrases of each cue stand among them."""

    document: Document
    forms: list[str]
    title_end: int
    cues: dict[str, list[Span]]
    batch: Words
    number: int
    """Its place in `batch`, which holds the papers that were scanned with it."""
    first_token: int

    def word(self, position: int) -> str:
        """As it is written."""
        return self.batch.distinct[self.batch.word_of.item(self.first_token + position)]

    def positions(self, search: Search) -> list[int]:
        """Those of the words that a search finds. The whole batch is searched once."""
        return self.batch.positions(search)[self.number]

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
        start_of, base = self.batch.starts.item, self.first_token
        return start_of(base + first), start_of(base + end - 1) + len(self.word(end - 1))

    def value(self, name: str, span: Span) -> Value:
        """A value that these words support."""
        start, end = self.offsets(*span)
        return Value(name, "text", self.document.text[start:end], start)


def scans(documents: Sequence[Document]) -> list[Scan]:
    """A scan of each paper. It is much quicker for a paper to be one of hundreds."""
    batch = Words(documents)
    forms = batch.by_paper(batch.forms)
    cues = map(_find_cues, forms, batch.positions(lambda all: all.with_forms(_phrase_tree())))
    columns = documents, forms, batch.title_ends.tolist(), cues, repeat(batch), count()
    return list(map(Scan, *columns, batch.bounds.tolist()))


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
