import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from pubthemes.diseases.kmeans import kmeans, renumbered


def unit(matrix):
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)


def test_planted_clusters_of_unequal_size_are_found():
    rng = np.random.default_rng(0)
    truth = np.repeat(np.arange(5), [200, 100, 30, 10, 10])
    rows = unit(np.eye(5)[truth] + 0.2 * rng.random((len(truth), 5)))
    labels = kmeans(csr_array(rows), 5, rng)
    assert len(set(zip(truth, labels, strict=True))) == len(set(labels)) == 5


@given(st.integers(0, 1000), st.integers(1, 8))
def test_every_row_ends_nearest_to_the_mean_of_its_own_cluster(seed, k):
    rng = np.random.default_rng(seed)
    rows = unit(rng.random((30, 6)))
    labels = kmeans(csr_array(rows), k, rng, starts=2)
    centres = unit(np.array([rows[labels == cluster].mean(axis=0) for cluster in range(k)]))
    assert np.array_equal((rows @ centres.T).argmax(axis=1), labels)


def test_renumbering_closes_gaps_and_keeps_the_unplaced_out():
    assert renumbered(np.array([7, -2, 3, 7, -1])).tolist() == [1, -1, 0, 1, -1]
