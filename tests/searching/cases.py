"""The cases that both searches run, and how an answer is checked."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

from pubthemes.errors import UsageError
from pubthemes.records import Record
from pubthemes.searching import Index
from pubthemes.sources import collect

TABLE = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))
INVENTED = [
    Record(**{key: tuple(v) if isinstance(v, list) else v for key, v in paper.items()})
    for paper in TABLE["papers"]
]


def each_case(name):
    return pytest.mark.parametrize("case", TABLE[name], ids=lambda case: ascii(case["search"]))


@cache
def real(data, name):
    return Index(collect([data / "themes" / f"{name}.jsonl.gz"], offline=True).records)


def answer(index, search, typing=False):
    """In the shape in which the page answers."""
    try:
        found = index.search(search, typing)
    except UsageError as error:
        return {"ids": [], "inTitle": [], "wanted": [], "notes": [], "problem": str(error)}
    ids, titled = (
        [index.records[row].id for row in rows] for rows in (found.rows, found.in_title())
    )
    told = {"wanted": list(found.wanted), "notes": list(found.notes), "problem": ""}
    return {"ids": ids, "inTitle": titled, **told}


def check(case, answer):
    finds = case.get("finds", "")
    if isinstance(finds, int):
        assert len(answer["ids"]) == finds
    else:
        assert answer["ids"] == finds.split()
    for key, said in (("note", " ".join(answer["notes"])), ("problem", answer["problem"])):
        assert case[key] in said if key in case else not said
