"""Fixtures for the things that a bare clone may lack. In CI nothing may skip."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real papers and exports."""
    folder = os.environ.get("PUBTHEMES_TEST_DATA")
    if not folder:
        pytest.skip("PUBTHEMES_TEST_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(autouse=True)
def _no_real_pubmed(monkeypatch, tmp_path_factory):
    """A test that starts no server of its own finds no address to fetch from."""
    monkeypatch.setenv("PUBTHEMES_EUTILS_URL", "unset://")
    monkeypatch.setenv("PUBTHEMES_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("NCBI_API_KEY", raising=False)
    monkeypatch.delenv("NCBI_EMAIL", raising=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("PUBTHEMES_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped although PUBTHEMES_NO_SKIPS is set: {report.longrepr}"
    return report
