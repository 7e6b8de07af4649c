"""The terms that describe a theme."""

import numpy as np
from scipy.special import xlogy

from pubthemes.text.corpus import Corpus


def alphas(corpus: Corpus, members: np.ndarray) -> np.ndarray:
    """Each term's alpha for a theme of the given papers; 0 unless they have it more than most."""
    inside = np.bincount(corpus.counts[members].indices, minlength=len(corpus.terms))
    alpha = np.zeros(len(corpus.terms))
    found = np.flatnonzero(inside)
    alpha[found] = alpha_of(inside[found], corpus.papers_with[found], len(members), len(corpus))
    return alpha


def alpha_of(s: np.ndarray, n_t: np.ndarray, n: int, total: int) -> np.ndarray:
    """The log-likelihood gained by tying a term to a theme.

    The term is in `n_t` of `total` papers, and in `s` of the theme's `n`.
    """
    s = s - ((s == n_t) | (s == n))
    cells = (s, n_t - s, n - s, np.maximum(total - n - n_t + s, 0), total)
    margins = (n_t, n, total - n, total - n_t)
    gain = sum(xlogy(x, x) for x in cells) - sum(xlogy(x, x) for x in margins)
    return np.where(s * total > n_t * n, gain, 0.0)
