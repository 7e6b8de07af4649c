"""Steps that several browser tests take."""

from itertools import combinations


def texts(page, selector):
    ready(page)
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def go(page, address):
    page.evaluate("address => { location.hash = address }", f"#/{address}")
    settle(page)


def ready(page):
    """Waits until the page shows what the address names, abstracts included."""
    page.wait_for_selector("body[aria-busy=false]", state="attached")


def settle(page):
    """Waits for the map too, which is drawn in the next frame."""
    ready(page)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def each_tab(page):
    """Clicks through the tabs, yielding the name of each."""
    for name in texts(page, "#tabs a"):
        page.locator("#tabs a", has_text=name).dispatch_event("click")
        settle(page)
        assert texts(page, "#tabs [aria-current]") == [name]
        shown = page.inner_text("main")
        assert not [
            word for word in ("undefined", "NaN", "null", "[object", "Not in this") if word in shown
        ]
        yield name


def overlapping_labels(page):
    return overlapping(page, ".map-labels a, .map-controls")


def overlapping(page, selector):
    settle(page)
    boxes = page.locator(selector).evaluate_all(
        "nodes => nodes.map(node => ({...node.getBoundingClientRect().toJSON(), text: node.title}))"
    )
    assert len(boxes) > 2
    return [
        (a["text"], b["text"])
        for a, b in combinations(boxes, 2)
        if min(a["right"], b["right"]) > max(a["left"], b["left"])
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
    ]


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=f"Download {label}").click()
    return started.value.path().read_bytes()
