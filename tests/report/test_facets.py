"""Facets on a paper, on a theme, on the map and in the evidence map."""

from dataclasses import replace
from xml.etree import ElementTree

from report.browsing import download, go, settle, texts
from report.sample import sample

from pubthemes.export.divisions import papers_where
from pubthemes.export.evidence_map import evidence_map
from pubthemes.facets import Correction


def test_a_paper_tells_where_each_value_came_from(visit):
    corrected = replace(sample(), corrections=(Correction("P001", "design", "case report"),))
    page = visit("papers?paper=P003", corrected)
    assert texts(page, ".fact") == ["Randomised trial", "n = 103"]
    assert texts(page, ".study tr") == [
        "Study design randomised trial from the title and abstract: were randomised",
        "Sample size 103 from the title and abstract: 103 patients",
        "arm A",
        "Unknown Species",
    ]
    go(page, "papers?paper=P001")
    assert texts(page, ".study tr")[0] == "Study design case report corrected by hand"
    page.click(".study >> text=case report")
    assert texts(page, ".list h2") == ["1 paper"]


def test_a_corrected_value_goes_even_if_no_paper_is_left_with_one(visit):
    unknown = tuple(Correction(f"P{row}", "species", "") for row in range(115, 170))
    page = visit("theme/T3", replace(sample(), corrections=unknown))
    assert "rabbit" not in page.inner_text("main")


def test_a_row_with_nothing_in_these_columns_names_its_commonest(visit):
    result = sample()
    records = tuple(
        replace(record, mesh=(f"Heading {row % 24}" if row < 170 else f"Rare {row // 3}",))
        for row, record in enumerate(result.records)
    )
    page = visit("evidence?columns=f.mesh", replace(result, records=records))
    assert texts(page, ".elsewhere")[0] == "None in these columns. Commonest: Rare 57 (3 papers)"


def test_decisions_are_a_badge_a_filter_and_a_rate(visit):
    page = visit("themes")
    assert texts(page, "td.rate") == ["8 of 10 (80%)", "", "", ""]
    page.click("td.rate a")
    assert texts(page, ".badge.include") == ["Included"] * 8
    go(page, "theme/T1")
    assert texts(page, ".card:has(h2:text-is('Decision')) .row") == [
        *("include 80% of 10 8", "exclude 20% of 10 2", "Undecided 50")
    ]
    go(page, "papers")
    page.click("#filter-button")
    page.click("summary >> text=Decision")
    page.get_by_label("Decision: Undecided").click()
    assert texts(page, ".list h2") == ["190 papers"]
    go(page, "themes?rate=sample_size")
    assert texts(page, "tbody tr:first-child td.number")[1] == "130 of 45"


def test_a_theme_shows_only_what_sets_it_apart(visit):
    page = visit("theme/T3")
    assert texts(page, ".card:has(h2:text-is('Species')) .row") == ["rabbit only here 55"]
    assert "Author" not in texts(page, "aside h2"), "all themes have the same author"
    go(page, "theme/T1")
    assert "Species" not in texts(page, "aside h2")
    assert texts(page, ".card:has(h2:text-is('Study design')) .row") == [
        *("randomised trial only here 45", "review 15")
    ]


def test_the_map_is_coloured_by_a_facet(visit):
    page = visit("map")
    settle(page)
    before = page.locator(".map").screenshot()
    page.get_by_label("Colour by").select_option(label="arm")
    settle(page)
    assert texts(page, ".legend .row") == ["A 134", "B 66"]
    assert page.locator(".map").screenshot() != before


def test_evidence_map_splits_its_cells_by_design_and_takes_filters(visit):
    page = visit("evidence?from=2015")
    assert texts(page, ".cross thead th") == [
        *("Atrial fibrillation 40", "Heart failure 30", "Glaucoma 25", "Unknown 5")
    ]
    cell = page.get_by_label("Heart failure, Heart failure: 30 papers")
    assert cell.get_attribute("title").splitlines()[1:] == ["23 randomised trial", "7 review"]
    result = sample()
    recent = papers_where(result, ["year>=2015"])
    [table] = evidence_map(result, "theme", "disease", recent).files("csv").values()
    assert download(page, "CSV") == table
    words = list(ElementTree.fromstring(download(page, "SVG")).itertext())
    assert {"Heart failure (30; strong theme)", "30", "Only papers that match: from 2015."} < set(
        words
    )
    page.get_by_label("Rows").select_option(label="Disease")
    assert texts(page, ".cross thead th")[0] == "Heart failure strong 30", "the axes swap"
    go(page, "evidence?rows=f.design&columns=group&f.species=rabbit")
    rabbits = papers_where(result, ["species=rabbit"])
    [table] = evidence_map(result, "design", "group", rabbits).files("csv").values()
    assert download(page, "CSV") == table
    assert texts(page, ".cross thead th") == ["Cardiology 0", "Ophthalmology 55"]


def test_every_column_can_be_reached_and_no_label_of_the_figure_is_clipped(visit):
    result = sample()
    name = "Annals of a very long name indeed, which runs on for the length of a line, part"
    records = tuple(
        replace(record, journal=f"{name} {row % 35:02}")
        for row, record in enumerate(result.records)
    )
    page = visit("evidence?columns=f.journal", replace(result, records=records))
    first = texts(page, ".cross thead th")
    page.locator(".cross td a").last.scroll_into_view_if_needed()
    settle(page)
    corner = page.locator(".cross thead td").bounding_box()
    place = page.locator(".cross td a").last.bounding_box()
    assert corner["x"] == page.locator(".scroller").bounding_box()["x"], "the headers stay"
    page.locator(".cross td a").last.click()
    settle(page)
    page.go_back()
    settle(page)
    assert page.locator(".cross td a").last.bounding_box() == place
    page.get_by_label("Next columns").click()
    settle(page)
    assert len({*first, *texts(page, ".cross thead th")}) == 35
    assert download(page, "CSV").split(b"\r\n")[0].count(b"Annals") == 35
    figure = page.context.browser.new_page()
    figure.set_content(download(page, "SVG").decode())
    outside = """() => {
      const frame = document.querySelector("svg").getBoundingClientRect();
      return [...document.querySelectorAll("text")].map(text => text.getBoundingClientRect())
        .filter(box => box.left < frame.left || box.right > frame.right || box.top < frame.top
          || box.bottom > frame.bottom).length;
    }"""
    assert figure.evaluate(outside) == 0
    figure.close()
