"""Gathering themes into groups that fit on one screen."""

import numpy as np

from pubthemes.text.space import membership
from pubthemes.themes.features import Features
from pubthemes.themes.partition import without_small

_FEWEST, _MOST = 5, 14
_SMALL, _LARGE = 0.025, 0.35
"""Shares of the papers."""
_COVERED = 0.85


_RELATED = 0.07
"""The least mean cosine between the themes of two groups that become one."""
_DAMPING = 0.85
"""A power on the mean weights, so that a theme's name does not drown all else that it is about."""


def find_groups(
    features: Features, labels: np.ndarray, earlier: np.ndarray | None = None
) -> np.ndarray:
    """A group number for each theme in `labels`, by average linkage. A theme may stand alone.

    `earlier` has each theme's group number, or -1 if it is new. Those groups keep their themes
    and never join each other. New groups take the next numbers, largest first.
    """
    themes = labels.max(initial=-1) + 1 if earlier is None else len(earlier)
    earlier = np.full(themes, -1) if earlier is None else earlier
    first_new = earlier.max(initial=-1) + 1
    groups = np.where(earlier >= 0, earlier, first_new + np.arange(themes))
    if not themes:
        return groups
    parts = membership(groups)
    totals = parts @ (parts @ _cosines(features, labels, themes)).T
    counts = parts.sum(axis=1)
    # The earlier groups come first, so the one that is kept of a pair is the earlier one.
    allowed = np.triu(np.ones(totals.shape, bool), 1) & (np.arange(len(counts)) >= first_new)
    while (means := allowed * totals / np.outer(counts, counts).clip(1)).max() > _RELATED:
        kept, gone = divmod(means.argmax(), len(counts))
        totals[kept] += totals[gone]
        totals[:, kept] += totals[:, gone]
        counts[kept] += counts[gone]
        allowed[gone] = allowed[:, gone] = False
        groups[groups == gone] = kept
    new = np.unique(groups[groups >= first_new])
    papers = np.bincount(groups[labels[labels >= 0]], minlength=len(counts))[new]
    number = np.arange(len(counts))
    number[new[np.argsort(-papers, kind="stable")]] = first_new + np.arange(len(new))
    return np.asarray(number[groups])


def _cosines(features: Features, labels: np.ndarray, themes: int) -> np.ndarray:
    """Between themes, by how each differs from the whole set. What all share relates none."""
    members = membership(labels, themes)
    sizes = members.sum(axis=1)
    means = (members @ features.weighted.values).multiply(1 / sizes.clip(1)[:, None])
    means = means.tocsr().astype(float).power(_DAMPING)
    products = (means @ means.T).toarray()
    with_set = products @ (sizes / max(sizes.sum(), 1))
    products += with_set @ sizes / max(sizes.sum(), 1) - with_set - with_set[:, None]
    lengths = np.sqrt(np.diag(products).clip(1e-12))
    return np.asarray(products / np.outer(lengths, lengths))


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
