import numpy as np
import pytest
from scipy.spatial.distance import cdist

from pubthemes.measures.layout import lay_out
from pubthemes.measures.neighbours import nearest_neighbours


def blobs(count, themes):
    random = np.random.default_rng(0)
    theme = np.arange(count) % themes
    vectors = random.normal(size=(themes, 20))[theme] + 0.6 * random.normal(size=(count, 20))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), theme


def nearest(points):
    return cdist(points, points).argsort(axis=1)[:, 1:]


def test_similar_papers_lie_together_even_with_no_theme():
    vectors, theme = blobs(600, 6)
    given = np.where(theme < 4, theme, -1)
    points = lay_out(vectors, given, given // 2, 0)
    assert (theme[nearest(points)[:, 0]] == theme).mean() > 0.97
    # Chance would put the most similar paper at rank 50 of the theme's 100.
    ranks = (nearest(points) == nearest(vectors)[:, :1]).argmax(axis=1)
    assert np.median(ranks) < 15
    assert np.array_equal(points, lay_out(vectors, given, given // 2, 0))


@pytest.mark.parametrize("count", [0, 1, 2, 3, 40])
@pytest.mark.parametrize("value", [0.0, 0.5])
def test_few_identical_or_empty_papers_get_places_of_their_own(count, value):
    none = np.full(count, -1)
    points = lay_out(np.full((count, 4), value), none, none, 0)
    assert points.shape == (count, 2)
    assert ((points >= 0) & (points <= 1)).all()
    assert len(np.unique(points, axis=0)) == count


def test_neighbours_are_nearly_all_the_true_ones():
    vectors, theme = blobs(2500, 10)
    found = nearest_neighbours(vectors, theme, 3)
    assert (found == nearest(vectors)[:, :3]).mean() > 0.95
