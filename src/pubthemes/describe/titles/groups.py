"""The subjects that themes can stand under, and the titles that are true of a whole group."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from math import inf

import numpy as np

from pubthemes.describe.titles.candidates import Candidate
from pubthemes.describe.titles.filters import is_vague
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.pairing import are_akin
from pubthemes.describe.titles.scope import MOST, SOME, even_sample
from pubthemes.describe.titles.subjects import Subject, score
from pubthemes.describe.titles.weights import IN_TITLE, REPEATED
from pubthemes.text.tokens import keys_of

OWN = 1.3
"""Gained by a subject that its themes' titles have, as a reader then sees why they are there."""

_APART = 1.2
"""How many times as much about a subject a theme must be as the whole set is."""
_SEARCH = 0.75
"""A subject that this share of all the papers mention only restates the search."""
_LONGEST_LIST, _LENT, _PAPERS_READ = 3, 4, 200
"""Subjects in a title, phrases that a theme offers, and papers by which it is judged."""


class Headings:
    """Knows which subjects are true of which themes. A theme is given by its place in the lists."""

    def __init__(
        self,
        members: Sequence[np.ndarray],
        titles: Sequence[str],
        subjects: Sequence[Sequence[Subject]],
    ) -> None:
        offered = sorted(chain(*map(_offered, subjects, titles)), key=lambda one: len(one.uses))
        # Of the themes that share a phrase, the one that uses it most knows best how to word it.
        self._subjects = list({(one.keys, not one.topic): one for one in offered}.values())
        self.titles, self._sizes = titles, np.array(list(map(len, members)))
        shape = len(self._subjects), len(members)
        self._papers, self._true, self._named = np.zeros(shape), *np.zeros((2, *shape), bool)
        weights = np.array([one.weights for one in self._subjects])
        usual = np.array([one.fit.background for one in self._subjects])
        # A theme on one drug is not on another that its trials compare it with.
        is_broad = [bool(one.topic) or one.role != "intervention" for one in self._subjects]
        for theme in np.flatnonzero(self._sizes * len(weights)).tolist():
            own = weights[:, even_sample(members[theme], _PAPERS_READ)]
            recall, stressed = own.mean(axis=1) / IN_TITLE, (own >= REPEATED).mean(axis=1)
            is_about = (stressed >= MOST) & (recall >= _APART * usual) & is_broad
            words, share = set(keys_of(titles[theme])), (own > 0).mean(axis=1)
            named = (share >= SOME) & [words.issuperset(one.keys) for one in self._subjects]
            self._papers[:, theme] = recall * self._sizes[theme]
            self._true[:, theme], self._named[:, theme] = is_about | named, named
        self.profiles = self._papers.T / self._sizes.clip(1)[:, None] - usual
        """How much more than the whole set each theme is about each subject."""
        self._true_of = [np.flatnonzero(true).tolist() for true in self._true.T]
        self._themes_of = [frozenset(np.flatnonzero(true).tolist()) for true in self._true]
        self._are_akin = cache(lambda a, b: are_akin(self._subjects[a], self._subjects[b]))

    def length(self, themes: Sequence[int]) -> float:
        """The fewest subjects in a title that is true of each of these themes."""
        lengths = range(1, _LONGEST_LIST + 1)
        return next((most for most in lengths if any(self._covers(frozenset(themes), most))), inf)

    def is_true_of(self, title: str, theme: int) -> bool:
        """Whether a title that a group already has lists a subject of a theme, and all of it."""
        true = (" ".join(self._subjects[at].keys) for at in self._true_of[theme])
        return any(_parts(subject) <= _parts(title) for subject in true)

    def candidates(self, themes: Sequence[int]) -> Iterator[Candidate]:
        """The titles that are true of each of these themes, those of the fewest subjects first."""
        able = [theme for theme in themes if self._sizes[theme]]
        for length in range(1, _LONGEST_LIST + 1):
            covers = {tuple(sorted(one)) for one in self._covers(frozenset(able), length)}
            made = [self._scored(list(one), able) for one in sorted(covers) if len(one) == length]
            yield from sorted(made, key=lambda candidate: -candidate.score)

    def _covers(self, left: frozenset[int], most: int) -> Iterator[list[int]]:
        """Each way for at most so many subjects to take in the themes that are `left`."""
        if not left:
            yield []
        elif most:
            for at in self._true_of[min(left, key=lambda theme: len(self._true_of[theme]))]:
                for rest in self._covers(left - self._themes_of[at], most - 1):
                    if not any(self._are_akin(at, other) for other in rest):
                        yield [at, *rest]

    def _scored(self, cover: list[int], themes: list[int]) -> Candidate:
        """As one search for the group's papers. The subject of the most papers comes first."""
        cells = np.ix_(cover, themes)
        papers = self._papers[cells] * self._true[cells]
        order = np.argsort(-papers.sum(axis=1), kind="stable")
        listed = [self._subjects[cover[at]] for at in order]
        wording = np.prod([one.wording for one in listed]) ** (1 / len(listed))
        wording *= OWN ** self._named[cells].any(axis=0).mean()
        recall = papers.max(axis=0).sum() / self._sizes[themes].sum()
        value = score(recall, papers.sum() / self._papers[cover].sum(), wording)
        return Candidate(tuple(listed), AND if listed[1:] else "", value)


def _parts(title: str) -> set[tuple[str, ...]]:
    return set(map(keys_of, re.split(f"[,;] | {AND} ", title)))


def _offered(subjects: Sequence[Subject], title: str) -> Iterator[Subject]:
    """The parts of a theme's title, its best other names, and its topics."""
    words = set(keys_of(title))
    for rank, one in enumerate(subjects):
        is_main = one.is_true and one.is_a_name and (one.topic or rank < _LENT)
        is_wanted = (is_main or words.issuperset(one.keys)) and not is_vague(one.keys)
        if is_wanted and np.count_nonzero(one.weights) < _SEARCH * len(one.weights):
            yield one
