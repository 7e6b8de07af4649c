"""Every count on the page is the length of the list that it opens, whatever was done before."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from report.browsing import go, texts
from report.sample import sample, with_theme
from reviewing import FIRST, MORE, OTHER_FIELD, apply, fitted

from pubthemes.errors import TooFewPapersError, UsageError
from pubthemes.export.outline import outline
from pubthemes.result import Update
from pubthemes.review.commands import AddPapers, Hide, MergeThemes, Move, Split, Undo
from pubthemes.sources import from_objects

# Gives, for links with a count on each of some views, the count and what the link's list holds.
FOLLOW = r"""async ([addresses, most]) => {
  const open = async (address) => {
    if (location.hash === address) return;
    await new Promise((done) => {
      addEventListener("popstate", done, { once: true });
      location.hash = address;
    });
    while (document.body.ariaBusy === "true") await new Promise((done) => setTimeout(done));
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const read = (node) => Number(node?.textContent.match(/[\d,]+/)[0].replaceAll(",", "") ?? 0);
  const found = [];
  for (const address of addresses) {
    await open(address);
    for (const more of all(".more")) more.showAll();
    const links = all("main a:has(data)").map((a) => [a.hash, read(a.querySelector("data"))]);
    for (const badge of all("a.row .gained")) {
      const theme = badge.closest("a").hash.match(/theme\/(\w+)/)[1];
      links.push([`#/papers?set=new&theme=${theme}`, read(badge)]);
    }
    const step = Math.ceil(links.length / most);
    for (const [to, count] of links.filter((_, at) => at % step === 0)) {
      await open(to);
      all(".next")[0]?.showAll();
      const stated = [...all(".list h2"), ...all(".matches b")].map(read);
      found.push({ from: address, to, counts: [count, all(".list .paper").length, ...stated] });
    }
  }
  return found;
}"""


def disagreements(page, *addresses, most=25):
    followed = page.evaluate(FOLLOW, [[f"#/{address}" for address in addresses], most])
    assert {link["from"] for link in followed} >= {"#/", "#/papers"}
    return [link for link in followed if len(set(link["counts"])) > 1]


def revised_at_random(seed):
    rng, result = random.Random(seed), fitted()
    flawed = [replace(p, year=None, abstract=p.abstract * (n % 3)) for n, p in enumerate(MORE)]
    retracted = [replace(paper, retracted=True) for paper in rng.sample(FIRST, 8)]
    batches = [[*flawed, *retracted], OTHER_FIELD]
    for kind in rng.sample(["update", "update", "hide", "merge", "move", "split", "undo"], 7):
        first, second = rng.sample([theme.id for theme in result.themes], 2)
        if kind == "update":
            result = apply(result, AddPapers(from_objects(batches.pop())))
            continue
        moved = [record.id for record in rng.sample(result.records, 6)]
        commands = {
            "hide": Hide([first]),
            "merge": MergeThemes([first, second]),
            "move": Move(moved, rng.choice([first, "unplaced"])),
            "split": Split(first, 2),
            "undo": Undo(),
        }
        with suppress(UsageError, TooFewPapersError):
            result = apply(result, commands[kind])
    return apply(result, Hide([rng.choice(result.themes).id]))


@pytest.mark.parametrize("seed", range(2))
def test_counts_equal_their_lists_after_random_edits_and_updates(visit, seed):
    result = revised_at_random(seed)
    theme = outline(result).themes[0]
    views = ("", "updates", "themes?rate=label", "trends", "diseases", "map?colour=f.label")
    lists = ("papers", f"theme/{theme.id}", f"group/{theme.group}", "evidence")
    filtered = ("?from=2012&q=patients", "updates?from=2012", "evidence?rows=year&q=cohort")
    assert disagreements(visit(result=result), *views, *lists, *filtered, most=14) == []


def test_counts_of_facets_sub_themes_and_decisions_equal_their_lists(visit):
    page = visit(result=with_theme(sample(), "T4", hidden=True))
    lists = ("papers", "papers?f.design=review&theme=T1", "theme/T1", "subtheme/T1.1", "cluster/D2")
    assert disagreements(page, "", "themes", "trends", "diseases", *lists, most=12) == []


def test_hiding_a_theme_changes_no_other_trend():
    def trends(result):
        shown = outline(result)
        return dict(zip((theme.id for theme in shown.themes), shown.trends.themes, strict=True))

    before = trends(sample())
    del before["T3"]
    assert trends(with_theme(sample(), "T3", hidden=True)) == before
    assert before["T2"].direction == "growing"


def test_undated_papers_are_told_of_where_they_are_left_out(visit):
    result = sample()
    undated = {f"P{row:03}" for row in range(60, 115) if row % 5}
    records = tuple(replace(r, year=None) if r.id in undated else r for r in result.records)
    page = visit("trends", replace(result, records=records))
    assert "44" in page.inner_text(".heading")
    assert "Ablation" not in " ".join(texts(page, "[data-direction=growing] h3"))
    assert any(tile.endswith("55 papers, 11 with a year") for tile in texts(page, ".trend .hint"))
    go(page, "theme/T2?from=2012")
    page.click("#selection >> text=44 papers with no year")
    assert texts(page, ".list h2") == ["44 papers"]


def test_an_update_names_its_hidden_papers_apart(visit):
    update = Update("2024-06-02", ("P000", "P170", "P171"), ("T4",), retracted=("P059", "P172"))
    page = visit("updates", with_theme(replace(sample(), updates=(update,)), "T4", hidden=True))
    assert texts(page, ".banner") == [
        "Update of 2 June 2024: 1 paper added (and 2 in hidden themes), "
        "1 earlier paper retracted (and 1 in hidden themes)."
    ]


def test_a_large_report_says_what_it_lacks_beside_searches_and_downloads(visit, monkeypatch):
    monkeypatch.setattr("pubthemes.report.page.MOST_ABSTRACTS", 15)
    page = visit(result=sample())
    assert "abstracts of 185 papers" in page.inner_text("ul.notes")
    go(page, "theme/T1")
    held = ["not in the page" not in paper for paper in texts(page, ".paper")]
    assert held == [True] * 3 + [False] * 17
    assert "lack the abstracts of 57 of these" in page.inner_text(".list .caveat")
    go(page, "?q=laser")
    assert "lacks the abstracts of 185 papers" in page.inner_text("#selection")
