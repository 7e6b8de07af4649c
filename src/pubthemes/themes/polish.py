"""Improving the clusters that the linkage gives.

Average linkage cut at a floor greedily maximises the sum, over pairs in one cluster, of their
similarity less the floor. Moves and merges that raise the same sum undo its early mistakes, which
are what differs most between seeds.
"""

import numpy as np

from pubthemes.themes.linkage import link
from pubthemes.themes.partition import means, without_small

_ROUNDS, _PASSES = 4, 4


def polish(points: np.ndarray, labels: np.ndarray, floor: float) -> np.ndarray:
    """Move papers and merge clusters in turn. A paper that adds to no cluster gets -1."""
    for _ in range(_ROUNDS):
        labels = _moved(points, labels, floor)
        labels = np.append(link(means(points, labels), floor), -1)[labels]
    return _moved(points, labels, floor)


def _moved(points: np.ndarray, labels: np.ndarray, floor: float) -> np.ndarray:
    row, own = np.arange(len(points)), np.einsum("ij,ij->i", points, points)
    for turn in range(_PASSES):
        labels = without_small(labels, 2)
        inside = labels >= 0
        if not inside.any():
            break
        gains = (points @ means(points, labels).T - floor) * np.bincount(labels[inside]).astype(
            "f4"
        )
        gains[row[inside], labels[inside]] -= own[inside] - floor
        best = gains.argmax(axis=1)
        # A third of the papers wait each turn, or two neighbours could swap places for ever.
        labels = np.where((row + turn) % 3 > 0, np.where(gains[row, best] > 0, best, -1), labels)
    return labels


def settle(points: np.ndarray, labels: np.ndarray, smallest: int) -> np.ndarray:
    """Dissolve the small clusters, and put every paper in the cluster that it is most like."""
    labels = without_small(labels, smallest)
    if labels.max() < 0:
        return labels
    return without_small((points @ means(points, labels).T).argmax(axis=1), smallest)
