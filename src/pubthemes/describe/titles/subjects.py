"""The noun phrases that name what some papers are about, best first."""

import heapq
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pubthemes.describe.titles import filler
from pubthemes.describe.titles.evidence import Evidence
from pubthemes.describe.titles.filler import Words
from pubthemes.describe.titles.known import concept_of
from pubthemes.describe.titles.library import Library
from pubthemes.describe.titles.names import Name, name_of
from pubthemes.describe.titles.taste import Taste
from pubthemes.text.corpus import Corpus

_SHORTLIST = 50
_LEAST_HOPE = 0.7
"""A vague word may yet grow into a name: "quality" into "quality of life"."""
_FITNESS_POWER = 0.6
_LEAST_FITNESS = 0.55
_ROOT = 6
_AFFIXES = re.compile(r"^(?:anti|over|under)?\d*|(?<=...)(?:ity|e)$")


@dataclass(frozen=True, eq=False)
class Subject:
    """A name for some papers, with the figures of the term that it grew from."""

    name: Name
    score: float
    aboutness: np.ndarray
    """Of each paper in the evidence."""
    precision: float
    everywhere: bool
    """Whether it is a subject of the whole search."""
    roots: frozenset[str]
    """Two subjects with a root in common would repeat each other."""

    @property
    def reach(self) -> float:
        """The share of the papers that mention it."""
        return float(np.count_nonzero(self.aboutness) / len(self.aboutness))

    @property
    def stands_alone(self) -> bool:
        """False for a word that mostly qualifies another, as "wound" does."""
        return self.length > 1 or self.name.fitness >= _LEAST_FITNESS

    @property
    def length(self) -> int:
        return self.name.text.count(" ") + 1


class Subjects:
    """The subjects of one theme or group."""

    def __init__(self, library: Library, evidence: Evidence) -> None:
        self.library, self.evidence = library, evidence
        self._names: dict[int, Name | None] = {}
        self._taste = Taste(library.corpus, evidence)

    def ranked(
        self, merits: np.ndarray, least: float = 0, beside: Sequence[Subject] | None = None
    ) -> Iterator[Subject]:
        """By some merit of each term, favouring full phrases, known names and words of titles.

        A subject to stand `beside` others must be telling, and repeat none of them.
        Reading a term's uses is the costly step, so it waits until the term comes to the top.
        """
        corpus, columns, taste = self.library.corpus, self.evidence.columns, self._taste
        merits = merits * taste.of_terms
        taken = frozenset().union(*(subject.roots for subject in beside or ()))

        def may_serve(index: int, words: Words, text: str) -> bool:
            return beside is None or (
                taken.isdisjoint(roots_of(corpus, words, text))
                and taste.is_telling(index, words, text)
            )

        queue: list[tuple[float, int, Name | None]] = []
        for index in np.argsort(-merits, kind="stable")[:_SHORTLIST].tolist():
            words, text = tuple(corpus.terms[columns[index]].split()), corpus.labels[columns[index]]
            if not filler.has_filler(words) and may_serve(index, words, text):
                hope = max(taste.of_name(words, text), _LEAST_HOPE)
                queue.append((-merits[index] * hope, index, None))
        heapq.heapify(queue)
        seen = set()
        while queue and -queue[0][0] > least:
            loss, index, name = heapq.heappop(queue)
            if name is None:
                if (name := self._name(index)) and may_serve(index, name.words, name.text):
                    weight = taste.of_name(name.words, name.text) * name.fitness**_FITNESS_POWER
                    heapq.heappush(queue, (-merits[index] * weight, index, name))
            elif name.words not in seen:
                seen.add(name.words)
                yield self._subject(index, name, -loss)

    def _name(self, index: int) -> Name | None:
        if index not in self._names:
            evidence = self.evidence
            self._names[index] = name_of(
                self.library, evidence.columns[index], evidence.papers, evidence.aboutness(index)
            )
        return self._names[index]

    def _subject(self, index: int, name: Name, score: float) -> Subject:
        evidence = self.evidence
        return Subject(
            name,
            score,
            evidence.aboutness(index),
            evidence.precision[index],
            evidence.everywhere[index] or self._taste.restates_search(name.words, name.text),
            roots_of(self.library.corpus, name.words, name.text),
        )


def roots_of(corpus: Corpus, words: Words, text: str) -> frozenset[str]:
    """Enough to see that "spastic" repeats "spasticity", and "CAR" its long form."""
    spelled_out = " ".join(f"{word} {corpus.long_forms.get(word, '')}" for word in words).split()
    roots = {_AFFIXES.sub("", word)[:_ROOT] for word in spelled_out if not filler.is_small(word)}
    if concept := concept_of(text):
        roots.add(concept.id)
    return frozenset(roots - {""})
