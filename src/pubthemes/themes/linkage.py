"""Average linkage on dot products, with no matrix of all pairs."""

import numpy as np

from pubthemes.parallel import SERIAL, Workers

_BLOCK = 256
_FEWEST_SEARCHES = 32
"""A round with fewer costs more than the searches that it puts off."""


def link(points: np.ndarray, floor: float, workers: Workers = SERIAL) -> np.ndarray:
    """Each point's cluster, once no two clusters have a mean similarity above `floor`.

    The mean dot product between two clusters is the dot product of their means. Clusters that are
    each other's nearest merge in rounds, which gives the same tree as merging the best pair each
    time. Takes about 1.5 N² d multiplications and N d memory.
    """
    total = len(points)
    if total < 2:
        return np.zeros(total, np.int32)
    means, names = points.astype(np.float32), np.arange(total)
    sizes, stale = np.ones(total, np.float32), np.zeros(total, bool)
    nearest, similarity = _all_nearest(means, workers)
    into = np.arange(total)
    while len(means) > 1 and (alive := similarity > floor).any():
        index, sure = np.arange(len(means)), alive & ~stale & ~stale[nearest]
        kept = np.flatnonzero(sure & (nearest[nearest] == index) & (index < nearest))
        if not (len(kept) or stale.any()):  # Ties and rounding can leave a ring with no such pair.
            kept = similarity.argmax(axis=0, keepdims=True)
        gone = nearest[kept]
        into[names[gone]] = names[kept]
        sizes[kept] += sizes[gone]
        means[kept] += (means[gone] - means[kept]) * (sizes[gone] / sizes[kept])[:, None]
        # A merge never brings anything closer, so a cluster with no neighbour above the floor is
        # finished, and only those whose neighbour changed need a new one.
        changed = ~alive
        changed[kept] = changed[gone] = True
        alive[gone] = False
        stale = (stale | changed | changed[nearest]) & alive
        due = np.flatnonzero(_due(stale, kept, nearest[alive & ~stale])[alive])
        nearest = (np.cumsum(alive) - 1)[nearest[alive]].clip(0)
        means, names, sizes = means[alive], names[alive], sizes[alive]
        similarity, stale = similarity[alive], stale[alive]
        if len(due):
            nearest[due], similarity[due] = _nearest(means, due, workers)
            stale[due] = False
    while np.any(into[into] != into):
        into = into[into]
    return np.asarray(np.unique(into, return_inverse=True)[1])


def _due(stale: np.ndarray, merged: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The stale clusters to search for now. One that none has chosen is seldom in the next pair."""
    due = np.zeros_like(stale)
    due[merged] = due[chosen] = True
    due &= stale
    return due if due.sum() > _FEWEST_SEARCHES else stale


def _all_nearest(points: np.ndarray, workers: Workers) -> list[np.ndarray]:
    """As `_nearest` for every row, with each pair multiplied once."""
    every = blocks(np.arange(len(points)))

    def with_later(block: np.ndarray) -> tuple[np.ndarray, ...]:
        products, row = points[block] @ points[block[0] :].T, np.arange(len(block))
        products[row, row] = -np.inf
        best = products.argmax(axis=1)
        # Down the columns, `argmax` would take longer than the products.
        return best + block[0], products[row, best], products.max(axis=0)[len(block) :]

    nearest, similarity = np.zeros(len(points), np.intp), np.full(len(points), -np.inf, np.float32)
    home = np.full(len(points), -1)
    for number, (best, values, to_later) in enumerate(workers.threads(with_later, every)):
        block, later = every[number], slice(len(points) - len(to_later), None)
        home[block[values > similarity[block]]] = -1
        nearest[block], similarity[block] = best, np.maximum(values, similarity[block])
        home[later][to_later > similarity[later]] = number
        similarity[later] = np.maximum(to_later, similarity[later])
    for number, block in enumerate(every):
        rows = np.flatnonzero(home == number)
        nearest[rows] = block[(points[rows] @ points[block].T).argmax(axis=1)]
    return [nearest, similarity]


def _nearest(means: np.ndarray, rows: np.ndarray, workers: Workers) -> list[np.ndarray]:
    def search(block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        products, row = means[block] @ means.T, np.arange(len(block))
        products[row, block] = -np.inf
        best = products.argmax(axis=1)
        return best, products[row, best]

    found = workers.threads(search, blocks(rows))
    return [np.concatenate(part) for part in zip(*found, strict=True)]


def blocks(rows: np.ndarray) -> list[np.ndarray]:
    """Rows in blocks whose size never depends on the workers, so that rounding does not either."""
    return [rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK)]
