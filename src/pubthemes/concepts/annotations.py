"""Mentions that another tool found, tied to the papers' own text."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pubthemes.concepts.kinds import CLINICAL_KINDS
from pubthemes.concepts.mentions import Concept, Place
from pubthemes.concepts.vocabulary import HEAD, UNLISTED, Vocabulary
from pubthemes.concepts.words import name_key


@dataclass(frozen=True, slots=True)
class Annotation:
    """One mention as a tool reports it."""

    start: int
    end: int
    texts: tuple[str, ...]
    """What the tool says stands there, most exact first. Empty if it does not say."""
    kind: str
    id: str
    name: str


AnnotationsByPaper = dict[str, list[Annotation]]
"""The keys are ids. A paper that the tool saw and found nothing in has an empty list."""


@dataclass(frozen=True)
class Annotations:
    """Each paper's mentions by its record id, and their concepts."""

    places: Mapping[str, list[Place]]
    concepts: Mapping[str, Concept]

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The kinds that the tool found."""
        return frozenset(kind for concept in self.concepts.values() for kind in concept.kinds)

    @property
    def is_clinical(self) -> bool:
        """False if the tool only looked for genes or species."""
        return not self.kinds.isdisjoint(CLINICAL_KINDS)


def concept_of(annotation: Annotation, vocabulary: Vocabulary) -> Concept | None:
    """The tool's concept, with the ancestors that the vocabulary knows. None for a non-drug."""
    id, kind = annotation.id, annotation.kind
    if kind not in CLINICAL_KINDS:
        return Concept(id or f"{UNLISTED}{kind}:{annotation.name}", annotation.name, (kind,))
    keys = [name_key(name) for name in (annotation.name, *annotation.texts)]
    same = id if id in vocabulary else next(filter(None, map(vocabulary.find, keys)), None)
    known = vocabulary.concept(same) if same else None
    if known and ("treatment" in known.kinds) != (kind == "treatment"):
        known = None
    if kind == "treatment" and (not known or known.general):
        return None  # Both tools tag every chemical, water and glucose among them.
    if known and id in ("", known.id):
        return known
    if not known:
        id = id or UNLISTED + annotation.name.lower()
        return Concept(id, annotation.name, (kind,), general=vocabulary.index.get(keys[0]) == HEAD)
    return Concept(id, annotation.name, (kind,), vocabulary.lineage(known.id), known.general)


def locate(annotations: Sequence[Annotation], text: str) -> Iterator[tuple[int, int] | None]:
    """Where each annotation is in `text`, or None if its words are not there.

    A tool's offsets count in its own input, whose labels and line breaks may differ from `text`.
    An annotation that is off goes to the nearest free place that has its words.
    """
    moved: dict[tuple[int, int], tuple[int, int] | None] = {
        (each.start, each.end): (each.start, each.end) for each in annotations if _fits(each, text)
    }
    used = set(moved.values())
    free: dict[tuple[str, ...], list[tuple[int, int]]] = {}
    for each in sorted(annotations, key=lambda each: each.start):
        if (each.start, each.end) not in moved:
            if each.texts not in free:
                free[each.texts] = _occurrences(each.texts, text)
            moved[each.start, each.end] = nearest = _nearest(free[each.texts], each.start, used)
            used.add(nearest)
    return (moved[each.start, each.end] for each in annotations)


def _nearest(
    spans: list[tuple[int, int]], start: int, used: Container[tuple[int, int] | None]
) -> tuple[int, int] | None:
    """Take from the sorted `spans` the one nearest to `start` that is not used."""
    while spans:
        after = bisect_left(spans, (start,))
        beside = range(max(after - 1, 0), min(after + 1, len(spans)))
        if (span := spans.pop(min(beside, key=lambda at: abs(spans[at][0] - start)))) not in used:
            return span
    return None


def _fits(annotation: Annotation, text: str) -> bool:
    if not 0 <= annotation.start < annotation.end <= len(text):
        return False
    there = text[annotation.start : annotation.end]
    same = there == there.strip() and name_key(there) in map(name_key, annotation.texts)
    return same or not annotation.texts


def _occurrences(texts: Iterable[str], text: str) -> list[tuple[int, int]]:
    """The places of the first of `texts` that occurs; failing that, with words in between."""
    for gap in (r"(?:['’]s)?[\W_]+", r"(?:[\W_]+[^\W_]+){0,3}?[\W_]+"):
        for words in filter(None, (re.findall(r"[^\W_]+", each) for each in texts)):
            pattern = rf"(?<![^\W_]){gap.join(words)}(?![^\W_])"
            if spans := [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)]:
                return spans
    return []
