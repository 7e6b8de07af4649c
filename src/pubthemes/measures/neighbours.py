"""Each paper's nearest neighbours, found approximately in linear time."""

from collections.abc import Iterator

import numpy as np

_CELL = 128
_CANDIDATES = 1024
_NEAREST = 16
"""Enough for the map and for the lists of similar papers to choose from."""


def nearest_neighbours(vectors: np.ndarray, themes: np.ndarray, k: int = _NEAREST) -> np.ndarray:
    """The rows most like each row, nearest first, as papers by `k` or by all the others.

    Themes are cut into small cells, and a paper is compared only with the nearest cells.
    """
    if (k := min(k, len(vectors) - 1)) < 1:
        return np.empty((len(vectors), 0), np.int32)
    cells = [
        cell
        for theme in np.unique(themes)
        for cell in _split(vectors, np.flatnonzero(themes == theme))
    ]
    centres = np.array([vectors[cell].mean(axis=0) for cell in cells])
    centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
    sizes = np.array([len(cell) for cell in cells])
    found = np.empty((len(vectors), k), dtype=np.int32)
    for own, cell in enumerate(cells):
        similarity = centres @ centres[own]
        similarity[own] = np.inf
        order = np.argsort(-similarity, kind="stable")
        enough = np.searchsorted(np.cumsum(sizes[order]), _CANDIDATES) + 1
        candidates = np.concatenate([cells[other] for other in order[:enough]])
        similarity = vectors[cell] @ vectors[candidates].T
        np.fill_diagonal(similarity, -np.inf)  # The cell's own papers come first.
        papers = np.arange(len(cell))
        for rank in range(k):
            best = similarity.argmax(axis=1)
            found[cell, rank] = candidates[best]
            similarity[papers, best] = -np.inf
    return found


def principal_axis(points: np.ndarray) -> np.ndarray:
    """Roughly the direction in which centred `points` spread most, by power iteration."""
    axis: np.ndarray = points[np.square(points).sum(axis=1).argmax()]
    for _ in range(6):
        axis = (points @ axis) @ points
        axis /= np.linalg.norm(axis) + 1e-20
    return axis


def _split(vectors: np.ndarray, rows: np.ndarray) -> Iterator[np.ndarray]:
    if len(rows) <= _CELL:
        yield rows
        return
    own = vectors[rows]
    some = own[:: len(own) // _CELL]  # These show the axis well enough.
    order = np.argsort(own @ principal_axis(some - some.mean(axis=0)), kind="stable")
    for half in np.array_split(rows[order], 2):
        yield from _split(vectors, half)
