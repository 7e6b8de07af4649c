"""Gathering related themes into groups."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.corpus import take_columns
from pubthemes.text.space import membership, unit_sparse_rows
from pubthemes.themes.features import Features
from pubthemes.themes.matrix import BROADER
from pubthemes.themes.weighted import WeightedPapers

_GROUP_COST = 0.6
"""What one more group costs, where a theme that is surely out of place costs 1.

It sets the number of groups. docs/methods/themes.md has the figures for other values.
"""
_RELATED, _DOUBT = 0.05, 0.02
"""The midpoint and scale of the chance that a theme is in place, by mean cosine with its group."""
_FLAW_COST, _FLAW_COSINE = 0.5, 0.015
"""What the worst title costs, and how much more alike it needs its themes to be."""
_GOOD, _POOR = 0.45, 0.15
"""The score from which a title has no flaw, and that under which no group is made."""
_TRIED = 0.01
"""Groups with a lower mean cosine are not even tried together."""
_ROUNDS = 2
"""Of joining groups, and then moving themes between them."""
_TITLE_SHARE, _SUBJECT_SHARE = 0.25, 0.04
"""The parts of that cosine that come from the papers' titles, and from the themes' subjects."""
_OUTLYING = 0.6
"""A theme with under this share of the set's mean in it has less of that mean taken away.

Themes from two other fields would otherwise be related by the set's terms that both lack.
"""
_DAMPING = 0.85
"""A power on the mean weights, so that a theme's name does not drown all else that it is about."""

_Group = tuple[int, ...]
"""Some themes, in order."""


class Heading(NamedTuple):
    """The best title that some themes could have."""

    score: float = inf
    """Infinite for one that they have already, and 0 if none is true of each theme."""
    names: Sequence[Hashable] = ()
    """What tells it from other titles, and then the same for those that are about as good."""

    @property
    def flaw(self) -> float:
        """From 0 for a good title to 1 for a poor one. Infinite if it is not to be used."""
        return max(0, (_GOOD - self.score) / (_GOOD - _POOR)) if self.score >= _POOR else inf


class Titling(NamedTuple):
    """What is known of the titles that groups could have."""

    subjects: np.ndarray
    """How much more than the whole set each theme (a row) is about each subject (a column)."""
    heading: Callable[[_Group], Heading]


def find_groups(
    features: Features,
    labels: np.ndarray,
    earlier: np.ndarray | None = None,
    titling: Titling | None = None,
) -> np.ndarray:
    """A group number for each theme in `labels`. A theme may stand alone.

    `earlier` has each theme's group number, or -1 if it is new. Those groups keep their themes
    and never join each other. New groups take the next numbers, largest first. With `titling`,
    no group is made that no fair title is true of.
    """
    themes = labels.max(initial=-1) + 1 if earlier is None else len(earlier)
    earlier = np.full(themes, -1) if earlier is None else earlier
    first_new = earlier.max(initial=-1) + 1
    groups = np.where(earlier >= 0, earlier, first_new + np.arange(themes))
    if not themes:
        return groups
    alike = _similarities(features.weighted, membership(labels, themes))
    subjects, heading = titling or Titling(np.zeros((themes, 0)), lambda _: Heading())
    subjects = subjects / np.linalg.norm(subjects, axis=1, keepdims=True).clip(1e-12)
    alike = (1 - _SUBJECT_SHARE) * alike + _SUBJECT_SHARE * subjects @ subjects.T
    grouping = _Grouping(groups, alike, first_new, heading)
    for _ in range(_ROUNDS):
        grouping.join_related()
        for theme in np.flatnonzero(earlier < 0).tolist():
            grouping.move(theme)
    grouping.join_namesakes()
    new = np.unique(groups[groups >= first_new])
    papers = np.bincount(groups[labels[labels >= 0]], minlength=first_new + themes)[new]
    number = np.arange(first_new + themes)
    number[new[np.argsort(-papers, kind="stable")]] = first_new + np.arange(len(new))
    return np.asarray(number[groups])


class _Grouping:
    """Changes each theme's number in `groups`, so as to lower what all the groups cost a reader."""

    def __init__(
        self,
        groups: np.ndarray,
        alike: np.ndarray,
        first_new: int,
        heading: Callable[[_Group], Heading],
    ) -> None:
        self._groups, self._first_new, self._heading = groups, first_new, cache(heading)
        self._numbers = first_new + len(groups)
        self._alike = alike - np.diag(np.diag(alike))
        self._cost_with = cache(self._reckoned)

    def join_related(self) -> None:
        """Average linkage, in which two groups become one only if that costs less."""
        parts = membership(self._groups, self._numbers)
        totals, counts = parts @ (parts @ self._alike).T, parts.sum(axis=1)
        # The earlier groups come first, so the one that is kept of a pair is the earlier one.
        allowed = np.triu(np.ones(totals.shape, bool), 1)
        allowed[:, : self._first_new] = False
        means = allowed * totals / np.outer(counts, counts).clip(1)
        while means.max() > _TRIED:
            kept, gone = divmod(int(means.argmax()), self._numbers)
            one, other = self._members(kept), self._members(gone)
            means[kept, gone] = 0
            if self._cost_under(self._cost(one) + self._cost(other), one + other) < inf:
                self._groups[list(other)] = kept
                totals[kept] = totals[:, kept] = totals[kept] + totals[gone]
                counts[kept] += counts[gone]
                allowed[gone] = allowed[:, gone] = means[gone] = means[:, gone] = False
                anew = totals[kept] / (counts[kept] * counts).clip(1)
                means[kept], means[:, kept] = allowed[kept] * anew, allowed[:, kept] * anew

    def move(self, theme: int) -> None:
        """Linkage undoes no early join, so a theme now goes where it costs least."""
        own = self._members(self._groups[theme])
        least = self._cost(own) - self._cost(tuple(other for other in own if other != theme))
        counts = np.bincount(self._groups, minlength=self._numbers)
        means = np.bincount(self._groups, self._alike[theme], self._numbers) / counts.clip(1)
        empty = self._first_new + np.flatnonzero(counts[self._first_new :] == 0)[:1]
        for number in [*empty, *np.flatnonzero(means > _TRIED)]:
            if theme not in (others := self._members(number)):
                added = self._cost_under(least + self._cost(others), (*others, theme))
                if added < inf:
                    least, self._groups[theme] = added - self._cost(others), number

    def join_namesakes(self) -> None:
        """A reader looks for a subject in one place, so groups that would share a title join."""
        taken: dict[Hashable, int] = {}
        headings = {n: self._heading(self._members(n)) for n in np.unique(self._groups).tolist()}
        for number in sorted(headings, key=lambda number: -headings[number].score):
            names = headings[number].names
            if free := [name for name in names if name not in taken]:
                taken[free[0]] = number
            elif names:
                kept, gone = sorted((taken[names[0]], number))
                both = tuple(sorted(self._members(kept) + self._members(gone)))
                if gone >= self._first_new and self._heading(both).flaw < inf:
                    self._groups[list(both)] = taken[names[0]] = kept

    def _members(self, number: int) -> _Group:
        return tuple(np.flatnonzero(self._groups == number).tolist())

    def _cost_under(self, limit: float, themes: _Group) -> float:
        """Infinite unless it is under the limit. The title is slow to find, so it comes last."""
        group, limit = tuple(sorted(themes)), limit - 1e-9
        is_under = self._cost_with(group, 0) < limit and self._cost(group) < limit
        return self._cost(group) if is_under else inf

    def _cost(self, group: _Group) -> float:
        return self._cost_with(group, self._heading(group).flaw if group[1:] else 0)

    def _reckoned(self, group: _Group, flaw: float) -> float:
        """The group itself, the themes that are likely to be out of place in it, and its title."""
        if len(group) < 2 or flaw == inf:
            return _GROUP_COST * len(group) + flaw
        means = self._alike[group, :][:, group].sum(axis=1) / (len(group) - 1)
        out_of_place = 1 / (1 + np.exp((means - _RELATED - _FLAW_COSINE * flaw) / _DOUBT))
        return float(_GROUP_COST + out_of_place.sum() + _FLAW_COST * flaw)


def _similarities(papers: WeightedPapers, members: csr_array) -> np.ndarray:
    """Between themes, by the words and concepts of their papers, and of those papers' titles.

    Broader concepts are left out: by them, any two diseases would be relatives.
    """
    tfidf = papers.tfidf
    weights = tfidf.weights * [key[0] != BROADER for key in tfidf.keys]
    titles = take_columns(papers.matrix.in_title, tfidf.columns_in(papers.matrix))
    by_text, by_titles = (
        _cosines(unit_sparse_rows(csr_array(counts.astype(bool).multiply(weights))), members)
        for counts in (papers.values, titles)
    )
    return (1 - _TITLE_SHARE) * by_text + _TITLE_SHARE * by_titles


def _cosines(rows: csr_array, members: csr_array) -> np.ndarray:
    """Between themes, by how each differs from the whole set. What all share relates none."""
    sizes = members.sum(axis=1)
    means = (members @ rows).multiply(1 / sizes.clip(1)[:, None])
    means = means.tocsr().astype(float).power(_DAMPING)
    products = (means @ means.T).toarray()
    shares = sizes / max(sizes.sum(), 1)
    with_set = products @ shares
    set_with_itself = max(with_set @ shares, 1e-12)
    taken = (with_set / set_with_itself / _OUTLYING).clip(0, 1)
    crossed = np.outer(taken, with_set)
    products += np.outer(taken, taken) * set_with_itself - crossed - crossed.T
    lengths = np.sqrt(np.diag(products).clip(1e-12))
    return np.asarray(products / np.outer(lengths, lengths))
