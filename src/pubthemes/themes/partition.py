"""Sums over a partition of papers, where -1 means in no part."""

import numpy as np
from scipy.sparse import csr_array


def membership(labels: np.ndarray, parts: int | None = None) -> csr_array:
    """Parts by papers, with 1 where a paper is in a part."""
    papers = np.flatnonzero(labels >= 0)
    shape = (labels.max(initial=-1) + 1 if parts is None else parts, len(labels))
    return csr_array((np.ones(len(papers), np.float32), (labels[papers], papers)), shape)


def means(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The mean point of each part."""
    parts = membership(labels)
    return np.asarray(parts @ points / np.maximum(parts.sum(axis=1), 1)[:, None])


def without_small(labels: np.ndarray, min_size: int) -> np.ndarray:
    """Dissolve the parts below `min_size`, and number the rest by falling size."""
    sizes = np.bincount(labels[labels >= 0])
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= min_size)]
    number = np.full(len(sizes) + 1, -1)
    number[order] = np.arange(len(order))
    return np.asarray(number[labels])


def members_of(labels: np.ndarray) -> list[np.ndarray]:
    """The papers of each part, in order."""
    parts = membership(labels)
    return np.split(parts.indices.astype(np.intp), parts.indptr[1:-1]) if parts.shape[0] else []


def overlaps(labels: np.ndarray, others: np.ndarray, parts: int | None = None) -> np.ndarray:
    """The papers shared by each part of one partition and each part of another."""
    return np.asarray((membership(labels, parts) @ membership(others).T).toarray())
