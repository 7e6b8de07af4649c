"""A theme's profile: unit weights on the words and concepts that its papers share."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import column_sizes, membership, unit_rows, unit_sparse_rows

_PROFILE_TERMS = 400
_CONTEXT_TERMS = 50
_SEED_SHARE = 0.6
"""The share of a seeded profile that lies on the user's own terms."""
_RECALL_WEIGHT = 3.0
"""To miss one of a seed's papers is this much worse than to take in another."""


def profiles_of(weighted: csr_array, labels: np.ndarray, themes: int) -> csr_array:
    """The strongest features of each theme's summed papers.

    A feature must be in two of them, or a stray paper would vouch for itself.
    """
    members = membership(labels, themes)
    shared = members @ weighted.astype(bool).astype(np.float32)
    needed = np.minimum(members.sum(axis=1), 2)
    shared.data = (shared.data >= np.repeat(needed, np.diff(shared.indptr))).astype(np.float32)
    sums = csr_array((members @ weighted).multiply(shared))
    for values in np.split(sums.data, sums.indptr[1:-1]):
        if len(values) > _PROFILE_TERMS:
            values[values < np.partition(values, -_PROFILE_TERMS)[-_PROFILE_TERMS]] = 0
    sums.eliminate_zeros()
    sums.sort_indices()
    return unit_sparse_rows(sums)


def seeded_profile(
    weighted: csr_array, inside: np.ndarray, is_seed: np.ndarray
) -> tuple[csr_array, float]:
    """A profile for the papers `inside`, and the floor that best tells them from the rest.

    Beside the seed's keys it has those that set these papers apart, so a paper that uses other
    words for the subject can pass. A seeded theme may cut across the others, and so cannot be
    left to compete with them by its mean.
    """
    within, without = (rows @ weighted / max(rows.sum(), 1) for rows in (inside, ~inside))
    context = within * np.log((within + 1e-4) / (without + 1e-4)).clip(0)
    context[column_sizes(weighted[inside]) < 2] = 0
    context[np.argsort(-context, kind="stable")[_CONTEXT_TERMS:]] = 0
    parts = unit_rows(np.array([within * is_seed, context]))
    profile = unit_sparse_rows(csr_array(np.array([[_SEED_SHARE, 1 - _SEED_SHARE]]) @ parts))
    scores = (weighted @ profile.T).toarray().ravel()
    order = np.argsort(-scores, kind="stable")
    taken = np.arange(1, len(order) + 1)
    last = (np.cumsum(inside[order]) / (taken + _RECALL_WEIGHT * inside.sum())).argmax()
    return profile, float(np.append(scores[order], 0)[last : last + 2].mean())


def contributions(weighted: csr_array, profiles: csr_array, labels: np.ndarray) -> csr_array:
    """Papers by keys: what each feature adds to a paper's score for its theme."""
    # The last row stands for no theme.
    table = np.zeros((profiles.shape[0] + 1, profiles.shape[1]), np.float32)
    table[profiles.tocoo().coords] = profiles.data
    values = weighted.data * table[np.repeat(labels, np.diff(weighted.indptr)), weighted.indices]
    return csr_array((values, weighted.indices, weighted.indptr), weighted.shape)


def own_scores(weighted: csr_array, profiles: csr_array, labels: np.ndarray) -> np.ndarray:
    """Each paper's score for the theme in `labels`."""
    return np.asarray(contributions(weighted, profiles, labels).sum(axis=1))
