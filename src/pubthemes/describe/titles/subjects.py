"""What some papers might be said to be about: their phrases, and broader diseases."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, islice

import numpy as np

from pubthemes.concepts.mentions import Concept
from pubthemes.describe.titles.evidence import concept_named, role_of
from pubthemes.describe.titles.filters import is_vague, whole_names
from pubthemes.describe.titles.headlines import Headline, clause_with, headlines
from pubthemes.describe.titles.links import links_between
from pubthemes.describe.titles.phrases import Phrase, Use, is_within, runs_in
from pubthemes.describe.titles.scope import MOST, Scope
from pubthemes.describe.titles.words import Keys
from pubthemes.text.phrases import LONGEST
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

PER_WORD = 1.15
"""Gained by a second and a third word: of two names that fit alike, the fuller says more.

One word that is no name in the vocabulary loses as much: "prediction".
"""
USAGE = 0.08
"""The power of a phrase's share of the titles. It picks the usual one of several wordings."""

_CLAUSES = 5
"""A term that is in no more titles than this is looked up in as many abstracts."""
_ALONE = 0.125
"""The share of a word's uses in which it is a whole noun phrase of a title."""
_NEARLY_ALL = 0.85
"""A class is too broad if one member has this share of its papers."""


@dataclass(frozen=True, eq=False)
class Subject:
    """A possible part of the title of the papers in `scope`."""

    scope: Scope
    keys: Keys
    concept: Concept | None
    weights: np.ndarray
    wording: float
    """How well it is put, as a factor of the score."""
    phrase: Phrase | None = None
    """Where the papers word it. A broader class has a `name` instead."""
    name: str = ""

    @property
    def uses(self) -> Sequence[Use]:
        return self.phrase.uses if self.phrase else ()

    @cached_property
    def usual(self) -> Use | None:
        return self.phrase.usual() if self.phrase else None

    def links_to(self, other: "Subject") -> Counter[str]:
        """How many headlines join it to another, later subject by each link."""
        if other not in self._links:
            self._links[other] = links_between(self.uses, other.uses)
        return self._links[other]

    @cached_property
    def _links(self) -> dict["Subject", Counter[str]]:
        return {}

    @cached_property
    def score(self) -> float:
        return self.wording * self.scope.fit(self.weights)

    @cached_property
    def shares(self) -> np.ndarray:
        return self.scope.shares(self.weights)

    @cached_property
    def recalls(self) -> np.ndarray:
        return self.scope.recalls(self.weights)

    @cached_property
    def is_true(self) -> bool:
        return self.scope.is_true(self.shares)

    @cached_property
    def is_vague(self) -> bool:
        """An aspect such as "treatment", which needs a subject after it."""
        return is_vague(self.keys)

    @cached_property
    def stands_alone(self) -> bool:
        """One word beside "and" is filler unless titles have it by itself: "DNA and region"."""
        if len(self.keys) > 1 or self.concept:
            return not self.is_vague
        alone = sum(use.headline.is_title and use.opens and use.closes for use in self.uses)
        return alone >= _ALONE * len(self.uses) and not self.is_vague

    @cached_property
    def long_keys(self) -> Keys:
        """With those of the long forms of its abbreviations."""
        return self.scope.evidence.spelled_out(self.keys)

    @property
    def role(self) -> str | None:
        """That of the concept that it ends in: "intrathecal baclofen" is an intervention."""
        endings = (concept_named(" ".join(self.keys[at:])) for at in range(len(self.keys)))
        concept = self.concept or next(filter(None, endings), None)
        return role_of(concept) if concept else None


class SubjectFinder:
    """Reads each paper's title once, however many themes, sub-themes and groups it is in."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._headlines = cache(lambda row: headlines(features.records[row]))

    def subjects(self, scope: Scope) -> list[Subject]:
        """The subjects of some papers, best first."""
        lines = [line for row in scope.sample.tolist() for line in self._headlines(row)]
        phrases = whole_names(runs_in(lines + self._clauses(scope), scope.common_words(), fewest=2))
        if not phrases:
            every_word = {key for line in lines for token in line.tokens for key in token.keys}
            phrases = whole_names(runs_in(lines, every_word, fewest=1))
        found = filter(self._is_wanted, chain(_written(phrases, scope), _broader(scope)))
        ranked = _without_short_names(sorted(found, key=lambda subject: -subject.score))
        return list(_without_synonyms(ranked, self._features.corpus.long_forms))

    def _clauses(self, scope: Scope) -> list[Headline]:
        """Clauses of abstracts, for the subjects that titles leave out or word in many ways."""
        records = [self._features.records[row] for row in scope.sample.tolist()]
        clauses: dict[str, str] = {}
        for column in scope.untitled_terms(titles=_CLAUSES):
            spelling = self._features.corpus.labels[column]
            found = ((text, one.id) for one in records if (text := clause_with(one, spelling)))
            clauses.update(islice(found, _CLAUSES))
        return [Headline.of(text, paper, is_title=False) for text, paper in clauses.items()]

    def _is_wanted(self, subject: Subject) -> bool:
        """Whether it is free of the user's stop words."""
        stop_words = self._features.stop_words
        is_stopped = subject.concept is not None and subject.concept.id in stop_words.concepts
        return not (is_stopped or stop_words.blocks(" ".join(subject.keys)))


def _without_short_names(subjects: list[Subject]) -> list[Subject]:
    """Not "cancer", if it is mostly used in "cancer pain" and that is true of the papers too."""
    fuller = [one for one in subjects if len(one.keys) > 1 and one.uses and one.is_true]
    return [
        one
        for one in subjects
        if not any(
            is_within(one.keys, other.keys) and len(other.uses) >= MOST * len(one.uses) > 0
            for other in fuller
        )
    ]


def _without_synonyms(
    subjects: Iterable[Subject], long_forms: Mapping[str, str]
) -> Iterator[Subject]:
    """Of the names of one concept, or an abbreviation and its long form, the best true one."""
    seen: set[str] = set()
    for subject in subjects:
        name = " ".join(subject.keys)
        names = {name, long_forms.get(name, name), subject.concept.id if subject.concept else name}
        if seen.isdisjoint(names):
            yield subject
        if subject.is_true:
            seen |= names


def _written(phrases: list[Phrase], scope: Scope) -> Iterator[Subject]:
    for phrase in phrases:
        titles = sum(use.headline.is_title for use in phrase.uses)
        usage = (1 + titles) / (1 + len(phrases[0].uses))
        wording = PER_WORD ** _fullness(phrase) * usage**USAGE
        weights = scope.evidence.of_phrase(phrase.keys, phrase.concept)
        yield Subject(scope, phrase.keys, phrase.concept, weights, wording, phrase)


def _fullness(phrase: Phrase) -> int:
    """A very long name gains nothing, so that its abbreviation can take its place."""
    words = len(phrase.keys)
    if words == 1:
        return 0 if phrase.concept else -1
    return min(words - 1, 2) if words <= LONGEST else 0


def _broader(scope: Scope) -> Iterator[Subject]:
    """Papers on fibrillation and on heart block share no phrase, but are all on arrhythmias."""
    papers = scope.evidence.common_concepts(scope.sample)
    by_size = sorted(papers.items(), key=lambda item: item[1])
    of_largest_member = {id: count for concept, count in by_size for id in concept.ancestors}
    for concept, count in papers.items():
        is_too_broad = (
            concept.general or of_largest_member.get(concept.id, 0) >= _NEARLY_ALL * count
        )
        if is_too_broad or not role_of(concept):
            continue
        in_use = scope.evidence.name_in_use(concept)
        if in_use or _has_a_plain_name(concept):
            name = concept.name if keys_of(in_use) in ((), keys_of(concept.name)) else in_use
            wording = scope.level.broader ** (1 if in_use else 2)
            weights = scope.evidence.of_concept(concept)
            yield Subject(scope, keys_of(name), concept, weights, wording, name=name)


def _has_a_plain_name(concept: Concept) -> bool:
    """Not "Hemic and lymphatic diseases" or a class of chemicals, which read as a catalogue."""
    words = concept.name.replace(",", " and").split()
    return role_of(concept) == "condition" and len(words) <= 3 and "and" not in words
