"""The overview, the map and the trends as figures for a paper."""

import textwrap
import warnings
from io import BytesIO

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from pubthemes.export.outline import Outline, outline
from pubthemes.export.palette import NO_GROUP_COLOUR
from pubthemes.measures.trends import Trends
from pubthemes.result import Result

_WIDTH = 7.2
"""Inches: two columns of a journal."""
_MOST_BARS = 80
_MOST_PANELS = 8
"""Of the growing themes, and of the fading."""
_STYLE = {
    "font.size": 7,
    "text.parse_math": False,  # A title may hold dollar signs.
    "svg.fonttype": "none",  # Text stays editable.
    "svg.hashsalt": "pubthemes",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.5,
    "figure.constrained_layout.use": True,
}


def figures(result: Result, format: str) -> dict[str, bytes]:
    """Those of the figures that apply, by file name. `format` is "svg" or "png"."""
    shown = outline(result)
    if not shown.themes:
        return {}
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        if format == "svg":  # Its reader finds a font for each letter.
            warnings.filterwarnings("ignore", "Glyph .* missing")
        drawn = {
            "overview": _overview(shown),
            "map": None if result.layout is None else _map(shown, result.layout[shown.rows]),
            "trends": _trends(shown, shown.trends) if shown.trends else None,
        }
        return {f"{name}.{format}": _saved(one, format) for name, one in drawn.items() if one}


def _overview(shown: Outline) -> Figure:
    ranked = sorted(range(len(shown.themes)), key=lambda theme: -shown.themes[theme].size)
    kept = set(ranked[:_MOST_BARS])
    rows: list[tuple[str, int, str | None]] = []
    for group in shown.groups:
        if themes := [shown.themes[theme] for theme in group.themes if theme in kept]:
            rows.append((f"{_lines(group.title, 70, 1)} ({group.size:,})", 0, None))
            rows += [(_lines(theme.title, 65, 1), theme.size, group.colour) for theme in themes]
    _, sizes, colours = zip(*rows, strict=True)
    figure = Figure(figsize=(_WIDTH, 0.6 + 0.145 * len(rows)))
    axes = figure.subplots()
    bars = axes.barh(range(len(rows)), sizes, 0.7, color=[colour or "none" for colour in colours])
    # A group's row has no bar, so its title stands where the bar would.
    ends = [f"{size:,}" if colour else label for label, size, colour in rows]
    for end, colour in zip(axes.bar_label(bars, ends, padding=3), colours, strict=True):
        end.set_fontweight("normal" if colour else "bold")
    axes.set_yticks(range(len(rows)), [label if colour else "" for label, _, colour in rows])
    note = f" (the {len(kept)} largest of {len(ranked):,} themes)" * (len(kept) < len(ranked))
    axes.set(xlabel=f"Papers{note}", ylim=(len(rows) - 0.3, -0.7))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.tick_params(axis="y", length=0)
    return figure


def _map(shown: Outline, points: np.ndarray) -> Figure:
    figure = Figure(figsize=(_WIDTH, 5.2 + 0.12 * len(shown.groups)))
    axes = figure.subplots()
    axes.set_axis_off()
    axes.set_aspect("equal")
    area = np.clip(22_000 / len(points), 0.3, 18)
    layers = [(NO_GROUP_COLOUR, (-1,)), *((group.colour, group.themes) for group in shown.groups)]
    for colour, themes in layers:
        x, y = points[np.isin(shown.theme_of, themes)].T
        axes.scatter(x, y, area, colour, linewidths=0, rasterized=len(points) > 20_000)
    axes.invert_yaxis()  # As in the report.
    keys = [Line2D([], [], color=group.colour, marker="o", ls="") for group in shown.groups]
    labels = [_lines(group.title, 58, 2) for group in shown.groups]
    figure.legend(keys, labels, loc="outside lower center", ncols=2, frameon=False)
    _label_themes(figure, axes, shown, points)
    return figure


def _label_themes(figure: Figure, axes: Axes, shown: Outline, points: np.ndarray) -> None:
    """Largest theme first, leaving out each title that would overlap another."""
    canvas = FigureCanvasAgg(figure)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    taken: list[Bbox] = []
    backing = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 1}
    for position, theme in sorted(enumerate(shown.themes), key=lambda pair: -pair[1].size):
        if not len(own := points[shown.theme_of == position]):
            continue
        x, y = np.median(own, axis=0)
        label = axes.text(x, y, _lines(theme.title, 20, 3), size=6, ha="center", bbox=backing)
        for alignment in ("center", "bottom", "top"):
            label.set(va=alignment)
            box = label.get_window_extent(canvas.get_renderer()).padded(2)
            if not box.count_overlaps(taken) and 0 <= box.x0 < box.x1 <= figure.bbox.x1:
                taken.append(box)
                break
        else:
            label.remove()


def _trends(shown: Outline, trends: Trends) -> Figure | None:
    changes = [trend.later - trend.earlier for trend in trends.themes]
    ranked = sorted(range(len(changes)), key=lambda theme: -abs(changes[theme]))
    chosen = [
        theme
        for direction in ("growing", "fading")
        for theme in [t for t in ranked if trends.themes[t].direction == direction][:_MOST_PANELS]
    ]
    if not chosen:
        return None
    across = min(4, len(chosen))
    down = -(-len(chosen) // across)
    figure = Figure(figsize=(max(_WIDTH * across / 4, 2.6), 0.2 + 1.65 * down))
    colours = {theme: group.colour for group in shown.groups for theme in group.themes}
    ticks = sorted({0, len(trends.periods) // 2, len(trends.periods) - 1})
    years = ["–\n".join(map(str, sorted(set(trends.periods[tick])))) for tick in ticks]
    for panel, theme in enumerate(chosen, 1):
        axes = figure.add_subplot(down, across, panel)
        shares = trends.themes[theme].shares
        axes.bar(range(len(shares)), shares, color=colours[theme])
        title = f"{_lines(shown.themes[theme].title, 26, 2)}\n({trends.themes[theme].direction})"
        axes.set_title(title, size=7)
        axes.set_xticks(ticks, years)
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    figure.supylabel("Share of papers", size=7)
    return figure


def _lines(text: str, width: int, most: int) -> str:
    """Wrapped, and without the control characters that would break an SVG file."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.fill(printable, width, max_lines=most, placeholder="…")


def _saved(figure: Figure, format: str) -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format=format, dpi=300, metadata={"Date": None})
    return buffer.getvalue()
