from dataclasses import replace
from functools import partial
from io import BytesIO
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import imread
from report.sample import HOSTILE, hostile, sample, with_records, with_theme

from pubthemes.errors import UsageError
from pubthemes.export.figures import figures, plot_crosstab
from pubthemes.export.map_plot import plot_map
from pubthemes.export.theme_plot import plot_themes
from pubthemes.export.trend_plot import plot_trends
from pubthemes.themes.types import Group


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_svg_figures_name_the_shown_themes_and_repeat_exactly():
    result = with_theme(sample(), "T4", hidden=True)
    files = figures(result, "svg")
    assert {"Cardiology (115)", "Heart failure", "60"} < set(words(files["overview.svg"]))
    assert {"Ophthalmology", "Eye drops"} < set(words(files["map.svg"]))
    assert {"Ablation", "(growing)", "Eye drops", "(fading)"} < set(words(files["trends.svg"]))
    assert not [name for name, svg in files.items() if b"Laser" in svg]
    assert figures(result, "svg") == files


def test_png_figures_are_fit_for_print_and_only_those_that_apply():
    files = figures(with_records(sample(), year=None), "png")
    assert {name: imread(BytesIO(png)).shape[1] for name, png in files.items()} == {
        "overview.png": 2160,
        "map.png": 2160,
    }
    assert figures(replace(sample(), themes=(), placements=()), "png") == {}


def test_titles_are_not_read_as_markup_or_maths():
    result = with_theme(hostile(), "T2", title="$5 or $\\frac <b>")
    found = words(figures(result, "svg")["overview.svg"])
    assert "$5 or $\\frac <b>" in found
    assert any(text.startswith(HOSTILE[:30]) for text in found)


LONG = "Widely wandering MMMM words about immunotherapy and " * 4 + "W" * 90


def wordy():
    result = sample()
    themes = tuple(replace(theme, title=f"{theme.id} {LONG}") for theme in result.themes)
    return replace(result, themes=themes, groups=(Group("G1", LONG), Group("G2", LONG * 9)))


@pytest.mark.parametrize(
    "plot",
    [
        *(plot_themes, plot_map, plot_trends, plot_crosstab),
        partial(plot_map, colour="theme"),
        partial(plot_crosstab, rows="year", columns="theme"),
    ],
)
def test_no_text_is_clipped(plot):
    figure = plot(wordy())
    figure.set_dpi(300)
    FigureCanvasAgg(figure)
    figure.draw_without_rendering()
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert 0 <= drawn.x0 < drawn.x1 <= width and 0 <= drawn.y0 < drawn.y1 <= height


def test_a_long_group_title_keeps_its_count():
    headings = [text.get_text() for text in plot_themes(wordy()).axes[0].texts]
    assert [text[-5:] for text in headings if text.startswith("Widely")] == ["(115)", " (75)"]


def test_a_map_can_be_coloured_by_a_facet():
    [legend] = plot_map(sample(), "type").legends
    assert [text.get_text() for text in legend.get_texts()] == ["Journal Article", "Review"]


def test_trends_are_drawn_with_a_caption_where_there_are_none():
    figure = plot_trends(with_records(sample(), year=2020))
    assert [axes.patches[0].get_height() for axes in figure.axes] == [60, 55, 55, 20]
    assert figure.get_supxlabel().startswith("Trends need papers from 4 finished years")
    with pytest.raises(UsageError, match="No paper has a year"):
        plot_trends(with_records(sample(), year=None))


def test_the_evidence_map_has_every_count_and_shows_in_a_notebook():
    figure = plot_crosstab(sample(), "group", "type")
    assert [text.get_text() for text in figure.axes[0].texts] == ["86", "29", "56", "19", "8", "2"]
    assert figure._repr_png_().startswith(b"\x89PNG")
