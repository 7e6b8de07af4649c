"""CSV and its kin, whatever the separator and whatever stands above the header."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from pubthemes.errors import InputError
from pubthemes.sources import limits
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.readers import table
from pubthemes.sources.readers.columns import Columns

_SEPARATORS = {"\t": "TSV", ",": "CSV", ";": "CSV", "|": "CSV"}
_HEAD = 200_000


class Header(NamedTuple):
    """Where the header is, how its cells are separated, and how many fields it names."""

    line: int
    separator: str
    fields: int


def find_header(text: str, columns: Columns) -> Header | None:
    """The line and separator that name the most fields."""
    best = None
    lines = (pair for pair in enumerate(text[:_HEAD].split("\n"), 1) if pair[1].strip(",;\t "))
    for above, (number, line) in enumerate(islice(lines, table.HEADER_ROWS)):
        # Further down, a word on a line of its own is a heading in a document.
        alone = ["\t"] if above < 4 else []
        for separator in [separator for separator in _SEPARATORS if separator in line] or alone:
            fields = table.fields_named(_cells(line, separator), columns)
            if fields > (best.fields if best else 0):
                best = Header(number, separator, fields)
        if best and best.fields > 2:
            break
    return best


def why_no_header(text: str, log: Log) -> str:
    """Why text that is in no other format is not a table of papers either."""
    lines = text.strip().split("\n", 3)[:3]
    for separator in _SEPARATORS:
        rows = [_cells(line, separator) for line in lines]
        if len(rows) > 1 and len(rows[0]) == len(rows[1]) > 1:
            return table.no_columns(rows[0], log)
    return (
        "it is in no format that pubthemes reads (PubMed's exports, RIS, Web of Science, Ovid, "
        "EndNote, Cochrane, RefWorks, BibTeX, JSON, or a table with a title or abstract column)"
    )


def read(text: str, header: Header, columns: Columns, log: Log) -> Iterator[RawRecord]:
    """The rows below `header`."""
    log.format = _SEPARATORS[header.separator]
    lines = [line + "\n" for line in text.split("\n")]
    if _is_web_of_science(lines[header.line - 1 :]):
        log.format = "Web of Science TSV"
        numbered = islice(enumerate(lines, 1), header.line - 1, None)
        rows: Iterator[table.Row] = ((number, line.split("\t")) for number, line in numbered)
    else:
        rows = _rows(lines, header, log)
    _, names = next(rows, (0, []))
    whole = _refuse_cut(rows, len(names)) if not text.endswith("\n") else rows
    return table.read([name.strip() for name in table.texts(names)], whole, columns, log)


def _is_web_of_science(lines: list[str]) -> bool:
    """It never quotes a cell, so its quotation marks are text, unless a spreadsheet saved it."""
    return lines[0].startswith("PT\t") and all(
        re.match(r'\w{1,2}\t[^"]', line) and '""' not in line for line in lines if line.strip()
    )


def _cells(line: str, separator: str) -> list[str]:
    return next(_reader([line], separator, strict=False), [])


def _reader(lines: Iterable[str], separator: str, strict: bool) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LOADED_BYTES))
    return csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=True)


def _rows(lines: list[str], header: Header, log: Log) -> Iterator[table.Row]:
    """Each row and its first line. A stray quotation mark never swallows the rows below it."""
    separator = header.separator
    names = lines[header.line - 1]
    width = len(_cells(names, separator))
    done = header.line - 1
    while done < len(lines):
        start = done
        reader = _reader((lines[i] for i in range(start, len(lines))), separator, strict=True)
        try:
            for cells in reader:
                end = start + reader.line_num
                if (end > done + 1 or len(cells) < width) and _are_rows(
                    lines[done:end], names, separator
                ):
                    done += 1
                    yield done, _literal_cells(lines[done - 1], separator, width)
                    break
                yield done + 1, cells
                done = end
        except csv.Error as error:
            done += 1
            cells = _untidy_cells(lines[done - 1], separator, width)
            if "end of data" in str(error) and not _rows_follow(lines, done, separator, width):
                raise InputError(
                    f"it is truncated: the quotation mark opened at line {done} is never closed"
                ) from None
            if cells:
                yield done, cells
            else:
                log.skip(done, "its quotation marks do not pair up")


def _are_rows(lines: list[str], header: str, separator: str) -> bool:
    """Whether lines that quotation marks would make one row are whole rows as they stand.

    In running text, a space follows a comma, or it groups a number's digits.
    """
    between = "\t" if separator == "\t" else rf"(?!(?<=\d),\d{{3}}(?!\d))[{separator}](?! )"
    width = len(_cells(header, separator))
    if width == 1:  # A title may be wrapped once, and an abstract often.
        return len(lines) > 2 and "title" in header.lower()
    if header.count(f"{separator} ") == width - 1 and len(lines) > 1:  # typed by hand
        return all(line.count(separator) == width - 1 for line in lines if line.strip())
    counts = [len(re.findall(between, line)) + 1 for line in lines if line.strip()]
    whole = sum(count >= width for count in counts)
    if len(lines) == 1:
        return counts == [width] and '"' in lines[0]
    return whole > 1 and counts[0] >= width and 2 * whole > len(counts)


def _untidy_cells(line: str, separator: str, width: int) -> list[str]:
    """The cells of a line whose quotation marks are text, or are not doubled inside a cell."""
    cell = rf' *(?:"(.*?)" *|([^{separator}]*))(?:[{separator}]|$)'
    quoted = [inner or bare for inner, bare in re.findall(cell, line.rstrip("\n"))]
    readings = [quoted, line.split(separator)]
    for cells in reversed(readings) if separator == "\t" else readings:
        if len(cells) >= width and not "".join(cells[width:]).strip():
            return [cell.replace('""', '"') for cell in cells]
    return []


def _literal_cells(line: str, separator: str, width: int) -> list[str]:
    return _untidy_cells(line, separator, width) or line.split(separator)


def _rows_follow(lines: list[str], done: int, separator: str, width: int) -> bool:
    following = next((lines[i] for i in range(done, len(lines)) if lines[i].strip()), "")
    return len(_cells(following, separator)) == width


def _refuse_cut(rows: Iterator[table.Row], width: int) -> Iterator[table.Row]:
    """A file with no final line end was cut if its last row alone is short."""
    full = short = line = length = 0
    for line, cells in rows:
        length = len(cells)
        full, short = full + (length >= width), short + (0 < length < width)
        yield line, cells
    if full > 1 and short == 1 and 0 < length < width:
        raise InputError(f"it is truncated: its last row, at line {line}, is incomplete")
