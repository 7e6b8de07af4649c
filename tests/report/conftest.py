"""Real Chromium. Any console error, dialog or request fails the test that caused it."""

import pytest
from report.browsing import ready
from report.sample import sample

from pubthemes.report import render


@pytest.fixture(scope="package")
def sample_html():
    return render(sample())


@pytest.fixture
def visit(browser, sample_html, tmp_path):
    """Opens the report of a result (by default the sample) from disk, at an address."""
    pages, faults = [], []

    def visit(address="", result=None, **options):
        file = tmp_path / f"report{len(pages)}.html"
        file.write_text(render(result) if result else sample_html, encoding="utf-8")
        page = browser.new_page(**{"viewport": {"width": 1400, "height": 900}, **options})
        pages.append(page)
        page.set_default_timeout(10_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(file.as_uri()) or faults.append(sent))
        page.goto(f"{file.as_uri()}#/{address}")
        ready(page)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults
