"""Whether a paper belongs to the set at all, and not only to the least unlike of its themes."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import column_sizes
from pubthemes.themes.background import in_pubmed
from pubthemes.themes.partition import medians
from pubthemes.themes.tfidf import Tfidf

_FLOOR_SHARE, _FLOOR_POWER, _HIGHEST_SHARE = 0.7, 0.3, 0.36
"""The floor is a share of the median paper's fit. It is low where outsiders score so little that a
low floor stops them, and where they score so much that the set has no field to be outside of."""
_THEME_SHARE = 0.6
"""Of the median in its own theme, so that a real theme at the edge of the set keeps its papers."""


@dataclass(frozen=True)
class Relevance:
    """A paper's fit is the geometric mean of its scores for its theme and for the whole set."""

    profile: np.ndarray
    """Unit weights on the words that the set uses far more than PubMed does."""
    floors: np.ndarray
    """The least fit with which a paper joins each theme."""

    @classmethod
    def fit(
        cls, tfidf: Tfidf, weighted: csr_array, labels: np.ndarray, scores: np.ndarray, themes: int
    ) -> "Relevance":
        """`scores` has each paper's score for its theme in `labels`."""
        placed = np.flatnonzero(labels >= 0)
        if not len(placed):
            return cls(np.zeros(len(tfidf.keys), np.float32), np.zeros(themes, np.float32))
        profile, outsider = _set_profile(tfidf, weighted[placed])
        with_set = weighted @ profile
        closeness = min(outsider / max(np.median(with_set[placed]), 1e-9), 1)
        share = min(_FLOOR_SHARE * closeness**_FLOOR_POWER, _HIGHEST_SHARE * (1 - closeness))
        fits = np.sqrt(scores * with_set)
        floors = np.minimum(
            share * np.median(fits[placed]), _THEME_SHARE * medians(fits, labels, themes)
        )
        return cls(profile, floors.astype(np.float32))

    def margins(self, weighted: csr_array, labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """Each paper's fit as a multiple of its theme's floor. With no floor, all fit amply."""
        fits = np.sqrt(scores.clip(0) * (weighted @ self.profile))
        floors = np.append(self.floors, 0)[labels]
        return np.divide(fits, floors, out=np.full(len(fits), np.inf), where=floors > 0)


def _set_profile(tfidf: Tfidf, weighted: csr_array) -> tuple[np.ndarray, float]:
    """The profile, and the score that a random paper from PubMed can expect for it."""
    here = column_sizes(weighted) / weighted.shape[0]
    excess, mean = here / in_pubmed(tfidf.keys), weighted.mean(axis=0)
    profile = mean * np.log(excess.clip(1)) ** 2 * tfidf.is_word
    profile /= max(np.linalg.norm(profile), 1e-12)
    return profile.astype(np.float32), float(profile @ (mean / excess.clip(1)))
