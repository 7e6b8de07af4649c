"""TF-IDF over words and concepts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.corpus import take_columns
from pubthemes.themes.background import RAREST, in_pubmed
from pubthemes.themes.matrix import BROADER, CONCEPT, FeatureMatrix, is_word, min_df

_TITLE_BONUS = 2
_STRENGTH = {CONCEPT: 1.25, BROADER: 0.4}
_BACKGROUND_POWER = 0.7
"""On a word's IDF in PubMed. "Dose" may be rare in one set, but it marks a subject in none."""


@dataclass(frozen=True)
class Tfidf:
    """TF-IDF over words and concepts, as fitted on one set of papers."""

    keys: tuple[str, ...]
    labels: tuple[str, ...]
    weights: np.ndarray
    rare_weight: float
    """The weight of a word that is not among `keys`."""

    @classmethod
    def fit(cls, features: FeatureMatrix) -> "Tfidf":
        """Weigh each word and concept that enough papers have.

        A user's stop word weighs 0, so that it does not count as a rare word in later papers.
        """
        common = np.flatnonzero(features.papers_with >= min_df(len(features)))
        kept = [column for column in common.tolist() if not _is_pair(features.keys[column])]
        keys = tuple(features.keys[column] for column in kept)
        rarity = np.log((len(features) + 1) / (features.papers_with[kept] + 1)) + 1
        rarity *= (np.log(in_pubmed(keys)) / np.log(RAREST)) ** _BACKGROUND_POWER
        weights = rarity * [_STRENGTH.get(key[0], 1.0) for key in keys]
        labels = tuple(features.labels[column] for column in kept)
        rare_weight = float(np.log((len(features) + 1) / 2) + 1)
        stopped = features.stop_keys
        weights = np.pad(weights, (0, len(stopped))).astype(np.float32)
        return cls(keys + stopped, labels + stopped, weights, rare_weight)

    @cached_property
    def is_word(self) -> np.ndarray:
        """Which of the keys are words."""
        return np.array([is_word(key) for key in self.keys], bool)

    def columns_in(self, features: FeatureMatrix) -> list[int]:
        """The column of each of `keys`; -1 where it has none."""
        column = {key: index for index, key in enumerate(features.keys)}
        return [column.get(key, -1) for key in self.keys]

    def apply(self, features: FeatureMatrix) -> csr_array:
        """Papers by `keys`. Rare words count in a row's length, which is 1 with them.

        So a paper from another field, whose words are mostly unknown here, is like nothing.
        """
        columns = self.columns_in(features)
        counts = take_columns(features.counts, columns)
        rare = features.word_totals - counts @ self.is_word.astype(np.int32)
        matrix = counts + _TITLE_BONUS * take_columns(features.in_title, columns)
        values = (1 + np.log(matrix.data.astype(np.float32))) * self.weights[matrix.indices]
        paper = np.repeat(np.arange(len(features)), np.diff(matrix.indptr))
        squares = np.bincount(paper, values**2, len(features)) + rare * self.rare_weight**2
        values /= np.sqrt(squares.clip(1e-12))[paper]
        weighted = csr_array((values, matrix.indices, matrix.indptr), matrix.shape)
        weighted.eliminate_zeros()
        return weighted


def _is_pair(key: str) -> bool:
    return key[0] not in _STRENGTH and " " in key
