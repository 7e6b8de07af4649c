"""What some papers might be said to be about: the phrases in their titles, and topics."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from pubthemes.describe.titles.filters import whole_names
from pubthemes.describe.titles.headlines import headlines
from pubthemes.describe.titles.phrases import Phrase, is_within, runs_in
from pubthemes.describe.titles.scope import MOST, THEME, Scope
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.topics import FIRST_UMBRELLA, TOPICS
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
TOPIC = 0.78
"""What is left to a name that the papers need not use. It must take in more of them to win."""

_FEWEST_TITLES = 0.06
"""The share of the titles that must have a phrase word for word."""
_ON_TOPIC = 0.1
"""The least recall at which a topic is tried."""


class SubjectFinder:
    """Reads each paper's title once, however many themes and sub-themes it is in."""

    def __init__(self, features: Features) -> None:
        self._long_forms, self._stop_words = features.corpus.long_forms, features.stop_words
        self._headlines = cache(lambda row: headlines(features.records[row]))
        self._of_theme: dict[bytes, list[Subject]] = {b"": []}

    def subjects(self, scope: Scope) -> list[Subject]:
        """Best first, with no synonyms. A theme's are kept for its group."""
        kept = self._of_theme if scope.level is THEME else {}
        if (key := scope.rows.tobytes()) not in kept:
            topics = (one for one in self.topics(scope) if one.sets_apart)
            kept[key] = self.distinct([*self.written(scope), *topics])
        return kept[key]

    def written(self, scope: Scope, scattered: bool = False) -> list[Subject]:
        """The names in several titles. Unless the papers are `scattered`, many have their words."""
        lines = [line for row in scope.sample.tolist() for line in self._headlines(row)]
        if scattered:
            words = {key for line in lines for token in line.tokens for key in token.keys}
        else:
            words = scope.evidence.common_words(scope.sample)
        runs = runs_in(lines, words, 3 if scattered else max(2, round(_FEWEST_TITLES * len(lines))))
        return list(filter(self._is_wanted, _written(whole_names(runs), scope)))

    def topics(self, scope: Scope) -> Iterator[Subject]:
        """Papers on fibrillation and on heart block share no phrase, but are on arrhythmias."""
        totals = scope.evidence.topics.weights[:FIRST_UMBRELLA, scope.rows].sum(1, dtype=np.int32)
        on = np.flatnonzero(totals >= _ON_TOPIC * IN_TITLE * len(scope.rows))
        return self.numbered(scope, on.tolist())

    def numbered(self, scope: Scope, numbers: Iterable[int]) -> Iterator[Subject]:
        """Some topics as subjects, but for those that the user has stopped."""
        weights = scope.evidence.topics.weights
        for topic in map(TOPICS.__getitem__, numbers):
            one = Subject(scope, keys_of(topic.name), weights[topic.number], TOPIC, topic=topic)
            if self._is_wanted(one):
                yield one

    def distinct(self, subjects: Iterable[Subject]) -> list[Subject]:
        """Of the names of one concept, or an abbreviation and its long form, the best true one."""
        seen: set[str] = set()
        kept = []
        for one in _without_short_names(sorted(subjects, key=lambda one: -one.score)):
            name = " ".join(one.keys)
            names = {
                name,
                self._long_forms.get(name, name),
                one.concept.id if one.concept else name,
            }
            if seen.isdisjoint(names) or one.topic or one.is_everywhere:
                kept.append(one)
            if one.is_true:
                seen |= names
        return kept

    def _is_wanted(self, subject: Subject) -> bool:
        """Whether it is free of the user's stop words."""
        is_stopped = subject.concept is not None and subject.concept.id in self._stop_words.concepts
        return not (is_stopped or self._stop_words.blocks(" ".join(subject.keys)))


def _without_short_names(subjects: list[Subject]) -> Iterator[Subject]:
    """Not "cancer", if it is mostly used in "cancer pain" and that is true of the papers too."""
    fuller = [one for one in subjects if len(one.keys) > 1 and one.uses and one.is_true]
    for one in subjects:
        usual = (other for other in fuller if len(other.uses) >= MOST * len(one.uses))
        if not (one.uses and any(is_within(one.keys, other.keys) for other in usual)):
            yield one


def _written(phrases: list[Phrase], scope: Scope) -> Iterator[Subject]:
    for phrase in phrases:
        usage = (1 + len(phrase.uses)) / (1 + len(phrases[0].uses))
        wording = PER_WORD ** _fullness(phrase) * usage**USAGE
        weights = scope.evidence.of_phrase(phrase.keys, phrase.concept)
        yield Subject(scope, phrase.keys, weights, wording, phrase=phrase)


def _fullness(phrase: Phrase) -> int:
    """A very long name gains nothing, so that its abbreviation can take its place."""
    words = sum(not key.isdigit() for key in phrase.keys)
    if len(phrase.keys) == 1:
        return 0 if phrase.concept or phrase.is_acronym else -1
    return min(words - 1, 2) if words <= LONGEST else 0
