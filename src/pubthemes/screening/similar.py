"""The papers most like each paper."""

import numpy as np
from scipy.sparse import csr_array

_BLOCK = 64
"""Papers whose weights are dense at once."""


def similar_papers(weighted: csr_array, candidates: np.ndarray, count: int = 5) -> np.ndarray:
    """The rows most like each row, nearest first, as papers by `count`; -1 where there are fewer.

    `candidates` are each paper's `nearest_neighbours`. Those go by its broad subject alone, so the
    cosine of the TF-IDF in `weighted` chooses among them.
    """
    similar = np.full((len(candidates), count), -1, np.int32)
    if not candidates.size:
        return similar
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(candidates), _BLOCK)]
    products, lengths = np.empty(candidates.shape, np.float32), np.empty(len(similar), np.float32)
    dense = np.zeros(_BLOCK * weighted.shape[1], weighted.dtype)
    for block in blocks:
        own = _spread(weighted[block], 1)
        dense[own.indices] = own.data
        lengths[block] = np.sqrt(own @ dense)
        others = _spread(weighted[candidates[block].ravel()], candidates.shape[1])
        products[block] = (others @ dense).reshape(-1, candidates.shape[1])
        dense[own.indices] = 0
    # A paper's own length changes no rank among its candidates.
    products /= np.maximum(lengths, 1e-12)[candidates]
    best = np.argsort(-products, axis=1, kind="stable")[:, :count]
    shares_a_term = np.take_along_axis(products, best, axis=1) > 0
    chosen = np.take_along_axis(candidates, best, axis=1)
    similar[:, : best.shape[1]] = np.where(shares_a_term, chosen, -1)
    return similar


def _spread(rows: csr_array, each: int) -> csr_array:
    """With columns of their own for `each` rows at a time, so that a block is one product."""
    sizes, terms = np.diff(rows.indptr[::each]), rows.shape[1]
    columns = rows.indices + np.repeat(np.arange(len(sizes), dtype=np.int32) * terms, sizes)
    return csr_array((rows.data, columns, rows.indptr), (rows.shape[0], _BLOCK * terms))
