"""Keeping papers that fit nowhere from shaping a theme.

SVD drops the rare words that set such papers apart, so they look alike and gather. In a profile
they would then vouch for themselves.
"""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import membership
from pubthemes.themes.partition import without_small
from pubthemes.themes.profiles import own_scores, profiles_of

_LEAST_SUPPORT = 0.45
"""As a share of the median paper's."""
_ROUNDS = 2


def without_strays(weighted: csr_array, labels: np.ndarray, smallest: int) -> np.ndarray:
    """The labels, with -1 for each paper that the rest of its theme hardly resembles."""
    for _ in range(_ROUNDS):
        if labels.max() < 0:
            break
        support = _support(weighted, labels)
        enough = support >= _LEAST_SUPPORT * np.median(support[labels >= 0])
        labels = without_small(np.where(enough, labels, -1), smallest)
    return labels


def _support(weighted: csr_array, labels: np.ndarray) -> np.ndarray:
    """Each paper's score for its theme, less what it adds to the profile itself."""
    profiles = profiles_of(weighted, labels, labels.max() + 1)
    lengths = (membership(labels) @ weighted).multiply(profiles).sum(axis=1)
    itself = own_scores(weighted.power(2), profiles.sign(), labels)
    return np.asarray(own_scores(weighted, profiles, labels) - itself / lengths.clip(1e-9)[labels])
