"""The report's size and speed in Chromium.

    python benchmarks/report.py FOLDER... [--screenshot docs/report.png]

Each FOLDER is an output of `pubthemes analyze`. The screenshot is of the last one's overview.
"""

import argparse
import json
import shutil
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from pubthemes.report import render
from pubthemes.report.payload import PaperPart, review_part
from pubthemes.result import Result
from pubthemes.workspace import Workspace

SCREEN: ViewportSize = {"width": 1440, "height": 900}
VIEWS = ("", "map", "themes", "trends", "evidence", "papers", "theme/T1")
SEARCHES = (
    "pati*",
    "patient",
    "(survival OR mortality) AND mice",
    '"quality of life"',
    "treatment NOT review[ti]",
    "zzzz",
)
# A timer set inside an animation frame fires once that frame has been laid out and painted.
PAINTED = "await new Promise(done => requestAnimationFrame(() => setTimeout(done)));"
MARKS = 'Object.fromEntries(performance.getEntriesByType("mark").map(m => [m.name, m.startTime]))'
SEARCH = f"""async words => {{
    const box = document.querySelector("[name=q]"), start = performance.now();
    box.focus();
    box.value = words;
    await box.oninput();
    {PAINTED}
    return performance.now() - start;
}}"""


def in_browser(browser: Browser, file: Path) -> dict[str, str]:
    """From navigation, or from a keystroke, until the page has painted the answer."""
    page = browser.new_page(viewport=SCREEN)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu() -> float:
        """Milliseconds of work on the page's main thread, which a busy machine does not inflate."""
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(float(m["value"]) for m in metrics if m["name"] == "TaskDuration")

    page.goto(file.as_uri())
    page.wait_for_selector("#tabs a")
    opening_work = cpu()
    while not (marks := page.evaluate(MARKS)).get("indexed"):
        page.wait_for_timeout(100)
    searches, work = [], []
    for view in VIEWS:
        page.goto(f"{file.as_uri()}#/{view}")
        page.wait_for_timeout(1000)
        for words in SEARCHES:
            before = cpu()
            searches.append(page.evaluate(SEARCH, words))
            work.append(cpu() - before)
            page.wait_for_timeout(150)
    page.close()
    return {
        "usable after, s": f"{marks['painted'] / 1000:.2f}",
        "ready to search after, s": f"{marks['indexed'] / 1000:.2f}",
        "opening, main-thread CPU s": f"{opening_work / 1000:.2f}",
        "search, ms: median, slowest": f"{median(searches):.0f}, {max(searches):.0f}",
        "search, main-thread CPU ms": f"{median(work):.0f}, {max(work):.0f}",
    }


def review_seconds(result: Result) -> float:
    """What the app builds again after each edit. A copy of the result has cached nothing."""
    papers = PaperPart(result)
    review_part(result, papers)
    start = time.process_time()
    json.dumps(review_part(replace(result), papers))
    return time.process_time() - start


def measure(browser: Browser, folder: Path) -> dict[str, str]:
    result = Workspace.open(folder).result
    start = time.process_time()
    page = render(result).encode()
    seconds = time.process_time() - start
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "report.html")
        file.write_bytes(page)
        return {
            "papers": f"{len(result.records):,}",
            "themes": f"{len(result.themes):,}",
            "file, MB": f"{len(page) / 1e6:.1f}",
            "rendering, CPU s": f"{seconds:.2f}",
            **in_browser(browser, file),
            "the review after an edit, CPU s": f"{review_seconds(result):.2f}",
        }


def screenshot(browser: Browser, folder: Path, target: Path) -> None:
    page = browser.new_page(viewport=SCREEN, device_scale_factor=1.5)
    page.set_content(render(Workspace.open(folder).result))
    page.wait_for_selector(".map-labels a")
    page.screenshot(path=target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--screenshot", type=Path)
    arguments = parser.parse_args()
    folders = arguments.folders
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        columns = [measure(browser, folder) for folder in folders]
        if arguments.screenshot:
            screenshot(browser, folders[-1], arguments.screenshot)
    print("| |", " | ".join(folder.name for folder in folders), "|")
    print("|---" * (len(folders) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(column[name] for column in columns), "|")


if __name__ == "__main__":
    main()
