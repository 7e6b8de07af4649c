"""The ontology scheme's k-means, started from one cluster per leading concept."""

import numpy as np
from scipy.sparse import csr_array, hstack

from pubthemes.diseases.aboutness import Aboutness
from pubthemes.diseases.kmeans import kmeans, refine, renumbered
from pubthemes.diseases.placing import fit_centres, nearest
from pubthemes.diseases.weighting import Weights
from pubthemes.text.space import sums, unit_sparse_rows

WORD_WEIGHT = 2.5
"""The length of a paper's words, against 1 for its concepts. Words are spread far more thinly, so
the concepts still make up most of a centre."""
SAME_DISEASE = 0.45
"""Two clusters are one if the cosines of their concepts and of their words have this mean."""
SUBTYPE = 0.25
"""Added to that mean for a disease and its subtype."""
COVERED = 0.5
"""A cluster's leading concept must cover this share of it."""
_ROUNDS = 5
_SEEDS = 120


def into_k(weights: Weights, k: int, rng: np.random.Generator) -> np.ndarray:
    """Labels for k clusters. The first clusters are merged by Ward's rule, then refined."""
    rows = _joined(weights)
    labels = refine(rows, _by_leading_concept(weights.concepts, _SEEDS + k), passes=1)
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
        _merge(products, kept, gone)
        labels[labels == gone], alive[gone] = kept, False
    return refine(rows, renumbered(labels))


def by_disease(weights: Weights, aboutness: Aboutness) -> np.ndarray:
    """Labels for as many clusters as there are diseases with enough papers; -1 for the rest."""
    labels = _by_leading_concept(weights.concepts, _SEEDS)
    smallest = smallest_cluster(len(labels))
    for done in range(1, _ROUNDS + 1):
        centres = fit_centres(weights, labels, WORD_WEIGHT, selective=True)
        labels = renumbered(nearest(centres, weights))
        labels = _merge_alike(weights, aboutness, labels)
        # Early on, a cluster may still grow by the papers of those that dissolve.
        labels = _sound_parts(aboutness, labels, smallest * min(1, done / 3))
    return labels


def smallest_cluster(papers: int) -> float:
    """The papers that a disease needs for a cluster: 2 of 100, 10 of 500, 25 of 2,500."""
    return max(2, min(papers / 50, papers**0.5 / 2))


def _joined(weights: Weights) -> csr_array:
    return unit_sparse_rows(hstack([weights.concepts, WORD_WEIGHT * weights.words], format="csr"))


def _by_leading_concept(concepts: csr_array, most: int) -> np.ndarray:
    """One cluster for each of the concepts that most often weigh most in a paper."""
    cells = concepts.sorted_indices().tocoo()  # SciPy's `argmax` loops over the rows in Python.
    is_most = cells.data == concepts.max(axis=1).toarray().ravel()[cells.row]
    leading = np.zeros(concepts.shape[0], np.intp)
    rows, firsts = np.unique(cells.row[is_most], return_index=True)
    leading[rows] = cells.col[is_most][firsts]
    common = np.argsort(-np.bincount(leading), kind="stable")[:most]
    return renumbered(np.where(np.isin(leading, common), leading, -1))


def _merge_alike(weights: Weights, aboutness: Aboutness, labels: np.ndarray) -> np.ndarray:
    """Join the clusters whose concepts and words are both alike, the most alike first.

    Concepts alone would join sister diseases, which share all their ancestors. Both count by
    how they differ from the whole set's, as any two clusters share the subject of the search.
    """
    sizes = np.bincount(labels[labels >= 0])
    parts = weights.concepts, weights.words
    centred = [sums(part, labels) - np.outer(sizes, part.mean(axis=0)) for part in parts]
    products = [part @ part.T for part in centred]
    leading = aboutness.fit(labels)[0].argmax(axis=1)
    bonus = SUBTYPE * aboutness.nested(leading) + np.equal.outer(leading, leading)
    alive = np.ones(len(sizes), bool)
    while True:
        similarity = (_cosines(products[0]) + _cosines(products[1])) / 2 + bonus
        similarity[~np.triu(np.outer(alive, alive), 1)] = 0
        if similarity.max() < SAME_DISEASE:
            return renumbered(labels)
        gone, kept = sorted(
            np.unravel_index(similarity.argmax(), similarity.shape), key=sizes.__getitem__
        )
        for part in products:
            _merge(part, kept, gone)
        sizes[kept] += sizes[gone]
        labels, alive[gone] = np.where(labels == gone, kept, labels), False


def _cosines(products: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(np.diag(products).clip(1e-9))
    return products / np.outer(lengths, lengths)


def _merge(products: np.ndarray, kept: np.intp, gone: np.intp) -> None:
    """Update the products of the clusters' sums for one taking in another."""
    products[kept] += products[gone]
    products[:, kept] += products[:, gone]


def _sound_parts(aboutness: Aboutness, labels: np.ndarray, smallest: float) -> np.ndarray:
    """Drop the clusters that are small or about no one concept, but never the last one.

    Of the rest, keep the papers that are about the leading concept. The others would draw the
    centre towards a second disease.
    """
    fit, covered = aboutness.fit(labels)
    sizes, leading = np.bincount(labels[labels >= 0]), fit.argmax(axis=1)
    covered = covered[np.arange(len(sizes)), leading]
    sound = (sizes >= smallest) & (covered >= COVERED)
    sound[sizes.argmax()] |= not sound.any()
    about = aboutness.inherited[np.arange(len(labels)), leading[labels]]
    return renumbered(np.where(sound[labels] & (about >= covered[labels] / 4), labels, -1))
