"""Unit rows, and the main axes of a sparse matrix."""

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array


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


def main_axes(
    matrix: csr_array, dimensions: int, rng: np.random.Generator, sweeps: int = 5
) -> np.ndarray:
    """The leading right singular vectors, columns by `dimensions`, by subspace iteration.

    scikit-learn's `randomized_svd` does the same, but importing it takes longer than this runs.
    """
    width = min(dimensions + dimensions // 3, *matrix.shape)
    basis = rng.standard_normal((matrix.shape[0], width), np.float32)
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
