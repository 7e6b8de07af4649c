"""The themes' shares of each year's papers, as small charts."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pubthemes.errors import UsageError
from pubthemes.export.drawing import (
    FONT_SIZE,
    MARGIN,
    WIDTH,
    Plot,
    height,
    styled,
    wrapped,
)
from pubthemes.export.outline import outline_with_themes
from pubthemes.export.trends import papers_per_year, trend_note, trends_of
from pubthemes.measures.trends import Trends
from pubthemes.result import Result

_MOST_PANELS = 8
"""Of the growing themes, and of the fading."""


@styled()
def plot_trends(result: Result) -> Figure:
    """Each growing or fading theme's share of the papers by year, or else the largest themes'."""
    shown = outline_with_themes(result)
    trends, note = trends_of(result, shown.themes), trend_note(result)
    years, papers, _ = papers_per_year(result)
    if not len(years):
        raise UsageError("No paper has a year, so there are no trends to draw.")
    if trends and (chosen := changing(trends)):
        if left_out := sum(bool(trend.direction) for trend in trends.themes) - len(chosen):
            note = f"The largest changes are shown, and {left_out} more are in themes.csv. {note}"
    else:
        chosen = sorted(range(len(shown.themes)), key=lambda n: -shown.themes[n].size)[
            :_MOST_PANELS
        ]
        note = f"{'No theme is clearly growing or fading. ' * bool(trends)}{note}"
    across = min(4, len(chosen))
    down = -(-len(chosen) // across)
    inches = max(WIDTH * across / 4, 2.6)
    note = wrapped(note, inches - 3 * MARGIN, 6)
    figure = Plot(figsize=(inches, 0.2 + 1.8 * down + height(note)), layout="constrained")
    colours = {theme: group.colour for group in shown.groups for theme in group.themes}
    periods = trends.periods if trends else [(year, year) for year in years.tolist()]
    for panel, position in enumerate(chosen, 1):
        theme, axes = shown.themes[position], figure.add_subplot(down, across, panel)
        title = wrapped(theme.title, (inches - 0.3) / across - 0.4)
        if trends:
            trend = trends.themes[position]
            axes.bar(range(len(periods)), trend.shares, color=colours[position])
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
            title += f"\n({trend.direction})" * bool(trend.direction)
        else:
            axes.bar(
                range(len(periods)), papers[result.themes.index(theme)], color=colours[position]
            )
        axes.set_title(title, size=FONT_SIZE)
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], integer=not trends))
        _mark_years(axes, periods)
    figure.supylabel("Share of papers" if trends else "Dated papers", size=FONT_SIZE)
    if note:
        figure.supxlabel(note, size=FONT_SIZE)
    return figure


def changing(trends: Trends | None) -> list[int]:
    """The themes that grow most, and then those that fade most."""
    themes = trends.themes if trends else ()
    ranked = sorted(range(len(themes)), key=lambda n: -abs(themes[n].later - themes[n].earlier))
    return [
        theme
        for direction in ("growing", "fading")
        for theme in [n for n in ranked if themes[n].direction == direction][:_MOST_PANELS]
    ]


def _mark_years(axes: Axes, periods: Sequence[tuple[int, int]]) -> None:
    ticks = sorted({0, len(periods) // 2, len(periods) - 1})
    axes.set_xticks(ticks, ["–\n".join(map(str, sorted(set(periods[tick])))) for tick in ticks])
    axes.tick_params(labelsize=FONT_SIZE)
