"""PAV-EM as published: Algorithm 1 of the theme paper."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from pubthemes.parallel import Workers
from pubthemes.progress import SILENT, Progress
from pubthemes.settings import Settings
from pubthemes.themes.calibration import Bins, Calibration
from pubthemes.themes.em import ThemeEM, start_clusters

_LOG_ODDS = Bins(-20, 100, 480)
_FULL_SIZE = 500
"""The smallest set in the paper. Below it, the minimum size shrinks in proportion."""


@dataclass(frozen=True)
class StrongTheme:
    """The papers that Algorithm 1 selects together, and the PAV value of each."""

    members: np.ndarray
    confidences: np.ndarray


def pav_em(
    matrix: csr_array, settings: Settings, workers: Workers, progress: Progress = SILENT
) -> list[StrongTheme]:
    """Calibrate the log odds, then keep taking the strong clusters out of the papers left."""
    total = matrix.shape[0]
    clusterer = ThemeEM(matrix, settings.subject_terms)
    pav = calibrate(clusterer, settings, workers, progress)
    min_size = max(1, round(settings.min_size * min(1, max(total, 100) / _FULL_SIZE)))
    rng = settings.random("selection")
    themes: list[StrongTheme] = []
    left = np.arange(total)
    while len(left) > min_size:
        run = clusterer.run(start_clusters(settings, len(left)), rng)
        found = list(_strong(run.labels, pav(run.own_scores), settings.probability, min_size))
        if not found:
            break
        themes += [StrongTheme(left[theme.members], theme.confidences) for theme in found]
        left = np.delete(left, np.concatenate([theme.members for theme in found]))
        clusterer = ThemeEM(matrix[left], settings.subject_terms)
    return themes


def calibrate(
    clusterer: ThemeEM, settings: Settings, workers: Workers, progress: Progress = SILENT
) -> Calibration:
    """The PAV function over every pair of a cluster and a paper in n runs."""
    clusters = start_clusters(settings, clusterer.papers)

    def tallies(rng: np.random.Generator) -> np.ndarray:
        run = clusterer.run(clusters, rng)
        # Nearly all pairs fall in the lowest bin, so they are counted and never binned.
        everyone = _LOG_ODDS.tally(run.scores[run.scores > _LOG_ODDS.low])
        everyone[0] += len(np.unique(run.labels)) * clusterer.papers - everyone.sum()
        return np.array([_LOG_ODDS.tally(run.own_scores), everyone])

    progress.stage("Finding themes", settings.runs)
    total = np.zeros((2, _LOG_ODDS.count))
    for tally in workers.threads(tallies, settings.random("runs").spawn(settings.runs)):
        total += tally
        progress.advance()
    return _LOG_ODDS.calibrate(*total)


def _strong(
    labels: np.ndarray, confidences: np.ndarray, probability: float, min_size: int
) -> Iterator[StrongTheme]:
    sure = confidences > probability
    for cluster in np.flatnonzero(np.bincount(labels[sure]) > min_size):
        members = np.flatnonzero(sure & (labels == cluster))
        yield StrongTheme(members, confidences[members])
