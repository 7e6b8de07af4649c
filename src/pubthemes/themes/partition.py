"""Sums over a partition of papers, where -1 means in no part."""

from collections.abc import Iterable

import numpy as np

from pubthemes.text.space import membership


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


def labels_of(members: Iterable[np.ndarray], papers: int) -> np.ndarray:
    """Each paper's part, given the papers of each part."""
    labels = np.full(papers, -1)
    for number, rows in enumerate(members):
        labels[rows] = number
    return labels


def medians(values: np.ndarray, labels: np.ndarray, parts: int) -> np.ndarray:
    """The median value in each part; 0 in an empty one."""
    found = [np.median(values[rows]) if len(rows) else 0.0 for rows in members_of(labels)]
    return np.pad(found, (0, parts - len(found)))
