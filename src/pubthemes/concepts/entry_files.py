"""Reads a user's vocabulary from a table or an OBO file."""

import csv
import io
import re
from collections.abc import Iterator

from pubthemes.concepts.entries import Entry, full_id
from pubthemes.concepts.kinds import kind_spelled
from pubthemes.concepts.vocabulary import built_in
from pubthemes.concepts.words import name_key
from pubthemes.errors import InputError

_COLUMNS = {
    name_key(header): column
    for column, headers in {
        "id": "id,identifier,code,concept,concept id",
        "name": "name,preferred name,concept name,label,preferred label,term,preferred term",
        "kind": "kind,type",
        "synonyms": "synonyms,aliases",
        "parents": "parents,parent ids,is a,ancestors,broader",
    }.items()
    for header in headers.split(",")
}
_STANZA = re.compile(r"^[ \t]*\[(\w+)\][ \t]*$", re.MULTILINE)
_TAG = re.compile(r"^[ \t]*(\w+):[^\S\n]*(.*)", re.MULTILINE)
_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*([A-Z]*)')
_COMMENT = re.compile(r"(?:^|\s+)(?:!.*|\{[^{}]*=.*)$")


def read_entries(text: str) -> list[Entry]:
    """The entries of an OBO file or a table, told apart by content."""
    is_obo = "term" in map(str.lower, _STANZA.findall(text)) or text.startswith("format-version")
    entries = list(_obo(text) if is_obo else _table(text))
    if not entries:
        raise InputError("the vocabulary has no concepts")
    return entries


def _obo(text: str) -> Iterator[Entry]:
    """Only exact synonyms are names: a broad or related one stands for something else."""
    _, *parts = _STANZA.split(text)
    for stanza, body in zip(parts[::2], parts[1::2], strict=True):
        tags: dict[str, list[str]] = {}
        for tag, value in _TAG.findall(body):
            quoted = _SYNONYM.match(value) if tag.endswith("synonym") else None
            if quoted and quoted[2] in ("EXACT", "") and tag in ("synonym", "exact_synonym"):
                tags.setdefault("names", []).append(_unescaped(quoted[1]))
            elif plain := _unescaped(_COMMENT.sub("", value)):
                tags.setdefault(tag, []).append(plain)
        if stanza.lower() != "term" or tags.get("is_obsolete") == ["true"]:
            continue
        if "id" not in tags:
            raise InputError(f"the term {tags.get('name', ['without a name'])[0]} has no id")
        id = full_id(tags["id"][0])
        parents = tuple(map(full_id, tags.get("is_a", ())))
        yield Entry(id, tags.get("name", [""])[0], "", tuple(tags.get("names", ())), parents)


def _unescaped(value: str) -> str:
    return _tidy(re.sub(r"\\(.)", lambda found: " " if found[1] in "nWt" else found[1], value))


def _tidy(name: str) -> str:
    return " ".join(name.split())


def _table(text: str) -> Iterator[Entry]:
    header, rows = _under_header(text)
    seen = set()
    for line, cells in rows:
        if not any(cells) or cells[0].startswith("#") or _header(cells) == header:
            continue
        if any(cells[len(header) :]):
            raise InputError(f"line {line} has more cells than the header")
        if any("\n" in cell and "\t" in cell for cell in cells):
            raise InputError(f"a quotation mark before line {line} is never closed")
        row: dict[str, list[str]] = {}
        for column, cell in zip(header, cells, strict=False):
            parts = re.split("[|;\n]", cell) if column in ("synonyms", "parents") else [cell]
            row.setdefault(column, []).extend(filter(None, map(_tidy, parts)))
        id, name, kind = ((row.get(column) or [""])[0] for column in ("id", "name", "kind"))
        id = full_id(id) or built_in().find(name_key(name)) or f"USER:{name}"
        if not name and id not in seen and id not in built_in():
            raise InputError(f"line {line} has no name")
        parents = tuple(map(full_id, row.get("parents", ())))
        seen.add(id)
        yield Entry(id, name, kind_spelled(kind), tuple(row.get("synonyms", ())), parents)


def _header(cells: list[str]) -> list[str]:
    """The column that each cell names, or "". Numbered columns are alike: "Synonym 2"."""
    columns = [_COLUMNS.get(name_key(re.sub(r"\(.*|\d+$", "", cell.lower())), "") for cell in cells]
    # With no other, a column headed "concept" holds the names.
    if "name" not in columns and "concept" in (lower := [cell.lower() for cell in cells]):
        columns[lower.index("concept")] = "name"
    return columns


def _under_header(text: str) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The columns and the numbered rows, by the separator that gives the fullest header."""
    best: tuple[int, list[str], list[tuple[int, list[str]]]] = (0, [], [])
    for separator in "\t,;|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        except csv.Error:
            continue
        for at, (_, cells) in enumerate(rows[:30]):
            header = _header(cells)
            known = set(header) - {""}
            if ("name" in known or known >= {"id", "synonyms"}) and len(known) > best[0]:
                best = (len(known), header, rows[at + 1 :])
    if not best[0]:
        raise InputError("it is not OBO, nor a table with a header such as: id, name, synonyms")
    return best[1], best[2]
