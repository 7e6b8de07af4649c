"""The one scorer that decides where a paper belongs, in the fit and ever after."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from scipy.sparse import csr_array, vstack

from pubthemes.text.space import dot_products
from pubthemes.themes.calibration import Bins, Calibration
from pubthemes.themes.profiles import own_scores, profiles_of, seeded_profile
from pubthemes.themes.relevance import Relevance
from pubthemes.themes.tfidf import Tfidf
from pubthemes.themes.weighted import WeightedPapers

_FLOOR_SHARE = 0.2
_FULL_TEXT = 30
"""With fewer known words than this, as in a title alone, a paper needs less: down to half."""
_LEADS = Bins(0, 1, 50)
_BLOCK = 6000


@dataclass(frozen=True)
class Choice:
    """For each paper, its best theme (-1 if it fits none), that score, and the next best."""

    labels: np.ndarray
    scores: np.ndarray
    runners_up: np.ndarray
    """The next two themes, papers by 2; -1 where there is none."""
    runner_up_scores: np.ndarray
    leads: np.ndarray
    """From 0 to 1: by what share the best score beats the next, or a seeded theme's floor."""
    margins: np.ndarray
    """How well it fits its theme and the set, as a multiple of the least for a full text."""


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
    relevance: Relevance | None = None
    """None lets in a paper from any field."""
    seeded: tuple[str, ...] = ()
    """The themes that take a paper above their floor, whatever it scores for the others."""

    def scores(self, weighted: csr_array) -> np.ndarray:
        """Papers by themes, from 0 to 1. A row depends on that paper alone, to the last bit."""
        return dot_products(weighted, self.profiles)

    def choose(self, weighted: csr_array) -> Choice:
        """Each paper's best themes."""
        best, values = self._ranked(weighted)
        floors = np.append(self.floors, 0)[best]
        is_seeded = np.append(self.is_seeded, False)[best[:, 0]]
        rivals = np.where(is_seeded, floors[:, 0], values[:, 1])
        words = weighted.astype(bool) @ self.weighting.is_word.astype(np.int32)
        needed = np.sqrt(words / _FULL_TEXT).clip(0.5, 1)
        best[values <= floors * needed[:, None]] = -1
        margins = np.full(len(best), np.inf)
        if self.relevance:
            margins = self.relevance.margins(weighted, best[:, 0], values[:, 0])
            best[margins <= np.sqrt(needed)] = -1
        leads = 1 - rivals / np.maximum(values[:, 0], 1e-9)
        return Choice(best[:, 0], values[:, 0], best[:, 1:], values[:, 1:], leads, margins)

    @property
    def is_seeded(self) -> np.ndarray:
        """Which of the themes are seeded."""
        return np.array([theme in self.seeded for theme in self.themes], bool)

    def _ranked(self, weighted: csr_array) -> tuple[np.ndarray, np.ndarray]:
        """Each paper's three best themes, and its scores for them."""
        best = np.full((weighted.shape[0], 3), -1)
        values = np.zeros(best.shape, np.float32)
        seeded = self.is_seeded
        for start in range(0, len(best), _BLOCK):
            block = slice(start, start + _BLOCK)
            scores = self.scores(weighted[block])
            margins = scores[:, seeded] / self.floors[seeded].clip(1e-9)
            # A margin above 1 outranks every cosine.
            scores[:, seeded] *= margins > 1
            ranks, row = scores.copy(), np.arange(len(scores))
            ranks[:, seeded] = margins * (margins > 1)
            for rank in range(min(3, len(self.themes))):
                best[block, rank] = top = ranks.argmax(axis=1)
                values[block, rank] = scores[row, top]
                ranks[row, top] = -1
        return best, values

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
        relevance = self.relevance
        return replace(
            self,
            themes=tuple(names),
            profiles=self.profiles[kept],
            floors=self.floors[kept],
            relevance=relevance and replace(relevance, floors=relevance.floors[kept]),
            seeded=tuple(compress(names, self.is_seeded[kept])),
        )

    def lenient(self) -> "Scorer":
        """A scorer that puts each paper in its nearest theme, however little it fits."""
        return replace(self, floors=np.full(len(self.themes), -1.0), relevance=None, seeded=())


def fit_scorer(
    papers: WeightedPapers,
    labels: np.ndarray,
    themes: Sequence[str],
    seed_keys: Mapping[str, Sequence[str]] | None = None,
) -> Scorer:
    """Profile the papers of each theme. The floor is a share of their median score.

    `seed_keys` has the words and concepts of each seeded theme.
    """
    weighted, seeds = papers.values, seed_keys or {}
    profiles = profiles_of(weighted, labels, len(themes))
    scores = own_scores(weighted, profiles, labels)
    usual = np.median(scores[labels >= 0]) if labels.max() >= 0 else 0
    floors = np.full(len(themes), _FLOOR_SHARE * usual, np.float32)
    numbers = [number for number, theme in enumerate(themes) if theme in seeds]
    for number in numbers:
        is_seed = np.isin(papers.tfidf.keys, list(seeds[themes[number]]))
        rows = np.flatnonzero((labels == number) | ~np.isin(labels, numbers))
        profile, floors[number] = seeded_profile(weighted[rows], labels[rows] == number, is_seed)
        profiles = vstack([profiles[:number], profile, profiles[number + 1 :]], format="csr")
        scores = own_scores(weighted, profiles, labels)
    relevance = Relevance.fit(papers.tfidf, weighted, labels, scores, len(themes))
    unfitted = Calibration(np.array([0.0, 1.0]), np.array([0.5, 1.0]))
    seeded = tuple(themes[number] for number in numbers)
    return Scorer(tuple(themes), papers.tfidf, profiles, floors, unfitted, relevance, seeded)
