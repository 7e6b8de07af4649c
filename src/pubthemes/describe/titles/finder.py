"""What some papers might be said to be about: their phrases, broader classes, and topics."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, islice

import numpy as np

from pubthemes.describe.titles.filters import Runs, whole_names
from pubthemes.describe.titles.headlines import Headline, clause_with, headlines
from pubthemes.describe.titles.phrases import Phrase, is_within, runs_in
from pubthemes.describe.titles.scope import MOST, THEME, Scope
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.topics import TOPICS
from pubthemes.describe.titles.weights import IN_TITLE
from pubthemes.text.phrases import LONGEST
from pubthemes.text.tokens import keys_of
from pubthemes.themes.features import Features

PER_WORD = 1.15
"""Gained by a second and a third word: of two names that fit alike, the fuller says more.

One word that is no name in the vocabulary loses as much: "linkage".
"""
USAGE = 0.08
"""The power of a phrase's share of the titles. It picks the usual one of several wordings."""
CLASS, TOPIC = 0.7, 0.78
"""What is left to a name that the papers need not use. It must take in more of them to win."""

_FEWEST_TITLES = 0.06
"""The share of the titles that must have a phrase word for word."""
_TERMS_READ, _CLAUSES = 4, 5
"""If titles share no subject, so many of the best terms are looked up in so many abstracts."""
_ON_TOPIC = 0.2
"""The least recall at which a topic is tried."""


class SubjectFinder:
    """Reads each paper's title once, however many themes and sub-themes it is in."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._headlines = cache(lambda row: headlines(features.records[row]))

    def subjects(self, scope: Scope) -> list[Subject]:
        """The subjects of some papers, best first."""
        written = self.written(scope)
        is_named = any(one.fit.titled >= MOST and not one.is_everywhere for one in written)
        if not is_named and scope.level is THEME and (clauses := self._clauses(scope)):
            written = self.written(scope, clauses)
        written = written or self.uncommon(scope, 2)
        found = chain(written, self.broader(scope, _ON_TOPIC))
        return distinct(found, self._features.corpus.long_forms)

    def written(self, scope: Scope, clauses: Iterable[Headline] = ()) -> list[Subject]:
        """The whole names that several of the papers' titles have."""
        lines = self._lines(scope)
        fewest = max(2, round(_FEWEST_TITLES * len(lines)))
        runs = runs_in(chain(lines, clauses), scope.evidence.common_words(scope.sample), fewest)
        return self._named(runs, scope)

    def broader(self, scope: Scope, recall: float) -> Iterator[Subject]:
        """Papers on fibrillation and on heart block share no phrase, but are on arrhythmias."""
        found = chain(_classes(scope), _topics(scope, recall))
        return (one for one in found if one.sets_apart and self._is_wanted(one))

    def scattered(self, scope: Scope) -> Iterator[Subject]:
        """For a whole set with no one subject: the names, classes and topics of its parts."""
        yield from self.uncommon(scope, 3)
        yield from filter(self._is_wanted, chain(_classes(scope), _topics(scope, _FEWEST_TITLES)))

    def _lines(self, scope: Scope) -> list[Headline]:
        return [line for row in scope.sample.tolist() for line in self._headlines(row)]

    def uncommon(self, scope: Scope, fewest: int) -> list[Subject]:
        """For papers with no word in common: the whole names that so many titles have."""
        lines = self._lines(scope)
        words = {key for line in lines for token in line.tokens for key in token.keys}
        return self._named(runs_in(lines, words, fewest), scope)

    def rarer(self, scope: Scope) -> Iterator[Subject]:
        """For when no title is left: the names that two titles have, and then those of one."""
        for fewest in 2, 1:
            yield from sorted(self.uncommon(scope, fewest), key=lambda one: -one.score)

    def _named(self, runs: Runs, scope: Scope) -> list[Subject]:
        return list(filter(self._is_wanted, _written(whole_names(runs), scope)))

    def _clauses(self, scope: Scope) -> list[Headline]:
        """Clauses of abstracts, for the subjects that titles leave out or word in many ways."""
        records = [self._features.records[row] for row in scope.sample.tolist()]
        clauses: dict[str, str] = {}
        for spelling in scope.evidence.untitled_terms(scope.sample, _TERMS_READ):
            found = ((text, one.id) for one in records if (text := clause_with(one, spelling)))
            clauses.update(islice(found, _CLAUSES))
        return [Headline.of(text, paper, is_title=False) for text, paper in clauses.items()]

    def _is_wanted(self, subject: Subject) -> bool:
        """Whether it is free of the user's stop words."""
        stop_words = self._features.stop_words
        is_stopped = subject.concept is not None and subject.concept.id in stop_words.concepts
        return not (is_stopped or stop_words.blocks(" ".join(subject.keys)))


def distinct(subjects: Iterable[Subject], long_forms: Mapping[str, str]) -> list[Subject]:
    """Best first, without those that are another's synonym or part."""
    ranked = sorted(subjects, key=lambda subject: -subject.score)
    return list(_without_synonyms(_without_short_names(ranked), long_forms))


def _without_short_names(subjects: list[Subject]) -> Iterator[Subject]:
    """Not "cancer", if it is mostly used in "cancer pain" and that is true of the papers too."""
    fuller = [one for one in subjects if len(one.keys) > 1 and one.uses and one.is_true]
    for one in subjects:
        usual = (other for other in fuller if len(other.uses) >= MOST * len(one.uses))
        if not (one.uses and any(is_within(one.keys, other.keys) for other in usual)):
            yield one


def _without_synonyms(
    subjects: Iterable[Subject], long_forms: Mapping[str, str]
) -> Iterator[Subject]:
    """Of the names of one concept, or an abbreviation and its long form, the best true one."""
    seen: set[str] = set()
    for subject in subjects:
        name = " ".join(subject.keys)
        names = {name, long_forms.get(name, name), subject.concept.id if subject.concept else name}
        if seen.isdisjoint(names) or subject.is_aspect:
            yield subject
        if subject.is_true:
            seen |= names


def _written(phrases: list[Phrase], scope: Scope) -> Iterator[Subject]:
    for phrase in phrases:
        titles = sum(use.headline.is_title for use in phrase.uses)
        usage = (1 + titles) / (1 + len(phrases[0].uses))
        wording = PER_WORD ** _fullness(phrase) * usage**USAGE
        weights = scope.evidence.of_phrase(phrase.keys, phrase.concept)
        yield Subject(scope, phrase.keys, weights, wording, concept=phrase.concept, phrase=phrase)


def _fullness(phrase: Phrase) -> int:
    """A very long name gains nothing, so that its abbreviation can take its place."""
    words = len(phrase.keys)
    if words == 1:
        return 0 if phrase.concept or phrase.is_acronym else -1
    return min(words - 1, 2) if words <= LONGEST else 0


def _classes(scope: Scope) -> Iterator[Subject]:
    for concept, name in scope.evidence.classes(scope.sample):
        weights = scope.evidence.of_concept(concept)
        yield Subject(scope, keys_of(name), weights, CLASS, concept=concept, name=name)


def _topics(scope: Scope, recall: float) -> Iterator[Subject]:
    weights = scope.evidence.topics.weights
    totals = weights[:, scope.rows].sum(axis=1, dtype=np.int32)
    for number in np.flatnonzero(totals >= recall * IN_TITLE * len(scope.rows)).tolist():
        name = (topic := TOPICS[number]).name
        yield Subject(scope, keys_of(name), weights[number], TOPIC, topic=topic, name=name)
