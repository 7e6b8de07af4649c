"""A space of about a hundred dimensions in which papers on one subject lie close together."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from pubthemes.text.corpus import Corpus


@dataclass(frozen=True)
class Space:
    """TF-IDF reduced by SVD."""

    vectors: np.ndarray


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1; a row of zeros stays so."""
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)


def unit_sparse_rows(matrix: csr_array) -> csr_array:
    """The same for a sparse matrix."""
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    scale = np.repeat(1 / np.maximum(lengths, 1e-12), np.diff(matrix.indptr))
    return csr_array(
        ((matrix.data * scale).astype(np.float32), matrix.indices, matrix.indptr), matrix.shape
    )


def tfidf(corpus: Corpus) -> csr_array:
    """Sublinear TF-IDF of the single words."""
    weights = (corpus.counts + corpus.in_title)[:, corpus.lengths == 1].astype(np.float32)
    idf = np.log((len(corpus) + 1) / (corpus.papers_with[corpus.lengths == 1] + 1)) + 1
    weights.data = (1 + np.log(weights.data)) * idf[weights.indices]
    return unit_sparse_rows(weights)


def main_axes(matrix: csr_array, dimensions: int, seed: int, sweeps: int = 5) -> np.ndarray:
    """The leading right singular vectors, columns by `dimensions`, by subspace iteration."""
    width = min(dimensions + dimensions // 3, *matrix.shape)
    basis = np.random.default_rng(seed).standard_normal((matrix.shape[0], width), np.float32)
    flipped = matrix.T.tocsr()
    for _ in range(sweeps):
        basis = matrix @ (flipped @ basis)
        values, vectors = eigh((basis.T.astype(np.float64)) @ basis)
        kept = values > 1e-10 * values[-1]
        basis = basis @ (vectors[:, kept] / np.sqrt(values[kept])).astype(np.float32)
    axes = flipped @ basis
    values, vectors = eigh((axes.T @ axes).astype(np.float64))
    values, vectors = values[::-1][:dimensions], vectors[:, ::-1][:, :dimensions]
    return axes @ (vectors / np.sqrt(values)).astype(np.float32)


def fit_space(corpus: Corpus, seed: int, dimensions: int = 100) -> Space:
    weights = tfidf(corpus)
    return Space(unit_rows(weights @ main_axes(weights, dimensions, seed)))
