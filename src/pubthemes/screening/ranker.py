"""Scores for all the papers, learnt from some that are relevant and some that are not."""

from collections.abc import Sequence

import numpy as np

from pubthemes.records import Record
from pubthemes.screening.kernel import Kernel, kernel_of

_FIT = 0.2
"""How closely the known papers are fitted: an SVM's C."""
_RATIO = 12
"""The relevant papers together weigh this many times the irrelevant ones."""
_FEEDBACK_PAPERS = 30
"""The best-scored papers are taken as hints, since a few examples use few of a subject's words."""
_FEEDBACK = 10
"""Their weight is this over 2 plus the number of known papers, so it soon fades."""
_BACKGROUND = 0.7
"""How much of the average paper is taken from the hints."""
_TOLERANCE = 0.01
_MOST_STEPS = 50


class Ranker:
    """Holds the features of some papers. Their scores depend on nothing that it learnt before."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self._kernel = kernel_of(records)
        self._typicality = self._kernel.times(np.full(len(records), 1 / len(records)))

    def scores(self, labels: np.ndarray) -> np.ndarray:
        """`labels` is 1 for a relevant paper, -1 for an irrelevant one and 0 for the rest.

        A score orders the papers and is no probability. With no relevant paper, the set as a
        whole stands in for one.
        """
        known, unknown = np.flatnonzero(labels), np.flatnonzero(labels == 0)
        if not (labels > 0).any():
            return self._typicality - self._kernel.times(_shares(labels < 0))
        weights = _shares(labels > 0)
        if (labels < 0).any():
            weights[known] = _ridge(self._kernel.rows(known), labels[known])
        scores = self._kernel.times(weights)
        hints = np.zeros(len(labels), bool)
        most = min(_FEEDBACK_PAPERS, len(unknown) // 10)
        hints[unknown[np.argsort(-scores[unknown], kind="stable")[:most]]] = True
        if most:
            feedback = self._kernel.times(_shares(hints)) - _BACKGROUND * self._typicality
            scores += _FEEDBACK / (2 + len(known)) * feedback
        return scores

    def order(self, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows with no label, likeliest first, and their scores."""
        scores, unknown = self.scores(labels), np.flatnonzero(labels == 0)
        rows = unknown[np.argsort(-scores[unknown], kind="stable")]
        return rows, scores[rows]


def _shares(chosen: np.ndarray) -> np.ndarray:
    return np.asarray(chosen / max(chosen.sum(), 1))


def _ridge(kernel: Kernel, labels: np.ndarray) -> np.ndarray:
    """Each paper's weight in a kernel ridge regression. Those of the relevant sum to 1.

    It ranks as well as an SVM here, and is one linear system, which few steps solve.
    """
    from scipy.sparse.linalg import LinearOperator, cg

    relevant = labels > 0
    cost = _RATIO * _shares(relevant) + _shares(~relevant)
    slack = cost.sum() / (2 * _FIT * len(labels) * cost)
    shape = (len(labels), len(labels))
    # The sum is an intercept.
    system = LinearOperator(shape, lambda w: kernel.times(w) + w.sum() + slack * w, dtype=float)
    scaling = LinearOperator(shape, lambda residual: residual / (1 + slack), dtype=float)
    weights, _ = cg(system, labels.astype(float), rtol=_TOLERANCE, maxiter=_MOST_STEPS, M=scaling)
    return np.asarray(weights / np.abs(weights[relevant]).sum())
