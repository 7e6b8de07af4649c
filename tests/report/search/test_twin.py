"""The page's search, in Chromium, against the shared cases and against the search in Python."""

import base64
import json
import random
from importlib.resources import files

import pytest
from searching.cases import INVENTED, TABLE, answer, check, each_case, real

from pubthemes.searching import Index, tables
from pubthemes.searching.words import plain, words_of
from pubthemes.text.tokens import fold

LOAD = """async (given) => {
  const { Index } = await import("#search/index.js");
  const [papers, tables] = JSON.parse(given);
  window.index = new Index(papers, tables);
  window.ids = (rows) => papers.filter((_, row) => rows[row]).map((paper) => paper.id);
}"""
ANSWER = """(searches) => searches.map(([text, typing]) => {
  const { rows, inTitle, wanted, notes, problem } = index.search(text, { typing });
  return { ids: ids(rows), inTitle: ids(inTitle()), wanted, notes, problem };
})"""
FIELDS = "id title abstract authors journal mesh keywords language year pmid doi".split()


def page_with(browser, records):
    imports = {
        f"#search/{file.name}": "data:text/javascript;base64,"
        + base64.b64encode(file.read_bytes()).decode()
        for file in (files("pubthemes.report") / "scripts" / "search").iterdir()
    }
    papers = [
        {name: getattr(record, name) for name in FIELDS} | {"types": record.publication_types}
        for record in records
    ]
    with browser.new_page() as page:
        page.set_content(f'<script type="importmap">{json.dumps({"imports": imports})}</script>')
        page.evaluate(LOAD, json.dumps([papers, tables()]))
        yield page


@pytest.fixture(scope="module")
def invented(browser):
    yield from page_with(browser, INVENTED)


@pytest.fixture(scope="module")
def beta_blockers(browser, data):
    yield from page_with(browser, real(data, "beta-blockers").records)


def ask(page, case):
    return page.evaluate(ANSWER, [[case["search"], case.get("typing", False)]])[0]


@each_case("invented")
def test_invented_papers(invented, case):
    check(case, ask(invented, case))


@each_case("beta-blockers")
def test_real_papers(beta_blockers, case):
    check(case, ask(beta_blockers, case))


def test_both_answer_alike_at_every_keystroke_and_to_any_jumble(invented):
    typed = [case["search"] for case in TABLE["invented"]]
    searches = [(text[:end], True) for text in typed for end in range(len(text))]
    parts = [part for text in typed for part in text.replace("[", " [").split()] + list('()"-*,/')
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(
            rng.choice(parts) + rng.choice([" ", " ", ""]) for _ in range(rng.randint(1, 5))
        )
        searches.append((text, rng.random() < 0.5))
    index = Index(INVENTED)
    for search, given in zip(searches, invented.evaluate(ANSWER, searches), strict=True):
        assert given == answer(index, *search), search


def test_both_spell_and_fold_real_words_alike(invented, data):
    records = real(data, "cancer-therapy").records[::4]
    letters = sorted({letter for record in records for letter in set(record.text)})
    words = sorted({word for record in records for word in words_of(record.text)})
    script = """async (given) => {
      const { fold, plain } = await import("#search/spelling.js");
      const [letters, words] = JSON.parse(given);
      return JSON.stringify([letters.map(plain), words.map(fold)]);
    }"""
    given = json.loads(invented.evaluate(script, json.dumps([letters, words])))
    assert given == [list(map(plain, letters)), list(map(fold, words))]


@pytest.mark.parametrize(
    ("search", "text", "marked"),
    [
        ("beta-blocker -rat", "🐀 Rats’ β-blockers, beta blocker", ["β-blockers", "beta blocker"]),
        ('"Crohn disease" OR IL-1', "Crohn's disease, IL-12, IL-1β", ["Crohn's disease", "IL-1"]),
        ("NOT (rat NOT cafe) Mazza[au]", "A rat in Mazza's cafe\u0301.", ["cafe\u0301"]),
        (
            '"mice tumor"[ti:~3] carved',
            "Carvedilol: tumours of mice",
            ["Carvedilol", "tumours", "mice"],
        ),
        ('"heart failure" heart', "Heart failure", ["Heart failure"]),
    ],
)
def test_the_wanted_words_are_marked(invented, search, text, marked):
    script = """([search, text]) =>
      index.search(search, { typing: true }).spans(text).map((span) => text.slice(...span))"""
    assert invented.evaluate(script, [search, text]) == marked


def test_matches_by_title_are_told_apart(invented):
    script = "(search) => ids(index.search(search, { typing: true }).inTitle())"
    assert invented.evaluate(script, "carvedilol OR metoprolol") == ["a", "b"]
    assert invented.evaluate(script, "-atrial carved") == ["a"]
