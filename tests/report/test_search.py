"""The search box. The syntax itself is tested in `search`."""

from report.browsing import each_tab, go, texts
from report.sample import HOSTILE, hostile, sample, with_records

MATCHES = {
    "TIMOL": 55,
    "beta blocker": 60,
    "malmo": 200,
    "timolol OR laser": 75,
    "glaucoma NOT laser": 55,
    '"study 7"[ti]': 1,
    "Doe J[au] 1059[pmid]": 1,
    "review[pt] AND 2019[dp]": 4,
    '"Laser surgery"[mh]': 20,
}


def test_the_box_searches_every_field_and_one_step_back_undoes_it(visit):
    page = visit("papers")
    found = {}
    for words in MATCHES:
        page.fill("[name=q]", words)
        found[words] = int(*texts(page, "#selection b"))
    assert found == MATCHES
    page.fill("[name=q]", "malmo")
    assert texts(page, ".paper:first-child mark.hit") == ["Malmö"]
    page.go_back()
    assert texts(page, ".list h2") == ["200 papers"]
    assert page.input_value("[name=q]") == ""


def test_what_was_not_understood_is_said(visit):
    page = visit("papers?q=laser[nonsense] AND timolol")
    [problem] = texts(page, "#selection .problem")
    assert problem.startswith("The search was not understood.")
    assert "nonsense" in problem
    assert "0 " not in page.inner_text("main")
    go(page, "papers?q=timol")
    assert "timol" in page.inner_text("#selection .caveat")


def test_title_matches_come_first_and_a_late_match_is_in_sight(visit):
    abstract = f"{'Some opening words. ' * 60}Then came the laser."
    page = visit("papers?q=laser", with_records(sample(), abstract=abstract))
    page.click("button.next")
    titles = texts(page, ".paper h3")
    assert [title.startswith("Laser") for title in titles] == [True] * 20 + [False] * 20
    assert len(texts(page, ".abstract")[0]) < 120
    page.locator(".membership button").first.click()
    assert texts(page, ".abstract")[0] == abstract


def test_filters_hold_across_views_and_in_the_address(visit):
    page = visit()
    page.fill("[name=q]", "glaucoma")
    page.click("#filter-button")
    page.select_option("[name=from]", "2018")
    assert texts(page, ".group .row") == [
        *("Ophthalmology 7", "Laser surgery weak 4", "Eye drops strong ↓ 3")
    ]
    page.select_option("[name=to]", "2018")
    page.click("summary >> text=Publication type")
    page.click(".values >> text=Review")
    page.reload()
    for name in each_tab(page):
        assert name in ("Unplaced", "Methods") or page.inner_text("#selection b") == "1"
        assert name == "Evidence" or "Ablation" not in page.inner_text("#view")
    go(page, "papers?q=nothing")
    assert len(list(each_tab(page))) == 9
    go(page, "papers?q=nothing")
    page.click("text=Clear")
    assert texts(page, ".list h2") == ["200 papers"]


def test_text_stays_text(visit):
    page = visit(result=hostile())
    assert texts(page, ".subject h1, .notes li") == [HOSTILE, HOSTILE]
    for _ in each_tab(page):
        assert page.locator("img, a[href^=javascript]").count() == 0
    go(page, "theme/T1")
    assert texts(page, "#view h1") == [f"{HOSTILE} strong"]
    assert texts(page, "blockquote, .query code") == [HOSTILE, HOSTILE]
    assert page.locator(".paper a[target]").count() == 0
    page.fill("[name=q]", HOSTILE)
    assert HOSTILE in texts(page, "#selection")[0]
