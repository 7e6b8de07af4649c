"""Rows of cells, from delimited text or a worksheet."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pubthemes.records import Scalar
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.readers import headers
from pubthemes.sources.readers.columns import Columns, Layout, as_text, is_plain_name, key

Row = tuple[int, Sequence[Scalar]]

HEADER_ROWS = 100
"""How far down a header may stand, below titles, notes and empty rows."""
_LONGEST_HEADER = 60
_TOTAL = re.compile(r" *(?:grand )?(?:totals?|sum)\b[\W\d]*", re.IGNORECASE)
# Two ways to keep a spreadsheet from reinterpreting text: ="0123" and '=text.
_GUARDED = re.compile(r'="(.*)"|\'(\s*[=+\-@].*)', re.DOTALL)
_INTEGER = re.compile(r"0|-?[1-9]\d{0,14}")
_MISSING = ("", "NA", "NaN", "nan", "#N/A")
"""A missing number, as R, pandas and Excel write it."""
_DECIMAL = re.compile(r"-?\d+\.\d+")


def fields_named(cells: Sequence[str], columns: Columns) -> int:
    """How well `cells` would do as the header: the fields they name, if they name papers."""
    if any(len(cell) > 4 and cell.isdigit() for cell in cells):
        return 0  # A row of data, in a table with no header.
    limit = max([_LONGEST_HEADER, *map(len, columns.values())])
    layout = Layout([cell if len(cell) <= limit else "" for cell in cells], columns)
    if sum(map(bool, cells)) == 1 and not is_plain_name("".join(cells), columns):
        return 0  # A heading, such as "Abstract screening" or "Summary".
    return len(layout.places) if layout.has_papers else 0


def read(
    header: Sequence[str], rows: Iterable[Row], columns: Columns, log: Log, typed: bool = False
) -> Iterator[RawRecord]:
    """A record for each row below the header. A further header starts a further table.

    Unless the cells are `typed` already, a column of nothing but numbers becomes numbers.
    """
    tables: list[tuple[Layout, list[tuple[int, list[Scalar]]]]] = [
        (_layout(header, columns, log), [])
    ]
    for line, given in rows:
        layout, kept = tables[-1]
        cells = [_unguarded(cell) if isinstance(cell, str) else cell for cell in given]
        words = texts(cells)
        if not any(word.strip("-=_*`| ") for word in words):  # empty, or a rule
            continue
        if _is_header(words, layout, columns):
            header = words
            tables.append((_layout(words, columns, log), []))
        elif len(words[0]) < 15 and _TOTAL.fullmatch(" ".join(words)):
            log.skip(line, "it is a row of totals")
        elif any(words[len(header) :]):
            log.skip(line, f"it has {len(cells)} cells, but the header has {len(header)}")
        else:
            kept.append((line, cells + [""] * (len(header) - len(cells))))
    for layout, kept in tables:
        for place in () if typed else layout.others.values():
            _read_numbers([cells for _, cells in kept], place)
        yield from (layout.record(line, cells) for line, cells in kept)


def texts(cells: Iterable[Scalar]) -> list[str]:
    """The cells as they would be typed."""
    return [cell if isinstance(cell, str) else str(as_text(cell)) for cell in cells]


def _read_numbers(rows: list[list[Scalar]], place: int) -> None:
    """Only if every number would be written back as it came, unlike "007" and "1.50"."""
    numbers: dict[Scalar, Scalar] = dict.fromkeys(_MISSING, "")
    for cells in rows:
        if (text := str(cells[place])) in numbers:
            continue
        if text.isascii() and _INTEGER.fullmatch(text):
            numbers[text] = int(text)
        elif _DECIMAL.fullmatch(text) and repr(float(text)) == text:
            numbers[text] = float(text)
        else:
            return
    for cells in rows if len(numbers) > len(_MISSING) else ():
        cells[place] = numbers[cells[place]]


def no_columns(found: Sequence[str], log: Log) -> str:
    """Why a table with these headers cannot be read, and what to do."""
    log.headers = dict.fromkeys(filter(None, map(str.strip, found)), "")
    return (
        f"it has no title, abstract or PMID among its columns ({', '.join(found):.200}); "
        "name one, as in --column abstract=HEADER"
    )


def _layout(header: Sequence[str], columns: Columns, log: Log) -> Layout:
    layout = Layout(header, columns)
    log.headers |= layout.meanings
    if not layout.has_text:
        log.format, log.names_pmids = "PMID list", True
    elif "abstract" not in layout.places and set(layout.keys) >= headers.PUBMED_CSV:
        log.format, log.names_pmids = "PubMed CSV", True
    return layout


def _is_header(cells: Sequence[str], layout: Layout, columns: Columns) -> bool:
    """Joined exports repeat their header, perhaps with other columns."""
    if max(map(len, cells)) > _LONGEST_HEADER:
        return False
    known = {layout.keys[place] for place in layout.places.values()}
    repeated = len(known.intersection(map(key, cells)))
    return repeated >= min(2, len(known)) and fields_named(cells, columns) > 0


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    if cell.startswith(("=", "'")) and (found := _GUARDED.fullmatch(cell)):
        return found[2] or found[1]
    return cell
