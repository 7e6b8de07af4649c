"""The association matrix S (Equations 3 and 4), kept sparse, and the weights it gives."""

import numpy as np
from scipy.sparse import csr_array, vstack

from pubthemes.text.space import unit_rows

PUBLISHED_THRESHOLDS = {"word": 0.9, "term": 0.75}
LARGE_VOCABULARY = 250_000
"""Vectors with this many tokens come from a corpus large enough for the published thresholds."""
NEIGHBOURS = 8
MOST_NEIGHBOURS = 100
_BLOCK = 256


def nearest(vectors: np.ndarray, most: int = MOST_NEIGHBOURS) -> csr_array:
    """The positive cosines (Equation 4) of each concept with its `most` nearest others.

    Works on a block of rows at a time, so memory is linear in the number of concepts.
    """
    unit, total = unit_rows(vectors), len(vectors)
    blocks = []
    for start in range(0, total, _BLOCK):
        cosines = unit[start : start + _BLOCK] @ unit.T
        np.fill_diagonal(cosines[:, start:], 0)
        if total > most:
            cosines[cosines < np.partition(cosines, -most)[:, [-most]]] = 0
        blocks.append(csr_array(cosines.clip(0, 1)))
    return vstack(blocks, format="csr")


def associate(
    vectors: np.ndarray, scheme: str, vocabulary: int, threshold: float | None = None
) -> csr_array:
    """S: the cosines at or above `threshold`, which for a large corpus is the published one.

    From a small corpus, rare terms have high cosines with each other and common ones low with
    all. No one threshold suits both, so by default each concept keeps its nearest few. Sums of
    words keep their threshold as well, or "tumor" would be a neighbour of every named tumor.
    """
    most, least = MOST_NEIGHBOURS, PUBLISHED_THRESHOLDS[scheme] if threshold is None else threshold
    if threshold is None and vocabulary < LARGE_VOCABULARY:
        # Among a handful of concepts, eight neighbours would be all of them.
        most = int(np.clip(np.count_nonzero(vectors.any(axis=1)) // 20, 1, NEIGHBOURS))
        least = least if scheme == "word" else 0
    cosines = nearest(vectors, most)
    cosines.data[cosines.data < least] = 0
    cosines.eliminate_zeros()
    return cosines


def _by_rank(associations: csr_array) -> csr_array:
    """Each concept's j-th of N neighbours, scaled by (N - (j - 1)) / N."""
    sizes = np.diff(associations.indptr)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    order = np.lexsort((associations.indices, -associations.data, rows))
    ranked = associations.copy()
    ranked.data[order] *= 1 - (np.arange(len(rows)) - associations.indptr[rows]) / sizes[rows]
    return ranked


def equation_5(counts: csr_array, idf: np.ndarray, associations: csr_array) -> csr_array:
    """The weight of every concept in every paper. With S empty this is plain TF-IDF.

    A concept that occurs gets its TF-IDF plus its associations with the paper's other concepts.
    One that does not gets those associations, each scaled by its rank among its neighbours.
    """
    occurs = (counts > 0).astype(np.float64)
    present = counts * idf + (occurs @ associations.T) * occurs
    ranked = occurs @ _by_rank(associations).T
    return csr_array(present + (ranked - ranked * occurs))
