"""Saying where each paper belongs, how surely, and why."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from pubthemes.themes.features import BROADER
from pubthemes.themes.scorer import Choice, Scorer, contributions, own_scores
from pubthemes.themes.types import Placement

_SECONDARY_SHARE = 0.75
"""A secondary theme scores at least this share of the best."""
_REASONS = 4


def placements(scorer: Scorer, weighted: csr_array, core: float) -> list[Placement]:
    """One placement per paper. It is core when its confidence is above `core`."""
    choice = scorer.choose(weighted)
    return _spelled_out(scorer, weighted, choice, scorer.calibration(choice.leads), core)


def given_placements(
    scorer: Scorer, weighted: csr_array, labels: np.ndarray, confidences: np.ndarray
) -> list[Placement]:
    """The placements of Algorithm 1, which are all core and have no secondary themes."""
    scores, none = own_scores(weighted, scorer.profiles, labels), np.full((len(labels), 2), -1)
    return _spelled_out(scorer, weighted, Choice(labels, scores, none, none), confidences, 0)


def _spelled_out(
    scorer: Scorer, weighted: csr_array, choice: Choice, chances: np.ndarray, core: float
) -> list[Placement]:
    confidences = chances.round(3).tolist()
    close = choice.runner_up_scores >= _SECONDARY_SHARE * choice.scores[:, None]
    others = np.where(close, choice.runners_up, -1).tolist()
    reasons = _reasons(scorer, contributions(weighted, scorer.profiles, choice.labels))
    scores = choice.scores.astype(float).round(4).tolist()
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
            choice.labels.tolist(), confidences, others, reasons, scores, strict=True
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
    for start, end in zip(parts.indptr[:-1].tolist(), parts.indptr[1:].tolist(), strict=True):
        chosen: list[str] = []
        for column in ranked[start : min(end, start + 2 * _REASONS)].tolist():
            name = names[column]
            low = name.lower()
            if not any(low in other.lower() for other in chosen):
                chosen = [other for other in chosen if other.lower() not in low] + [name]
        yield tuple(chosen[:_REASONS])
