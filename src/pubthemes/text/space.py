"""Unit rows, counts by column, sums by label, and the main axes of a sparse matrix."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.parallel import Workers

_STRIP = 40
"""Columns that are multiplied together: few enough to stay in a core's cache."""


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1; a row of zeros stays so."""
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)


def unit_sparse_rows(matrix: csr_array) -> csr_array:
    """The same for a sparse matrix that repeats no cell."""
    squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    lengths = np.sqrt(squares.sum(axis=1))
    scale = np.repeat(1 / np.maximum(lengths, 1e-12), np.diff(matrix.indptr))
    return csr_array(
        ((matrix.data * scale).astype(np.float32), matrix.indices, matrix.indptr), matrix.shape
    )


def column_sizes(matrix: csr_array) -> np.ndarray:
    """The stored cells of each column: for papers by terms, the papers that have each term."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def membership(labels: np.ndarray, parts: int | None = None) -> csr_array:
    """Parts by rows, with 1 where a row is in a part. A row with a negative label is in none."""
    rows = np.flatnonzero(labels >= 0)
    shape = (labels.max(initial=-1) + 1 if parts is None else parts, len(labels))
    return csr_array((np.ones(len(rows), np.float32), (labels[rows], rows)), shape)


def sums(rows: csr_array, labels: np.ndarray) -> np.ndarray:
    """The sum of each part's rows."""
    return np.asarray((membership(labels) @ rows).toarray())


def dot_products(rows: csr_array, others: csr_array) -> np.ndarray:
    """`rows @ others.T` as a dense array, in 40% of the time of a sparse product."""
    products = np.empty((rows.shape[0], others.shape[0]), np.result_type(rows.dtype, others.dtype))
    for start in range(0, others.shape[0], _STRIP):
        strip = slice(start, start + _STRIP)
        products[:, strip] = rows @ others[strip].T.toarray("C")
    return products


def main_axes(
    matrix: csr_array, dimensions: int, rng: np.random.Generator, sweeps: int, workers: Workers
) -> np.ndarray:
    """The leading right singular vectors, columns by `dimensions`, by subspace iteration.

    Their lengths fade to 0 at the last. Which axes just make the cut depends on the random start,
    and so they must not count for much.

    For the same share of the variance, SciPy's `svds` takes 2.5 times as long, and scikit-learn's
    `randomized_svd` 1.7 times, or 5 with its import (`benchmarks/diseases.py DATA axes`).
    """
    width = min(dimensions, *matrix.shape)
    basis = rng.standard_normal((matrix.shape[0], width), np.float32)
    flipped = matrix.T.tocsr()
    for _ in range(sweeps):
        strips = np.array_split(basis, -(-basis.shape[1] // _STRIP), axis=1)
        basis = np.hstack(list(workers.threads(lambda part: matrix @ (flipped @ part), strips)))
        precise = basis.astype(np.float64)
        values, vectors = np.linalg.eigh(precise.T @ precise)
        kept = values > 1e-10 * values[-1]
        basis = basis @ (vectors[:, kept] / np.sqrt(values[kept])).astype(np.float32)
    axes = flipped @ basis
    values, vectors = np.linalg.eigh((axes.T @ axes).astype(np.float64))
    # A matrix of low rank has no axes beyond the cut.
    last = values[0] if len(values) == dimensions else 0
    return np.asarray(axes @ (vectors * np.sqrt((1 - (last / values) ** 3) / values)).astype("f4"))
