"""The map as a figure: a point for each paper."""

from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from pubthemes.errors import UsageError
from pubthemes.export.divisions import facet_named
from pubthemes.export.drawing import (
    WIDTH,
    Plot,
    height,
    styled,
    wrapped,
)
from pubthemes.export.outline import Outline, outline
from pubthemes.export.palette import DESIGN_COLOURS, NO_GROUP_COLOUR, group_colours
from pubthemes.facets.study import UNKNOWN
from pubthemes.result import Result

_MOST_COLOURS = 14
"""Of a facet's values on the map."""


class _Layer(NamedTuple):
    """The points of one colour on the map."""

    label: str
    colour: str
    points: np.ndarray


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
