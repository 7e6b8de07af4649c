"""The default method: a consensus of EM runs and text, tested against chance and by resampling."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from pubthemes.parallel import Workers
from pubthemes.progress import SILENT, Progress
from pubthemes.settings import Settings
from pubthemes.themes.consensus import (
    consensus_points,
    cut,
    em_runs,
    halved,
    merged,
    min_size,
    resampled_cuts,
    rising_floors,
)
from pubthemes.themes.encoders import fit_encoder
from pubthemes.themes.fit import Fit, Scored, score_themes
from pubthemes.themes.linkage import link
from pubthemes.themes.partition import without_small
from pubthemes.themes.seeds import Seed, unseeded
from pubthemes.themes.stability import paper_agreement, theme_stability
from pubthemes.themes.strays import without_strays
from pubthemes.themes.weighted import WeightedPapers

_COVERED = 0.6
"""A finer cut is tried while themes that beat chance hold under this share of the papers."""


@dataclass
class ConsensusFinder:
    """Its themes have `least` papers or more, and never fewer than suits the size of the set."""

    least: int = 0
    axes: int | None = None
    """The most for the text. By default they follow the set's breadth."""
    places_all: bool = True

    def find(
        self,
        papers: WeightedPapers,
        seeds: Sequence[Seed],
        settings: Settings,
        workers: Workers,
        progress: Progress = SILENT,
    ) -> Fit:
        """A user who sets the number of themes gets that many, whether or not they beat chance."""
        progress.stage("Finding themes", settings.runs)
        fitting = cache(workers.beside(fit_encoder, papers, settings, workers, self.axes))
        rows = unseeded(papers.shaping, seeds)
        smallest = max(self.least, min_size(len(papers.shaping)))
        wanted = settings.n_themes and settings.n_themes - len(seeds)
        search = papers.chance.divides if wanted is None else wanted > 0
        agreement = np.full(len(papers), np.nan)
        cuts: list[np.ndarray] = []
        if not search or len(rows) < 2 * min_size(len(rows)):
            scored = score_themes(papers, np.full(len(papers), -1), smallest, seeds)
            labels = scored.free_labels[rows]
        else:
            runs = em_runs(papers.matrix.rows(rows).indicators(), settings, workers, progress)
            progress.stage("Agreeing on themes")
            # The test against chance is prepared on the core that the next steps leave idle.
            preparing = workers.beside(lambda: None if wanted else papers.chance.curve)
            by_text = fitting().encode(papers.values, papers.embeddings)[rows]
            points = consensus_points(runs, by_text, settings, workers)
            preparing()
            tree = _Tree(papers, seeds, rows, points, smallest, settings, workers)
            scored, cuts = tree.exactly(wanted) if wanted else tree.above_chance()
            labels = scored.free_labels[rows]
            agreement[rows] = np.where(labels >= 0, paper_agreement(labels, cuts), np.nan)
        scorer, choice = scored.scorer, scored.choice
        stability = theme_stability(labels, cuts, len(scorer.themes)).round(2).tolist()
        return Fit(
            papers,
            scorer.calibrated(choice, agreement),
            fitting(),
            choice.labels,
            choice.scores,
            [
                None if id in scored.seeds else own
                for id, own in zip(scorer.themes, stability, strict=True)
            ],
            agreement,
            seeds=scored.seeds,
        )


@dataclass(frozen=True)
class _Tree:
    """The linkage of the papers at `rows`. A way to cut it also gives the cuts of resamples."""

    papers: WeightedPapers
    seeds: Sequence[Seed]
    rows: np.ndarray
    points: np.ndarray
    smallest: int
    settings: Settings
    workers: Workers

    def above_chance(self) -> tuple[Scored, list[np.ndarray]]:
        """The clusters that beat chance. In a small set the first cut can leave one lump."""
        tried = []
        for floor in rising_floors(self.settings.detail):
            linked = link(self.points, floor, self.workers)
            cuts = self.workers.beside(self._resampled, floor)
            labels = self._clusters(floor, linked)
            sound = np.append(self.papers.above_chance(labels, labels.max() + 1) > 1, False)
            labels = without_small(np.where(sound[labels], labels, -1), 1)
            scored = self._scored(labels, tested=True)
            covered = (labels >= 0) & (scored.choice.labels >= 0)
            tried.append((covered[self.rows].mean(), cuts, scored))
            if tried[-1][0] >= _COVERED:
                break
        _, cuts, scored = max(tried, key=lambda one: one[0])
        return scored, cuts()

    def exactly(self, wanted: int) -> tuple[Scored, list[np.ndarray]]:
        """The first cut with enough clusters, merged down; or else the finest, halved further."""
        tried = []
        for floor in rising_floors(self.settings.detail):
            scored = self._scored(self._clusters(floor, link(self.points, floor, self.workers)))
            tried.append((len(scored.scorer.themes) - len(scored.seeds), floor, scored))
            if tried[-1][0] >= wanted:
                break
        count, floor, scored = max(tried, key=lambda one: one[0])
        labels = without_small(scored.free_labels[self.rows], 1)
        if count > wanted:
            scored = self._scored(self._spread(merged(self.points, labels, wanted)))
        elif count < wanted:
            scored = self._scored(self._spread(halved(self.points, labels, wanted, self.smallest)))
        return scored, [merged(self.points, one, wanted) for one in self._resampled(floor)]

    def _clusters(self, floor: float, linked: np.ndarray) -> np.ndarray:
        labels = self._spread(cut(self.points, linked, floor, self.smallest))
        return without_strays(self.papers.values, labels, self.smallest)

    def _spread(self, labels: np.ndarray) -> np.ndarray:
        spread = np.full(len(self.papers), -1)
        spread[self.rows] = labels
        return spread

    def _scored(self, labels: np.ndarray, *, tested: bool = False) -> Scored:
        return score_themes(self.papers, labels, self.smallest, self.seeds, tested=tested)

    def _resampled(self, floor: float) -> list[np.ndarray]:
        return resampled_cuts(self.points, floor, self.smallest, self.settings, self.workers)
