"""The themes as bars, group by group."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import blended_transform_factory

from pubthemes.export.drawing import (
    FONT_SIZE,
    LINE,
    MARGIN,
    WIDTH,
    Plot,
    height,
    styled,
    width,
    wrapped,
)
from pubthemes.export.outline import outline_with_themes
from pubthemes.result import Result
from pubthemes.themes.types import Theme

_MOST_BARS = 80
_THEME_LABEL, _BAR_LABEL = 3.4, 1.0
"""Inches."""


@styled()
def plot_themes(result: Result) -> Figure:
    """A bar for each theme, under the title of its group."""
    shown = outline_with_themes(result)
    ranked = sorted(shown.themes, key=lambda theme: -theme.size)
    kept = {theme.id for theme in ranked[:_MOST_BARS]}
    headings: list[tuple[float, str]] = []
    bars: list[tuple[float, str, Theme, str]] = []
    depth = 0.0
    for group in shown.groups:
        themes = [shown.themes[theme] for theme in group.themes if shown.themes[theme].id in kept]
        depth += LINE / 2 * bool(themes)
        if themes and len(group.themes) > 1:
            title = wrapped(group.title, WIDTH - 2 * MARGIN, end=f"({group.size:,})", bold=True)
            headings.append((depth + height(title) / 2, title))
            depth += height(title) + 0.02
        for theme in themes:
            label = wrapped(theme.title, _THEME_LABEL, bold=len(group.themes) == 1)
            bars.append((depth + height(label) / 2, label, theme, group.colour))
            depth += height(label) + 0.02

    places, labels, themes, colours = map(list, zip(*bars, strict=True))
    figure = Plot(figsize=(WIDTH, depth + 0.5))
    left = max(width(label, bold=True) for label in labels)
    left = min(left, _THEME_LABEL) + 2 * MARGIN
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
        axes.text(MARGIN / WIDTH, place, title, transform=from_edge, va="center", weight="bold")
    note = f" (the {len(kept)} largest of {len(ranked):,} themes)" * (len(kept) < len(ranked))
    axes.set(xlabel=f"Papers{note}", ylim=(depth, 0))
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.tick_params(labelsize=FONT_SIZE)
    axes.tick_params(axis="y", length=0)
    return figure


def _doubt(theme: Theme) -> str:
    return f" ({theme.soundness})" if theme.soundness not in ("", "strong") else ""
