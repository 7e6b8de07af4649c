"""A table of plain values, and how it is written as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

Cell = str | int | float | bool | None

# Spreadsheets skip leading space, and some read the full-width signs as formulas too.
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# A NUL ends a cell for pandas and R, and the others drive a terminal that shows the file.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Table:
    """Named columns and rows of plain values."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    own: int = 0
    """How many of the last columns are the user's own."""


def written_rows(table: Table) -> Iterator[Sequence[Cell]]:
    """Our flags are "yes" or empty in a file, but False in a user's column is no missing value."""
    ours = len(table.header) - table.own
    for row in table.rows:
        yield [*row[:ours], *(str(c) if isinstance(c, bool) else c for c in row[ours:])]


def csv_text(table: Table) -> str:
    """CSV in which no text runs as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in (table.header, *written_rows(table)))
    return text.getvalue()


def csv_bytes(table: Table) -> bytes:
    """A CSV file, with the byte-order mark by which Excel knows UTF-8."""
    return csv_text(table).encode("utf-8-sig", "replace")


def inert(cell: Cell) -> Cell:
    """A cell as a CSV file holds it."""
    if isinstance(cell, str):
        cell = cell if cell.isprintable() else _CONTROL.sub(" ", cell)
        return f"'{cell}" if cell and _FORMULA.match(cell) else cell
    if isinstance(cell, bool):
        return "yes" if cell else ""
    return cell
