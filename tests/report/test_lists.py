"""Lists of papers: how they are narrowed, and how a reader finds the same place again."""

from dataclasses import replace

from report.browsing import go, ready, settle, texts
from report.sample import sample, with_records


def test_filters_combine_even_within_one_facet(visit):
    result = sample()
    records = tuple(
        replace(record, mesh=("Even",) * (row % 2 == 0) + ("Third",) * (row % 3 == 0))
        for row, record in enumerate(result.records)
    )
    page = visit("papers", replace(result, records=records))
    page.click("aside .row >> text=Even")
    page.click("aside .row >> text=Third")
    assert texts(page, ".list h2, .matches b") == ["34", "34 papers"]
    page.get_by_label("Remove the filter MeSH heading: Even").click()
    assert texts(page, ".list h2") == ["67 papers"]


def test_enter_keeps_the_open_theme_or_cell(visit):
    page = visit()
    for address, count in (("theme/T3", 55), ("papers?theme=T4&f.disease=Glaucoma", 20), ("", 75)):
        go(page, address)
        page.fill("[name=q]", "glaucoma")
        page.press("[name=q]", "Enter")
        assert texts(page, ".matches b, .list h2") == [str(count), f"{count} papers"]


def test_back_and_reload_return_to_the_same_place(visit):
    page = visit("papers?f.disease=Glaucoma")
    page.select_option(".list select", label="Oldest first")
    ready(page)
    assert "sort=oldest" in page.url
    page.click("button.next")
    page.click("button.next")
    paper = page.locator(".paper").nth(46)
    paper.get_by_text("Show more").click()
    paper.evaluate("paper => paper.scrollIntoView()")

    def place():
        ready(page)
        return paper.inner_text(), round(paper.bounding_box()["y"]), page.locator(".paper").count()

    before = place()
    assert before[0].startswith("47") and "Similar papers" in before[0]
    paper.locator(".similar a").first.click()
    assert texts(page, "h1") == ["Paper"]
    page.go_back()
    assert place() == before
    page.reload()
    assert place() == before


def test_a_bookmark_of_a_merged_theme_leads_to_its_successor(visit):
    page = visit("theme/T9?from=2015", replace(sample(), successors={"T9": "T2"}))
    assert texts(page, "h1")[0].startswith("Ablation")
    assert "T9 no longer exists" in page.inner_text(".banner")
    assert "from=2015" in page.url
    go(page, "papers?theme=T9")
    assert texts(page, ".list h2") == ["55 papers"]


def test_a_paper_with_no_abstract_opens_to_its_authors_and_reasons(visit):
    authors = tuple(f"Author{n} A" for n in range(9))
    page = visit("theme/T1", with_records(sample(), abstract="", authors=authors))
    first = page.locator(".paper").first
    assert "Author2 A et al." in first.inner_text()
    first.get_by_text("Show more").click()
    assert "; ".join(authors) in first.inner_text()
    assert "Placed by: ejection fraction, β-blocker" in first.inner_text()


def test_papers_with_abstracts_lead(visit):
    result = sample()
    records = tuple(replace(r, abstract="") if r.id == "P059" else r for r in result.records)
    page = visit("theme/T1", replace(result, records=records))
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    titles = texts(page, ".paper h3")
    assert len(titles) == 60, "printing shows the whole list"
    assert titles[0].startswith("Heart failure, study 58")
    assert titles[-1].startswith("Heart failure, study 59")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert len(texts(page, ".paper h3")) == 20


def test_columns_sort_both_ways(visit):
    page = visit("themes")
    titles = ["Ablation", "Eye drops", "Heart failure", "Laser surgery"]
    for expected in (titles, titles[::-1]):
        page.click("thead >> text=Theme")
        settle(page)
        assert texts(page, "tbody th > a") == expected


def test_a_typed_search_shows_the_papers_in_sight_first_and_then_the_rest(visit):
    page = visit("papers?q=glaucoma")
    whole = texts(page, ".paper")
    go(page, "papers")
    at_once = page.locator("[name=q]").evaluate(
        """async box => {
            box.focus();
            box.value = "glaucoma";
            await box.oninput();
            return document.querySelectorAll(".paper").length;
        }"""
    )
    assert 0 < at_once < len(whole)
    assert texts(page, ".paper") == whole
    assert texts(page, "button.next") == ["Show more papers (55 left)"]
