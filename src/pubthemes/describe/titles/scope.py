"""The papers that one title speaks for, and how well a phrase does so."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pubthemes.describe.titles.evidence import FAIR_SHARE, IN_TITLE, Evidence

MOST = 0.5
"""A phrase is true of a theme if this share of its papers mention it."""
SOME = 0.35
"""The least share of a theme's papers for a subject in a list."""
_NEARLY_ALL_THEMES = 0.75
"""A phrase is true of a group if it is true of this much of it."""
_SIZE = 0.75
"""In a group a theme counts as this power of its size, so that small themes are heard."""
_FEWEST_READ = 20
"""Papers, in each theme of a group."""


class Level(NamedTuple):
    """What is asked of the title of a theme, a sub-theme, a group or the whole set."""

    recall: float
    """Its weight against precision."""
    chance: float
    """How much of the precision that any term would have by chance is taken off."""
    broader: float = 0.7
    """What is left to a class that its papers need not name; twice over if no paper does."""
    papers_read: int = 50
    """More titles cost time and bring no new phrase that most papers share."""
    terms_read: int = 8
    """So many of the terms that fit best are looked up in abstracts, if few titles have them."""


THEME = Level(recall=0.55, chance=0)
"""The subject of the whole search keeps some worth, as in "Rehabilitation in COVID-19"."""
SUBTHEME = Level(recall=0.55, chance=0.8, papers_read=20, terms_read=3)
"""It stands under its theme's title, so it should say what sets it apart."""
GROUP = Level(recall=0.7, chance=0.6, broader=0.87)
"""It has to take in all its themes, even if that makes it less exact."""
WHOLE_SET = Level(recall=0.55, chance=0, papers_read=250)


class Scope:
    """A theme, or the themes of a group, and the papers to tell them from (all, by default)."""

    def __init__(
        self,
        evidence: Evidence,
        level: Level,
        themes: Sequence[np.ndarray],
        among: "Scope | None" = None,
    ) -> None:
        self.evidence, self.level, self.themes, self._among = evidence, level, themes, among
        self.rows = np.concatenate(themes)
        self._chance = (
            level.chance
            * len(self.rows)
            / len(evidence.has_abstract if among is None else among.rows)
        )
        each = max(level.papers_read // len(themes), _FEWEST_READ)
        self._samples = [even_sample(rows, each) for rows in themes]
        self.sample = np.concatenate(self._samples)
        """The papers whose text is read."""
        self._sizes = sizes = np.array([len(rows) for rows in themes])
        self.votes = sizes**_SIZE / np.sum(sizes**_SIZE)
        self._starts = np.cumsum(sizes) - sizes
        # A paper with no abstract may be about a subject that its title leaves out.
        self._doubt = np.where(evidence.has_abstract[self.rows], 1, 0.5)

    def shares(self, weights: np.ndarray) -> np.ndarray:
        """The share of each theme's papers that mention a phrase, given its weight in all."""
        found = weights[self.rows] > 0
        votes = np.add.reduceat(np.where(found, 1, self._doubt), self._starts)
        return np.asarray(np.add.reduceat(found, self._starts, dtype=np.intp) / votes)

    def recalls(self, weights: np.ndarray) -> np.ndarray:
        """How far each theme's papers are about a phrase, from 0 to 1."""
        sums = np.add.reduceat(weights[self.rows], self._starts, dtype=np.intp)
        return np.asarray(sums / (IN_TITLE * self._sizes))

    def reach(self, shares: np.ndarray) -> float:
        """The part of a group that lies in themes that a phrase is true of. For a theme, 1 or 0."""
        return float(self.votes @ (shares >= MOST))

    def is_true(self, shares: np.ndarray) -> bool:
        """Whether most papers mention a phrase, in the theme or in nearly all the themes."""
        return self.reach(shares) >= _NEARLY_ALL_THEMES

    def fit(self, weights: np.ndarray) -> float:
        """Taking a phrase as a search for these papers, the mean of its recall and precision."""
        everywhere = weights[self._among.rows] if self._among else weights
        precision = int(weights[self.rows].sum()) / max(int(everywhere.sum()), 1)
        return float(self._mean(self.votes @ self.recalls(weights), precision))

    def common_words(self) -> set[str]:
        """The words in a fair share of some theme's papers. No other can be in a true title."""
        terms, samples = self.evidence.terms, self._samples
        tallies = [self._tally] if len(samples) == 1 else [_tally(terms[rows]) for rows in samples]
        return {word for tally in tallies for word in self.evidence.words_among(tally.columns)}

    def untitled_terms(self, titles: int) -> list[int]:
        """Of the corpus's terms that fit best, the columns of those in so many titles or fewer."""
        columns, papers, weights, in_titles = self._tally
        recall = weights / (IN_TITLE * len(self.sample))
        totals = (self._among.totals if self._among else self.evidence.totals)[columns]
        fit = self._mean(recall, np.minimum(recall * IN_TITLE * len(self.rows) / totals, 1))
        common = np.flatnonzero(papers >= SOME * len(self.sample))
        best = common[np.argsort(-fit[common], kind="stable")[: self.level.terms_read]]
        return list(columns[best[in_titles[best] <= titles]].tolist())

    @cached_property
    def totals(self) -> np.ndarray:
        """Each term's weight, summed over the papers."""
        weights = self.evidence.terms[self.rows]
        return np.bincount(weights.indices, weights.data)

    @cached_property
    def _tally(self) -> "_Tally":
        return _tally(self.evidence.terms[self.sample])

    def _mean(self, recall: np.ndarray, precision: np.ndarray | float) -> np.ndarray:
        beyond = np.maximum((precision - self._chance) / (1 - self._chance), precision / 10)
        return np.asarray(recall**self.level.recall * beyond ** (1 - self.level.recall))


class _Tally(NamedTuple):
    """The terms in a fair share of some papers, with their papers, total weights and titles."""

    columns: np.ndarray
    papers: np.ndarray
    weights: np.ndarray
    titles: np.ndarray


def _tally(weights: csr_array) -> _Tally:
    is_common = np.bincount(weights.indices) >= FAIR_SHARE * weights.shape[0]
    kept = is_common[weights.indices]
    columns, term, papers = np.unique(
        weights.indices[kept], return_inverse=True, return_counts=True
    )
    data = weights.data[kept]
    return _Tally(columns, papers, np.bincount(term, data), np.bincount(term, data == IN_TITLE))


def even_sample(rows: np.ndarray, size: int) -> np.ndarray:
    """At most `size` of the rows, evenly spaced and in order."""
    return rows if len(rows) <= size else rows[np.arange(size) * len(rows) // size]
