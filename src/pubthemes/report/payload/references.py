"""The papers as the command exports them, from which the offline page writes its downloads.

The texts that the page holds anyway are not stored a second time.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pubthemes.export import tables
from pubthemes.export.ris import ris_tags
from pubthemes.export.table import Cell, Table, inert, written_rows
from pubthemes.records import Record, Tag
from pubthemes.report.payload.papers import Json
from pubthemes.result import Result
from pubthemes.sources import privacy

# No line of RIS holds a control character, so these can stand for the page's texts.
_TITLE, _ABSTRACT, _NEXT_AUTHOR, _NEXT_HEADING = "\x01", "\x02", "\x03", "\x04"


def references(result: Result, rows: Sequence[int], left_out: Collection[int]) -> Json:
    """The columns of the CSV and the entries of the RIS file, without private fields."""
    everyone, withheld = tables.assignments(result), privacy.private_columns(result.records)
    papers = []
    for row in rows:
        paper = everyone[row]
        record = privacy.public(paper.record, withheld)
        record = replace(record, abstract="") if row in left_out else record
        papers.append(paper if record is paper.record else replace(paper, record=record))
    records = [paper.record for paper in papers]
    table = tables.papers(result, papers, full=True)
    return {
        "header": table.header,
        "always": len(table.header) - table.own,
        "columns": _columns(table, papers),
        "entries": list(map(_entry, ris_tags(result, papers), records)),
    }


def _columns(table: Table, papers: Sequence[tables.Assignment]) -> list[str | list[object]]:
    """Each column's cells, or the name of the page's own column."""
    records = [paper.record for paper in papers]
    held = {
        name: tuple(getattr(record, name) for record in records)
        for name in ("id", "title", "abstract", "journal", "pmid", "doi")
    }
    for name in ("authors", "mesh"):
        held[name] = tuple("; ".join(getattr(record, name)) for record in records)
    held["conclusion"] = tuple(p.conclusion if p.record.abstract else "" for p in papers)
    return [
        name if held.get(name) == cells else _written(cells)
        for name, cells in zip(table.header, zip(*written_rows(table), strict=True), strict=False)
    ]


def _written(cells: Sequence[Cell]) -> list[object]:
    """The page makes text inert. A number must escape that, so it goes in a list, as written."""
    return [
        cell or "" if cell is None or isinstance(cell, str) else [str(inert(cell))]
        for cell in cells
    ]


def _entry(tags: Sequence[Tag], record: Record) -> str:
    authors, headings = iter(record.authors), iter(record.mesh)
    author, heading = next(authors, None), next(headings, None)
    lines = []
    for tag, value in tags:
        if value == heading:
            value, heading = _NEXT_HEADING, next(headings, None)
        elif value == author:
            value, author = _NEXT_AUTHOR, next(authors, None)
        elif value == record.title:
            value = _TITLE
        elif value == record.abstract:
            value = _ABSTRACT
        lines.append(f"{tag}  - {value}\r\n")
    return "".join(lines)
