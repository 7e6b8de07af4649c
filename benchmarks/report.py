"""The report's size and speed in Chromium, and the quality of its queries.

    python benchmarks/report.py FOLDER... [--screenshot docs/report.png]

Each FOLDER is an output of `pubthemes analyze`. The screenshot is of the last one's overview.
"""

import argparse
import shutil
import time
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from pubthemes.export.outline import outline
from pubthemes.folder import load
from pubthemes.report import render
from pubthemes.report.payload.themes import profiles
from pubthemes.result import Result

SCREEN: ViewportSize = {"width": 1440, "height": 900}
VIEWS = ("", "map", "themes", "trends", "diseases", "papers")
SEARCHES = ("p", "patient", "survival mice", '"quality of life"', "treatment -review", "zzzz")
# A timer set inside an animation frame fires once that frame has been laid out and painted.
PAINTED = "await new Promise(done => requestAnimationFrame(() => setTimeout(done)));"
OPENED = f"async () => {{ {PAINTED} return performance.now() }}"
SEARCH = f"""async words => {{
    const box = document.querySelector("[name=q]"), start = performance.now();
    box.value = words;
    box.dispatchEvent(new Event("input", {{bubbles: true}}));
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
    opened, opening_work = page.evaluate(OPENED), cpu()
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
        "usable after, s": f"{opened / 1000:.2f}",
        "opening, main-thread CPU s": f"{opening_work / 1000:.2f}",
        "search, ms: median, slowest": f"{median(searches):.0f}, {max(searches):.0f}",
        "search, main-thread CPU ms": f"{median(work):.0f}, {max(work):.0f}",
    }


def quality(result: Result) -> dict[str, str]:
    """Queries are scored on the papers that they were built from, as the page says."""
    shown = outline(result)
    queries = [theme["query"] or {"precision": 0, "recall": 0} for theme in profiles(result, shown)]
    return {
        "query precision, mean": f"{mean(query['precision'] for query in queries):.2f}",
        "query recall, mean": f"{mean(query['recall'] for query in queries):.2f}",
        "map's share of the time": f"{result.seconds['map'] / sum(result.seconds.values()):.0%}",
    }


def measure(browser: Browser, folder: Path) -> dict[str, str]:
    result = load(folder)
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
            **quality(result),
        }


def screenshot(browser: Browser, folder: Path, target: Path) -> None:
    page = browser.new_page(viewport=SCREEN, device_scale_factor=1.5)
    page.set_content(render(load(folder)))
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
