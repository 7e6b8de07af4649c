"""From papers to points, whose dot product says how alike two papers are."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from pubthemes.parallel import SERIAL, Workers
from pubthemes.settings import Settings
from pubthemes.text.space import dot_products, main_axes, unit_rows, unit_sparse_rows
from pubthemes.themes.weighted import WeightedPapers

_AXES, _MOST_AXES, _SWEEPS = 150, 400, 5
_BREADTH_PER_AXIS = 6
_PAPERS_PER_EXTRA_AXIS = 12
_BREADTH_SAMPLE = 500
_EMBEDDING_AXES = 100
_EMBEDDING_SHARE = 0.3
_EMBEDDED = 0.9
"""With embeddings for under this share, as after updates, papers would divide by having one."""


class Encoder(Protocol):
    """Fitted on one set of papers, it encodes any. It is small enough to send to a worker."""

    def encode(self, weighted: csr_array, embeddings: np.ndarray | None = None) -> np.ndarray:
        """Unit rows, from the papers' TF-IDF and the user's embeddings of them."""


@dataclass(frozen=True)
class TextEncoder:
    """The main axes of the TF-IDF."""

    axes: np.ndarray

    def encode(self, weighted: csr_array, embeddings: np.ndarray | None = None) -> np.ndarray:
        return unit_rows(weighted @ self.axes)


@dataclass(frozen=True)
class MixedEncoder:
    """The text's points, beside the principal components of the user's embeddings."""

    text: TextEncoder
    centre: np.ndarray
    axes: np.ndarray

    def encode(self, weighted: csr_array, embeddings: np.ndarray | None = None) -> np.ndarray:
        given = np.zeros((weighted.shape[0], self.axes.shape[1]), np.float32)
        if embeddings is not None:
            rows = embeddings.any(axis=1)
            given[rows] = unit_rows((_directions(embeddings[rows]) - self.centre) @ self.axes)
        by_text = self.text.encode(weighted) * (1 - _EMBEDDING_SHARE) ** 0.5
        return unit_rows(np.hstack([by_text, given * _EMBEDDING_SHARE**0.5]))


def fit_encoder(
    papers: WeightedPapers, settings: Settings, workers: Workers = SERIAL, axes: int | None = None
) -> Encoder:
    """The encoder that suits these papers, or one with no more than so many `axes`."""
    rng, rows = settings.random("text axes"), unit_sparse_rows(papers.values[papers.shaping])
    count = min(_axis_count(rows), axes or _MOST_AXES)
    text = TextEncoder(main_axes(rows, count, rng, _SWEEPS, workers))
    if papers.embeddings is None or papers.embeddings.any(axis=1).mean() < _EMBEDDED:
        return text
    given = _directions(papers.embeddings[papers.embeddings.any(axis=1)])
    centre = given.mean(axis=0)
    components = np.linalg.svd(given - centre, full_matrices=False)[2][:_EMBEDDING_AXES]
    return MixedEncoder(text, centre, np.ascontiguousarray(components.T))


def _directions(embeddings: np.ndarray) -> np.ndarray:
    return unit_rows(embeddings.astype(np.float32))


def _axis_count(rows: csr_array) -> int:
    """More for a broad set, whose subjects would otherwise have to share axes, and so themes.

    Cosines among points that fill d dimensions have a variance of 1/d, which gives the breadth.
    """
    total = rows.shape[0]
    most = min(_MOST_AXES, total // _PAPERS_PER_EXTRA_AXIS)
    if most <= _AXES:
        return int(np.clip(total // 3, 4, _AXES))
    some = rows[:: total // _BREADTH_SAMPLE]
    cosines = dot_products(some, some)[np.triu_indices(some.shape[0], 1)]
    return int(np.clip(1 / max(cosines.var(), 1e-9) / _BREADTH_PER_AXIS, _AXES, most))
