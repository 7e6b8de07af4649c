"""The papers most like each paper."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.measures.neighbours import nearest_neighbours
from pubthemes.text.space import unit_sparse_rows

_CANDIDATES = 16
_BLOCK = 64
"""Papers whose weights are dense at once. So few stay in the processor's cache."""


def similar_papers(
    weighted: csr_array, points: np.ndarray, labels: np.ndarray, count: int = 5
) -> np.ndarray:
    """The rows most like each row, nearest first, as papers by `count`; -1 where there are fewer.

    `points` propose candidates in linear time. They keep only a paper's broad subject, so the
    cosine of the TF-IDF in `weighted` chooses among those. `labels` are the papers' themes.
    """
    papers = len(points)
    similar = np.full((papers, count), -1, np.int32)
    if papers < 2:
        return similar
    candidates = nearest_neighbours(points, labels, min(max(_CANDIDATES, count), papers - 1))
    unit = unit_sparse_rows(weighted)
    for start in range(0, papers, _BLOCK):
        block = slice(start, start + _BLOCK)
        cosines = _cosines(unit[block].toarray(), unit[candidates[block].ravel()])
        best = np.argsort(-cosines, axis=1, kind="stable")[:, :count]
        chosen = np.take_along_axis(candidates[block], best, axis=1)
        shares_a_term = np.take_along_axis(cosines, best, axis=1) > 0
        similar[block, : best.shape[1]] = np.where(shares_a_term, chosen, -1)
    return similar


def _cosines(papers: np.ndarray, others: csr_array) -> np.ndarray:
    """`others` has as many rows for each of the `papers`, in their order."""
    count, terms = papers.shape
    # Moving each paper's candidates to columns of their own makes it one product with a vector.
    sizes = np.diff(others.indptr[:: others.shape[0] // count])
    columns = others.indices + np.repeat(np.arange(count) * terms, sizes)
    spread = csr_array((others.data, columns, others.indptr), (others.shape[0], count * terms))
    return np.asarray(spread @ papers.ravel()).reshape(count, -1)
