"""The evidence map as a figure. A cell has a pie of its designs, larger with more papers."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Wedge

from pubthemes.export.drawing import LINE, MARGIN, WIDTH, Plot, height, styled, width, wrapped
from pubthemes.export.palette import DESIGN_COLOURS
from pubthemes.export.run import counted
from pubthemes.facets import Facet
from pubthemes.facets.study import UNKNOWN
from pubthemes.result import UNPLACED

if TYPE_CHECKING:
    from pubthemes.export.evidence_map import EvidenceMap

_MOST_ROWS, _MOST_COLUMNS = 80, 40
_ROW = 0.27
"""Inches, as are all the lengths here."""
_RADIUS, _LEAST_RADIUS = 0.125, 0.04
_ROW_LABEL, _COLUMN_LABEL = 2.6, 1.7
_KEY = 1.45
_SLANT = 0.5**0.5
"""The sine and cosine of the column labels' 45 degrees."""


def evidence_plot(evidence: "EvidenceMap") -> Figure:
    """The figure, which says so if it has room for only the largest rows or columns."""
    rows, columns = _largest(evidence.rows, _MOST_ROWS), _largest(evidence.columns, _MOST_COLUMNS)
    designs = evidence.designs.values
    counts = np.array([evidence.counts(design)[np.ix_(rows, columns)] for design in designs])
    with styled():
        down = _labels(evidence.rows, rows, _ROW_LABEL)
        across = _labels(evidence.columns, columns, _COLUMN_LABEL)
        step = 2 * _RADIUS + width(f"{counts.sum(axis=0).max():,}") * 6 / 7 + 0.07
        left = max(map(width, down)) + 2 * MARGIN
        top = _SLANT * max(width(label) + height(label) for label in across) + 2 * MARGIN
        grid = step * len(columns), _ROW * len(rows)
        whole = max(left + grid[0] + top, WIDTH / 1.5)
        note = wrapped(_note(evidence, len(rows), len(columns)), whole - 2 * MARGIN, 12)
        keys = int((whole - 2 * MARGIN) // _KEY)
        bottom = height(note) + 1.25 * LINE * -(-len(designs) // keys) + 3 * MARGIN
        figure = Plot(figsize=(whole, top + grid[1] + bottom))
        size = np.tile(figure.get_size_inches(), 2)
        axes = figure.add_axes(tuple(np.array([left, bottom, *grid]) / size))
        is_named = np.outer(_is_named(evidence.rows, rows), _is_named(evidence.columns, columns))
        largest = counts.sum(axis=0)[is_named].max(initial=1)
        _draw_cells(axes, counts, [DESIGN_COLOURS[design] for design in designs], step, largest)
        axes.set_yticks(_ROW * (np.arange(len(rows)) + 0.5), down)
        axes.xaxis.tick_top()
        centres = step * (np.arange(len(columns)) + 0.4)
        axes.set_xticks(centres, across, rotation=45, ha="left", rotation_mode="anchor")
        inches = figure.dpi_scale_trans
        figure.text(MARGIN, MARGIN, note, transform=inches, va="bottom")
        figure.legend(
            [Patch(color=DESIGN_COLOURS[design]) for design in designs],
            designs,
            loc="upper left",
            bbox_to_anchor=(0, bottom),
            bbox_transform=inches,
            ncols=keys,
            frameon=False,
            handlelength=0.8,
            columnspacing=1.2,
        )
    return figure


def _draw_cells(
    axes: Axes, counts: np.ndarray, colours: list[str], step: float, largest: int
) -> None:
    """`counts` is designs by rows by columns. The axes count in inches."""
    totals = counts.sum(axis=0)
    wedges = []
    for row, column in np.argwhere(totals).tolist():
        total = totals[row, column]
        x, y = step * column + _RADIUS + 0.01, _ROW * (row + 0.5)
        radius = max(_RADIUS * min(total / largest, 1) ** 0.5, _LEAST_RADIUS)
        angles = 360 * np.cumsum([0, *counts[:, row, column]]) / total - 90
        for design in np.flatnonzero(counts[:, row, column]):
            wedges.append(
                Wedge((x, y), radius, *angles[design : design + 2], fc=colours[design], lw=0)
            )
        axes.text(x + _RADIUS + 0.01, y, f"{total:,}", size=6, va="center_baseline")
    axes.add_collection(PatchCollection(wedges, match_original=True))
    across, depth = step * totals.shape[1], _ROW * totals.shape[0]
    rule: dict[str, Any] = {"color": "#e2e4e8", "linewidth": 0.4, "clip_on": False}
    axes.hlines(_ROW * np.arange(totals.shape[0] + 1), 0, across, **rule)
    axes.vlines(step * np.arange(totals.shape[1] + 1), 0, depth, **rule)
    axes.set(xlim=(0, across), ylim=(depth, 0), frame_on=False)
    axes.tick_params(length=0)


def _largest(facet: Facet, most: int) -> np.ndarray:
    return np.sort(np.argsort(-facet.sizes, kind="stable")[:most])


def _is_named(facet: Facet, values: np.ndarray) -> list[bool]:
    """The cells of the other papers are often the fullest, and must not dwarf the rest."""
    return [facet.values[value] not in (UNKNOWN, UNPLACED) for value in values]


def _labels(facet: Facet, values: np.ndarray, inches: float) -> list[str]:
    titles = facet.titles or facet.values
    return [wrapped(titles[value] or facet.values[value], inches, 2) for value in values]


def _note(evidence: "EvidenceMap", rows: int, columns: int) -> str:
    papers = counted(evidence.papers, "paper")
    filters = f" ({evidence.filters})" if evidence.filters else ""
    note = f"{papers}{filters}. Rows: {evidence.rows.label}. Columns: {evidence.columns.label}."
    for shown, facet, name in (
        (rows, evidence.rows, "rows"),
        (columns, evidence.columns, "columns"),
    ):
        if shown < len(facet.values):
            note += (
                f" These are the {shown} largest of {len(facet.values):,} {name}; the CSV has all."
            )
    if any(facet.papers.nnz > evidence.papers for facet in (evidence.rows, evidence.columns)):
        note += " A paper may count in several cells."
    return note
