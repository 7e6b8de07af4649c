import numpy as np
import pytest
from scipy.optimize import isotonic_regression

from pubthemes.themes.calibration import Bins


def test_violators_are_pooled_by_weight():
    bins = Bins(0, 4, 4)
    scores = np.array([0.5, 1.5, 2.5, 2.5, 2.5, 3.5])
    members = np.array([0, 1, 0, 0, 1, 1.0])
    curve = bins.calibrate(bins.tally(scores, members), bins.tally(scores))
    assert curve(np.array([-9, 0.5, 1.5, 2.5, 3.5, 99])).tolist() == [0, 0, 0.5, 0.5, 1, 1]


def test_binned_pav_recovers_a_known_curve():
    rng = np.random.default_rng(0)
    scores = rng.uniform(-6, 6, 200_000)
    members = rng.random(len(scores)) < 1 / (1 + np.exp(-scores))
    bins = Bins(-5, 5, 50)
    curve = bins.calibrate(bins.tally(scores[members]), bins.tally(scores))
    at = np.linspace(-4, 4, 9)
    assert curve(at) == pytest.approx(1 / (1 + np.exp(-at)), abs=0.02)


def test_the_curve_is_scipys_isotonic_regression():
    rng = np.random.default_rng(0)
    for _ in range(50):
        everyone = rng.integers(1, 30, 40)
        members = rng.binomial(everyone, np.linspace(0.1, 0.9, 40))
        expected = isotonic_regression(members / everyone, weights=everyone).x
        assert np.allclose(Bins(0, 1, 40).calibrate(members, everyone).chances, expected)
