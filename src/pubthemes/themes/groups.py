"""Gathering related themes into groups."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.corpus import take_columns
from pubthemes.text.space import membership, unit_sparse_rows
from pubthemes.themes.features import Features
from pubthemes.themes.matrix import BROADER
from pubthemes.themes.weighted import WeightedPapers

_RELATED = 0.053
"""The least mean cosine between the themes of two groups that become one."""
_ROUNDS = 5
"""Of moving themes between groups."""
_TITLE_SHARE = 0.25
_OUTLYING = 0.6
"""A theme with under this share of the set's mean in it has less of that mean taken away.

Themes from two other fields would otherwise be related by the set's terms that both lack.
"""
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
    alike = _similarities(features.weighted, membership(labels, themes))
    totals = parts @ (parts @ alike).T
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
    _relocate(groups, alike, np.flatnonzero(earlier < 0))
    new = np.unique(groups[groups >= first_new])
    papers = np.bincount(groups[labels[labels >= 0]], minlength=len(counts))[new]
    number = np.arange(len(counts))
    number[new[np.argsort(-papers, kind="stable")]] = first_new + np.arange(len(new))
    return np.asarray(number[groups])


def _relocate(groups: np.ndarray, alike: np.ndarray, free: np.ndarray) -> None:
    """Linkage undoes no early merge, so each free theme now moves to the group most like it.

    It joins no lone theme, as its likeness to a single other is too uncertain.
    """
    others = alike - np.diag(np.diag(alike))
    for theme in np.tile(free, _ROUNDS).tolist():
        sums = np.bincount(groups, others[theme])
        counts = np.bincount(np.delete(groups, theme), minlength=len(sums))
        means = sums / counts.clip(1)
        best = np.argmax(means * (counts > 1))
        if counts[best] > 1 and means[best] > max(means[groups[theme]], _RELATED):
            groups[theme] = best


def _similarities(papers: WeightedPapers, members: csr_array) -> np.ndarray:
    """Between themes, by the words and concepts of their papers, and of those papers' titles.

    Broader concepts are left out: by them, any two diseases would be relatives.
    """
    tfidf = papers.tfidf
    weights = tfidf.weights * [key[0] != BROADER for key in tfidf.keys]
    titles = take_columns(papers.matrix.in_title, tfidf.columns_in(papers.matrix))
    by_text, by_titles = (
        _cosines(unit_sparse_rows(csr_array(counts.astype(bool).multiply(weights))), members)
        for counts in (papers.values, titles)
    )
    return (1 - _TITLE_SHARE) * by_text + _TITLE_SHARE * by_titles


def _cosines(rows: csr_array, members: csr_array) -> np.ndarray:
    """Between themes, by how each differs from the whole set. What all share relates none."""
    sizes = members.sum(axis=1)
    means = (members @ rows).multiply(1 / sizes.clip(1)[:, None])
    means = means.tocsr().astype(float).power(_DAMPING)
    products = (means @ means.T).toarray()
    shares = sizes / max(sizes.sum(), 1)
    with_set = products @ shares
    set_with_itself = max(with_set @ shares, 1e-12)
    taken = (with_set / set_with_itself / _OUTLYING).clip(0, 1)
    crossed = np.outer(taken, with_set)
    products += np.outer(taken, taken) * set_with_itself - crossed - crossed.T
    lengths = np.sqrt(np.diag(products).clip(1e-12))
    return np.asarray(products / np.outer(lengths, lengths))
