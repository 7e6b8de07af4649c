"""The parts of a large theme, found cheaply enough to be kept current after every change."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.parallel import SERIAL
from pubthemes.text.space import column_sizes, main_axes, unit_rows, unit_sparse_rows
from pubthemes.themes.features import Features
from pubthemes.themes.polish import settle

LARGE = 40
"""A theme with fewer papers can be read through as it is."""
_MOST, _SMALLEST = 8, 5
_AXES, _SWEEPS = 20, 4
_LINKED = 600
"""Ward's linkage takes quadratic time, so it sees at most this many papers."""
_ROUNDS = 3


def find_subthemes(features: Features, rows: np.ndarray) -> np.ndarray | None:
    """A label for each of a theme's rows, 0 for the largest part; None if it has no parts.

    The order of the rows does not matter.
    """
    from scipy.cluster import hierarchy

    if len(rows) < LARGE:
        return None
    rng, order = np.random.default_rng(0), np.argsort(rows)
    weighted = _within(features.values[rows[order]])
    if not weighted.nnz:
        return None
    points = unit_rows(
        weighted @ main_axes(weighted, min(_AXES, len(rows) // 4), rng, _SWEEPS, SERIAL)
    )
    points = unit_rows(points - points.mean(axis=0))
    linked = rng.permutation(len(rows))[:_LINKED]
    # 3 parts for 40 papers, 5 for 100 and 8 for 300.
    parts = min(_MOST, round(len(rows) ** 0.5 / 2.2))
    labels = np.full(len(rows), -1)
    labels[linked] = hierarchy.fcluster(hierarchy.ward(points[linked]), parts, "maxclust") - 1
    for _ in range(_ROUNDS):
        labels = settle(points, labels, _SMALLEST)
    while labels.max() > 0 and labels.min() < 0:
        labels = settle(points, labels, _SMALLEST)
    return labels[np.argsort(order)] if labels.max() > 0 else None


def _within(weighted: csr_array) -> csr_array:
    """Unit rows in which what all the theme's papers say counts for little."""
    papers_with = column_sizes(weighted)
    shared = np.flatnonzero((papers_with > 1) & (papers_with < weighted.shape[0]))
    rarity = np.sqrt(np.log(weighted.shape[0] / papers_with[shared]))
    return unit_sparse_rows(csr_array(weighted[:, shared].multiply(rarity)))
