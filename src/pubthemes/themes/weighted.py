"""Papers as TF-IDF, computed once for the finder, the scorer, the groups and the soundness."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import column_sizes, membership
from pubthemes.themes.chance import Chance
from pubthemes.themes.matrix import FeatureMatrix
from pubthemes.themes.tfidf import Tfidf

_ENOUGH_ABSTRACTS = 50
_FEWEST_TO_JUDGE = 3


@dataclass(frozen=True)
class WeightedPapers:
    """Papers, weighted as a set of their own."""

    matrix: FeatureMatrix
    embeddings: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.matrix)

    def rows(self, papers: np.ndarray) -> "WeightedPapers":
        """Some of the papers, weighted afresh."""
        embeddings = None if self.embeddings is None else self.embeddings[papers]
        return WeightedPapers(self.matrix.rows(papers), embeddings)

    @cached_property
    def tfidf(self) -> Tfidf:
        """The weights that suit these papers."""
        return Tfidf.fit(self.matrix)

    @cached_property
    def values(self) -> csr_array:
        """Papers by `tfidf.keys`."""
        return self.tfidf.apply(self.matrix)

    @cached_property
    def shaping(self) -> np.ndarray:
        """The rows that shape the themes: those with an abstract, unless they are the fewer.

        Titles alone are like each other only in being short, and would make themes of that.
        """
        full = np.flatnonzero(self.matrix.counts.sum(axis=1) > self.matrix.in_title.sum(axis=1))
        enough = 2 * len(full) >= len(self) and len(full) >= _ENOUGH_ABSTRACTS
        return full if enough else np.arange(len(self))

    @cached_property
    def chance(self) -> Chance:
        """What chance would give on the papers that shape the themes."""
        return self._chance_among(self.shaping)

    def above_chance(self, labels: np.ndarray, themes: int) -> np.ndarray:
        """For each theme, how many times as alike its papers are as chance would make them.

        A theme of papers that did not shape the themes is compared with chance among those.
        """
        own = labels[self.shaping]
        ratios = self.chance.ratios(own, themes)
        few = np.bincount(own[own >= 0], minlength=themes) < _FEWEST_TO_JUDGE
        others = np.setdiff1d(np.arange(len(self)), self.shaping)
        if few.any() and len(others):
            ratios[few] = self._chance_among(others).ratios(labels[others], themes)[few]
        return ratios

    def are_marked(self, labels: np.ndarray, themes: int) -> np.ndarray:
        """Which themes have a word more often than the set does, even with one paper less."""
        members = membership(labels, themes)
        papers_with = column_sizes(self.values)
        inside = (members @ self.values.sign()).tocoo()
        share = (inside.data - 1) / members.sum(axis=1)[inside.row]
        marks = (share > papers_with[inside.col] / len(self)) & self.tfidf.is_word[inside.col]
        return np.bincount(inside.row[marks], minlength=themes) > 0

    def _chance_among(self, rows: np.ndarray) -> Chance:
        words = np.flatnonzero(self.matrix.is_word & (self.matrix.papers_with > 1))
        return Chance(self.matrix.counts[:, words][rows])
