"""Excel and OpenDocument workbooks. Every visible sheet that lists papers is read."""

import io
import zipfile
from collections.abc import Iterator
from itertools import chain, count, islice

from pubthemes.errors import InputError
from pubthemes.records import Scalar
from pubthemes.sources import limits
from pubthemes.sources.content import NotAnExportError
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.readers import sparse_sheets, table
from pubthemes.sources.readers.columns import Columns, Layout
from pubthemes.sources.readers.mappings import cell

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAGIC = (_ZIP, _OLD_EXCEL)


def read(content: bytes, columns: Columns, log: Log) -> Iterator[RawRecord]:
    """A record's line is its row's number in its sheet."""
    log.format = "workbook"
    sheets = {name: rows for name, rows in _sheets(content) if rows}
    scores = {name: _header(rows, columns) for name, rows in sheets.items()}
    best = max((fields for fields, _ in scores.values()), default=0)
    if not best:
        top = next((rows[0][1] for rows in sheets.values()), None)
        raise NotAnExportError(table.no_columns(table.texts(top), log) if top else "it is empty")
    # Beside a real list of papers, one fitting word is chance: a sheet of notes or totals.
    headers = {
        name: table.texts(sheets[name][place][1])
        for name, (fields, place) in scores.items()
        if fields >= min(best, 2)
    }
    # Beside titles or abstracts, a sheet of bare ids says something about those papers.
    worded = {name for name, header in headers.items() if Layout(header, columns).has_text}
    for name, rows in sheets.items():
        if name in (worded or headers):
            below = rows[scores[name][1] + 1 :]
            yield from table.read(headers[name], below, columns, log, typed=True)
        elif name in headers:
            log.cautions.append(f"the sheet {name!r} has no titles, and was passed over.")
        else:
            log.cautions.append(f"the sheet {name!r} lists no papers, and was passed over.")


def _header(rows: list[table.Row], columns: Columns) -> tuple[int, int]:
    """The most fields that a row names, and the first row that names so many."""
    tops = (table.texts(cells) for _, cells in islice(rows, table.HEADER_ROWS))
    scores = [table.fields_named(cells, columns) for cells in tops]
    return max(scores), scores.index(max(scores))


def _sheets(content: bytes) -> Iterator[tuple[str, list[table.Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    row_numbers: sparse_sheets.RowNumbers = {}
    if content.startswith(_ZIP):
        _check_zip(content)
        content, row_numbers = sparse_sheets.compacted(content)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                numbers = chain(row_numbers.get((sheet.height, sheet.width), ()), count(1))
                rows = zip(numbers, sheet.iter_rows() if sheet.start else (), strict=False)
                filled = ((number, row) for number, row in rows if row.count("") < len(row))
                yield about.name, [(number, list(map(_cell, row))) for number, row in filled]
    except CalamineError as error:
        raise NotAnExportError(f"it is a damaged or locked workbook, or none ({error})") from None


def _cell(value: object) -> Scalar:
    """A spreadsheet has one kind of number, and shows a whole one without a point."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    read = cell(value)
    return read if isinstance(read, str | int | float) else str(read)


def _check_zip(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError("it is a truncated or damaged workbook or zip archive") from None
    names = [part.filename for part in parts]
    if "word/document.xml" in names:
        raise NotAnExportError("it is a Word document; export the references as RIS")
    if {"manifest.json", "records.json"} <= set(names):
        raise NotAnExportError(
            "it is a saved analysis; `pubthemes export --format ris` writes out its papers"
        )
    if not any(name.startswith("xl/") or name == "content.xml" for name in names):
        raise NotAnExportError("it is a zip archive; unpack it and give the files in it")
    limits.check_size(sum(part.file_size for part in parts), len(content), limits.LOADED_BYTES)
