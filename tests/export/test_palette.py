from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from pubthemes.export.palette import DESIGN_COLOURS, GROUP_COLOURS, NO_GROUP_COLOUR, group_colours
from pubthemes.facets import DESIGNS

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab(colour, vision):
    linear = ((np.array(to_rgb(colour)) + 0.055) / 1.055) ** 2.4
    x, y, z = np.cbrt(TO_XYZ @ np.clip(VISION[vision] @ linear, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_distance(colours, vision):
    seen = [lab(colour, vision) for colour in colours]
    return min(np.linalg.norm(a - b) for a, b in combinations(seen, 2))


@pytest.mark.parametrize("vision", VISION)
def test_colours_stay_apart(vision):
    assert least_distance((*group_colours(14), NO_GROUP_COLOUR), vision) > 12
    assert least_distance((*group_colours(28), NO_GROUP_COLOUR), vision) > 8
    assert least_distance(DESIGN_COLOURS.values(), vision) > 11


def test_every_group_and_design_has_a_colour():
    assert group_colours(30) == (*GROUP_COLOURS, *GROUP_COLOURS[:2])
    assert list(DESIGN_COLOURS) == [*DESIGNS, "unknown"]
