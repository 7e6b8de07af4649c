import csv
import io

import rispy
from report.browsing import download, each_tab, go, texts
from report.sample import HOSTILE, hostile, sample, with_records

MATCHES = {
    "TIMOL": 55,
    "imolol": 0,
    "malmo": 200,
    "glaucoma laser": 20,
    "glaucoma -laser": 55,
    '"study 7"': 1,
    "“fraction ejection”": 0,
    "doe 1059": 1,
    "(.*[\\": 200,
}


def test_search_ignores_case_accents_and_punctuation(visit):
    page = visit("papers")
    found = {}
    for words in MATCHES:
        page.fill("[name=q]", words)
        found[words] = int(*texts(page, "#selection b"))
    assert found == MATCHES
    page.fill("[name=q]", "malmo")
    page.go_back()
    assert page.input_value("[name=q]") == ""


def test_title_matches_come_first_and_a_late_match_is_in_sight(visit):
    abstract = f"{'Some opening words. ' * 60}Then came the laser."
    page = visit("papers?q=laser", with_records(sample(), abstract=abstract))
    page.click("button.next")
    assert [title.startswith("Laser") for title in texts(page, ".paper h3")] == [True] * 20 + [
        False
    ] * 20
    assert len(texts(page, ".abstract")[0]) < 120
    page.locator(".membership button").first.click()
    assert texts(page, ".abstract")[0] == abstract


def test_filters_hold_across_views_and_in_the_address(visit):
    page = visit()
    page.fill("[name=q]", "glaucoma")
    page.click("#filter-button")
    page.select_option("[name=from]", "2018")
    assert texts(page, ".group .row") == [
        "Ophthalmology 7",
        "Laser surgery 4",
        "Eye drops ↓ 3",
    ]
    page.select_option("[name=to]", "2018")
    page.click("summary >> text=Publication type")
    page.click(".values >> text=Review")
    page.reload()
    page.wait_for_selector("#tabs a")
    for name in each_tab(page):
        assert name in ("Unplaced", "Methods") or page.inner_text("#selection b") == "1"
        assert "Ablation" not in page.inner_text("#view")
    go(page, "papers?q=nothing")
    assert len(list(each_tab(page))) == 8
    go(page, "papers?q=nothing")
    page.click("text=Clear")
    assert texts(page, "#view h2")[0] == "200 papers"


def test_downloads_hold_the_whole_selection(visit):
    page = visit("theme/T1?from=2015")
    ids = [f"P{row:03}" for row in range(59, 29, -1)]
    table = download(page, "CSV")
    assert table.startswith(b"\xef\xbb\xbfid,title,year,theme,confidence,disease_cluster,")
    rows = list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))
    assert [row["id"] for row in rows] == ids
    assert (rows[0]["theme"], rows[0]["confidence"], rows[0]["retracted"]) == ("T1", "0.95", "yes")
    assert "Malmö" in rows[0]["abstract"]
    entries = rispy.loads(download(page, "RIS").decode())
    assert [entry["id"] for entry in entries] == ids
    assert entries[0]["keywords"][:3] == [
        *("Theme T1: Heart failure", "Disease cluster D1: Heart failure", "Retracted")
    ]


def test_text_stays_text(visit):
    page = visit(result=hostile())
    assert texts(page, ".subject h1, .notes li") == [HOSTILE, HOSTILE]
    for _ in each_tab(page):
        assert page.locator("img, a[href^=javascript]").count() == 0
    go(page, "theme/T1")
    assert texts(page, "#view h1") == [HOSTILE]
    assert page.locator(".paper a[target]").count() == 0
    assert page.inner_text(".query code") == '"1 1 script img src x onerror alert 1 q frac"[tiab]'

    rows = list(csv.DictReader(io.StringIO(download(page, "CSV").decode("utf-8-sig"), newline="")))
    assert rows[0]["title"] == f"'{HOSTILE}"
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    entries = rispy.loads(download(page, "RIS").decode())
    assert [entry["title"] for entry in entries] == [HOSTILE] * 60
    page.fill("[name=q]", HOSTILE)
    assert HOSTILE in page.inner_text("#selection")
