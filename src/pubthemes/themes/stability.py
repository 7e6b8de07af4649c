"""How well other partitions of the same papers repeat a partition."""

from collections.abc import Sequence

import numpy as np

from pubthemes.themes.partition import overlaps


def theme_stability(
    labels: np.ndarray, replicates: Sequence[np.ndarray], themes: int
) -> np.ndarray:
    """For each theme, its F1 with the best-matching cluster of a replicate, on average."""
    sizes, total = np.bincount(labels[labels >= 0], minlength=themes), np.zeros(themes)
    for other in replicates:
        shared = overlaps(labels, other, themes)
        f1 = 2 * shared / np.maximum(sizes[:, None] + shared.sum(axis=0), 1)
        total += f1.max(axis=1, initial=0)
    return total / max(len(replicates), 1)


def paper_agreement(labels: np.ndarray, replicates: Sequence[np.ndarray]) -> np.ndarray:
    """For each paper, the share of replicates that keep it with its theme.

    It is kept when its cluster is the one that holds most of the theme, or is mostly that theme.
    """
    kept = np.zeros(len(labels))
    for other in replicates:
        shared = overlaps(labels, other)
        if shared.size:
            home, owner = shared.argmax(axis=1), shared.argmax(axis=0)
            kept += (other >= 0) & ((home[labels] == other) | (owner[other] == labels))
    return np.where(labels >= 0, kept / len(replicates), 0.0)
