"""An analysis as Matplotlib figures, and as the report inside a notebook."""

from typing import TYPE_CHECKING

from pubthemes.api import notebook
from pubthemes.api.arguments import Where
from pubthemes.api.base import Handle

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Plots(Handle):
    """The methods of `Analysis` that draw. The figures are those that `export` writes."""

    def plot_themes(self) -> "Figure":
        """The groups and themes by size."""
        from pubthemes.export.theme_plot import plot_themes

        return plot_themes(self.result)

    def plot_map(self, colour: str = "group") -> "Figure":
        """The papers, coloured by group or by a facet."""
        from pubthemes.export.map_plot import plot_map

        return plot_map(self.result, colour)

    def plot_trends(self) -> "Figure":
        """The themes' shares of each year's papers."""
        from pubthemes.export.trend_plot import plot_trends

        return plot_trends(self.result)

    def plot_crosstab(
        self, rows: str = "theme", columns: str = "design", *, where: Where = (), search: str = ""
    ) -> "Figure":
        """The evidence map of any two of theme, group, year and the facets."""
        from pubthemes.export.figures import plot_crosstab

        papers = self._rows((), where, search)
        return plot_crosstab(self.result, rows, columns, papers)

    def report(self, height: int = 800) -> notebook.InlineReport:
        """The whole report, which a notebook shows in a frame of this many pixels."""
        from pubthemes.report import render

        return notebook.InlineReport(render(self.result), int(height))
