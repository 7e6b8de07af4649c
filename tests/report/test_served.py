"""The page as the app serves it: modules by address, and a store that is filled from outside."""

import json

import pytest
from report.browsing import go, ready, texts
from report.sample import sample, with_theme

from pubthemes.report import app_page, assets
from pubthemes.report.payload import PaperPart, review_part

ENTRY = """
import { navigate, refresh, start } from "#shell/router.js";
import { addToSlot } from "#shell/slots.js";
import { addView } from "#shell/views.js";
import { setAnalysis } from "#store/store.js";
import { button, heading } from "#ui/dom.js";

const get = async (path) => (await fetch(path)).json();
const source = { details: (ids) => get(`/details/${ids}`) };
const open = async () => {
  setAnalysis({ source, papers: await get("/papers"), review: await get("/review") });
  navigate("#/");
};
const rename = async () => {
  setAnalysis({ review: await get("/renamed") });
  refresh();
};
const make = () => [heading("Start"), button("button", "Open", open)];
addView("start", { standalone: true, make });
addToSlot("theme", () => button("button", "Rename", rename));
await start();
"""


@pytest.fixture
def served(browser):
    """The test answers every request itself, so none leaves the browser."""
    result, asked, faults = sample(), [], []
    papers = PaperPart(result)
    renamed = with_theme(with_theme(result, "T1", title="Pump failure"), "T4", hidden=True)
    assert papers.holds(renamed)
    data = {
        "papers": papers.data,
        "review": review_part(result, papers),
        "renamed": review_part(renamed, papers),
    }

    def answer(route):
        first, _, rest = route.request.url.removeprefix("http://localhost/").partition("/")
        if first == "scripts":
            source = ENTRY if rest == "offline.js" else (assets.SCRIPTS / rest).read_text("utf-8")
            return route.fulfill(body=source, content_type="text/javascript")
        if first == "details":
            asked.extend(rest.split(","))
            return route.fulfill(body=json.dumps(papers.details(papers.rows_of(rest.split(",")))))
        if first:
            return route.fulfill(body=json.dumps(data[first]))
        return route.fulfill(body=app_page("/scripts", "#offline.js"), content_type="text/html")

    page = browser.new_page()
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.route("**/*", answer)
    page.goto("http://localhost/#/start")
    yield page, asked
    page.close()
    assert not faults


def test_an_edit_is_shown_in_place_and_abstracts_come_on_demand(served):
    page, asked = served
    assert texts(page, "h1, #tabs a") == ["Start"]
    page.click("text=Open")
    page.wait_for_selector(".flow")
    assert asked == []
    go(page, "theme/T1")
    page.click("button.next")
    ready(page)
    page.locator(".paper .abstract").nth(39).wait_for()
    assert len(asked) == 40
    scrolled = page.evaluate("scrollY")
    page.locator("text=Rename").dispatch_event("click")
    page.wait_for_selector("h1 >> text=Pump failure")
    assert len(texts(page, ".paper .abstract")) == len(asked) == 40
    assert page.evaluate("scrollY") == scrolled > 0
    go(page, "themes")
    assert texts(page, ".titles li") == ["T4 Laser surgery (20 papers)"]
    go(page, "papers")
    assert texts(page, ".list h2") == ["180 papers"]
