"""Gathering themes into groups that fit on one screen."""

import numpy as np

from pubthemes.themes.partition import membership, without_small

_FEWEST, _MOST = 5, 14
_SMALL, _LARGE = 0.025, 0.35
"""Shares of the papers."""
_COVERED = 0.85


def group_themes(centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each theme's group, numbered by falling number of papers. `centres` are their mean points.

    The average linkage of the papers goes on until a few groups hold most of them. The themes
    still outside then join the nearest group, so that no group is made of leftovers.
    """
    sizes = np.maximum(sizes, 1)
    shares, labels = sizes / sizes.sum(), np.arange(len(sizes))
    wanted = int(np.clip(round(2 * np.log(sizes.sum()) - 5), _FEWEST, _MOST))
    similarity = (centres @ centres.T).astype(float)
    np.fill_diagonal(similarity, -np.inf)
    while np.count_nonzero(shares) > _FEWEST:
        main = shares >= _SMALL
        if _FEWEST <= main.sum() <= wanted and shares[main].sum() >= _COVERED:
            labels = _without_strays(labels, main, centres, sizes)
            break
        # A merge that makes a group too large comes after every other.
        best = (similarity - 2 * (shares[:, None] + shares > _LARGE)).argmax()
        kept, gone = pair = list(divmod(best, len(sizes)))
        similarity[kept] = similarity[:, kept] = (
            shares[pair] @ similarity[pair] / shares[pair].sum()
        )
        similarity[gone] = similarity[:, gone] = -np.inf
        shares[kept], shares[gone] = shares[pair].sum(), 0
        labels[labels == gone] = kept
    return without_small(np.repeat(labels, sizes), 1)[np.cumsum(sizes) - 1]


def _without_strays(
    labels: np.ndarray, main: np.ndarray, centres: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    sums = membership(labels, len(labels)) @ (centres * sizes[:, None])
    directions = sums[main] / np.linalg.norm(sums[main], axis=1, keepdims=True)
    nearest = np.flatnonzero(main)[(sums @ directions.T).argmax(axis=1)]
    return np.where(main[labels], labels, nearest[labels])
