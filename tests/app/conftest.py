"""One server for most tests, each of which has an analysis of its own in the server's folder."""

from itertools import count

import eutils
import pytest
from app.serving import running
from exports import article, article_set
from reviewing import fitted, save
from synthetic import papers

KEYS = {"NCBI_API_KEY": "ncbi0secret0key", "PUBTHEMES_LLM_KEY": "llm0secret0key"}
_NUMBERS = count(1)


class _PubMed(eutils.PubMed):
    """Its records have subjects, so that they divide into themes."""

    texts = papers(200)

    def answer(self, path, form):
        if path != "/efetch.fcgi":
            return super().answer(path, form)
        found = ((pmid, self.texts[int(pmid)]) for pmid in form["id"].split(","))
        return article_set(*(article(pmid, one.title, one.abstract) for pmid, one in found))


@pytest.fixture(scope="session")
def _served(tmp_path_factory):
    with eutils.serve() as (pubmed, address):
        pubmed.__class__ = _PubMed
        root, cache = tmp_path_factory.mktemp("app") / "root", tmp_path_factory.mktemp("cache")
        root.mkdir()
        with running(root, PUBTHEMES_EUTILS_URL=address, PUBTHEMES_CACHE=str(cache), **KEYS) as app:
            yield app, pubmed


@pytest.fixture
def app(_served):
    return _served[0]


@pytest.fixture
def pubmed(_served):
    _served[1].script.clear()
    return _served[1]


@pytest.fixture
def keys():
    return KEYS


@pytest.fixture
def saved(app):
    """Saves a result in the app's folder, and gives its name there."""

    def saved(result):
        name = f"review-{next(_NUMBERS)}"
        save(result, app.root / name)
        return name

    return saved


@pytest.fixture
def name(saved):
    return saved(fitted())


@pytest.fixture
def tab(browser):
    """Opens a tab. A script's error, a pop-up or a request to anywhere else fails the test."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 900}), []
    context.set_default_timeout(40_000)

    def tab(app, name=None, address=""):
        page = context.new_page()
        page.on("pageerror", faults.append)
        # The browser logs each refusal and each lost connection, and the page deals with those.
        page.on("console", lambda m: "Failed to load" in m.text or faults.append(m.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: app.address in sent.url or faults.append(sent.url))
        page.goto(f"{app.link}{f'&analysis={name}' if name else ''}#/{address}")
        page.wait_for_selector("body[aria-busy=false]", state="attached")
        return page

    yield tab
    context.close()
    assert not faults
