"""The themes, the map, the trends and the evidence map as figures, for a paper or a notebook."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox, blended_transform_factory

from pubthemes.errors import UsageError
from pubthemes.export.drawing import (
    FONT_SIZE,
    LINE,
    WIDTH,
    Plot,
    height,
    saved,
    styled,
    width,
    wrapped,
)
from pubthemes.export.evidence_map import evidence_map, facet_named
from pubthemes.export.evidence_plot import evidence_plot
from pubthemes.export.outline import Outline, outline
from pubthemes.export.palette import DESIGN_COLOURS, NO_GROUP_COLOUR, group_colours
from pubthemes.export.trends import papers_per_year, trend_note, trends_of
from pubthemes.facets.study import UNKNOWN
from pubthemes.measures.trends import Trends
from pubthemes.result import Result
from pubthemes.themes.types import Theme

_MOST_BARS = 80
_MOST_PANELS = 8
"""Of the growing themes, and of the fading."""
_MOST_COLOURS = 14
"""Of a facet's values on the map."""
_MARGIN, _THEME_LABEL, _BAR_LABEL = 0.1, 3.4, 1.0
"""Inches."""


class _Layer(NamedTuple):
    """The points of one colour on the map."""

    label: str
    colour: str
    points: np.ndarray


def figures(result: Result, format: str) -> dict[str, bytes]:
    """Those of the figures that apply, by file name. `format` is "svg" or "png"."""
    shown = outline(result)
    if not shown.themes:
        return {}
    drawn = {"overview": plot_themes(result)}
    if result.layout is not None:
        drawn["map"] = plot_map(result)
    if _changing(trends_of(result, shown.themes)):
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


@styled()
def plot_themes(result: Result) -> Figure:
    """A bar for each theme, under the title of its group."""
    shown = _with_themes(result)
    ranked = sorted(shown.themes, key=lambda theme: -theme.size)
    kept = {theme.id for theme in ranked[:_MOST_BARS]}
    headings: list[tuple[float, str]] = []
    bars: list[tuple[float, str, Theme, str]] = []
    depth = 0.0
    for group in shown.groups:
        themes = [shown.themes[theme] for theme in group.themes if shown.themes[theme].id in kept]
        depth += LINE / 2 * bool(themes)
        if themes and len(group.themes) > 1:
            title = wrapped(group.title, WIDTH - 2 * _MARGIN, end=f"({group.size:,})", bold=True)
            headings.append((depth + height(title) / 2, title))
            depth += height(title) + 0.02
        for theme in themes:
            label = wrapped(theme.title, _THEME_LABEL, bold=len(group.themes) == 1)
            bars.append((depth + height(label) / 2, label, theme, group.colour))
            depth += height(label) + 0.02

    places, labels, themes, colours = map(list, zip(*bars, strict=True))
    figure = Plot(figsize=(WIDTH, depth + 0.5))
    left = max(width(label, bold=True) for label in labels)
    left = min(left, _THEME_LABEL) + 2 * _MARGIN
    box = np.array([left, 0.45, WIDTH - left - _BAR_LABEL, depth])
    axes = figure.add_axes(tuple(box / np.tile(figure.get_size_inches(), 2)))
    drawn = axes.barh(places, [theme.size for theme in themes], 0.1, color=colours)
    axes.bar_label(drawn, [f"{theme.size:,}{_doubt(theme)}" for theme in themes], padding=3)
    alone = {shown.themes[group.themes[0]].id for group in shown.groups if len(group.themes) == 1}
    axes.set_yticks(places, labels)
    for tick, theme in zip(axes.get_yticklabels(), themes, strict=True):
        tick.set_fontweight("bold" if theme.id in alone else "normal")
    from_edge = blended_transform_factory(figure.transFigure, axes.transData)
    for place, title in headings:
        axes.text(_MARGIN / WIDTH, place, title, transform=from_edge, va="center", weight="bold")
    note = f" (the {len(kept)} largest of {len(ranked):,} themes)" * (len(kept) < len(ranked))
    axes.set(xlabel=f"Papers{note}", ylim=(depth, 0))
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.tick_params(labelsize=FONT_SIZE)
    axes.tick_params(axis="y", length=0)
    return figure


@styled()
def plot_map(result: Result, colour: str = "group") -> Figure:
    """A point for each paper, coloured by its group or by a facet, with the themes' titles."""
    shown = outline(result)
    if result.layout is None or not len(shown.rows):
        raise UsageError("This analysis has no map to draw.")
    points = result.layout[shown.rows]
    if colour == "group":
        title, layers = None, [_Layer("", NO_GROUP_COLOUR, shown.theme_of < 0)]
        layers += [
            _Layer(g.title, g.colour, np.isin(shown.theme_of, g.themes)) for g in shown.groups
        ]
    else:
        title, layers = _facet_layers(result, shown, colour)
    keyed = [layer for layer in layers if layer.label]
    labels = [wrapped(layer.label, WIDTH / 2 - 0.6, 3) for layer in keyed]
    key_height = sum(height(label) + 0.04 for label in labels) / 2
    figure = Plot(figsize=(WIDTH, 5.4 + key_height), layout="constrained")
    axes = figure.subplots()
    axes.set_axis_off()
    axes.set_aspect("equal")
    area = np.clip(22_000 / len(points), 0.3, 18)
    for layer in sorted(layers, key=lambda layer: layer.colour != NO_GROUP_COLOUR):
        x, y = points[layer.points].T
        axes.scatter(x, y, area, layer.colour, linewidths=0, rasterized=len(points) > 20_000)
    axes.invert_yaxis()  # As in the report.
    if keys := [Line2D([], [], color=layer.colour, marker="o", ls="") for layer in keyed]:
        figure.legend(keys, labels, title=title, loc="outside lower center", ncols=2, frameon=False)
    _label_themes(figure, axes, shown, points)
    return figure


def _facet_layers(result: Result, shown: Outline, name: str) -> tuple[str, list[_Layer]]:
    """The commonest values. A paper with several of them takes the colour of the rarest."""
    facet = facet_named(result, name).rows(shown.rows)
    is_scale = facet.ordered and facet.source != "analysis"
    common = np.argsort(-facet.sizes, kind="stable")[: np.count_nonzero(facet.sizes)]
    common = common if facet.numbers is not None else common[:_MOST_COLOURS]
    value_of = np.where(facet.known, -2, -1)
    for value in common:
        value_of[facet.papers[:, [value]].nonzero()[0]] = value
    values = np.sort(common) if is_scale else common
    names = [(facet.titles and facet.titles[value]) or facet.values[value] for value in values]
    if facet.name == "design":
        colours = [DESIGN_COLOURS[name] for name in names]
    elif facet.numbers is not None:
        colours = list(map(to_hex, colormaps["viridis"](np.linspace(0, 0.92, len(values)))))
        # The key of a long scale, such as that of the years, names only some of its steps.
        step = -(-len(names) // _MOST_COLOURS)
        names = [
            name if (len(names) - n) % step == 1 % step else "" for n, name in enumerate(names)
        ]
    else:
        colours = list(group_colours(len(values)))
    layers = [*map(_Layer, names, colours, (value_of == value for value in values))]
    layers += [
        _Layer("others", "#6b7078", value_of == -2),
        _Layer(UNKNOWN, NO_GROUP_COLOUR, value_of == -1),
    ]
    return wrapped(facet.label, WIDTH / 2, 2), [layer for layer in layers if layer.points.any()]


def _label_themes(figure: Figure, axes: Axes, shown: Outline, points: np.ndarray) -> None:
    """Largest theme first, leaving out each title that would overlap another or the edge."""
    canvas = FigureCanvasAgg(figure)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    taken: list[Bbox] = [legend.get_window_extent() for legend in figure.legends]
    backing = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 1}
    for position, theme in sorted(enumerate(shown.themes), key=lambda pair: -pair[1].size):
        if not len(own := points[shown.theme_of == position]):
            continue
        x, y = np.median(own, axis=0)
        label = axes.text(x, y, wrapped(theme.title, 1.25), size=6, ma="center", bbox=backing)
        for across, up in (
            (h, v) for h in ("center", "left", "right") for v in ("center", "bottom", "top")
        ):
            label.set(ha=across, va=up)
            box = label.get_window_extent(canvas.get_renderer()).expanded(1.06, 1).padded(2)
            is_inside = figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)
            if is_inside and not box.count_overlaps(taken):
                taken.append(box)
                break
        else:
            label.remove()


@styled()
def plot_trends(result: Result) -> Figure:
    """Each growing or fading theme's share of the papers by year, or else the largest themes'."""
    shown = _with_themes(result)
    trends, note = trends_of(result, shown.themes), trend_note(result)
    years, papers, _ = papers_per_year(result)
    if not len(years):
        raise UsageError("No paper has a year, so there are no trends to draw.")
    if trends and (chosen := _changing(trends)):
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
    note = wrapped(note, inches - 3 * _MARGIN, 6)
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


def _mark_years(axes: Axes, periods: Sequence[tuple[int, int]]) -> None:
    ticks = sorted({0, len(periods) // 2, len(periods) - 1})
    axes.set_xticks(ticks, ["–\n".join(map(str, sorted(set(periods[tick])))) for tick in ticks])
    axes.tick_params(labelsize=FONT_SIZE)


def _changing(trends: Trends | None) -> list[int]:
    """The themes that grow most, and then those that fade most."""
    themes = trends.themes if trends else ()
    ranked = sorted(range(len(themes)), key=lambda n: -abs(themes[n].later - themes[n].earlier))
    return [
        theme
        for direction in ("growing", "fading")
        for theme in [n for n in ranked if themes[n].direction == direction][:_MOST_PANELS]
    ]


def _with_themes(result: Result) -> Outline:
    result.check_themes()
    shown = outline(result)
    if not shown.themes:
        raise UsageError("Every theme is hidden, so there is nothing to draw.")
    return shown


def _doubt(theme: Theme) -> str:
    return f" ({theme.soundness})" if theme.soundness not in ("", "strong") else ""
