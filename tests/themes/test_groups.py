import numpy as np
import pytest

from pubthemes.themes.groups import group_themes


def test_related_themes_share_a_group_and_a_stray_joins_the_nearest():
    fields = np.repeat(np.arange(6), 4)
    centres = np.eye(7)[fields] + np.random.default_rng(0).normal(0, 0.05, (24, 7))
    stray = [0, 0, 0.2, 0, 0, 0, 1]
    groups = group_themes(np.vstack([centres, stray]), np.array([*(12 - fields), 1]))
    assert groups.tolist() == [*fields, 2]


@pytest.mark.parametrize("themes", [1, 4, 6, 40, 300])
@pytest.mark.parametrize("skew", [0, 2])
def test_groups_fit_on_one_screen(themes, skew):
    rng = np.random.default_rng(themes)
    sizes = (20_000 / np.arange(1, themes + 1) ** skew).astype(int) + 5
    groups = group_themes(rng.normal(size=(themes, 20)) / 5, sizes)
    assert min(themes, 5) <= len(set(groups)) == groups.max() + 1 <= 15
