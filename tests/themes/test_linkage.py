import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from pubthemes.parallel import Workers
from pubthemes.text.space import unit_rows
from pubthemes.themes.linkage import link


@pytest.mark.parametrize("floor", [0.1, 0.4, 0.7])
@pytest.mark.parametrize("seed", range(3))
def test_it_cuts_the_same_tree_as_scipy(seed, floor):
    points = unit_rows(np.random.default_rng(seed).normal(size=(600, 8)))
    expected = fcluster(linkage(points, "average", "cosine"), 1 - floor, "distance")
    found = link(points, floor, Workers(2))
    assert len(set(zip(found, expected, strict=True))) == len(set(found)) == len(set(expected))


def test_identical_points_join_and_empty_ones_stay_alone():
    points = np.array([[1, 0]] * 5 + [[0, 1]] * 4 + [[0, 0]] * 2, float)
    assert np.bincount(link(points, 0.3)).tolist() == [5, 4, 1, 1]
