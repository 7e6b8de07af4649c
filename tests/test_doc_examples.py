"""The examples in the manual run as written, on invented papers."""

import re
import shlex
from pathlib import Path

import pytest
from reviewing import FIRST, MORE, OTHER_FIELD, rows, run
from typer.main import get_command

import pubthemes
from pubthemes.cli.app import app

DOCS = Path(__file__).parents[1] / "docs"
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]


def blocks(page, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"))
    assert found
    return found


@pytest.fixture(autouse=True)
def _inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nbib = (
        "PMID- {0.pmid}\nTI  - {0.title}\nAB  - {0.abstract}\nDP  - {0.year}\nMH  - {0.label}\n\n"
    )
    ris = "TY  - JOUR\nTI  - {0.title}\nAB  - {0.abstract}\nPY  - {0.year}\nER  - \n\n"
    Path("refs.nbib").write_text("".join(map(nbib.format, FIRST)))
    Path("later.ris").write_text("".join(map(ris.format, [*MORE, *OTHER_FIELD])))


@pytest.mark.parametrize(
    ("page", "papers"),
    [
        ("tutorial.md", 125),
        ("living-review.md", 125),
        ("outputs.md", 100),
        ("screening.md", 100),
        ("facets.md", 100),
        ("steering.md", 100),
    ],
)
def test_commands(page, papers):
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line)
        outcome = run(*arguments)
        assert (program, outcome.exit_code) == ("pubthemes", 0), f"{line}\n{outcome.stderr}"
    assert len(rows(Path("review/papers.csv"))) == papers


@pytest.mark.parametrize(
    ("page", "papers"), [("python.md", 125), ("archive-format.md", 100), ("from-bertopic.md", 100)]
)
def test_python(page, papers):
    exec("".join(blocks(page, "python")), {})
    assert len(rows(Path("review/papers.csv"))) == papers


def header(table):
    return table.read_text("utf-8-sig").splitlines()[0].split(",")


def test_every_column_is_described():
    run("analyze", "refs.nbib", "-o", "review", "--runs", 20)
    page = "".join((DOCS / name).read_text("utf-8") for name in ("outputs.md", "duplicates.md"))
    columns = [column for table in Path("review").glob("*.csv") for column in header(table)]
    assert len(columns) > 30 and [name for name in columns if f"`{name}`" not in page] == []


def test_every_option_in_the_manual_exists():
    commands = get_command(app).commands.values()
    real = {flag for command in commands for option in command.params for flag in option.opts}
    pages = "".join(page.read_text("utf-8") for page in PAGES)
    lines = re.findall(r"(?m)^pubthemes .*|`(?:pubthemes |--)[^`]*`", pages)
    named = set(re.findall(r"--[a-z][a-z-]*", " ".join(lines)))
    assert len(named) > 25 and named - real <= {"--help", "--version", "--local-directory"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_every_public_name_is_in_the_reference():
    page = (DOCS / "reference.md").read_text("utf-8")
    names = [*pubthemes.__all__, *(name for name in dir(pubthemes.Analysis) if name[0] != "_")]
    assert [name for name in names if not re.search(rf"`{name}\b", page)] == []
