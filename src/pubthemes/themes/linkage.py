"""Average linkage on dot products, with no matrix of all pairs."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pubthemes.parallel import SERIAL, Workers

_BLOCK = 256


def link(points: np.ndarray, floor: float, workers: Workers = SERIAL) -> np.ndarray:
    """Each point's cluster, once no two clusters have a mean similarity above `floor`.

    The mean dot product between two clusters is the dot product of their means. Clusters that are
    each other's nearest merge in rounds, which gives the same tree as merging the best pair each
    time. Takes about 2 N² d multiplications and N d memory.
    """
    total = len(points)
    means, names = points.astype(np.float32), np.arange(total)
    sizes = np.ones(total, np.float32)
    nearest, similarity = np.zeros(total, np.intp), np.zeros(total, np.float32)
    stale, edges = names, [np.empty((2, 0), np.intp)]
    while len(means) > 1:
        if len(stale):
            nearest[stale], similarity[stale] = _nearest(means, stale, workers)
        index, alive = np.arange(len(means)), similarity > floor
        if not alive.any():
            break
        kept = np.flatnonzero(alive & (nearest[nearest] == index) & (index < nearest))
        if not len(kept):  # Ties and rounding can leave a ring with no mutual pair.
            kept = similarity.argmax(axis=0, keepdims=True)
        gone = nearest[kept]
        edges.append(np.array([names[kept], names[gone]]))
        sizes[kept] += sizes[gone]
        means[kept] += (means[gone] - means[kept]) * (sizes[gone] / sizes[kept])[:, None]
        # A merge never brings anything closer, so a cluster with no neighbour above the floor is
        # finished, and only those whose neighbour changed need a new one.
        changed = ~alive
        changed[kept] = changed[gone] = True
        alive[gone] = False
        stale = np.flatnonzero((changed | changed[nearest])[alive])
        nearest = (np.cumsum(alive) - 1)[nearest[alive]]
        means, names, sizes, similarity = (
            means[alive],
            names[alive],
            sizes[alive],
            similarity[alive],
        )
    pairs = np.concatenate(edges, axis=1)
    graph = coo_array((np.ones(pairs.shape[1]), tuple(pairs)), (total, total))
    return np.asarray(connected_components(graph, directed=False)[1])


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
