"""The EM theme clustering as its equations read, with no thought for speed."""

import numpy as np


def theme_model(present, inside, subject_terms):
    """Alpha for every term, and each paper's log odds, for the theme of the papers `inside`."""
    total, n = len(present), inside.sum()
    n_t, s = present.sum(axis=0), present[inside].sum(axis=0)
    s = np.where((s == n_t) | (s == n), s - 1, s)
    p, q, r = s / n, (n_t - s) / (total - n), n_t / total
    with np.errstate(divide="ignore", invalid="ignore"):
        cells = [
            (s, p / r),
            (n_t - s, q / r),
            (n - s, (1 - p) / (1 - r)),
            (total - n - n_t + s, (1 - q) / (1 - r)),
        ]
        alpha = sum(np.where(count > 0, count * np.log(ratio), 0) for count, ratio in cells)
    alpha = np.where(s * total > n_t * n, alpha, 0)
    # Of terms with equal alpha, the kernel takes the commoner, then the later.
    order = np.lexsort((-np.arange(len(alpha)), -n_t, -alpha.round(9)))
    chosen = [t for t in order[:subject_terms] if alpha[t] > 0]
    p, q = p[chosen], q[chosen]
    weights = np.log(p * (1 - q) / (q * (1 - p)))
    prior = np.log(n / (total - n)) + np.log((1 - p) / (1 - q)).sum()
    return alpha, prior + present[:, chosen] @ weights


def one_pass(present, labels, subject_terms):
    """The log odds, themes by papers."""
    scores = np.full((labels.max() + 1, len(labels)), -np.inf)
    for theme in np.unique(labels):
        scores[theme] = theme_model(present, labels == theme, subject_terms)[1]
    return scores
