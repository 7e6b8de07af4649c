"""Themes that many EM runs agree on."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from pubthemes.parallel import SERIAL, Workers
from pubthemes.progress import Progress
from pubthemes.settings import Settings
from pubthemes.text.space import unit_rows
from pubthemes.themes.em import ThemeEM, start_clusters
from pubthemes.themes.embedding import blend, run_points, text_axes
from pubthemes.themes.features import FeatureMatrix
from pubthemes.themes.linkage import link
from pubthemes.themes.polish import polish, settle

_SCALES = (0.4, 0.7, 1.0, 1.4)
"""The runs start from these multiples of q, so that they see broad and narrow subjects."""
_FLOOR = 0.39
"""The least mean similarity at which the linkage joins two clusters."""
_POLISH_SHARE = 0.91
_REPLICATES = 8
_REPLICATE_SHARE = 0.7
_LARGEST_REPLICATE = 2500


@dataclass(frozen=True)
class Consensus:
    """A partition of the papers, and the partitions that resamples of them give."""

    labels: np.ndarray
    replicates: np.ndarray
    """Replicates by papers."""


def embed(
    matrix: FeatureMatrix,
    weighted: csr_array,
    settings: Settings,
    workers: Workers,
    progress: Progress,
) -> tuple[np.ndarray, np.ndarray]:
    """The papers' points, by n EM runs and by their text; and the main axes of that text."""
    progress.stage("Finding themes", settings.runs)
    axes = text_axes(weighted, settings.random("text axes"), workers)
    clusterer = ThemeEM(matrix.indicators(), settings.subject_terms)
    clusters = start_clusters(settings, len(matrix))
    rngs = settings.random("runs").spawn(settings.runs)

    def run(number: int) -> np.ndarray:
        scaled = max(2, round(clusters * _SCALES[number % len(_SCALES)]))
        return clusterer.run(scaled, rngs[number]).labels

    runs = []
    for labels in workers.threads(run, range(settings.runs)):
        runs.append(labels)
        progress.advance()
    by_runs = run_points(np.array(runs), settings.random("run axes"), workers)
    return blend(by_runs, unit_rows(weighted @ axes), workers), axes


def consensus(
    points: np.ndarray, smallest: int, settings: Settings, workers: Workers = SERIAL
) -> Consensus:
    """Cut the average-linkage tree of the points, and again on resamples of them."""
    total = len(points)
    floor = _FLOOR * settings.detail**0.5
    sample = min(round(_REPLICATE_SHARE * total), _LARGEST_REPLICATE)

    def replicate(rng: np.random.Generator) -> np.ndarray:
        rows = np.sort(rng.permutation(total)[:sample])
        labels = np.full(total, -1)
        labels[rows] = link(points[rows], floor)
        labels = settle(points, labels, max(2, smallest * sample // total))
        return settle(points, labels, 2)

    # The replicates start at once, and fill the gaps between the linkage's own parallel steps.
    replicates = workers.threads(replicate, settings.random("replicates").spawn(_REPLICATES))
    labels = polish(points, link(points, floor, workers), _POLISH_SHARE * floor)
    return Consensus(settle(points, labels, smallest), np.array(list(replicates)))


def min_size(papers: int) -> int:
    """The fewest papers that make a theme."""
    return int(np.clip(papers // 40, 3, 5))
