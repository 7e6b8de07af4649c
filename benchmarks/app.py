"""The app's speed in Chromium, from the command or a click until the page has painted the answer.

    python benchmarks/app.py FOLDER... [--screenshot docs/app.png]

Each FOLDER is an output of `pubthemes analyze`, and is copied first. The targets are those for
cancer-therapy; 100,000 papers should open in 10 s. The screenshot is of the last one's overview.
"""

import argparse
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from common import PUBTHEMES, row
from playwright.sync_api import Browser, Page, sync_playwright

TARGETS = {"open": 2, "decision": 0.3, "rename": 0.3, "move": 0.3, "merge": 2.5, "split": 2.5}
STARTS, EDITS, DECISIONS = 3, 3, 30
# A timer set inside an animation frame fires once that frame has been laid out and painted.
PAINTED = "await new Promise(done => requestAnimationFrame(() => setTimeout(done)));"
CLICK = f"""async button => {{
    const standing = document.querySelector(".standing"), start = performance.now();
    const notice = () => document.querySelector(".notice"), earlier = notice();
    const until = async done => {{
        while (standing.dataset.kind === "saving" && !done()) await new Promise(r => setTimeout(r));
        {PAINTED}
        return (performance.now() - start) / 1000;
    }};
    button.click();
    const shown = await until(() => notice() && notice() !== earlier);
    const whole = standing.dataset.kind === "saving" ? await until(() => false) : shown;
    const fault = document.querySelector(".fault:not(:empty), .notice.failed");
    if (fault) throw new Error(fault.textContent);
    return [shown, whole];
}}"""
SEARCH = f"""async words => {{
    const box = document.querySelector("[name=q]"), start = performance.now();
    box.value = words;
    await box.oninput();
    {PAINTED}
    return (performance.now() - start) / 1000;
}}"""


@contextmanager
def started(browser: Browser, folder: Path) -> Iterator[tuple[Page, psutil.Popen, float]]:
    """The browser is running already, as a user's is."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.set_default_timeout(300_000)
    start = time.perf_counter()
    command = [PUBTHEMES, "open", str(folder), "--no-browser", "--port", "0"]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            page.goto(server.stdout.readline().decode(), wait_until="commit")
            page.wait_for_function("() => performance.getEntriesByName('usable').length")
            page.evaluate(f"async () => {{ {PAINTED} }}")
            yield page, server, time.perf_counter() - start
        finally:
            page.close()
            server.kill()


def go(page: Page, address: str) -> None:
    page.evaluate("address => { location.hash = address }", f"#/{address}")
    page.wait_for_selector(f"body[aria-busy=false][data-view={address.partition('/')[0]}]")


def clicked(page: Page, selector: str = "dialog button.primary") -> list[float]:
    """Until the change is shown, and until all that follows from it is."""
    return page.locator(selector).first.evaluate(CLICK)


def renamed(page: Page, title: str) -> list[float]:
    page.click("text=Rename…")
    page.fill("dialog input", title)
    return clicked(page)


def picked(page: Page, opener: str) -> list[float]:
    page.click(f"text={opener}")
    page.locator(".picker label input").first.check()
    return clicked(page)


def measured(browser: Browser, folder: Path, screenshot: Path | None) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = defaultdict(list)
    for _ in range(STARTS - 1):
        with started(browser, folder) as (_, _, taken):
            seconds["open"].append(taken)
    with started(browser, folder) as (page, server, taken):
        seconds["open"].append(taken)
        if screenshot:
            page.screenshot(path=screenshot)
        start = time.perf_counter()
        go(page, "theme/T1")
        seconds["rename, at once after opening"].append(renamed(page, "At once")[0])
        clicked(page, ".app-bar >> text=Undo")
        while server.cpu_percent(1.5) > 10:
            pass
        seconds["filling the caches, in the background"].append(time.perf_counter() - start - 1.5)
        for turn in range(EDITS):
            go(page, f"theme/T{turn + 1}")
            steps = {
                "rename": lambda: renamed(page, "Renamed"),
                "move": lambda: picked(page, "Move…"),
                "merge": lambda: picked(page, "Merge…"),
                "split": lambda: page.click("text=Split…") or clicked(page),
            }
            for name, step in steps.items():
                shown, whole = step()
                seconds[name].append(shown)
                if name in ("rename", "move"):
                    seconds[f"{name}, with summaries and trends"].append(whole)
                seconds["undo"].append(clicked(page, ".app-bar >> text=Undo")[1])
                go(page, f"theme/T{turn + 1}")
        go(page, "papers")
        for words in ("patient", "(survival OR mortality) AND mice", '"quality of life"'):
            seconds["search"].append(page.evaluate(SEARCH, words))
        go(page, "screen")
        for turn in range(DECISIONS):
            button = ".exclude" if turn % 3 else ".include"
            seconds["decision"].append(clicked(page, f".deciding {button}")[1])
        print(f"\n{folder.name}: the server holds {server.memory_info().rss / 1e6:,.0f} MB\n")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--screenshot", type=Path)
    arguments = parser.parse_args()
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=path)
        for number, folder in enumerate(arguments.folders):
            copy = shutil.copytree(folder, Path(scratch, str(number), folder.resolve().name))
            seconds = measured(browser, copy, arguments.screenshot)
            row("Step", "Median, s", "Slowest, s", "Target, s")
            row(*["---"] * 4)
            for name, taken in seconds.items():
                row(name, f"{median(taken):.2f}", f"{max(taken):.2f}", str(TARGETS.get(name, "")))


if __name__ == "__main__":
    main()
