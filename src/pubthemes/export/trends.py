"""The trends of an analysis. All themes are tested, so that hiding one changes no other's trend."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pubthemes.export.table import Cell, Table
from pubthemes.facets.study import UNKNOWN
from pubthemes.measures.novelty import NewTerm, new_values
from pubthemes.measures.trends import (
    FALSE_DISCOVERY_RATE,
    FEWEST_YEARS,
    LEAST_RATIO,
    Trends,
    find_trends,
)
from pubthemes.result import UNPLACED, Result
from pubthemes.themes.types import Theme

TREND_RULE = (
    "A theme was called growing or fading if its share of each finished year's papers showed a "
    "trend by the Cochran-Armitage test, corrected for overdispersion, at a false discovery rate "
    f"of {FALSE_DISCOVERY_RATE:.0%} (Benjamini-Hochberg), if that share changed at least "
    f"{LEAST_RATIO}-fold from the earlier to the later half of the papers, and if at least half "
    "of the theme's papers were dated."
)


def trends_of(result: Result, themes: Sequence[Theme] | None = None) -> Trends | None:
    """The trends of `themes`, in their order, or else of all. None if there can be none."""
    years, papers, undated = papers_per_year(result)
    trends = find_trends(years, papers, _this_year(result), undated)
    if trends is None or themes is None:
        return trends
    by_id = {theme.id: trend for theme, trend in zip(result.themes, trends.themes, strict=True)}
    return replace(trends, themes=tuple(by_id[theme.id] for theme in themes)) if themes else None


def trend_column(result: Result) -> list[str]:
    """For each theme: "growing", "fading", or empty if it has no trend that can be told."""
    trends = trends_of(result)
    return [trend.direction for trend in trends.themes] if trends else [""] * len(result.themes)


def trends_table(result: Result) -> Table:
    """A row for each theme: its shares of the earlier and the later papers, and their test."""
    result.check_themes()
    trends = trends_of(result)
    _, papers, undated = papers_per_year(result)
    rows: list[list[Cell]] = []
    for row, theme in enumerate(result.themes):
        dated, missing = int(papers[row].sum()), int(undated[row])
        test: list[Cell] = ["", None, None, None]
        if trends and dated >= missing:
            trend = trends.themes[row]
            test = [trend.direction, round(trend.earlier, 5), round(trend.later, 5), trend.p]
        rows.append([theme.id, theme.title, *test, dated, missing])
    header = ("theme", "title", "trend", "earlier_share", "later_share", "adjusted_p")
    return Table((*header, "dated", "undated"), rows)


def themes_by_year(result: Result) -> Table:
    """The number of each theme's papers in each year, and last of those with no year, if any."""
    result.check_themes()
    years, papers, undated = papers_per_year(result)
    header = ["theme", *map(str, years.tolist())]
    if undated.any():
        header, papers = [*header, UNKNOWN], np.column_stack([papers, undated])
    ids = [*(theme.id for theme in result.themes), UNPLACED]
    return Table(header, [[id, *row] for id, row in zip(ids, papers.tolist(), strict=True)])


def trend_note(result: Result) -> str:
    """How many papers the trends leave out, or why there are none."""
    years, papers, undated = papers_per_year(result)
    missing, total = int(undated.sum()), int(undated.sum() + papers.sum())
    lack = f"{missing:,} of the {total:,} papers {'has' if missing == 1 else 'have'} no year"
    if 2 * missing > total:
        return f"{lack}, so no trend is given."
    note = f"{lack}, so the trends rest on the other {total - missing:,}." if missing else ""
    if result.themes and find_trends(years, papers, _this_year(result), undated) is None:
        return f"Trends need papers from {FEWEST_YEARS} finished years, and these have fewer."
    if mostly := int(np.count_nonzero((undated > papers.sum(axis=1))[:-1])):
        themes = "1 theme" if mostly == 1 else f"{mostly} themes"
        note += f" No trend is given for {themes} whose papers mostly have none."
    return note


def new_genes(result: Result) -> tuple[NewTerm, ...]:
    """The genes that only recent papers name. None are given if only typical papers are held."""
    return () if result.totals else new_values(result.facets.named("genes"), result.records)


def papers_per_year(result: Result) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The years that have papers; all themes by those years; and each theme's undated papers.

    The last row is that of the unplaced papers.
    """
    row = {theme.id: position for position, theme in enumerate(result.themes)}
    unplaced = len(row)
    if totals := result.totals:
        counted = totals.per_year.items()
        cells = [
            (row.get(id, unplaced), int(y), n)
            for id, by_year in counted
            for y, n in by_year.items()
        ]
        rows, years, counts = np.array(cells, np.intp).reshape(-1, 3).T
        sizes = np.array([*(theme.size for theme in result.themes), totals.papers - totals.placed])
    else:
        years = np.array([record.year or 0 for record in result.records], np.intp)
        placed = [row.get(placement.theme, unplaced) for placement in result.placements]
        rows, counts = np.array(placed or [unplaced] * len(years), np.intp), np.ones_like(years)
        sizes = np.bincount(rows, minlength=unplaced + 1)
    dated = (years != 0) & (counts > 0)
    distinct, columns = np.unique(years[dated], return_inverse=True)
    table = np.zeros((unplaced + 1, len(distinct)), np.int64)
    np.add.at(table, (rows[dated], columns), counts[dated])
    return distinct, table, np.maximum(sizes - table.sum(axis=1), 0)


def _this_year(result: Result) -> int:
    return int((result.updates[-1].date if result.updates else result.date)[:4])
