"""The values of a facet that set each theme apart."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pubthemes.facets.facet import Facet

_MOST = 8
_FEWEST_PAPERS = 3
_LEAST_RATIO = 1.25
_LEAST_G = 10.83
"""The G statistic at p = 0.001. A theme is tested on hundreds of values, so 0.05 lets noise in."""


class Distinction(NamedTuple):
    """A value that a theme's papers have more often than the others do."""

    value: str
    papers: int
    share: float
    """Of the theme's papers."""
    elsewhere: float
    """The share of all other papers that have the value."""


def _counts_by_theme(facet: Facet, theme_of: np.ndarray, themes: int) -> csr_array:
    """Themes by the facet's values: the number of papers. `theme_of` is -1 for no theme."""
    placed = np.flatnonzero(theme_of >= 0)
    members = csr_array((np.ones_like(placed), (theme_of[placed], placed)), (themes, len(theme_of)))
    return csr_array(members @ facet.papers)


def distinctions(facet: Facet, theme_of: np.ndarray, themes: int) -> list[list[Distinction]]:
    """For each theme, the values that set it apart, the most telling first. Often there is none."""
    cells = _counts_by_theme(facet, theme_of, themes).tocoo()
    size = np.bincount(theme_of + 1, minlength=themes + 1)[1:][cells.row]
    rest = np.maximum(len(theme_of) - size, 1)
    inside, outside = cells.data, facet.sizes[cells.col] - cells.data
    pooled = _log_likelihood(inside + outside, size + rest)
    g = 2 * (_log_likelihood(inside, size) + _log_likelihood(outside, rest) - pooled)
    share, elsewhere = inside / size, outside / rest
    telling = (g >= _LEAST_G) & (inside >= _FEWEST_PAPERS) & (share >= _LEAST_RATIO * elsewhere)
    found: list[list[Distinction]] = [[] for _ in range(themes)]
    ranked = np.lexsort((cells.col, -g.round(9)))
    for cell in ranked[telling[ranked]].tolist():
        if len(own := found[cells.row[cell]]) < _MOST:
            value, shares = facet.values[cells.col[cell]], (share[cell], elsewhere[cell])
            own.append(Distinction(value, int(inside[cell]), *map(float, shares)))
    return found


def _log_likelihood(hits: np.ndarray, trials: np.ndarray) -> np.ndarray:
    """Of binomial counts at their own rate."""
    both = np.array([hits, trials - hits])
    return np.asarray((both * np.log(np.maximum(both, 1) / trials)).sum(axis=0))
