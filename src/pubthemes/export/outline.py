"""What the report and the figures show of a result: all but its hidden themes, largest first."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pubthemes.export.palette import GROUP_COLOURS
from pubthemes.measures.trends import Trends, find_trends
from pubthemes.records import Record
from pubthemes.result import Result
from pubthemes.themes.types import Theme


@dataclass(frozen=True)
class ShownGroup:
    """A group, with its colour and the total size of its shown themes."""

    id: str
    title: str
    size: int
    colour: str
    themes: tuple[int, ...]
    """Positions in `Outline.themes`."""


@dataclass(frozen=True)
class Outline:
    """The shown groups, themes and papers."""

    groups: tuple[ShownGroup, ...]
    themes: tuple[Theme, ...]
    """Group by group."""
    rows: np.ndarray
    """The position of each shown paper in the result."""
    records: tuple[Record, ...]
    theme_of: np.ndarray
    """Each shown paper's position in `themes`, or -1."""
    years: np.ndarray
    """The years that have papers, in order."""
    per_year: np.ndarray
    """Themes by years, with a last row for the unplaced. It counts papers not in `records` too."""
    all_per_year: np.ndarray
    """The papers of each year, those of hidden themes too."""
    trends: Trends | None


def outline(result: Result) -> Outline:
    """Order and colour the groups and themes, and find their trends."""
    visible = [theme for theme in result.themes if not theme.hidden]
    sizes: Counter[str] = Counter()
    for theme in visible:
        sizes[theme.group] += theme.size
    ranked = sizes.most_common()
    rank = {group: position for position, (group, _) in enumerate(ranked)}
    themes = tuple(sorted(visible, key=lambda theme: (rank[theme.group], -theme.size)))
    titles = {group.id: group.title for group in result.groups}
    groups = tuple(
        ShownGroup(
            group,
            titles.get(group, "Other themes"),
            size,
            GROUP_COLOURS[rank[group] % len(GROUP_COLOURS)],
            tuple(position for position, theme in enumerate(themes) if theme.group == group),
        )
        for group, size in ranked
    )

    number = {"": -1} | {theme.id: position for position, theme in enumerate(themes)}
    placed = [placement.theme for placement in result.placements] or [""] * len(result.records)
    rows = [row for row, theme in enumerate(placed) if theme in number]
    records = tuple(result.records[row] for row in rows)
    theme_of = np.array([number[placed[row]] for row in rows], dtype=np.intp)
    # Hidden themes take part in the tests, so that hiding one changes no other's trend.
    tested = [*themes, *(theme for theme in result.themes if theme.hidden)]
    years, table = _per_year(result, placed, {"": -1} | {t.id: at for at, t in enumerate(tested)})
    today = result.updates[-1].date if result.updates else result.date
    trends = find_trends(years, table, int(today[:4])) if themes else None
    return Outline(
        groups,
        themes,
        np.array(rows, dtype=np.intp),
        records,
        theme_of,
        years,
        table[[*range(len(themes)), -1]],
        table.sum(axis=0),
        trends and _of_shown(trends, themes, table),
    )


def reading_order(result: Result, shown: Outline) -> list[int]:
    """The shown rows: papers with abstracts first, and each theme's from the most typical on.

    Typicality does not compare across themes, since it is always highest in the smallest. So the
    themes are dealt out in proportion to their sizes, with the unplaced papers after them.
    """
    placements, owners = result.placements, shown.theme_of
    typicality = np.array([placements[row].typicality if placements else 0 for row in shown.rows])
    bare = np.array([not record.abstract for record in shown.records], dtype=bool)
    ranked = np.lexsort((-typicality, bare, owners))
    _, starts, sizes = np.unique(owners[ranked], return_index=True, return_counts=True)
    depth = (np.arange(1, len(ranked) + 1) - np.repeat(starts, sizes)) / np.repeat(sizes, sizes)
    return list(shown.rows[ranked[np.lexsort((depth, owners[ranked] < 0, bare[ranked]))]].tolist())


def _of_shown(trends: Trends, themes: tuple[Theme, ...], per_year: np.ndarray) -> Trends:
    """The trends of the shown themes. None is claimed for one whose papers mostly lack a year."""
    kept = (
        trend if 2 * dated >= theme.size else replace(trend, direction="")
        for theme, trend, dated in zip(themes, trends.themes, per_year.sum(axis=1), strict=False)
    )
    return replace(trends, themes=tuple(kept))


def _per_year(
    result: Result, placed: list[str], number: dict[str, int]
) -> tuple[np.ndarray, np.ndarray]:
    if result.totals:
        counted = {
            (theme, int(year)): count
            for theme, counts in result.totals.per_year.items()
            for year, count in counts.items()
        }
    else:
        counted = Counter(zip(placed, (r.year or 0 for r in result.records), strict=True))
    cells = [(number[t], year, n) for (t, year), n in counted.items() if t in number and year and n]
    themes, years, counts = np.array(cells, dtype=np.int64).reshape(-1, 3).T
    distinct, columns = np.unique(years, return_inverse=True)
    table = np.zeros((len(number), len(distinct)), dtype=np.int64)
    table[themes, columns] = counts
    return distinct, table
