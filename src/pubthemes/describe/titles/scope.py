"""The papers that one title speaks for, and how well a phrase does so."""

from collections.abc import Sequence

import numpy as np

from pubthemes.describe.titles.evidence import IN_TITLE, Evidence

MOST = 0.5
"""A phrase is true of some papers if this share of them mention it."""
SOME = 0.35
"""The least share of a theme's papers that a subject in a list may have."""
_NEARLY_ALL_THEMES = 0.75
_RECALL = 0.55
"""The weight of recall against precision. Just over half keeps a common subject in the running."""
_GROUP_RECALL = 0.7
"""A group's title has to take in all its themes, even if that makes it less exact."""
_PAPERS_READ = 50
"""More titles than this cost time and bring no new phrase that most papers share."""
_FEWEST_READ = 20
_FAIR_SHARE = 0.2


class Scope:
    """A theme, or the themes of a group, and the papers to tell them from (all, by default).

    In a group a theme counts as the square root of its size, so that small themes are heard.
    """

    def __init__(
        self, evidence: Evidence, themes: Sequence[np.ndarray], among: np.ndarray | None = None
    ) -> None:
        self.evidence, self.themes = evidence, themes
        self.rows = np.concatenate(themes)
        self.among = among
        each = max(_PAPERS_READ // len(themes), _FEWEST_READ)
        self._samples = [even_sample(rows, each) for rows in themes]
        self.sample = np.concatenate(self._samples)
        """The papers whose text is read."""
        sizes = np.array([len(rows) for rows in themes])
        self.votes = np.sqrt(sizes) / np.sqrt(sizes).sum()
        self._starts = np.cumsum(sizes) - sizes
        self._votes = np.repeat(self.votes / sizes, sizes)
        # A paper with no abstract may be about a subject that its title leaves out.
        self._doubt = np.where(evidence.has_abstract[self.rows], 1, 0.5)

    def shares(self, weights: np.ndarray) -> np.ndarray:
        """The share of each theme's papers that mention a phrase, given its weight in all."""
        found = weights[self.rows] > 0
        votes = np.add.reduceat(np.where(found, 1, self._doubt), self._starts)
        return np.asarray(np.add.reduceat(found, self._starts, dtype=np.intp) / votes)

    def reach(self, shares: np.ndarray) -> float:
        """The part of a group that lies in themes that a phrase is true of. For a theme, 1 or 0."""
        return float(self.votes @ (shares >= MOST))

    def is_true(self, shares: np.ndarray) -> bool:
        """Whether most papers mention a phrase, in the theme or in nearly all the themes."""
        return self.reach(shares) >= _NEARLY_ALL_THEMES

    def fit(self, weights: np.ndarray) -> float:
        """Taking a phrase as a search for these papers, the mean of its recall and precision."""
        inside = weights[self.rows]
        everywhere = weights if self.among is None else weights[self.among]
        precision = int(inside.sum()) / max(int(everywhere.sum()), 1)
        return float(self._mean(self._votes @ inside / IN_TITLE, precision))

    def common_words(self) -> set[str]:
        """The words in a fair share of some theme's papers. No other can be in a true title."""
        found: set[str] = set()
        for rows in self._samples:
            columns, papers = np.unique(self.evidence.words[rows].indices, return_counts=True)
            found.update(self.evidence.word_keys[columns[papers >= _FAIR_SHARE * len(rows)]])
        return found

    def untitled_terms(self, count: int, titles: int) -> list[int]:
        """Of the corpus's terms that fit best, the columns of those in so many titles or fewer."""
        sampled = self.evidence.terms[self.sample]
        columns, term, papers = np.unique(sampled.indices, return_inverse=True, return_counts=True)
        recall = np.bincount(term, sampled.data) / (IN_TITLE * len(self.sample))
        totals = self.evidence.term_totals(self.among)[columns]
        fit = self._mean(recall, np.minimum(recall * IN_TITLE * len(self.rows) / totals, 1))
        common = np.flatnonzero(papers >= SOME * len(self.sample))
        best = common[np.argsort(-fit[common], kind="stable")[:count]]
        in_titles = np.bincount(term, sampled.data == IN_TITLE)
        return list(columns[best[in_titles[best] <= titles]].tolist())

    def _mean(self, recall: np.ndarray, precision: np.ndarray | float) -> np.ndarray:
        weight = _RECALL if len(self.themes) == 1 else _GROUP_RECALL
        return np.asarray(recall**weight * precision ** (1 - weight))


def even_sample(rows: np.ndarray, size: int) -> np.ndarray:
    """At most `size` of the rows, evenly spaced and in order."""
    return rows if len(rows) <= size else rows[np.arange(size) * len(rows) // size]
