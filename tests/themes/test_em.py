import numpy as np
import pytest
from scipy.sparse import csr_array
from themes import literal

from pubthemes.describe.terms import alpha_of
from pubthemes.themes.em import ThemeEM


def planted(seed, papers=240, terms=300, subjects=4):
    rng = np.random.default_rng(seed)
    truth = np.arange(papers) % subjects
    rates = rng.uniform(0.01, 0.25, terms) * np.where(
        np.arange(terms) % 9 == truth[:, None], 3.5, 1
    )
    return rng.random((papers, terms)) < rates, truth


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("subject_terms", [5, 30])
def test_every_pass_of_the_kernel_follows_the_equations(seed, subject_terms):
    present, _ = planted(seed)
    clusterer = ThemeEM(csr_array(present), subject_terms)
    start = labels = np.random.default_rng(seed).permutation(len(present)) % 6
    for passes in range(1, 6):
        expected = literal.one_pass(present, labels, subject_terms)
        run = clusterer.run_from(start, passes)
        assert run.scores[: len(expected)] == pytest.approx(expected, abs=1e-3)
        assert run.own_scores == pytest.approx(expected.max(axis=0), abs=1e-3)
        labels = run.labels


def test_alpha_from_counts_is_the_log_likelihood_ratio():
    present, truth = planted(0)
    inside = truth == 1
    found = alpha_of(present[inside].sum(axis=0), present.sum(axis=0), inside.sum(), len(truth))
    assert found == pytest.approx(literal.theme_model(present, inside, 5)[0], abs=1e-8)


def test_a_run_finds_planted_subjects():
    present, truth = planted(1)
    labels = ThemeEM(csr_array(present), 30).run(6, np.random.default_rng(0)).labels
    majority = sum(np.bincount(truth[labels == theme]).max() for theme in set(labels))
    assert majority > 0.9 * len(truth)


def test_papers_with_no_terms_end_in_one_theme():
    run = ThemeEM(csr_array((12, 3)), 30).run(3, np.random.default_rng(0))
    assert len(set(run.labels)) == 1
