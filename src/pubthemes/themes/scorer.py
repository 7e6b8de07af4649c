"""The one scorer that decides where a paper belongs, in the fit and ever after."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import unit_sparse_rows
from pubthemes.themes.calibration import Bins, Calibration
from pubthemes.themes.partition import membership
from pubthemes.themes.tfidf import Tfidf

_PROFILE_TERMS = 400
_FLOOR_SHARE = 0.28
_FULL_TEXT = 30
"""With fewer known words than this, as in a title alone, a paper needs less: down to half."""
_LEADS = Bins(0, 1, 50)
_BLOCK = 4096


@dataclass(frozen=True)
class Choice:
    """For each paper, its best theme (-1 if it fits none), that score, and the next best."""

    labels: np.ndarray
    scores: np.ndarray
    runners_up: np.ndarray
    """The next two themes, papers by 2; -1 where there is none."""
    runner_up_scores: np.ndarray

    @property
    def leads(self) -> np.ndarray:
        """From 0 to 1: by what share the best score beats the next."""
        return np.asarray(1 - self.runner_up_scores[:, 0] / np.maximum(self.scores, 1e-9))


@dataclass(frozen=True)
class Scorer:
    """A paper's score for a theme is the cosine of its TF-IDF with the theme's profile."""

    themes: tuple[str, ...]
    weighting: Tfidf
    profiles: csr_array
    """Themes by the weighting's keys, in unit rows."""
    floors: np.ndarray
    """The least score with which a paper joins each theme."""
    calibration: Calibration
    """From a paper's lead to its confidence."""

    def scores(self, weighted: csr_array) -> np.ndarray:
        """Papers by themes, from 0 to 1. A row depends on that paper alone, to the last bit."""
        return np.asarray((weighted @ self.profiles.T).toarray())

    def choose(self, weighted: csr_array) -> Choice:
        """Each paper's best themes."""
        best = np.full((weighted.shape[0], 3), -1)
        values = np.zeros(best.shape, np.float32)
        for start in range(0, len(best), _BLOCK):
            block = slice(start, start + _BLOCK)
            scores = self.scores(weighted[block])
            row = np.arange(len(scores))
            for rank in range(min(3, len(self.themes))):
                best[block, rank] = top = scores.argmax(axis=1)
                values[block, rank] = scores[row, top]
                scores[row, top] = -1
        words = weighted.astype(bool) @ self.weighting.is_word.astype(np.int32)
        leniency = np.sqrt(words / _FULL_TEXT).clip(0.5, 1)
        best[values <= np.append(self.floors, 0)[best] * leniency[:, None]] = -1
        return Choice(best[:, 0], values[:, 0], best[:, 1:], values[:, 1:])

    def calibrated(self, choice: Choice, agreement: np.ndarray) -> "Scorer":
        """With PAV fitted from papers' leads to how often resamples keep them in their theme."""
        known = (choice.labels >= 0) & ~np.isnan(agreement)
        if not known.any():
            return self
        leads, agreement = choice.leads[known], agreement[known]
        curve = _LEADS.calibrate(_LEADS.tally(leads, agreement), _LEADS.tally(leads))
        return replace(self, calibration=curve)

    def only(self, kept: np.ndarray, names: Sequence[str]) -> "Scorer":
        """The themes at the positions `kept`, under new names."""
        profiles, floors = self.profiles[kept], self.floors[kept]
        return replace(self, themes=tuple(names), profiles=profiles, floors=floors)


def fit_scorer(
    weighting: Tfidf, weighted: csr_array, labels: np.ndarray, themes: Sequence[str]
) -> Scorer:
    """Profile the papers of each theme. The floor is a share of their median score."""
    profiles = profiles_of(weighted, labels, len(themes))
    placed = np.flatnonzero(labels >= 0)
    own = own_scores(weighted[placed], profiles, labels[placed])
    floors = np.full(len(themes), _FLOOR_SHARE * np.median(own) if len(own) else 0, np.float32)
    unfitted = Calibration(np.array([0.0, 1.0]), np.array([0.5, 1.0]))
    return Scorer(tuple(themes), weighting, profiles, floors, unfitted)


def profiles_of(weighted: csr_array, labels: np.ndarray, themes: int) -> csr_array:
    """The strongest features of each theme's summed papers.

    A feature must be in two of them, or a stray paper would vouch for itself.
    """
    members = membership(labels, themes)
    shared = members @ weighted.astype(bool).astype(np.float32)
    needed = np.minimum(members.sum(axis=1), 2)
    shared.data = (shared.data >= np.repeat(needed, np.diff(shared.indptr))).astype(np.float32)
    sums = csr_array((members @ weighted).multiply(shared))
    for values in np.split(sums.data, sums.indptr[1:-1]):
        if len(values) > _PROFILE_TERMS:
            values[values < np.partition(values, -_PROFILE_TERMS)[-_PROFILE_TERMS]] = 0
    sums.eliminate_zeros()
    sums.sort_indices()
    return unit_sparse_rows(sums)


def contributions(weighted: csr_array, profiles: csr_array, labels: np.ndarray) -> csr_array:
    """Papers by keys: what each feature adds to a paper's score for its theme."""
    columns = weighted.shape[1]
    theme = np.repeat(np.arange(profiles.shape[0]), np.diff(profiles.indptr))
    known = np.append(theme * columns + profiles.indices, np.iinfo(np.int64).max)
    wanted = np.repeat(labels, np.diff(weighted.indptr)) * columns + weighted.indices
    at = np.searchsorted(known, wanted)
    values = weighted.data * np.append(profiles.data, 0)[at] * (known[at] == wanted)
    return csr_array((values, weighted.indices, weighted.indptr), weighted.shape)


def own_scores(weighted: csr_array, profiles: csr_array, labels: np.ndarray) -> np.ndarray:
    """Each paper's score for the theme in `labels`."""
    return np.asarray(contributions(weighted, profiles, labels).sum(axis=1))
