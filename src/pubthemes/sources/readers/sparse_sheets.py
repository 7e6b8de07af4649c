"""Close the gaps in a worksheet that has a stray cell far from the rest.

The library that reads workbooks fills the whole rectangle around the cells, at 32 bytes a cell.
"""

import io
import re
import zipfile
import zlib

from pubthemes.errors import InputError

RowNumbers = dict[tuple[int, int], list[int]]
"""By the new height and width of a sheet, the numbers that its rows had."""

LARGEST_RECTANGLE = 5_000_000
"""Cells. A larger one is read only if a fair share of it is filled."""
_EMPTIEST = 20
_LONGEST_GAP = 1000
"""Rows or columns, in OpenDocument, which says how often an empty one is repeated."""
_CELL = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\br=["'])([A-Z]{1,3})(\d{1,7})(["'][^<>]*>)""")
_REPEAT = re.compile(rb'(number-(?:rows|columns)-repeated=")\d{4,}')


def compacted(content: bytes) -> tuple[bytes, RowNumbers]:
    """The workbook, without the empty rows and columns of any sheet that is that large."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            parts = {name: book.read(name) for name in book.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError):
        raise InputError("it is a truncated or damaged workbook or zip archive") from None
    rows: RowNumbers = {}
    changed = {name: _xlsx(part, rows) for name, part in parts.items() if "worksheets/" in name}
    if "content.xml" in parts:  # OpenDocument
        changed["content.xml"] = _REPEAT.sub(rb"\g<1>%d" % _LONGEST_GAP, parts["content.xml"])
    if all(part == parts[name] for name, part in changed.items()):
        return content, rows
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as book:
        for name, part in (parts | changed).items():
            book.writestr(name, part)
    return packed.getvalue(), rows


def _xlsx(sheet: bytes, row_numbers: RowNumbers) -> bytes:
    filled = [cell.group(2, 3) for cell in _CELL.finditer(sheet) if not cell[4].endswith(b"/>")]
    columns = sorted({column for column, _ in filled}, key=lambda name: (len(name), name))
    rows = sorted({int(row) for _, row in filled})
    if not filled or rows[-1] * _number(columns[-1]) <= LARGEST_RECTANGLE:
        return sheet
    if (area := len(rows) * len(columns)) > max(LARGEST_RECTANGLE, _EMPTIEST * len(filled)):
        raise InputError(f"a sheet scatters {len(filled):,} cells over {area:,}; save it as CSV")
    row_numbers[len(rows), len(columns)] = rows
    new_row = {row: number for number, row in enumerate(rows, 1)}
    new_column = {column: _name(number) for number, column in enumerate(columns, 1)}

    def moved(cell: re.Match[bytes]) -> bytes:
        if cell[4].endswith(b"/>"):
            return b""
        return b"%s%s%d%s" % (cell[1], new_column[cell[2]], new_row[int(cell[3])], cell[4])

    return _CELL.sub(moved, sheet)


def _number(column: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(column)))


def _name(number: int) -> bytes:
    return _name((number - 1) // 26) + bytes([65 + (number - 1) % 26]) if number else b""
