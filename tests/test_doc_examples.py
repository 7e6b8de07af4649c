"""The examples in the manual run as written, on invented papers."""

import re
import shlex
from pathlib import Path

import pytest
from reviewing import FIRST, MORE, OTHER_FIELD, rows, run

DOCS = Path(__file__).parents[1] / "docs"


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


@pytest.mark.parametrize(("page", "papers"), [("living-review.md", 125), ("outputs.md", 100)])
def test_commands(page, papers):
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line)
        outcome = run(*arguments)
        assert (program, outcome.exit_code) == ("pubthemes", 0), f"{line}\n{outcome.stderr}"
    assert len(rows(Path("review/papers.csv"))) == papers


@pytest.mark.parametrize(("page", "papers"), [("python.md", 125), ("archive-format.md", 100)])
def test_python(page, papers):
    exec("".join(blocks(page, "python")), {})
    assert len(rows(Path("review/papers.csv"))) == papers


def test_every_column_is_described():
    run("analyze", "refs.nbib", "-o", "review", "--runs", 20)
    page = (DOCS / "outputs.md").read_text("utf-8")
    columns = [column for table in Path("review").glob("*.csv") for column in rows(table)[0]]
    assert len(columns) > 30 and [name for name in columns if f"`{name}`" not in page] == []
