from urllib.parse import parse_qs, urlsplit

from report.browsing import each_tab, go, texts

TABS = ["Overview", "Map", "Themes", "Trends", "Diseases", "Papers", "Unplaced", "Methods"]


def test_first_screen_gives_the_counts_and_the_themes_by_size(visit):
    page = visit()
    assert texts(page, ".subject :is(h1, .muted)") == ["pubmed, embase", "Analysed on 1 March 2024"]
    assert texts(page, ".flow li") == [
        "202 records found pubmed.nbib 150 embase.ris 52",
        "2 duplicates removed",
        "200 papers analysed 1 not in English 1 retracted",
        "190 in 4 themes 10 unplaced",
    ]
    assert texts(page, ".group .row") == [
        *("Cardiology 115", "Heart failure 60", "Ablation ↑ 55"),
        *("Ophthalmology 75", "Eye drops ↓ 55", "Laser surgery 20"),
    ]
    assert list(each_tab(page)) == TABS


def test_theme_shows_its_profile_and_its_papers_most_typical_first(visit):
    page = visit("theme/T1")
    assert texts(page, ".figures li") == ["60 papers", "30% of all papers", "0.80 stability"]
    assert "Title taken from Heart failure, study 0" in page.inner_text("#view")
    assert texts(page, "aside .row")[:2] == ["ejection fraction 50", "β-blocker 41"]
    assert texts(page, ".paper h3")[:3] == [
        "Heart failure, study 59 Retracted",
        "Heart failure, study 58 Not in English",
        "Heart failure, study 57",
    ]
    assert texts(page, ".paper:first-child mark") == ["ejection fraction", "β-blockers"]
    assert "Confidence 0.95" in texts(page, ".membership")[0]
    assert "not a chance of being right" in page.inner_text("#view")

    page.click("button.next")
    assert page.locator(".paper").count() == 40
    page.select_option("#view select", label="Oldest first")
    assert "2010" in texts(page, ".paper")[0]


def test_links_out_only_where_a_paper_has_them(visit):
    page = visit("theme/T1")
    links = [
        page.locator(".paper").nth(n).locator("a[target]").evaluate_all("l => l.map(a => a.href)")
        for n in (0, 1)
    ]
    assert links == [
        ["https://pubmed.ncbi.nlm.nih.gov/1059/", "https://doi.org/10.1000/a%3C59%3E%23"],
        [],
    ]


def test_query_can_be_copied_and_opened(visit):
    page = visit("theme/T1", permissions=["clipboard-read", "clipboard-write"])
    query = '"ejection fraction"[tiab]'
    assert "Precision 100%, recall 100%" in page.inner_text(".query")
    assert parse_qs(urlsplit(page.get_attribute(".query a", "href")).query) == {"term": [query]}
    page.click(".query button")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == query


def test_trends_and_the_table_of_themes(visit):
    page = visit("trends")
    assert texts(page, "[data-direction=growing] h3") == ["Ablation"]
    assert texts(page, "[data-direction=fading] h3") == ["Eye drops"]
    assert "2019: 50% (10 of 20)" not in page.inner_html("#view"), "thin years share a column"
    assert "2018–2019: 48% (19 of 40)" in page.inner_html("[data-direction=growing]")
    go(page, "themes")
    page.click("thead >> text=Theme")
    assert texts(page, "tbody th > a") == [
        "Ablation",
        "Eye drops",
        "Heart failure",
        "Laser surgery",
    ]


def test_disease_cells_and_clusters_open_their_papers(visit):
    page = visit("diseases")
    assert texts(page, ".cluster h2") == ["Glaucoma", "Heart failure", "Atrial fibrillation"]
    page.click(".cluster >> text=Glaucoma")
    assert texts(page, "#view h1, .chips li") == ["Glaucoma", "Glaucoma"]
    assert texts(page, "aside .row")[:2] == ["Eye drops 55", "Laser surgery 20"]


def test_addresses_work_with_the_back_button(visit):
    page = visit()
    page.click(".group >> text=Cardiology")
    page.click("#view .row >> text=Ablation")
    assert page.url.endswith("#/theme/T2")
    assert page.title().startswith("Ablation")
    page.go_back()
    assert texts(page, "#view h1") == ["Cardiology"]
    page.go_back()
    assert page.is_visible(".flow")
    for address in ("theme/T99", "constructor", "%", "cluster/"):
        go(page, address)
        assert texts(page, "#view h1") == ["Not in this report"]
    go(page, "unplaced")
    assert [title.split(",")[0] for title in texts(page, ".paper h3")] == ["Miscellany"] * 10
