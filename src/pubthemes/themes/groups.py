"""Gathering related themes into groups."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.corpus import take_columns
from pubthemes.text.space import membership, unit_sparse_rows
from pubthemes.themes.features import Features
from pubthemes.themes.matrix import BROADER
from pubthemes.themes.weighted import WeightedPapers

_RELATED = 0.065
"""The least mean cosine between the themes of two groups that become one."""
_AKIN = 0.056
"""The same, if a title for both needs no more subjects than that of one of them."""
_ROUNDS = 5
"""Of moving themes between groups."""
_TITLE_SHARE, _SUBJECT_SHARE = 0.25, 0.1
"""The parts of that cosine that come from the papers' titles, and from the themes' subjects."""
_OUTLYING = 0.6
"""A theme with under this share of the set's mean in it has less of that mean taken away.

Themes from two other fields would otherwise be related by the set's terms that both lack.
"""
_DAMPING = 0.85
"""A power on the mean weights, so that a theme's name does not drown all else that it is about."""

_Length = Callable[[list[int]], float]


class Titling(NamedTuple):
    """What is known of the titles that groups could have."""

    subjects: np.ndarray
    """How much more than the whole set each theme (a row) is about each subject (a column)."""
    length: _Length
    """The fewest subjects in a title that is true of each of some themes; infinite if none is."""


def find_groups(
    features: Features,
    labels: np.ndarray,
    earlier: np.ndarray | None = None,
    titling: Titling | None = None,
) -> np.ndarray:
    """A group number for each theme in `labels`, by average linkage. A theme may stand alone.

    `earlier` has each theme's group number, or -1 if it is new. Those groups keep their themes
    and never join each other. New groups take the next numbers, largest first. With `titling`,
    no group is made that no title is true of.
    """
    themes = labels.max(initial=-1) + 1 if earlier is None else len(earlier)
    earlier = np.full(themes, -1) if earlier is None else earlier
    first_new = earlier.max(initial=-1) + 1
    groups = np.where(earlier >= 0, earlier, first_new + np.arange(themes))
    if not themes:
        return groups
    parts = membership(groups)
    alike = _similarities(features.weighted, membership(labels, themes))
    subjects, length = titling or Titling(np.zeros((themes, 0)), lambda _: 1)
    subjects = subjects / np.linalg.norm(subjects, axis=1, keepdims=True).clip(1e-12)
    alike = (1 - _SUBJECT_SHARE) * alike + _SUBJECT_SHARE * subjects @ subjects.T
    totals = parts @ (parts @ alike).T
    counts = parts.sum(axis=1)
    # The earlier groups come first, so the one that is kept of a pair is the earlier one.
    allowed = np.triu(np.ones(totals.shape, bool), 1) & (np.arange(len(counts)) >= first_new)
    while (means := allowed * totals / np.outer(counts, counts).clip(1)).max() > _AKIN:
        kept, gone = divmod(means.argmax(), len(counts))
        one, other = (np.flatnonzero(groups == group).tolist() for group in (kept, gone))
        if not _may_join(one, other, means[kept, gone], length):
            allowed[kept, gone] = False
            continue
        totals[kept] += totals[gone]
        totals[:, kept] += totals[:, gone]
        counts[kept] += counts[gone]
        allowed[gone] = allowed[:, gone] = False
        groups[groups == gone] = kept
    _relocate(groups, alike, np.flatnonzero(earlier < 0), length)
    new = np.unique(groups[groups >= first_new])
    papers = np.bincount(groups[labels[labels >= 0]], minlength=len(counts))[new]
    number = np.arange(len(counts))
    number[new[np.argsort(-papers, kind="stable")]] = first_new + np.arange(len(new))
    return np.asarray(number[groups])


def _may_join(one: list[int], other: list[int], cosine: float, length: _Length) -> bool:
    """Themes that only a longer list is true of must be more alike, or it would list oddments."""
    together = length(one + other)
    return together < inf and (cosine > _RELATED or together <= max(length(one), length(other)))


def _relocate(groups: np.ndarray, alike: np.ndarray, free: np.ndarray, length: _Length) -> None:
    """Linkage undoes no early merge, so each free theme now moves to the group most like it.

    It joins no lone theme, as its likeness to a single other is too uncertain.
    """
    others = alike - np.diag(np.diag(alike))
    for theme in np.tile(free, _ROUNDS).tolist():
        sums = np.bincount(groups, others[theme])
        counts = np.bincount(np.delete(groups, theme), minlength=len(sums))
        means = sums / counts.clip(1)
        better = np.flatnonzero((counts > 1) & (means > max(means[groups[theme]], _AKIN)))
        for group in better[np.argsort(-means[better], kind="stable")].tolist():
            if _may_join(np.flatnonzero(groups == group).tolist(), [theme], means[group], length):
                groups[theme] = group
                break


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
