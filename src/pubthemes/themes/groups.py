"""Gathering themes into groups that fit on one screen."""

import numpy as np

from pubthemes.text.space import membership
from pubthemes.themes.features import Features

_RELATED = 0.062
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
