"""The characteristics of the studies: a line for each, and a summary of them all."""

from collections.abc import Sequence

import numpy as np

from pubthemes.export.table import Cell, Table
from pubthemes.facets import ORIGINS, STUDY_FACETS, Facet, Value
from pubthemes.facets.names import surname
from pubthemes.facets.study import UNKNOWN
from pubthemes.records import Record
from pubthemes.result import Result

Rows = Sequence[int] | np.ndarray | None

_MOST_VALUES = 15
"""Of one facet in the summary, unless its values have an order."""


def characteristics(result: Result, rows: Rows = None) -> Table:
    """A line for each paper, or each of `rows`. The last columns say where values are from."""
    result.check_whole("list its studies")
    studies = result.facets.studies
    titles = {theme.id: theme.title for theme in result.themes}
    others = _further_facets(result)
    further = [_cells(facet) for facet in others]
    lines = []
    for row in range(len(result.records)) if rows is None else np.asarray(rows).tolist():
        record, study = result.records[row], studies[row]
        theme = result.placements[row].theme if result.placements else ""
        line: list[Cell] = [record.id, _citation(record), record.title, record.year, *study.cells()]
        line += [*(cells[row] for cells in further), theme, titles.get(theme, "")]
        line += [record.warning, record.pmid, record.doi]
        lines.append(line + [_source(study.values(facet)) for facet in STUDY_FACETS])
    header = ["id", "study", "title", "year", *STUDY_FACETS, *(facet.name for facet in others)]
    header += ["theme", "theme_title", "warning", "pmid", "doi"]
    return Table(header + [f"{facet}_source" for facet in STUDY_FACETS], lines)


def characteristics_summary(result: Result, rows: Rows = None) -> Table:
    """How many papers have each value of each facet, as in the first table of a review."""
    result.check_whole("summarise its studies")
    chosen = np.arange(len(result.records)) if rows is None else np.asarray(rows)
    lines: list[list[Cell]] = [["All papers", "", len(chosen), 100.0]]
    for whole in [*map(result.facets.named, STUDY_FACETS), *_further_facets(result)]:
        facet = whole.rows(chosen)
        if not facet.known.any():
            continue
        sizes = facet.sizes
        order = np.arange(len(sizes)) if facet.ordered else np.argsort(-sizes, kind="stable")
        used = order[sizes[order] > 0]
        shown = used if facet.ordered else used[:_MOST_VALUES]
        counts = [(facet.values[value], int(sizes[value])) for value in shown]
        if len(rest := used[len(shown) :]):
            having = facet.papers[:, rest].sum(axis=1) > 0
            counts.append((f"any of {len(rest):,} others", int(having.sum())))
        counts.append((UNKNOWN, int((~facet.known).sum())))
        lines += [
            [facet.label, name, n, round(100 * n / len(chosen), 1)] for name, n in counts if n
        ]
        if facet.numbers is not None:
            low, median, high = np.nanquantile(facet.numbers, [0.25, 0.5, 0.75])
            spread = f"median {median:.10g} (quartiles {low:.10g} to {high:.10g})"
            lines.append([facet.label, spread, None, None])
    return Table(("characteristic", "value", "papers", "percent"), lines)


def _further_facets(result: Result) -> list[Facet]:
    """The kinds of concept that the user's vocabulary brings, and the decisions."""
    facets = map(result.facets.named, [*result.facets.own_kinds, "decision"])
    return [facet for facet in facets if facet.values]


def _cells(facet: Facet) -> list[str]:
    return ["; ".join([facet.values[value] for value in paper]) for paper in facet.lists()]


def _citation(record: Record) -> str:
    """Such as "Smith 2020", as reviews name their studies."""
    name = surname(record.authors[0]) if record.authors else ""
    return f"{name} {record.year or ''}".strip() if name else ""


def _source(values: Sequence[Value]) -> str:
    if not values:
        return ""
    words = "; ".join(dict.fromkeys(value.words for value in values if value.words))
    return f"{ORIGINS[values[0].origin]}: {words}" if words else ORIGINS[values[0].origin]
