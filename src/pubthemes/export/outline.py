"""What the report and the figures show of a result: all but its hidden themes, largest first."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from pubthemes.errors import UsageError
from pubthemes.export.palette import group_colours
from pubthemes.export.trends import papers_per_year, trends_of
from pubthemes.measures.trends import Trends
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
            colour,
            tuple(position for position, theme in enumerate(themes) if theme.group == group),
        )
        for (group, size), colour in zip(ranked, group_colours(len(ranked)), strict=True)
    )

    number = {"": -1} | {theme.id: position for position, theme in enumerate(themes)}
    placed = [placement.theme for placement in result.places]
    rows = [row for row, theme in enumerate(placed) if theme in number]
    records = tuple(result.records[row] for row in rows)
    theme_of = np.array([number[placed[row]] for row in rows], dtype=np.intp)
    years, table, _ = papers_per_year(result)
    line = {theme.id: position for position, theme in enumerate(result.themes)}
    return Outline(
        groups,
        themes,
        np.array(rows, dtype=np.intp),
        records,
        theme_of,
        years,
        table[[*(line[theme.id] for theme in themes), -1]],
        table.sum(axis=0),
        trends_of(result, themes),
    )


def outline_with_themes(result: Result) -> Outline:
    """The same, but refuses an analysis that has no theme to draw."""
    result.check_themes()
    shown = outline(result)
    if not shown.themes:
        raise UsageError("Every theme is hidden, so there is nothing to draw.")
    return shown


def reading_order(result: Result) -> list[int]:
    """All rows: papers with abstracts first, and each theme's from the most typical on.

    Typicality does not compare across themes, since it is always highest in the smallest. So the
    themes are dealt out in proportion to their sizes, with the unplaced papers after them.
    """
    placements = result.places
    number = {"": -1} | {theme.id: position for position, theme in enumerate(result.themes)}
    owners = np.array([number[placement.theme] for placement in placements], dtype=np.intp)
    typicality = np.array([placement.typicality for placement in placements])
    bare = np.array([not record.abstract for record in result.records], dtype=bool)
    ranked = np.lexsort((-typicality, bare, owners))
    _, starts, sizes = np.unique(owners[ranked], return_index=True, return_counts=True)
    depth = (np.arange(1, len(ranked) + 1) - np.repeat(starts, sizes)) / np.repeat(sizes, sizes)
    return list(ranked[np.lexsort((depth, owners[ranked] < 0, bare[ranked]))].tolist())
