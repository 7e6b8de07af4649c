"""An Excel workbook with one sheet per table."""

import io
from collections.abc import Mapping
from datetime import datetime

from xlsxwriter import Workbook

from pubthemes.export.table import Table, written_rows

_WIDE = {"title": 60, "theme_title": 36, "terms": 80, "concepts": 80, "name": 36, "abstract": 80}
_WIDE |= {"conclusion": 80, "sentence": 100}


def workbook(sheets: Mapping[str, Table], date: str) -> bytes:
    """The file's content. Text is stored as text, so none of it runs as a formula or link."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        # With a fixed date, the same analysis gives the same bytes.
        book.set_properties({"created": datetime.fromisoformat(date)})
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            for column, title in enumerate(table.header):
                sheet.write_string(0, column, _text(title), bold)
                sheet.set_column(column, column, _WIDE.get(title, max(12, len(title) + 4)))
            for row, cells in enumerate(written_rows(table), start=1):
                for column, cell in enumerate(cells):
                    if cell is True:
                        sheet.write_string(row, column, "yes")
                    elif isinstance(cell, str) and cell:
                        sheet.write_string(row, column, _text(cell))
                    elif isinstance(cell, int | float) and cell is not False:
                        sheet.write_number(row, column, cell)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(table.rows), len(table.header) - 1)
    return file.getvalue()


def _text(cell: str) -> str:
    text = cell.encode("utf-8", "replace").decode()
    # XlsxWriter copies a string of this shape into the workbook as markup.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
