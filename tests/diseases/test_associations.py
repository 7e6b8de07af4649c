from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from pubthemes.diseases.associations import associate, equation_5, nearest


def test_equation_5_matches_a_case_worked_out_on_paper():
    # Concepts: hypertension, HTN, high blood pressure, asthma.
    associations = csr_array(
        [[0, 0.9, 0.8, 0], [0.9, 0, 0.76, 0], [0.8, 0.76, 0, 0], [0, 0, 0, 0]],
    )
    counts = csr_array([[2, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 3], [0, 0, 0, 0]])
    idf = np.log(4 / np.array([2, 1, 1, 1]))
    expected = [
        [2 * log(2) + 0.9, log(4) + 0.9, 0.8 + 0.76 / 2, 0],
        [0.8 / 2, 0.76 / 2, log(4), 0],
        [log(2), 0.9, 0.8, 3 * log(4)],
        [0, 0, 0, 0],
    ]
    assert equation_5(counts, idf, associations).toarray() == pytest.approx(np.array(expected))


def literal_equation_5(counts, idf, vectors, threshold):
    weights = np.zeros(counts.shape)
    for i, own in enumerate(vectors):
        cosines = [own @ v / np.linalg.norm(own) / np.linalg.norm(v) for v in vectors]
        close = [j for j, cosine in enumerate(cosines) if j != i and cosine >= threshold]
        close.sort(key=lambda j: -cosines[j])
        for d, tf in enumerate(counts):
            if tf[i]:
                weights[d, i] = tf[i] * idf[i] + sum(cosines[j] for j in close if tf[j])
            else:
                n = len(close)
                weights[d, i] = sum(
                    (n - (rank - 1)) / n * cosines[j] for rank, j in enumerate(close, 1) if tf[j]
                )
    return weights


@given(st.integers(0, 10_000), st.floats(0.05, 0.99))
def test_the_sparse_form_equals_the_literal_equations(seed, threshold):
    rng = np.random.default_rng(seed)
    counts, idf, vectors = rng.poisson(0.4, (6, 12)), rng.random(12), rng.normal(size=(12, 3))
    found = equation_5(csr_array(counts), idf, associate(vectors, "term", 12, threshold))
    assert found.toarray() == pytest.approx(literal_equation_5(counts, idf, vectors, threshold))


def test_nearest_keeps_the_closest_others_across_blocks():
    vectors = np.random.default_rng(0).normal(size=(600, 8))
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = unit @ unit.T - 2 * np.eye(600)
    found = nearest(vectors, most=3)
    assert np.array_equal(found.indices.reshape(-1, 3), np.sort(np.argsort(cosines)[:, -3:]))


def test_a_concept_with_no_vector_has_no_neighbours():
    found = nearest(np.array([[1.0, 0], [0, 0], [1, 1]])).toarray()
    assert found == pytest.approx(np.array([[0, 0, 0.5**0.5], [0, 0, 0], [0.5**0.5, 0, 0]]))


@pytest.mark.parametrize("shared_direction", [0, 10])
def test_each_concept_keeps_few_neighbours_even_if_vectors_collapse(shared_direction):
    vectors = np.random.default_rng(0).normal(size=(400, 20)) + shared_direction
    assert set(np.diff(associate(vectors, "term", vocabulary=5_000).indptr)) == {8}


def test_sums_of_words_must_also_reach_the_published_threshold():
    vectors = np.array([[1, 0], [1, 0.1], [1, 1]])
    assert np.diff(associate(vectors, "word", vocabulary=5_000).indptr).tolist() == [1, 1, 0]


@pytest.mark.parametrize(("scheme", "kept"), [("term", [0.95, 0.8]), ("word", [0.95])])
def test_vectors_from_a_large_corpus_keep_the_published_thresholds(scheme, kept):
    vectors = np.array([[x, (1 - x * x) ** 0.5] for x in (1, 0.95, 0.8, 0.7)])
    assert associate(vectors, scheme, vocabulary=2_000_000)[[0]].data == pytest.approx(kept)
