"""The papers as the command exports them, from which the offline page writes its downloads.

The texts that the page holds anyway are not stored a second time.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from pubthemes.export import tables
from pubthemes.export.ris import ris_tags
from pubthemes.export.table import Cell, written
from pubthemes.export.tables import Assignment, Listing
from pubthemes.report.payload.papers import Json
from pubthemes.result import Result
from pubthemes.sources import privacy

_HELD = ("id", "title", "journal", "pmid", "doi", "authors", "conclusion", "abstract", "mesh")
"""The columns that the page fills from its own fields."""


def public_papers(listing: Listing, rows: Sequence[int]) -> list[Assignment]:
    """Those in `rows`, without notes, columns of free text and the paths of local files."""
    withheld = privacy.private_columns(listing.result.records)
    papers = list(map(listing.papers.__getitem__, rows))
    for at, paper in enumerate(papers):
        if (record := privacy.public(paper.record, withheld)) is not paper.record:
            papers[at] = replace(paper, record=record)
    return papers


def csv_columns(
    listing: Listing, rows: Sequence[int], papers: Sequence[Assignment], bare: Collection[str]
) -> Json:
    """Each column's cells, or the name of the page's own. It has no abstract for `bare`."""
    ours = [*listing.columns, "abstract", "mesh"]
    own = tables.own_columns([paper.record for paper in papers], ours)
    columns: Json = {
        name: name if name in _HELD else _cells(list(map(listing.columns[name].__getitem__, rows)))
        for name in ours
    }
    # The page cuts a conclusion from its abstract.
    if bare or any(paper.conclusion and not paper.record.abstract for paper in papers):
        columns["conclusion"] = [paper.conclusion for paper in papers]
    columns |= {name: _cells(written(cells, is_own=True)) for name, cells in own.items()}
    return {"header": list(columns), "always": len(ours), "columns": list(columns.values())}


def _cells(cells: Sequence[Cell]) -> Sequence[object]:
    """The page makes text inert. A number must escape that, so it goes in a list, as written."""
    kinds = set(map(type, cells))
    if kinds == {str}:
        return cells
    if kinds == {bool}:
        return ["yes" if cell else "" for cell in cells]
    return [cell or "" if cell is None or isinstance(cell, str) else [str(cell)] for cell in cells]


def ris_entries(result: Result, papers: Sequence[Assignment]) -> Iterator[str]:
    """Each paper's lines of RIS, in which the page's own texts are only named."""
    return ("\r\n".join(map("  - ".join, tags)) for tags in ris_tags(result, papers, named=True))
