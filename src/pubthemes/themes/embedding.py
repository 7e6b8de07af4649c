"""Points for papers, whose dot product says how much two papers belong together."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.parallel import SERIAL, Workers
from pubthemes.text.space import main_axes, unit_rows, unit_sparse_rows
from pubthemes.themes.linkage import blocks

_TEXT_DIMENSIONS, _TEXT_SWEEPS = 150, 6
_RUN_DIMENSIONS, _RUN_SWEEPS = 90, 2
_TEXT_SHARE = 0.8
_NEIGHBOURS = 8
_NEIGHBOUR_SHARE = 0.6


def text_axes(
    weighted: csr_array, rng: np.random.Generator, workers: Workers = SERIAL
) -> np.ndarray:
    """The main axes of the papers' TF-IDF."""
    return main_axes(
        unit_sparse_rows(weighted),
        _dimensions(weighted, _TEXT_DIMENSIONS),
        rng,
        _TEXT_SWEEPS,
        workers,
    )


def run_points(runs: np.ndarray, rng: np.random.Generator, workers: Workers) -> np.ndarray:
    """Unit rows whose dot product follows the share of `runs` that put two papers together."""
    count, papers = runs.shape
    offsets = np.cumsum([0, *(runs.max(axis=1) + 1)], dtype=np.int32)
    columns = (runs + offsets[:-1, None]).T.ravel()
    starts = np.arange(papers + 1, dtype=np.int32) * count
    votes = csr_array((np.ones(runs.size, np.float32), columns, starts), (papers, offsets[-1]))
    return unit_rows(
        votes @ main_axes(votes, _dimensions(votes, _RUN_DIMENSIONS), rng, _RUN_SWEEPS, workers)
    )


def blend(by_runs: np.ndarray, by_text: np.ndarray, workers: Workers) -> np.ndarray:
    """Mix the two similarities, then move each paper towards its nearest neighbours.

    The move closes the gaps inside a subject and widens those between subjects, so the tree
    depends less on the seed.
    """
    points = np.hstack([by_runs * (1 - _TEXT_SHARE) ** 0.5, by_text * _TEXT_SHARE**0.5])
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


def _dimensions(matrix: csr_array, most: int) -> int:
    return int(np.clip(matrix.shape[0] // 3, 4, most))
