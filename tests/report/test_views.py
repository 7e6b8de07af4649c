import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from report.browsing import each_tab, go, overlapping, ready, texts
from report.sample import sample, with_records, with_theme

from pubthemes.describe.findings import Finding
from pubthemes.export import tables
from pubthemes.export.table import csv_bytes
from pubthemes.intake import Originals, PossiblePair
from pubthemes.measures.novelty import NewTerm
from pubthemes.result import Update
from pubthemes.themes.types import Group

TABS = ["Overview", "Map", "Themes", "Trends", "Evidence", "Diseases", "Papers", "Unplaced"]


def test_first_screen_gives_the_counts_and_the_themes_by_size(visit):
    page = visit()
    assert texts(page, ".subject :is(h1, .about, .muted)") == [
        *("pubmed, embase", "Hearts and eyes.", "Analysed on 1 March 2024")
    ]
    assert texts(page, ".flow li") == [
        "202 records found pubmed.nbib 150 embase.ris 52",
        "2 duplicates removed see which",
        "200 papers analysed 1 not in English 1 retracted 8 included",
        "190 in 4 themes 10 unplaced",
    ]
    assert texts(page, ".group .row") == [
        *("Cardiology 115", "Heart failure strong 60", "Ablation strong ↑ 55"),
        *("Ophthalmology 75", "Eye drops strong ↓ 55", "Laser surgery weak 20"),
    ]
    assert list(each_tab(page)) == [*TABS, "Methods"]


def test_a_theme_is_never_named_without_its_soundness_or_a_models_mark(visit):
    page = visit(result=with_theme(sample(), "T4", title="Lasers", title_origin="model"))
    lists = ("papers?q=laser", "papers?theme=T4", "group/G2", "theme/T1", "cluster/D2")
    for address in ("", "map", "themes", "trends", "evidence", *lists):
        go(page, address)
        after = re.findall(r"Lasers\s*(.{14})", texts(page, "main")[0] + " " * 14)
        assert after, address
        assert [words for words in after if "weak" not in words or "AI title" not in words] == []
    go(page, "theme/T4")
    assert "Weak theme. Its papers share little." in page.inner_text(".heading")
    assert "A language model wrote this title" in page.inner_text(".heading")


def test_a_theme_with_no_relatives_stands_alone(visit):
    result = with_theme(sample(), "T2", group="G3")
    groups = (Group("G1", "Heart failure"), result.groups[1], Group("G3", "Ablation"))
    page = visit(result=replace(result, groups=groups))
    assert texts(page, ".overview h2") == ["4 themes: 1 group, and 2 alone"]
    assert texts(page, ".group")[1:] == ["Heart failure strong 60", "Ablation strong ↑ 55"]
    page.click(".group >> text=Ablation")
    assert texts(page, ".eyebrow") == ["Theme T2"]


def test_a_finding_spells_out_its_abbreviations(visit):
    result = with_records(sample(), abstract="We saw heart failure (HF). HF was common.")
    summary = replace(result.summaries["T1"], findings=(Finding("P003", "HF was common."),))
    result = replace(result, summaries={"T1": summary})
    assert texts(visit("theme/T1", result), ".findings .abbreviations") == ["HF, heart failure"]
    assert b',HF was common.,"HF, heart failure",' in csv_bytes(tables.findings(result))


def test_a_theme_without_findings_says_why(visit):
    result = sample()
    records = tuple(replace(record, abstract="") for record in result.records)
    summaries = {"T1": replace(result.summaries["T1"], findings=())}
    page = visit("theme/T1", replace(result, records=records, summaries=summaries))
    assert texts(page, ".few-findings, .findings") == [
        "None of these papers has an abstract, so there is no conclusion to quote."
    ]


def test_theme_leads_with_findings_and_reading_then_lists_its_papers(visit):
    page = visit("theme/T1")
    assert texts(page, ".figures li") == ["60 papers", "30% of all papers", "0.80 stability"]
    assert "Title worded as in Heart failure, study 0" in page.inner_text("#view")
    assert texts(page, "div.stack h2") == [
        *("What the papers conclude", "What to read first", "Sub-themes", "PubMed query"),
        "60 papers",
    ]
    assert "not a synthesis" in page.inner_text("#view")
    assert texts(page, ".findings blockquote, .findings .fact, .findings a") == [
        *("Heart failure was common.", "Randomised trial", "n = 103", "Heart failure, study 3")
    ]
    assert texts(page, ".readings :is(.reason, h3)") == [
        "A recent review",
        "Heart failure, study 56",
    ]
    assert texts(page, "aside .row")[:2] == ["ejection fraction 50", "β-blocker 41"]
    assert texts(page, ".paper h3")[:3] == [
        "Heart failure, study 59 Retracted",
        "Heart failure, study 58 Not in English",
        "Heart failure, study 57",
    ]
    assert texts(page, ".abstract")[0] == "CONCLUSION Heart failure was common."
    assert "Confidence 0.95" in texts(page, ".membership")[0]
    assert "not a chance of being right" in page.inner_text("#view")
    page.locator(".membership button").first.click()
    assert texts(page, ".paper:first-child mark") == ["ejection fraction", "β-blockers"]
    assert texts(page, ".similar li")[0] == "Ablation, study 60 2010"
    page.click(".row >> text=Devices")
    assert texts(page, "h1, .list h2") == ["Devices", "20 papers"]


def test_possible_duplicates_and_conflicting_decisions_are_listed(visit):
    result = sample()
    other = replace(result.records[0], id="x", source="embase.ris", decision="exclude")
    intake = replace(
        result.intake,
        possible=(PossiblePair("P020", "P021", "same title, but other pages"),),
        originals=(Originals("P000", (result.records[0], other)),),
    )
    page = visit(result=replace(result, intake=intake))
    assert texts(page, ".flow li")[1].endswith("1 possible pair kept 1 with conflicting decisions")
    page.click("text=1 possible pair")
    assert texts(page, "#view h2") == [
        *("Possible duplicates 1", "Conflicting decisions 1", "Merged records 2")
    ]
    assert texts(page, ".pairs h3")[:2] == ["Heart failure, study 20", "Heart failure, study 21"]
    assert texts(page, ".why")[0] == "Same title, but other pages"
    assert "exclude in embase.ris" in texts(page, ".why")[1]


def test_the_toolbar_never_overlaps_itself(visit):
    page = visit(result=replace(sample(), updates=(Update("2024-04-01", ("P009",)),)))
    for width in (1280, 1000, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert overlapping(page, ".brand, #tabs, #filters > input, #toolbar .tools button") == []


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
    assert "Precision 100%, recall 90%" in page.inner_text(".query")
    assert parse_qs(urlsplit(page.get_attribute(".query a", "href")).query) == {"term": [query]}
    page.click(".query button")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == query


def test_trends(visit):
    page = visit("trends")
    assert texts(page, "[data-direction=growing] h3") == ["Ablation strong"]
    assert texts(page, "[data-direction=fading] h3") == ["Eye drops strong"]
    assert "2019: 50% (10 of 20)" not in page.inner_html("#view"), "thin years share a column"
    assert "2018–2019: 48% (19 of 40)" in page.inner_html("[data-direction=growing]")


def test_new_terms_open_their_papers(visit):
    page = visit("trends", replace(sample(), new_terms=(NewTerm("robot", 2019, ("P058", "P059")),)))
    page.click(".row >> text=robot since 2019")
    assert texts(page, ".chip, .list h2") == ["New term or gene: robot", "2 papers"]


def test_disease_clusters_open_their_papers(visit):
    page = visit("diseases")
    assert texts(page, ".cluster h2") == ["Glaucoma", "Heart failure", "Atrial fibrillation"]
    page.click(".cluster >> text=Glaucoma")
    assert texts(page, "#view h1, .chips li") == ["Glaucoma", "Glaucoma"]
    assert texts(page, "aside .row")[:2] == ["Eye drops strong 55", "Laser surgery weak 20"]


def test_addresses_work_with_the_back_button(visit):
    page = visit()
    page.click(".group >> text=Cardiology")
    page.click("#view .row >> text=Ablation")
    assert page.url.endswith("#/theme/T2")
    ready(page)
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
