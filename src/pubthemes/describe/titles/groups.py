"""A group's possible titles: what its themes share, or a list of what they are about."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from heapq import nlargest
from itertools import chain, combinations
from math import prod

import numpy as np

from pubthemes.describe.titles.candidates import BARE, Candidate, alone, best_first, can_be_a_title
from pubthemes.describe.titles.filters import is_vague
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.pairing import can_be_listed, is_aspect_of
from pubthemes.describe.titles.scope import MOST, SOME, Scope
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.weights import IN_TITLE

REACH, PRECISION = 1.3, 0.2
"""Their powers. A group's title has to take in all its themes, even if it is then less exact."""
LISTED = {1: 1.0, 2: 0.8, 3: 0.66}
"""What is left to a title of so many subjects."""
UNLIKE = 0.9
"""What is left to a list of different kinds of thing, such as a drug and a disease."""
TOPIC, CLASS, MINOR = 0.96, 0.88, 0.82
"""What is left to a topic, a class, and a phrase that is no theme's main subject."""
UNTELLING = 0.75
"""What is left to a title that only restates the search. A poor list is worse."""
ON_TOPIC = 0.1
"""The least recall at which a topic is tried. It may be that of one theme in a list."""

_WITHIN = 0.6
"""A theme lies wholly within a subject that has this recall, or as much as its own best has."""
_OUTSIDE = 0.25
"""It lies wholly outside one that has this share of that."""
_AS_MUCH = 0.9
"""A name in this share of a topic's titles is all that the group has of that topic."""
_SIZE = 0.85
"""A theme counts as this power of its size, so that small themes are heard."""
_LENT, _LISTED_THEMES = 4, 4
"""Each theme lends its group so many phrases, and so many themes put three forward for lists."""


def group_candidates(
    scope: Scope,
    themes: Sequence[Sequence[Subject]],
    sizes: Sequence[int],
    broader: Iterable[Subject],
) -> list[Candidate]:
    """Best first. `scope` has each theme's rows in turn, and `themes` each one's subjects."""
    subjects = [*_lent(scope, themes), *broader]
    group = _Group(scope, themes, sizes, subjects)
    return best_first(chain(group.singles(), group.aspects(), group.lists()))


def _lent(scope: Scope, themes: Sequence[Sequence[Subject]]) -> Iterable[Subject]:
    best: dict[tuple[str, ...], tuple[float, Subject]] = {}
    for own in themes:
        for one in [one for one in own if one.uses][:_LENT]:
            is_main = one.score >= MINOR * own[0].score
            wording = (1 if is_main else MINOR) * (1 if one.is_a_name else BARE)
            if wording > best.get(one.keys, (0,))[0]:
                best[one.keys] = wording, one
    return (
        Subject(scope, one.keys, one.weights, wording, concept=one.concept, phrase=one.phrase)
        for wording, one in best.values()
    )


class _Group:
    """Scores subjects by how much of a group's themes they take in."""

    def __init__(
        self,
        scope: Scope,
        themes: Sequence[Sequence[Subject]],
        sizes: Sequence[int],
        subjects: Sequence[Subject],
    ) -> None:
        self._scope, self._votes = scope, np.power(sizes, _SIZE) / np.power(sizes, _SIZE).sum()
        within = np.clip([own[0].fit.recall if own else 0 for own in themes], MOST, _WITHIN)
        starts, whole = np.cumsum(sizes) - sizes, IN_TITLE * within * sizes
        self._cover: dict[Subject, np.ndarray] = {}
        """How far each theme lies within a subject, from 0 to 1."""
        for one in subjects:
            part = np.add.reduceat(one.weights[scope.rows], starts, dtype=np.intp) / whole
            self._cover[one] = ((part - _OUTSIDE) / (1 - _OUTSIDE)).clip(0, 1)
        self._scores = {one: self._score(one) for one in subjects}

    def singles(self) -> Iterator[Candidate]:
        """What the themes share: "Movement disorders"."""
        for one, score in self._scores.items():
            if can_be_a_title(one):
                yield alone(one, score * (MINOR if self._is_too_broad(one) else 1), UNTELLING)

    def aspects(self) -> Iterator[Candidate]:
        """What they say of the search's subject: "Treatment of pain"."""
        searched = [one for one in self._scores if one.is_everywhere and one.fit.titled >= MOST]
        for one in sorted(searched, key=lambda one: -self._scores[one]):
            for aspect, score in self._scores.items():
                if aspect.topic and is_aspect_of(aspect, one):
                    yield Candidate((aspect, one), aspect.topic.link, score / TOPIC)

    def lists(self) -> Iterator[Candidate]:
        """Two or three subjects, that of the most papers first: "Cramps and malaria"."""
        best = max((one.score for one in self.singles()), default=0)
        able = sorted(self._listable(), key=lambda one: -self._votes @ self._cover[one])
        apart = {
            pair
            for pair in (combinations(able, 2) if best < LISTED[2] else ())
            if self._each_adds_a_theme(pair) and can_be_listed(*pair, self._scope)
        }
        for listed in chain(combinations(able, 2), combinations(able, 3)):
            if apart.issuperset(combinations(listed, 2)) and self._each_adds_a_theme(listed):
                yield Candidate(listed, AND, self._score(*listed))

    def _is_too_broad(self, one: Subject) -> bool:
        """A topic is, if a more exact name takes in as much: "COVID-19", not "Infections"."""
        return one.topic is not None and any(
            other.concept
            and not other.is_everywhere
            and other.fit.precision >= one.fit.precision
            and other.fit.titled >= _AS_MUCH * one.fit.titled
            for other in self._cover
        )

    def _listable(self) -> Iterable[Subject]:
        able = [one for one in self._scores if (one.uses or one.topic) and one.stands_alone]
        able = [o for o in able if not (o.is_everywhere or AND in o.keys or is_vague(o.keys))]
        chosen: dict[Subject, None] = {}
        for theme in np.argsort(-self._votes, kind="stable")[:_LISTED_THEMES].tolist():
            cover = {one: part for one in able if (part := self._cover[one][theme]) >= MOST}
            aptness = {one: part**2 * self._scores[one] for one, part in cover.items()}
            chosen |= dict.fromkeys(nlargest(3, aptness, key=aptness.__getitem__))
        return chosen

    def _each_adds_a_theme(self, listed: Sequence[Subject]) -> bool:
        covers = np.array([self._cover[one] for one in listed])
        return bool(((covers - np.sort(covers, axis=0)[-2]).max(axis=1) >= SOME).all())

    def _score(self, *listed: Subject) -> float:
        first, *others = listed
        reach = float(self._votes @ reduce(np.maximum, (self._cover[one] for one in listed)))
        weights = reduce(np.maximum, (one.weights for one in listed))
        precision = (self._scope.fit(weights) if others else first.fit).precision
        wording = prod(one.wording if one.uses else TOPIC if one.topic else CLASS for one in listed)
        unlike = UNLIKE if any(one.role != first.role for one in others) else 1
        form = LISTED[len(listed)] * unlike * wording ** (1 / len(listed))
        return float(form * reach**REACH * precision**PRECISION)
