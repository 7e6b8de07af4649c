"""Two classes of papers, compared theme by theme."""

import numpy as np

from pubthemes.errors import UsageError
from pubthemes.export.divisions import papers_where
from pubthemes.export.table import Cell, Table
from pubthemes.measures.significance import benjamini_hochberg
from pubthemes.result import Result

_HEADER = (
    *("theme", "title", "first", "second", "first_papers", "second_papers"),
    *("first_share", "second_share", "p_adjusted"),
)


def comparison(result: Result, column: str, first: object = None, second: object = None) -> Table:
    """Each theme's share of either class, with Fisher's exact test and Benjamini-Hochberg.

    A column of two values needs neither named. With only `first`, the second class is every other
    paper that has a value.
    """
    from scipy.stats import fisher_exact

    result.check_whole("compare its papers")
    result.check_themes()
    facet = result.facets.named(column)
    if first is None:
        if len(facet.values) != 2 or second is not None:
            raise UsageError(f"Name the classes to compare: {'; '.join(facet.values):.200}.")
        first, second = sorted(facet.values, key=lambda value: value != facet.yes)
    one = _having(result, facet.name, first)
    other = facet.known & ~one if second is None else _having(result, facet.name, second)
    # A paper with both values belongs to neither class.
    classes = np.array([one & ~other, other & ~one])
    totals = classes.sum(axis=1)
    if not totals.all():
        raise UsageError(f"One of the two classes of {column!r} has no papers of its own.")
    counts = [classes[:, result.members[theme.id]].sum(axis=1) for theme in result.themes]
    adjusted = benjamini_hochberg(np.array([fisher_exact([n, totals - n]).pvalue for n in counts]))
    names = str(first), "the others" if second is None else str(second)
    rows: list[list[Cell]] = [
        [theme.id, theme.title, *names, *n.tolist(), *(n / totals).tolist(), float(p)]
        for theme, n, p in zip(result.themes, counts, adjusted, strict=True)
    ]
    return Table(_HEADER, rows)


def _having(result: Result, facet: str, value: object) -> np.ndarray:
    return np.isin(np.arange(len(result.records)), papers_where(result, [f"{facet}={value}"]))
