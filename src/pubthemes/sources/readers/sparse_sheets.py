"""Close the gaps in a worksheet that has a stray cell far from the rest.

The library that reads workbooks fills the whole rectangle around the cells, at 32 bytes a cell.
"""

import io
import re
import zipfile
import zlib

from pubthemes.errors import InputError

LARGEST_RECTANGLE = 5_000_000
"""Cells. A larger one is read only if a fair share of it is filled."""
_EMPTIEST = 20
_LONGEST_GAP = 1000
_CELL = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\br=["'])([A-Z]{1,3})(\d{1,7})(["'][^<>]*>)""")
_REPEAT = re.compile(rb'(number-(?:rows|columns)-repeated=")\d{4,}')


def compacted(content: bytes) -> bytes:
    """The workbook, with no long stretch of empty rows or columns inside a large rectangle."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            parts = {name: book.read(name) for name in book.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError):
        raise InputError("it is a truncated or damaged workbook or zip archive") from None
    changed = {name: _xlsx(part) for name, part in parts.items() if "worksheets/" in name}
    if "content.xml" in parts:  # OpenDocument
        changed["content.xml"] = _REPEAT.sub(rb"\g<1>%d" % _LONGEST_GAP, parts["content.xml"])
    if all(part == parts[name] for name, part in changed.items()):
        return content
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as book:
        for name, part in (parts | changed).items():
            book.writestr(name, part)
    return packed.getvalue()


def _xlsx(sheet: bytes) -> bytes:
    rows, columns, filled = set(), set(), 0
    for cell in _CELL.finditer(sheet):
        if not cell[4].endswith(b"/>"):
            rows.add(int(cell[3]))
            columns.add(cell[2])
            filled += 1
    numbers = {name: _number(name) for name in columns}
    if not filled or max(rows) * max(numbers.values()) <= LARGEST_RECTANGLE:
        return sheet
    new_row = _closed_up(rows, _LONGEST_GAP)
    new_column = _closed_up(set(numbers.values()), 1)
    area = max(new_row.values()) * len(columns)
    if area > max(LARGEST_RECTANGLE, _EMPTIEST * filled):
        raise InputError(f"a sheet in it scatters {filled:,} cells over {area:,}; save it as CSV")

    def moved(cell: re.Match[bytes]) -> bytes:
        if cell[4].endswith(b"/>"):
            return b""
        place = _name(new_column[numbers[cell[2]]]), new_row[int(cell[3])]
        return b"%s%s%d%s" % (cell[1], *place, cell[4])

    return _CELL.sub(moved, sheet)


def _closed_up(used: set[int], longest_step: int) -> dict[int, int]:
    """New numbers, which are the old ones up to the first long gap."""
    new, last = {0: 0}, 0
    for number in sorted(used):
        step = number - last
        new[number] = new[last] + (step if step <= longest_step else 1)
        last = number
    return new


def _number(column: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(column)))


def _name(number: int) -> bytes:
    return _name((number - 1) // 26) + bytes([65 + (number - 1) % 26]) if number else b""
