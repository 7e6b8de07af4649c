"""k-means on sparse rows of length 1, where the nearest centre is the one of greatest cosine.

SciPy's k-means takes no sparse rows. scikit-learn's is Euclidean: on 3,480 papers it takes 2.4
times as long (7 times with its import), and leaves rows further from their centres, at a mean
cosine of 0.65 against 0.68. `benchmarks/diseases.py DATA kmeans` measures this.
"""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import sums, unit_rows

_MOST_PASSES = 50


def renumbered(labels: np.ndarray) -> np.ndarray:
    """The same clusters, numbered with no gaps. Any negative label becomes -1."""
    return np.where(labels < 0, -1, np.searchsorted(np.unique(labels[labels >= 0]), labels))


def refine(rows: csr_array, labels: np.ndarray, passes: int = _MOST_PASSES) -> np.ndarray:
    """Lloyd's passes from a first labelling. Clusters that empty are dropped."""
    for _ in range(passes):
        nearest = (rows @ unit_rows(sums(rows, labels)).T).argmax(axis=1)
        if np.array_equal(nearest, labels):
            break
        labels = renumbered(nearest)
    return labels


def _spread(rows: csr_array, k: int, rng: np.random.Generator) -> np.ndarray:
    """A first labelling by greedy k-means++, with under k clusters if under k rows differ.

    A row that shares nothing with any seed has no nearest one, and is left at -1.
    """
    total = rows.shape[0]
    labels, distance = np.full(total, -1), np.ones(total)
    for cluster in range(k):
        distance[distance < 1e-5] = 0
        if not distance.any():
            break
        tried = rng.choice(total, 2 + int(np.log(k)), p=distance / distance.sum())
        offered = np.minimum(1 - rows @ rows[tried].toarray().T, distance[:, None])
        best = offered[:, offered.sum(axis=0).argmin()]
        labels[best < distance] = cluster
        distance = best
    return labels


def kmeans(rows: csr_array, k: int, rng: np.random.Generator, starts: int = 10) -> np.ndarray:
    """Each row's cluster in the best of several runs. A pass costs k times the stored cells."""
    runs = (refine(rows, _spread(rows, k, rng)) for _ in range(starts))
    return max(runs, key=lambda labels: np.linalg.norm(sums(rows, labels), axis=1).sum())
