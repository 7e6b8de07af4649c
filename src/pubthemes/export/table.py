"""A table of plain values, and how it is written as CSV."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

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
    return csv_bytes(table).decode("utf-8-sig")


def csv_bytes(table: Table) -> bytes:
    """A CSV file, with the byte-order mark by which Excel knows UTF-8."""
    return csv_of_columns(table.header, list(zip(*table.rows, strict=True)), table.own)


def csv_of_columns(header: Sequence[str], columns: Sequence[Sequence[Cell]], own: int) -> bytes:
    """The same from the cells under each header. The last `own` columns are the user's."""
    ours = len(header) - own
    columns = [written(cells, is_own=at >= ours) for at, cells in enumerate(columns)]
    pieces = [BOM_UTF8, _lines([_fields(header)])]
    for start in range(0, max(map(len, columns), default=0), _BATCH):
        fields = (_fields(cells[start : start + _BATCH]) for cells in columns)
        pieces.append(_lines(zip(*fields, strict=True)))
    return b"".join(pieces)


def _lines(rows: Iterable[Iterable[str]]) -> bytes:
    # An empty line would not be read as a row.
    lines = [",".join(row) or '""' for row in rows]
    return "\r\n".join([*lines, ""]).encode("utf-8", "replace")


def _fields(cells: Sequence[Cell]) -> Sequence[str]:
    """Cells as they stand between the commas. The csv module takes three times as long."""
    kinds = set(map(type, cells))
    if kinds != {str} and kinds != {bool}:  # Equal numbers, as 1 and 1.0, may be written apart.
        return [_field(cell) for cell in cells]
    fields = {cell: _field(cell) for cell in set(cells)}
    return list(map(fields.__getitem__, cells))


def _field(cell: Cell) -> str:
    text = "" if cell is None else str(inert(cell))
    if "," in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def inert(cell: Cell) -> Cell:
    """A cell as a CSV file holds it."""
    if isinstance(cell, str):
        cell = cell if cell.isprintable() else _CONTROL.sub(" ", cell)
        return f"'{cell}" if cell and _FORMULA.match(cell) else cell
    if isinstance(cell, bool):
        return "yes" if cell else ""
    return cell
