import numpy as np
import pytest

from pubthemes.themes.stability import paper_agreement, theme_stability

LABELS = np.array([0, 0, 0, 0, 1, 1, 1, -1])
REPLICATES = np.array([[1, 1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1]])


def test_stability_is_the_mean_best_f1():
    assert theme_stability(LABELS, REPLICATES, 2) == pytest.approx(
        [(1 + 6 / 7) / 2, (1 + 6 / 7) / 2]
    )


def test_a_paper_that_changes_sides_has_less_agreement():
    assert paper_agreement(LABELS, REPLICATES).tolist() == [1, 1, 1, 0.5, 1, 1, 1, 0]
