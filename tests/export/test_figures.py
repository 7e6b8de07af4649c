from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

from matplotlib.image import imread
from report.sample import HOSTILE, hostile, sample, with_records, with_theme

from pubthemes.export.figures import figures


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
