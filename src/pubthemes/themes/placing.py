"""Saying where each paper belongs, how surely, and why."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from pubthemes.concepts.table import ConceptTable
from pubthemes.text.corpus import Corpus
from pubthemes.themes.matrix import BROADER, feature_matrix
from pubthemes.themes.profiles import contributions, own_scores
from pubthemes.themes.scorer import Choice, Scorer
from pubthemes.themes.types import Placement

_SECONDARY_SHARE = 0.75
"""A secondary theme scores at least this share of the best."""
_REASONS = 4
_AMPLE_MARGIN = 1.75
"""A paper that fits this many times the floor loses no confidence; at the floor it loses 40%."""
_ONE_TERM_SHARE = 0.5
"""A paper loses confidence when more than this share of its score comes from one term."""


def weigh(scorer: Scorer, words: Corpus, concepts: ConceptTable) -> csr_array:
    """Any papers as the scorer reads them, from the counts of all their single words."""
    return scorer.weighting.apply(feature_matrix(words, concepts))


def placements(scorer: Scorer, weighted: csr_array, core: float) -> list[Placement]:
    """One placement per paper. It is core when its confidence is above `core`."""
    choice = scorer.choose(weighted)
    parts = contributions(weighted, scorer.profiles, choice.labels)
    close = choice.runner_up_scores >= _SECONDARY_SHARE * choice.scores[:, None]
    others = np.where(close, choice.runners_up, -1)
    confidences = _confidences(scorer, choice, parts)
    return _spelled_out(scorer, parts, choice.labels, choice.scores, others, confidences, core)


def given_placements(
    scorer: Scorer, weighted: csr_array, labels: np.ndarray, confidences: np.ndarray
) -> list[Placement]:
    """The placements of Algorithm 1, which are all core and have no secondary themes."""
    parts, none = contributions(weighted, scorer.profiles, labels), np.empty((len(labels), 0))
    scores = own_scores(weighted, scorer.profiles, labels)
    return _spelled_out(scorer, parts, labels, scores, none, confidences, 0)


def _confidences(scorer: Scorer, choice: Choice, parts: csr_array) -> np.ndarray:
    """A clear lead is not enough: a paper that fits nothing well can still lead by far."""
    fit = (choice.margins / _AMPLE_MARGIN).clip(0, 1)
    largest = parts.max(axis=1).toarray().ravel() if parts.nnz else np.zeros(len(fit))
    rest = 1 - largest / np.maximum(choice.scores, 1e-9)
    # In a seeded theme, the one term is the one that the user asked for.
    rest[np.append(scorer.is_seeded, False)[choice.labels]] = 1
    support = (rest / (1 - _ONE_TERM_SHARE)).clip(0.5, 1)
    return np.asarray(scorer.calibration(choice.leads) * np.minimum(fit, support))


def _spelled_out(
    scorer: Scorer,
    parts: csr_array,
    labels: np.ndarray,
    scores: np.ndarray,
    others: np.ndarray,
    confidences: np.ndarray,
    core: float,
) -> list[Placement]:
    return [
        Placement(
            scorer.themes[label],
            confidence,
            "core" if confidence > core else "related",
            tuple(scorer.themes[other] for other in secondary if other >= 0),
            terms,
            score,
        )
        if label >= 0
        else Placement()
        for label, confidence, secondary, terms, score in zip(
            labels.tolist(),
            confidences.round(3).tolist(),
            others.tolist(),
            _reasons(scorer, parts),
            scores.astype(float).round(4).tolist(),
            strict=True,
        )
    ]


def _reasons(scorer: Scorer, parts: csr_array) -> Iterator[tuple[str, ...]]:
    """The features that add most to each paper's score, without repeats."""
    keys, names = scorer.weighting.keys, scorer.weighting.labels
    values = parts.data * np.array([key[0] != BROADER for key in keys])[parts.indices]
    parts = csr_array((values, parts.indices.copy(), parts.indptr.copy()), parts.shape)
    parts.eliminate_zeros()
    paper = np.repeat(np.arange(parts.shape[0]), np.diff(parts.indptr))
    ranked = parts.indices[np.argsort(paper - parts.data.astype(float), kind="stable")]
    lowered = [name.lower() for name in names]
    for start, end in zip(parts.indptr[:-1].tolist(), parts.indptr[1:].tolist(), strict=True):
        chosen: dict[str, str] = {}
        for column in ranked[start : min(end, start + 2 * _REASONS)].tolist():
            low = lowered[column]
            if low not in "\n".join(chosen):
                for shorter in list(filter(low.__contains__, chosen)):
                    del chosen[shorter]
                chosen[low] = names[column]
        yield tuple(chosen.values())[:_REASONS]
