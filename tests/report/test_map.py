from dataclasses import replace

import pytest
from report.browsing import each_tab, go, overlapping_labels, ready, settle, texts
from report.sample import sample, with_theme

from pubthemes.themes.types import Group, Placement


def label_centre(page, title):
    settle(page)
    box = page.locator(f".map-labels a[title='{title}']").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_hover_click_zoom_and_drag(visit):
    page = visit("map")
    x, y = label_centre(page, "Heart failure")
    for step in range(15, 80, 5):
        page.mouse.move(x, y + step)
        if page.is_visible(".map-tip"):
            break
    title = page.inner_text(".map-tip b")
    assert title.startswith("Heart failure, study")
    page.mouse.down()
    page.mouse.up()
    assert page.inner_text("aside h3").startswith(title)

    def gap():
        return label_centre(page, "Ablation")[0] - label_centre(page, "Heart failure")[0]

    go(page, "map")
    before = gap()
    page.mouse.move(500, 400)
    page.mouse.wheel(0, -60)
    settle(page)
    assert gap() > 1.1 * before
    x, _ = label_centre(page, "Ablation")
    page.mouse.down()
    page.mouse.move(540, 400)
    page.mouse.up()
    assert round(label_centre(page, "Ablation")[0] - x) == 40
    page.press("[role=application]", "0")
    assert round(gap()) == round(before)
    page.click(".map-labels >> text=Ablation")
    assert texts(page, "#view h1") == ["Ablation strong ↑ growing"]


def test_a_dot_on_the_overview_opens_at_its_place_and_the_zoom_is_kept(visit):
    page = visit()
    x, y = label_centre(page, "Laser surgery")
    for step in range(-90, 90, 6):
        page.mouse.move(x + step / 3, y + step)
        if page.is_visible(".map-tip"):
            break
    title = page.inner_text(".map-tip b")
    page.mouse.down()
    page.mouse.up()
    assert texts(page, "aside h3") == [title]
    settle(page)
    page.hover("[role=application]")
    assert page.inner_text(".map-tip b") == title, "it is in the middle"
    page.press("[role=application]", "ArrowLeft")
    before = label_centre(page, "Laser surgery")
    page.reload()
    assert label_centre(page, "Laser surgery") == before
    page.mouse.move(*before)
    page.mouse.down()
    page.mouse.move(before[0] - 30, before[1], steps=3)
    page.mouse.up()
    assert label_centre(page, "Laser surgery")[0] == pytest.approx(before[0] - 30, abs=8)
    assert "#/map" in page.url, "dragging from a title does not open it"


def test_labels_never_overlap_even_where_themes_do(visit):
    result = sample()
    for theme in result.themes:
        result = with_theme(result, theme.id, title=f"A very long title indeed for {theme.title}")
    crowded = result.layout * 0.25
    crowded[-1] = 1
    page = visit("map", replace(result, layout=crowded))
    assert overlapping_labels(page) == []


def test_groups_are_labelled_while_themes_are_too_many(visit):
    result = sample()
    themes = [
        replace(result.themes[0], id=f"T{n}", size=1, subthemes=(), group=f"G{n // 70}")
        for n in range(200)
    ]
    groups = tuple(Group(f"G{n}", f"Field {n}") for n in range(3))
    placements = tuple(Placement(theme.id) for theme in themes)
    page = visit(
        "map",
        replace(result, themes=tuple(themes), groups=groups, placements=placements),
        viewport={"width": 600, "height": 700},
    )
    settle(page)
    assert texts(page, ".map-labels a") == ["Field 0", "Field 1", "Field 2"]


def test_no_view_is_wider_than_a_phone(visit):
    page = visit(
        result=with_theme(sample(), "T1", title="x" * 80), viewport={"width": 360, "height": 740}
    )
    too_wide = "document.documentElement.scrollWidth > innerWidth"
    assert [name for name in each_tab(page) if page.evaluate(too_wide)] == []
    for address in ("theme/T1", "group/G1", "cluster/D1", "papers?theme=T1", "papers?paper=P003"):
        go(page, address)
        assert not page.evaluate(too_wide), address


def test_keyboard_alone_reaches_a_paper(visit):
    page = visit()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    while not page.inner_text(":focus").startswith("Heart failure"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert texts(page, "h1:focus") == ["Heart failure strong"]
    page.keyboard.type('/"study 7"')
    assert texts(page, ".paper h3") == ["Heart failure, study 7 Included"]
    page.press(".membership button", "Enter")
    assert page.is_visible("text=Placed by: ejection fraction, β-blocker")


def test_dark_follows_the_system_and_print_is_light(visit):
    page = visit("theme/T1", color_scheme="dark")

    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour[4:].split(",")[0]) < 128

    assert is_dark()
    page.click("#scheme")
    assert not is_dark()
    page.click("#scheme")
    assert is_dark()
    page.click("#scheme")
    page.reload()
    ready(page)
    assert not is_dark(), "the choice is remembered"
    page.click("#scheme")
    page.emulate_media(media="print")
    assert not is_dark()
    assert not page.is_visible("#toolbar")
