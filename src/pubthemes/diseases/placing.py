"""The centres of the clusters, and the rules that place a paper among them."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.diseases.aboutness import ABOUT
from pubthemes.diseases.types import Centres
from pubthemes.diseases.weighting import Weights
from pubthemes.text.space import sums, unit_rows

NO_DISEASE = -1
OTHER = -2
"""The label of a paper that has diseases, but none that a cluster is about."""
SUPPORT = 0.2
"""The least cosine of concepts at which a paper and a cluster share their diseases."""
LEAD = 1.5
"""Words convince if they fit one cluster this many times better than any other..."""
WORD_FIT = 0.4
"""...and at least this well, compared with how its members' words fit."""
PASSING_FIT = 0.25
"""A mention in passing counts if the paper's words fit this well, on the same scale."""
CENTRE_WORDS = 500
_BLOCK = 10_000


def fit_centres(
    weights: Weights, labels: np.ndarray, word_weight: float, *, selective: bool
) -> Centres:
    """The centres of k-means on each paper's concepts beside its words times `word_weight`."""
    concepts, words = sums(weights.concepts, labels), sums(weights.words, labels)
    for row in words:
        if len(used := row[row > 0]) > CENTRE_WORDS:
            row[row < np.partition(used, -CENTRE_WORDS)[-CENTRE_WORDS]] = 0
    lengths = np.column_stack([np.linalg.norm(part, axis=1) for part in (concepts, words)])
    shares = unit_rows(lengths * (1, word_weight))
    words = unit_rows(words)
    own = weights.words.tocoo()
    fit = np.bincount(own.row, own.data * words[labels[own.row], own.col], len(labels))
    typical = np.array([np.median(fit[labels == row]) for row in range(len(words))], words.dtype)
    directions = csr_array(unit_rows(concepts)), csr_array(words)
    return Centres(*directions, shares, float(word_weight), typical, selective)


def place(centres: Centres, weights: Weights, about: csr_array) -> np.ndarray:
    """The nearest centre of those whose disease a paper is about, else `OTHER` or `NO_DISEASE`.

    `about` is papers by centres, from `Aboutness.of`. Memory does not grow with papers.
    """
    labels = np.where(weights.mentions, OTHER, NO_DISEASE)
    for start in range(0, len(labels), _BLOCK):
        block = slice(start, start + _BLOCK)
        share = about[block].toarray()
        _, words, scores = _cosines(centres, weights.concepts[block], weights.words[block])
        allowed = (share >= ABOUT) | ((share > 0) & (words >= PASSING_FIT * centres.typical))
        best = np.where(allowed, scores, -1).argmax(axis=1)
        labels[block] = np.where(allowed.any(axis=1), best, labels[block])
    return labels


def nearest(centres: Centres, weights: Weights) -> np.ndarray:
    """As `place`, for centres that have no names yet, or must take every paper that they can."""
    labels = np.where(weights.mentions, OTHER, NO_DISEASE)
    for start in range(0, len(labels), _BLOCK):
        block = slice(start, start + _BLOCK)
        own = weights.concepts[block]
        concepts, words, scores = _cosines(centres, own, weights.words[block])
        if centres.selective:
            allowed = concepts >= SUPPORT
        else:
            # Most of a new paper's weight may be on diseases that no fitted paper had.
            allowed = ((own * own).sum(axis=1) > 0.5)[:, None]
        best = np.where(allowed, scores, -1).argmax(axis=1)
        convinced = _convinced(words, centres.typical)
        labels[block] = np.select(
            [allowed.any(axis=1), convinced], [best, words.argmax(axis=1)], labels[block]
        )
    return labels


def similarity(centres: Centres, weights: Weights) -> np.ndarray:
    """Papers by centres: the cosine that k-means works on."""
    scores = _cosines(centres, weights.concepts, weights.words)[2]
    return scores / np.hypot(1, centres.word_weight)


def _cosines(
    centres: Centres, concepts: csr_array, words: csr_array
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    by_concept = concepts @ centres.concepts.T.toarray("C")
    by_word = words @ centres.words.T.toarray("C")
    shares = centres.shares * (1, centres.word_weight)
    return by_concept, by_word, by_concept * shares[:, 0] + by_word * shares[:, 1]


def _convinced(cosines: np.ndarray, typical: np.ndarray) -> np.ndarray:
    ranked = np.sort(np.pad(cosines, ((0, 0), (1, 0))), axis=1)
    best, second = ranked[:, -1], ranked[:, -2]
    return np.asarray((best > LEAD * second) & (best >= WORD_FIT * typical[cosines.argmax(axis=1)]))
