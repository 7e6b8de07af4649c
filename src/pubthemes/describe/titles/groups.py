"""A group's possible titles: what its themes share, or a list of what they are about."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from heapq import nlargest
from itertools import chain, combinations, product
from math import inf, nextafter

import numpy as np

from pubthemes.describe.titles.candidates import GENERAL, Candidate, best_first, can_be_a_title
from pubthemes.describe.titles.filters import is_vague
from pubthemes.describe.titles.group_score import score, subject_signs, title_signs
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.pairing import can_be_listed, is_aspect_of
from pubthemes.describe.titles.scope import MOST, SOME, Scope
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.weights import IN_TITLE
from pubthemes.text.tokens import keys_of

ON_TOPIC = 0.1
"""The least recall at which a topic is tried. It may be that of one theme in a list."""

_WITHIN = 0.6
"""A theme lies wholly within a subject that has this recall, or as much as its own best has."""
_OUTSIDE = 0.25
"""It lies wholly outside one that has this share of that."""
_ENOUGH = 0.95
"""No list is tried if one subject has this reach."""
_SIZE = 0.85
"""A theme counts as this power of its size, so that small themes are heard."""
_LEFT_OUT = 0.2
"""Two subjects are not listed without a third that adds this much reach."""
_SINGLES = 6
"""Only so many subjects are scored alone."""
_LENT, _LISTED_THEMES = 4, 4
"""Each theme lends its group so many phrases, and so many themes put three forward for lists."""


class Group:
    """Knows how much of a group's themes each subject takes in."""

    def __init__(
        self,
        scope: Scope,
        themes: Sequence[Sequence[Subject]],
        sizes: Sequence[int],
        titles: Sequence[str],
        broader: Iterable[Subject],
    ) -> None:
        """`scope` has each theme's rows in turn, and `themes` each one's subjects."""
        self._scope, self._votes = scope, np.power(sizes, _SIZE) / np.power(sizes, _SIZE).sum()
        within = np.clip([own[0].fit.recall if own else 0 for own in themes], MOST, _WITHIN)
        starts, whole = np.cumsum(sizes) - sizes, IN_TITLE * within * sizes
        self._cover: dict[Subject, np.ndarray] = {}
        """How far each theme lies within a subject, from 0 to 1."""
        for one in chain(_lent(scope, themes), broader):
            part = np.add.reduceat(one.weights[scope.rows], starts, dtype=np.intp) / whole
            self._cover[one] = ((part - _OUTSIDE) / (1 - _OUTSIDE)).clip(0, 1)
        self._reach = {one: float(self._votes @ cover) for one, cover in self._cover.items()}
        worded = [set(keys_of(title)) for title in titles]
        self._titled = {o for o in self._cover if any(own.issuperset(o.keys) for own in worded)}
        self._signs_of = cache(subject_signs)

    def candidates(self) -> list[Candidate]:
        """Best first."""
        return best_first(chain(self._singles(), self._aspects(), self._lists()))

    def signs(self, listed: Sequence[Subject]) -> list[float]:
        """Those of a title that has one subject or lists several."""
        own = [sum(each) / len(listed) for each in zip(*map(self._signs_of, listed), strict=True)]
        from_titles = len(self._titled.intersection(listed)) / len(listed) if listed[1:] else 0
        return own + title_signs(listed, self._reach_of(listed), from_titles)

    def _singles(self) -> Iterator[Candidate]:
        """What the themes share: "Movement disorders"."""
        able = nlargest(_SINGLES, filter(can_be_a_title, self._reach), key=self._promise)
        for one in able:
            yield Candidate((one,), GENERAL if one.is_everywhere else "", score(self.signs([one])))

    def _aspects(self) -> Iterator[Candidate]:
        """What they say of the search's subject, scored as the aspect: "Treatment of pain"."""
        searched = (one for one in self._reach if one.is_everywhere and one.fit.titled >= MOST)
        for one, aspect in product(sorted(searched, key=self._promise)[::-1], self._reach):
            if aspect.topic and is_aspect_of(aspect, one):
                # It says more than the aspect alone, so it must come first.
                odds = nextafter(score(self.signs([aspect])), inf)
                yield Candidate((aspect, one), aspect.topic.link, odds)

    def _lists(self) -> Iterator[Candidate]:
        """Two or three subjects, that of the most papers first: "Cramps and malaria"."""
        if any(reach >= _ENOUGH and not one.is_everywhere for one, reach in self._reach.items()):
            return
        able = sorted(self._listable(), key=lambda one: -self._reach[one])
        apart = {
            pair
            for pair in combinations(able, 2)
            if self._each_adds_a_theme(pair) and can_be_listed(*pair, self._scope)
        }
        threes = [
            listed
            for listed in combinations(able, 3)
            if apart.issuperset(combinations(listed, 2)) and self._each_adds_a_theme(listed)
        ]
        too_short = {
            pair
            for listed in threes
            for pair in combinations(listed, 2)
            if self._reach_of(listed) - self._reach_of(pair) >= _LEFT_OUT
        }
        twos = [pair for pair in combinations(able, 2) if pair in apart and pair not in too_short]
        for listed in chain(twos, threes):
            yield Candidate(listed, AND, score(self.signs(listed)))

    def _reach_of(self, listed: Sequence[Subject]) -> float:
        return float(self._votes @ reduce(np.maximum, (self._cover[one] for one in listed)))

    def _promise(self, one: Subject) -> tuple[float, float]:
        """A cheap guess at the order of the scores."""
        return self._reach[one] * one.score, one.score

    def _listable(self) -> Iterable[Subject]:
        able = [one for one in self._cover if (one.uses or one.topic) and one.stands_alone]
        able = [o for o in able if not (o.is_everywhere or AND in o.keys or is_vague(o.keys))]
        chosen: dict[Subject, None] = {}
        for theme in np.argsort(-self._votes, kind="stable")[:_LISTED_THEMES].tolist():
            cover = {one: part for one in able if (part := self._cover[one][theme]) >= MOST}
            aptness = {
                one: (one in self._titled, part**2 * one.score) for one, part in cover.items()
            }
            chosen |= dict.fromkeys(nlargest(3, aptness, key=aptness.__getitem__))
        return chosen

    def _each_adds_a_theme(self, listed: Sequence[Subject]) -> bool:
        by_theme = list(zip(*(self._cover[one].tolist() for one in listed), strict=True))
        leads = {own.index(max(own)) for own in by_theme if max(own) - sorted(own)[-2] >= SOME}
        return len(leads) == len(listed)


def _lent(scope: Scope, themes: Sequence[Sequence[Subject]]) -> Iterator[Subject]:
    """Each theme's best phrases, as the theme with the most uses of them has them."""
    lent = (one for own in themes for one in [one for one in own if one.uses][:_LENT])
    for one in {one.keys: one for one in sorted(lent, key=lambda one: len(one.uses))}.values():
        yield Subject(scope, one.keys, one.weights, 1, concept=one.concept, phrase=one.phrase)
