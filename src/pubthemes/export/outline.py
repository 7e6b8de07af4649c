"""What the report and the figures show of a result: all but its hidden themes, largest first."""

from collections import Counter
from dataclasses import dataclass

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
    years, per_year = _per_year(result, placed, number)
    today = result.updates[-1].date if result.updates else result.date
    trends = find_trends(years, per_year, int(today[:4]))
    return Outline(
        groups, themes, np.array(rows, dtype=np.intp), records, theme_of, years, per_year, trends
    )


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
