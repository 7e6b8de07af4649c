"""The themes, the map, the trends and the evidence map as figures, for a paper or a notebook."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from pubthemes.export.drawing import (
    saved,
)
from pubthemes.export.evidence_map import evidence_map
from pubthemes.export.evidence_plot import evidence_plot
from pubthemes.export.map_plot import plot_map
from pubthemes.export.outline import outline
from pubthemes.export.theme_plot import plot_themes
from pubthemes.export.trend_plot import changing, plot_trends
from pubthemes.export.trends import trends_of
from pubthemes.result import Result


def figures(result: Result, format: str) -> dict[str, bytes]:
    """Those of the figures that apply, by file name. `format` is "svg" or "png"."""
    shown = outline(result)
    if not shown.themes:
        return {}
    drawn = {"overview": plot_themes(result)}
    if result.layout is not None:
        drawn["map"] = plot_map(result)
    if changing(trends_of(result, shown.themes)):
        drawn["trends"] = plot_trends(result)
    return {f"{name}.{format}": saved(figure, format) for name, figure in drawn.items()}


def plot_crosstab(
    result: Result,
    rows: str = "theme",
    columns: str = "design",
    papers: Sequence[int] | None = None,
) -> Figure:
    """The evidence map of two facets, for all the shown papers or for these rows."""
    return evidence_plot(evidence_map(result, rows, columns, papers))
