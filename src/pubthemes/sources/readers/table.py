"""Rows of cells, from delimited text or a worksheet."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pubthemes.sources.entries import Entry, Log
from pubthemes.sources.readers import headers
from pubthemes.sources.readers.columns import Columns, Layout, is_plain_name, key

Row = tuple[int, Sequence[str]]

HEADER_ROWS = 100
"""How far down a header may stand, below titles, notes and empty rows."""
_LONGEST_HEADER = 60
_TOTAL = re.compile(r" *(?:grand )?(?:totals?|sum)\b[\W\d]*", re.IGNORECASE)
# Two ways to keep a spreadsheet from reinterpreting text: ="0123" and '=text.
_GUARDED = re.compile(r'="(.*)"|\'(\s*[=+\-@].*)', re.DOTALL)


def fields_named(cells: Sequence[str], columns: Columns) -> int:
    """How well `cells` would do as the header: the fields they name, if they name papers."""
    if any(len(cell) > 4 and cell.isdigit() for cell in cells):
        return 0  # A row of data, in a table with no header.
    limit = max([_LONGEST_HEADER, *map(len, columns.values())])
    layout = Layout([cell if len(cell) <= limit else "" for cell in cells], columns)
    if sum(map(bool, cells)) == 1 and not is_plain_name("".join(cells), columns):
        return 0  # A heading, such as "Abstract screening" or "Summary".
    return len(layout.places) if layout.has_papers else 0


def read(header: Sequence[str], rows: Iterable[Row], columns: Columns, log: Log) -> Iterator[Entry]:
    """An entry for each row below the header. A further header starts a further table."""
    layout = _layout(header, columns, log)
    for line, cells in rows:
        cells = [_unguarded(cell.strip()) for cell in cells]
        if not any(cell.strip("-=_*`| ") for cell in cells):  # empty, or a rule
            continue
        if _is_header(cells, layout, columns):
            header, layout = cells, _layout(cells, columns, log)
        elif len(cells[0]) < 15 and _TOTAL.fullmatch(" ".join(cells)):
            log.skip(line, "it is a row of totals")
        elif any(cells[len(header) :]):
            log.skip(line, f"it has {len(cells)} cells, but the header has {len(header)}")
        else:
            yield layout.entry(line, cells + [""] * (len(header) - len(cells)))


def no_columns(found: Iterable[str]) -> str:
    """Why a table with these headers cannot be read, and what to do."""
    return (
        f"it has no title, abstract or PMID among its columns ({', '.join(found):.200}); "
        "name one, as in --column abstract=HEADER"
    )


def _layout(header: Sequence[str], columns: Columns, log: Log) -> Layout:
    layout = Layout(header, columns)
    log.headers |= dict.fromkeys(header)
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
    if cell.startswith(("=", "'")) and (found := _GUARDED.fullmatch(cell)):
        return found[2] or found[1]
    return cell
