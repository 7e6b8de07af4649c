"""Topics: the headings of topics.txt and umbrellas.txt, and how far each paper is on each."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pubthemes.describe.titles.weights import paper_weights
from pubthemes.describe.titles.words import lines_of
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

_OFTEN = 3
"""A topic has many cues, so an abstract needs more of them to stress it than of one phrase."""


class Topic(NamedTuple):
    """A heading that papers need not word."""

    number: int
    """Its place in `TOPICS`."""
    name: str
    cues: Sequence[str]
    role: str
    """Its own in a title or, for an aspect, those of a subject after it, with "/" between."""
    link: str
    """Only an aspect has one: the "of" in "Diagnosis of gout"."""


def _read(file: str, earlier: Sequence[Topic] = ()) -> list[Topic]:
    found = {f"+{topic.name.lower().replace(' ', '-')}": topic for topic in earlier}
    link = role = ""
    for line in "\n".join(lines_of(file)).replace("\n ", " ").splitlines():
        if line[0] == "[":
            link, _, role = line[1:-1].rpartition(" ")
        else:
            name, own = line.split(": ")
            cues = [c for cue in own.split() for c in (found[cue].cues if cue[0] == "+" else [cue])]
            found[f"+{name.lower().replace(' ', '-')}"] = Topic(len(found), name, cues, role, link)
    return list(found.values())


_OF_THEMES = _read("topics")
TOPICS = _read("umbrellas", _OF_THEMES)
FIRST_UMBRELLA = len(_OF_THEMES)
"""From this number on, topics title only groups."""
ASPECT_WORDS = frozenset(cue.rstrip("*") for one in _OF_THEMES if one.link for cue in one.cues)
NAMED = {keys_of(topic.name): topic.number for topic in _OF_THEMES}
"""The number of the topic that has some words as its name."""


class Topics:
    """The topics of one set of papers."""

    def __init__(self, features: Features, words: list[str], lineage: csr_array) -> None:
        """`words` are the corpus's, in order, and `lineage` is that of the papers' concepts."""
        corpus, table, cues = features.corpus, features.concepts, _Cues(features, words)
        self._column = corpus.column
        self._of_terms = terms = _incidence(list(map(cues.terms, TOPICS)), len(corpus.terms))
        concepts = lineage @ _incidence(list(map(cues.concepts, TOPICS)), len(table.concepts))
        uses = (corpus.counts @ terms).maximum(table.counts @ concepts)
        in_title = corpus.in_title @ terms + table.in_title @ concepts
        untitled = np.diff(corpus.in_title.indptr) == 0
        self.weights = paper_weights(uses, in_title, untitled, _OFTEN).T.toarray(order="C")
        """Topics by papers."""

    def cued_in(self, keys: Sequence[str]) -> set[int]:
        """The numbers of the topics that a phrase has a cue of."""
        terms = (" ".join(keys), *keys, *map(" ".join, pairwise(keys)))
        starts, topics = self._of_terms.indptr, self._of_terms.indices
        rows = (self._column[term] for term in terms if term in self._column)
        return {number for row in rows for number in topics[starts[row] : starts[row + 1]].tolist()}


class _Cues:
    """Finds the columns that a topic's cues stand for."""

    def __init__(self, features: Features, words: list[str]) -> None:
        self._column, self._words = features.corpus.column, words
        self._backwards = sorted(word[::-1] for word in self._words)
        self._concepts = {
            "@" + concept.name.lower().replace(" ", "-"): column
            for column, concept in enumerate(features.concepts.concepts)
        }

    def terms(self, topic: Topic) -> set[int]:
        return {self._column[term] for term in self._spelled(topic) if term in self._column}

    def concepts(self, topic: Topic) -> set[int]:
        return {self._concepts[cue] for cue in topic.cues if cue in self._concepts}

    def _spelled(self, topic: Topic) -> Iterator[str]:
        for cue in topic.cues:
            if cue[-1] == "*":
                yield from _starting(cue[:-1], self._words)
            elif cue[0] == "*":
                yield from (word[::-1] for word in _starting(cue[:0:-1], self._backwards))
            else:
                yield cue.replace("-", " ")


def _starting(start: str, words: list[str]) -> list[str]:
    return words[bisect_left(words, start) : bisect_left(words, f"{start}~")]


def _incidence(columns: Sequence[set[int]], rows: int) -> csr_array:
    """A matrix with 1 in the given rows of each column."""
    row = np.array([row for column in columns for row in column], np.int32)
    column = np.repeat(np.arange(len(columns), dtype=np.int32), list(map(len, columns)))
    return csr_array((np.ones(len(row), np.int32), (row, column)), (rows, len(columns)))
