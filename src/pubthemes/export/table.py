"""A table of plain values, and how it is written as CSV."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, filterfalse
from typing import cast

Cell = str | int | float | bool | None

# Spreadsheets skip leading space, and some read the full-width signs as formulas too.
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# A NUL ends a cell for pandas and R, and the others drive a terminal that shows the file.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_BATCH = 1000
"""Rows that are written at once. Python holds text at up to four bytes a character."""


@dataclass(frozen=True)
class Table:
    """Named columns and rows of plain values."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    own: int = 0
    """How many of the last columns are the user's own."""


def written(cells: Sequence[Cell], *, is_own: bool) -> Sequence[Cell]:
    """Our flags are "yes" or empty in a file, but False in a user's column is no missing value."""
    return [str(cell) if isinstance(cell, bool) else cell for cell in cells] if is_own else cells


def written_rows(table: Table) -> Iterator[Sequence[Cell]]:
    """The same for a whole table."""
    ours = len(table.header) - table.own
    return ([*row[:ours], *written(row[ours:], is_own=True)] for row in table.rows)


def csv_text(table: Table) -> str:
    """CSV in which no text runs as a formula."""
    return "".join(_csv_pieces(table))


def csv_bytes(table: Table) -> bytes:
    """A CSV file, with the byte-order mark by which Excel knows UTF-8."""
    return b"".join([BOM_UTF8, *(text.encode("utf-8", "replace") for text in _csv_pieces(table))])


def _csv_pieces(table: Table) -> Iterator[str]:
    yield _lines([map(inert, table.header)])
    ours = len(table.header) - table.own
    for start in range(0, len(table.rows), _BATCH):
        columns = enumerate(zip(*table.rows[start : start + _BATCH], strict=True))
        cells = (_inert_column(written(column, is_own=at >= ours)) for at, column in columns)
        yield _lines(zip(*cells, strict=True))


def _lines(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _inert_column(cells: Sequence[Cell]) -> Iterable[Cell]:
    """Few distinct texts need a change. Seeking those takes a third of the time of each cell."""
    if set(map(type, cells)) != {str}:
        return map(inert, cells)
    texts = cast(set[str], set(cells))
    odd = chain(filterfalse(str.isprintable, texts), filter(_FORMULA.match, texts))
    changed: dict[Cell, Cell] = {text: inert(text) for text in odd}
    return map(changed.get, cells, cells) if changed else cells


def inert(cell: Cell) -> Cell:
    """A cell as a CSV file holds it."""
    if isinstance(cell, str):
        cell = cell if cell.isprintable() else _CONTROL.sub(" ", cell)
        return f"'{cell}" if cell and _FORMULA.match(cell) else cell
    if isinstance(cell, bool):
        return "yes" if cell else ""
    return cell
