"""Themes that many EM runs and the papers' text agree on."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from pubthemes.parallel import SERIAL, Workers
from pubthemes.progress import SILENT, Progress
from pubthemes.settings import Settings
from pubthemes.text.space import main_axes, membership, unit_rows
from pubthemes.themes.em import ThemeEM, start_clusters
from pubthemes.themes.linkage import blocks, link
from pubthemes.themes.partition import without_small
from pubthemes.themes.polish import polish, settle

_SCALES = (0.4, 0.7, 1.0, 1.4)
"""The runs start from these multiples of q, so that they see broad and narrow subjects."""
_SETTLED = 0.02
"""A run ends once no more than this share of the papers moves. The others outvote those."""
_RUN_AXES, _RUN_SWEEPS = 90, 3
_TEXT_SHARE = 0.8
_MANY, _LOST = 4000, 0.03
"""For more papers than this, that share of the points' variance is given up for speed."""
_NEIGHBOURS = 8
_NEIGHBOUR_SHARE = 0.6
_FLOOR = 0.37
"""The least mean similarity at which the linkage joins two clusters."""
_FLOOR_STEP, _HIGHEST_FLOOR = 1.2, 0.97
_POLISH_SHARE = 0.91
_REPLICATES = 8
_REPLICATE_SHARE = 0.7
_LARGEST_REPLICATE = 2500
_SIZE_POWER = 0.4
"""In merging, 1 is Ward's rule, which joins small unrelated themes; 0 makes one giant theme."""


def em_runs(
    indicators: csr_array, settings: Settings, workers: Workers, progress: Progress = SILENT
) -> np.ndarray:
    """Each run's theme for each paper."""
    clusterer = ThemeEM(indicators, settings.subject_terms, _SETTLED)
    clusters = start_clusters(settings, clusterer.papers)
    rngs = settings.random("runs").spawn(settings.runs)

    def run(number: int) -> np.ndarray:
        scaled = max(2, round(clusters * _SCALES[number % len(_SCALES)]))
        return clusterer.run(scaled, rngs[number]).labels

    runs = []
    for labels in workers.threads(run, range(settings.runs)):
        runs.append(labels)
        progress.advance()
    return np.array(runs)


def consensus_points(
    runs: np.ndarray, by_text: np.ndarray, settings: Settings, workers: Workers = SERIAL
) -> np.ndarray:
    """Mix the runs' votes with the text, then move each paper towards its nearest neighbours.

    The move closes the gaps inside a subject and widens those between subjects, so the tree
    depends less on the seed.
    """
    by_runs = _run_points(runs, by_text.shape[1], settings.random("run axes"), workers)
    points = np.hstack([by_runs * (1 - _TEXT_SHARE) ** 0.5, by_text * _TEXT_SHARE**0.5])
    points = _compact(points) if len(points) > _MANY else points
    count = min(_NEIGHBOURS, max(2, len(points) // 25))

    def around(block: np.ndarray) -> np.ndarray:
        products, row = points[block] @ points.T, np.arange(len(block))
        total = np.zeros_like(points[block])
        for _ in range(count):
            best = products.argmax(axis=1)
            products[row, best] = -np.inf
            total += points[best]
        return total / count

    near = np.concatenate(list(workers.threads(around, blocks(np.arange(len(points))))))
    return unit_rows((1 - _NEIGHBOUR_SHARE) * points + _NEIGHBOUR_SHARE * near)


def _compact(points: np.ndarray) -> np.ndarray:
    """The runs and the text mostly agree, so fewer axes hold both, and every product is cheaper."""
    values, vectors = np.linalg.eigh((points.T @ points).astype(float))
    kept = np.cumsum(values) >= _LOST * values.sum()
    return unit_rows(points @ vectors[:, kept].astype(np.float32))


def _run_points(
    runs: np.ndarray, most_axes: int, rng: np.random.Generator, workers: Workers
) -> np.ndarray:
    """Unit rows whose dot product follows the share of `runs` that put two papers together."""
    count, papers = runs.shape
    offsets = np.cumsum([0, *(runs.max(axis=1) + 1)], dtype=np.int32)
    columns = (runs + offsets[:-1, None]).T.ravel()
    starts = np.arange(papers + 1, dtype=np.int32) * count
    votes = csr_array((np.ones(runs.size, np.float32), columns, starts), (papers, offsets[-1]))
    axes = int(np.clip(papers // 3, 4, max(4, min(_RUN_AXES, most_axes))))
    return unit_rows(votes @ main_axes(votes, axes, rng, _RUN_SWEEPS, workers))


def rising_floors(detail: float) -> Iterator[float]:
    """The floor for this detail, and then higher ones, which give more clusters."""
    floor = _FLOOR * detail**0.5
    while floor < _HIGHEST_FLOOR:
        yield floor
        floor *= _FLOOR_STEP


def cut(points: np.ndarray, linked: np.ndarray, floor: float, smallest: int) -> np.ndarray:
    """Each point's cluster of `smallest` or more, from those that `link` gave for `floor`."""
    labels = polish(points, linked, _POLISH_SHARE * floor)
    return settle(points, labels, smallest)


def resampled_cuts(
    points: np.ndarray, floor: float, smallest: int, settings: Settings, workers: Workers = SERIAL
) -> list[np.ndarray]:
    """The clusters that resamples of the points give, each spread to all the points."""
    total = len(points)
    sample = min(round(_REPLICATE_SHARE * total), _LARGEST_REPLICATE)

    def replicate(rng: np.random.Generator) -> np.ndarray:
        rows = np.sort(rng.permutation(total)[:sample])
        labels = np.full(total, -1)
        labels[rows] = link(points[rows], floor)
        labels = settle(points, labels, max(2, smallest * sample // total))
        return settle(points, labels, 2)

    return list(workers.threads(replicate, settings.random("replicates").spawn(_REPLICATES)))


def merged(points: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    """At most `count` clusters, by joining the closest, and small ones sooner than large ones."""
    parts = membership(labels)
    sums, sizes = (parts @ points).astype(float), parts.sum(axis=1).astype(float)
    into = np.arange(len(sizes))
    while len(alive := np.flatnonzero(sizes)) > count:
        centres = unit_rows(sums[alive])
        smallness = 1 / sizes[alive, None] + 1 / sizes[alive]
        costs = (1 - centres @ centres.T) / smallness**_SIZE_POWER
        np.fill_diagonal(costs, np.inf)
        kept, gone = alive[list(divmod(costs.argmin(), len(alive)))]
        sums[kept] += sums[gone]
        sizes[kept], sizes[gone] = sizes[kept] + sizes[gone], 0
        into[into == gone] = kept
    return without_small(np.append(into, -1)[labels], 1)


def halved(points: np.ndarray, labels: np.ndarray, count: int, smallest: int) -> np.ndarray:
    """Up to `count` clusters, by halving the largest along the axis on which it spreads most."""
    labels = labels.copy()
    while 0 <= labels.max() < count - 1:
        rows = np.flatnonzero(labels == np.bincount(labels[labels >= 0]).argmax())
        if len(rows) < 2 * smallest:
            break
        centred = points[rows] - points[rows].mean(axis=0)
        along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
        labels[rows[np.argsort(along, kind="stable")[: len(rows) // 2]]] = labels.max() + 1
    return without_small(labels, 1)


def min_size(papers: int) -> int:
    """The fewest papers that make a theme."""
    return int(np.clip(papers // 40, 3, 5))
