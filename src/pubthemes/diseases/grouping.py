"""The ontology scheme's k-means, started from one cluster per leading concept."""

import numpy as np
from scipy.sparse import csr_array, hstack

from pubthemes.diseases.kmeans import kmeans, refine, renumbered, sums
from pubthemes.diseases.placing import fit_centres, place
from pubthemes.diseases.subjects import Subjects
from pubthemes.diseases.weighting import Weights
from pubthemes.text.space import unit_rows, unit_sparse_rows

WORD_WEIGHT = 2.0
"""The length of a paper's words, against 1 for its concepts. Words are spread far more thinly, so
the concepts still make up most of a centre."""
SAME_DISEASE = 0.5
"""Clusters whose concepts have this cosine are one."""
COVERED = 0.5
"""A cluster's leading concept must cover this share of it."""
SMALLEST = 0.4
_ROUNDS = 4


def into_k(weights: Weights, k: int, rng: np.random.Generator) -> np.ndarray:
    """Labels for k clusters. The first clusters are merged by Ward's rule, then refined."""
    rows = _joined(weights)
    labels = refine(rows, _by_leading_concept(weights, 2 * k), passes=1)
    totals = sums(rows, labels).astype(np.float64)
    if len(totals) < k:
        return kmeans(rows, k, rng)
    products = totals @ totals.T
    alive = np.ones(len(totals), bool)
    for _ in range(len(totals) - k):
        squares = np.diag(products)
        apart = np.add.outer(squares**0.5, squares**0.5)
        loss = apart - np.sqrt(np.add.outer(squares, squares) + 2 * products)
        loss[~np.triu(np.outer(alive, alive), 1)] = np.inf
        kept, gone = np.unravel_index(loss.argmin(), loss.shape)
        products[kept] += products[gone]
        products[:, kept] += products[:, gone]
        labels[labels == gone], alive[gone] = kept, False
    return refine(rows, renumbered(labels))


def by_disease(weights: Weights, subjects: Subjects) -> np.ndarray:
    """Labels for as many clusters as there are diseases with enough papers; -1 for the rest."""
    labels = _by_leading_concept(weights, 0)
    smallest = max(2.0, SMALLEST * len(labels) ** 0.5)
    for done in range(1, _ROUNDS + 1):
        labels = renumbered(
            place(fit_centres(weights, labels, WORD_WEIGHT, selective=True), weights)
        )
        labels = _merge_alike(weights, subjects, labels)
        # Early on, a cluster may still grow by the papers of those that dissolve.
        labels = _dissolve_weak(subjects, labels, smallest * min(1, done / 2))
    return labels


def _joined(weights: Weights) -> csr_array:
    return unit_sparse_rows(hstack([weights.concepts, WORD_WEIGHT * weights.words], format="csr"))


def _by_leading_concept(weights: Weights, wanted: int) -> np.ndarray:
    """One cluster for each of the concepts that most often weigh most in a paper."""
    leading = weights.concepts.argmax(axis=1)
    sizes = np.bincount(leading)
    most = max(wanted, 60, round(1.2 * len(leading) ** 0.5))
    common = np.argsort(-sizes, kind="stable")[:most]
    return renumbered(np.where(np.isin(leading, common), leading, -1))


def _merge_alike(weights: Weights, subjects: Subjects, labels: np.ndarray) -> np.ndarray:
    """Join clusters with like concepts, and let a disease take in its rarer subtypes.

    A disease that most of the papers are about keeps its subtypes apart, as they are then what
    tells the papers apart: postoperative pain and cancer pain in a search for opioids.
    """
    totals, sizes = sums(weights.concepts, labels), np.bincount(labels[labels >= 0]).astype(float)
    leading = subjects.fit(labels)[0].argmax(axis=1)
    below = subjects.related(leading) & (subjects.overall[leading] < len(labels) / 2)
    below |= np.equal.outer(leading, leading)
    alive = np.ones(len(sizes), bool)
    while True:
        centres = unit_rows(totals)
        likeness = centres @ centres.T + below * SAME_DISEASE
        likeness *= np.outer(alive, alive) & np.less_equal.outer(sizes, sizes)
        np.fill_diagonal(likeness, 0)
        if likeness.max() < SAME_DISEASE:
            return renumbered(labels)
        gone, kept = np.unravel_index(likeness.argmax(), likeness.shape)
        totals[kept] += totals[gone]
        sizes[kept] += sizes[gone]
        labels, alive[gone] = np.where(labels == gone, kept, labels), False


def _dissolve_weak(subjects: Subjects, labels: np.ndarray, smallest: float) -> np.ndarray:
    """Drop the clusters that are small or about no one concept, but never the last one."""
    fit, covered = subjects.fit(labels)
    sizes = np.bincount(labels[labels >= 0])
    sound = (sizes >= smallest) & (covered[np.arange(len(sizes)), fit.argmax(axis=1)] >= COVERED)
    sound[sizes.argmax()] |= not sound.any()
    return renumbered(np.where(sound[labels], labels, -1))
