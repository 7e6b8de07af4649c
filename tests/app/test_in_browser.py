"""The whole job, in Chromium against the real server."""

import csv
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from app.serving import running
from report.browsing import each_tab, go, texts
from reviewing import FIRST, fit, fitted, load, rows, run, save, theme_on

MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).first.click()


def submit(page):
    page.click("dialog button.primary")
    return told(page)


def told(page):
    """The notice of a saved change, once the page shows that change; or else the refusal."""
    page.wait_for_selector(".standing:not([data-kind=saving])")
    return page.inner_text(".fault:not(:empty), .notice >> nth=-1")


def downloaded(page, name):
    with page.expect_download() as started:
        press(page, f"Download {name}")
    return started.value


def next_paper(page, step):
    was = page.get_attribute(".screening .paper", "data-id")
    step()
    now = page.wait_for_selector(f".screening .paper:not([data-id='{was}'])")
    page.wait_for_selector(".standing[data-kind=saved]")
    return now.get_attribute("data-id")


def test_from_a_table_with_its_own_columns_to_a_selection_afresh(app, name, tab, tmp_path):
    with (tmp_path / "My search.csv").open("w", newline="") as file:
        lines = [(p.title, p.abstract, "yes" if n < 3 else "") for n, p in enumerate(FIRST)]
        csv.writer(file).writerows([("Title", "Blurb", "Keep"), *lines])
    page = tab(app)
    assert name in texts(page, ".analyses h3")
    page.click(".starts >> text=New analysis")
    page.set_input_files("[type=file]", tmp_path / "My search.csv")
    assert "Choose the abstract's column" in page.inner_text(".files .problem")
    page.select_option("[name=column-abstract]", "Blurb")
    page.select_option("[name=column-decision]", "Keep")
    page.wait_for_selector("text=100 with an abstract · 3 with a screening decision")
    page.fill("[name=name]", name)
    press(page, "Find the themes")
    page.wait_for_selector(".fault >> text=is taken")
    page.fill("[name=name]", "")
    press(page, "Find the themes")
    page.wait_for_selector(".flow >> text=My search.csv")
    assert len(load(app.root / "my-search").decided) == 3

    go(page, "papers")
    page.fill("[name=q]", "asthma OR glaucoma OR migraine")
    page.wait_for_selector(".list h2 >> text=60 papers")
    page.wait_for_selector("mark.hit")
    assert len(rows(downloaded(page, "CSV").path())) == 60
    press(page, "With all of these")
    press(page, "Analyse afresh…")
    page.fill("dialog [name=name]", "three subjects")
    press(page, "Find the themes")
    page.wait_for_selector(".app-bar >> text=three subjects")
    assert len(load(app.root / "three subjects").records) == 60


def test_a_query_is_counted_analysed_and_run_again(app, pubmed, tab):
    pubmed.hits = list(range(1, 91))
    pubmed.script.append((400, "API key invalid"))
    page = tab(app, address="new")
    page.fill("[name=query]", "invented diseases")
    press(page, "Count the hits")
    assert "PubMed refused" in page.inner_text(".hits .problem")
    press(page, "Find the themes")
    page.wait_for_selector(".hits >> text=90 hits")
    assert "invented diseases[All Fields]" in page.inner_text(".hits")
    assert not (app.root / "invented-diseases").exists()
    page.fill("[name=limit]", "84")
    press(page, "Find the themes")
    page.wait_for_selector(".flow")
    assert "Taking 84 of 90 hits" in page.inner_text(".task-notes")
    pubmed.hits = list(range(1, 103))
    press(page, "Add papers")
    page.fill("dialog [type=number]", "96")
    page.click("dialog button.primary")
    page.wait_for_selector("h1 >> text=Updates")
    assert "12 papers" in page.inner_text(".banner")
    assert len(load(app.root / "invented-diseases").records) == 96


def test_each_edit_is_on_disk_when_it_is_shown_and_text_stays_text(app, saved, tab):
    twin = replace(FIRST[1], id="twin", pmid="", doi="", abstract="", year=FIRST[1].year)
    result = fit([replace(FIRST[0], title=MARKUP), *FIRST[1:], twin])
    name, id = saved(result), theme_on(result, "Asthma")
    page = tab(app, name, f"theme/{id}")

    def edits():
        return [edit.description for edit in load(app.root / name).edits]

    press(page, "Rename…")
    page.keyboard.type(f"{MARKUP}\n")
    assert told(page) == f"{edits()[-1]}."
    assert page.inner_text("h1").startswith(MARKUP)
    assert page.evaluate("document.activeElement.textContent") == "Rename…"
    press(page, "Merge…")
    page.check(".picker [type=checkbox] >> nth=0")
    assert submit(page).startswith("Merged")
    press(page, "Regroup…")
    page.check(".picker [value=new]")
    assert submit(page).startswith(f"Put {id} in")
    press(page, "Split…")
    assert submit(page).startswith(f"Split {id}")

    go(page, f"papers?paper={FIRST[0].id}")
    assert page.inner_text(".paper h3").strip() == MARKUP
    press(page, "Move…")
    page.check(".picker [value=unplaced]")
    assert submit(page) == f"Moved {FIRST[0].id} to unplaced."
    press(page, "Correct the sample size")
    page.keyboard.type("many\n")
    page.wait_for_selector("dialog .fault >> text=whole number")
    page.fill("dialog input", "12")
    submit(page)
    assert "n = 12" in page.inner_text(".paper")

    go(page, "duplicates")
    settled = "Same paper" if result.intake.possible else "Take apart"
    press(page, settled)
    assert "twin" in told(page)
    assert not page.get_by_role("button", name=settled).count()
    go(page, "")
    press(page, "Add a theme…")
    page.keyboard.type("Eyes")
    page.keyboard.press("Tab")
    page.keyboard.type("glaucoma, timolol\n")
    assert told(page).startswith("Seeded")
    press(page, "Hide")
    page.wait_for_selector("text=Hidden themes")
    told(page)
    press(page, "Show again")
    assert told(page).startswith("Unhid")

    made = edits()
    assert len(made) == 10
    page.dblclick("text=Undo", delay=150)
    told(page)
    assert edits() == made[:-1]
    assert not page.locator("img").count()


def test_screening_by_keys_and_back_takes_back_only_a_decision(app, name, tab):
    page, home = tab(app, name, "known"), app.root / name
    page.fill("[name=known]", FIRST[0].doi)
    press(page, "Rank the papers")
    press(page, "Include the 1 known, and screen")
    first = page.get_attribute(".screening .paper", "data-id")
    assert first == rows(run("rank", home).stdout)[0]["id"]
    second = next_paper(page, lambda: page.keyboard.press("i"))
    third = next_paper(page, lambda: page.dblclick(".deciding .exclude", delay=150))
    assert load(home).decided == {FIRST[0].id: True, first: True, second: False}
    assert [entry.ranked for entry in load(home).decisions] == [False, True, True]
    assert "stopping test" in page.inner_text(".advice")
    assert next_paper(page, lambda: page.keyboard.press("b")) == second
    assert next_paper(page, lambda: page.keyboard.press("e")) == third

    run("edit", home, "rename", "T1", "Theirs")
    page.wait_for_selector(".last-edit >> text=Theirs")
    page.wait_for_selector(".deciding [aria-disabled]")
    page.keyboard.press("b")
    assert "the last edit is “Renamed T1" in page.inner_text(".notice")
    assert len(load(home).edits) == 4

    next_paper(page, lambda: page.keyboard.press("i"))
    page.click("text=Export them")
    assert "RIS" in page.inner_text(".exports >> nth=1")
    assert downloaded(page, "References, RIS").path().read_text("utf-8").count("ER  -") == 3
    assert downloaded(page, "PRISMA flow diagram, SVG").suggested_filename == "prisma.svg"
    assert downloaded(page, "Evidence map, CSV").suggested_filename == "theme-by-design.csv"


def test_screening_says_that_a_search_does_not_narrow_it(app, name, tab):
    page = tab(app, name, "screen")
    first = page.get_attribute(".screening .paper", "data-id")
    assert "do not apply" not in page.inner_text("main")
    go(page, "screen?q=zebrafish")
    assert "Your search and filters do not apply here" in page.inner_text("main")
    assert page.get_attribute(".screening .paper", "data-id") == first


def test_similar_papers_show_the_decisions_just_made(app, name, tab):
    page, included = tab(app, name, "screen"), []
    for _ in range(8):
        included.append(page.inner_text(".screening .paper h3").strip())
        next_paper(page, lambda: page.keyboard.press("i"))
    decided = [line for line in texts(page, ".similar li") if line.startswith(tuple(included))]
    assert decided and all("Included" in line for line in decided)
    next_paper(page, lambda: page.keyboard.press("b"))
    assert page.inner_text(".screening .paper h3").strip() == included[-1]
    assert not page.locator(".screening .paper h3 .badge.include").count()


def test_a_view_fades_while_it_waits_for_a_search(app, name, tab):
    page, held = tab(app, name, "papers"), []
    expect = pytest.importorskip("playwright.sync_api").expect
    page.route("**/api/search?*", lambda route: held.append(route))
    page.fill("[name=q]", "asthma")
    expect(page.locator("#view")).to_have_css("opacity", "0.45")
    held[0].continue_()
    expect(page.locator("#view")).to_have_css("opacity", "1")


def test_a_move_offers_the_nearest_themes_first(app, name, tab):
    run("edit", app.root / name, "group", "T1", "T5", "new")
    run("edit", app.root / name, "group", "T2", "T3", "T4", "new")
    page = tab(app, name, "theme/T1")
    press(page, "Move…")
    assert page.get_attribute(".picker [type=radio] >> nth=0", "value") == "T5"


def test_a_second_tab_catches_up_and_overwrites_nothing(app, name, tab):
    one, other = (tab(app, name, "theme/T2") for _ in range(2))
    press(other, "Rename…")
    other.fill("dialog input", "Late")
    go(one, "theme/T1")
    press(one, "Merge…")
    one.check(".picker [value=T2]")
    submit(one)
    other.wait_for_selector("text=T2 no longer exists")
    other.click("dialog button.primary")
    other.wait_for_selector("dialog .fault >> text=changed in another tab")
    other.click("form:not([aria-busy]) button.primary")
    other.wait_for_selector("dialog .fault >> text=Theme T2 no longer exists")
    assert other.input_value("dialog input") == "Late"
    assert len(load(app.root / name).edits) == 1


def test_a_saved_move_shows_before_the_rest_has_come(app, name, tab):
    page, held = tab(app, name, "theme/T1"), []
    page.route("**/api/review?*", lambda route: held.append(route))
    press(page, "Move…")
    page.check(".picker [value=T2]")
    page.click("dialog button.primary")
    page.wait_for_selector(".notice >> text=Moved")
    early = texts(page, ".list h2, .paper h3")
    assert early[0] == f"{load(app.root / name).theme('T1').size} papers" == "19 papers"
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    told(page)
    assert texts(page, ".list h2, .paper h3") == early


def test_a_full_disk_and_a_stopped_server_are_told_as_not_saved(tab, tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process")
    save(fitted(), tmp_path)
    with running(tmp_path) as app:
        page = tab(app, address="theme/T1")
        title, (_, most) = page.inner_text("h1"), resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (2000, most))
        press(page, "Rename…")
        page.keyboard.type("Mine\n")
        page.wait_for_selector("dialog .fault >> text=The change was not saved. Could not write")
        assert (page.inner_text("h1"), load(tmp_path).edits) == (title, ())
        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (most, most))
        page.click("dialog button.primary")
        page.wait_for_selector("h1 >> text=Mine")
    press(page, "Hide")
    page.wait_for_selector(".notice >> text=The change was not saved. pubthemes is not running")
    assert page.inner_text(".standing") == "Last change not saved"
    assert len(load(tmp_path).edits) == 1


@pytest.mark.parametrize("kind", ["edited", "diseases", "parts", "undivided"])
def test_every_kind_of_analysis_opens(app, saved, tab, kind):
    if kind == "undivided":
        name = saved(fit([paper for paper in FIRST if paper.label == "Asthma"]))
        assert not load(app.root / name).themes
    else:
        name, older = f"format-1-{kind}", Path(__file__).parents[1] / "store" / "format-1"
        (app.root / name).mkdir()
        shutil.copy(older / f"{kind}.pubthemes", app.root / name / "analysis.pubthemes")
    page = tab(app, name)
    assert ("Screen" in list(each_tab(page))) == (kind != "parts")
    go(page, "papers")
    assert rows(downloaded(page, "CSV").path())
    if kind == "parts":
        assert page.inner_text(".standing") == "Read-only"
        assert not page.locator("[data-slot]").count()
    else:
        press(page, "Include", ".paper")
        assert told(page).startswith("Included")
    go(page, "export")
    assert downloaded(page, "Record of the run, JSON").suggested_filename == "run.json"
