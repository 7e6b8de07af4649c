"""The tables of an analysis, which become CSV files, worksheets and DataFrames."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pubthemes.records import Record
from pubthemes.result import UNPLACED, Result, each_id
from pubthemes.themes.types import Placement

Cell = str | int | float | bool | None

_PAPER_COLUMNS = (
    *("id", "title", "year", "theme", "confidence", "disease_cluster"),
    *("theme_title", "group", "tier", "secondary_themes", "placed_by", "theme_hidden"),
    *("disease_cluster_name", "journal", "authors", "pmid", "doi", "publication_types"),
    *("language", "retracted", "deleted", "label", "source"),
)
# Spreadsheets skip leading space, and some read the full-width signs as formulas too.
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# A NUL ends a cell for pandas and R, and the others drive a terminal that shows the file.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Table:
    """Named columns and rows of plain values."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True, slots=True)
class Assignment:
    """A paper with its place among the themes and the disease clusters."""

    record: Record
    placement: Placement
    disease_cluster: str


def assignments(result: Result) -> list[Assignment]:
    """Those of the analysis's own papers."""
    count = len(result.records)
    placements = result.placements or (Placement(),) * count
    clusters = result.diseases.labels if result.diseases else ("",) * count
    return list(map(Assignment, result.records, placements, clusters))


def assignments_in(result: Result, ids: Sequence[str]) -> list[Assignment]:
    """Those in the named themes and groups, and in no theme if "unplaced" is named."""
    named = [id for id in each_id(ids) if id.lower() != UNPLACED]
    wanted = {theme.id for theme in result.themes_named(named)}
    if len(named) < len(each_id(ids)):
        wanted.add("")
    return [paper for paper in assignments(result) if paper.placement.theme in wanted]


def papers(
    result: Result,
    placed: Sequence[Assignment] | None = None,
    *,
    full: bool = False,
    extras: Sequence[str] | None = None,
) -> Table:
    """One row per paper, of the analysis or of `placed`. `full` adds abstracts and MeSH.

    `extras` names the input's own columns to add; by default, all that the papers have.
    """
    placed = assignments(result) if placed is None else placed
    theme_of = {theme.id: theme for theme in result.themes}
    names = {c.id: c.name for c in result.diseases.clusters} if result.diseases else {}
    deleted = set(result.intake.deleted)
    if extras is None:
        extras = sorted({column for paper in placed for column in paper.record.extra})
    rows = []
    for paper in placed:
        record, placement, cluster = paper.record, paper.placement, paper.disease_cluster
        theme = theme_of.get(placement.theme)
        row: list[Cell] = [record.id, record.title, record.year, placement.theme]
        row += [round(float(placement.confidence), 3) if theme else None, cluster]
        row += [theme.title, theme.group, placement.tier] if theme else ["", "", ""]
        row += ["; ".join(placement.secondary), "; ".join(placement.terms)]
        row += [bool(theme and theme.hidden), names.get(cluster, ""), record.journal]
        row += ["; ".join(record.authors), record.pmid, record.doi]
        row += ["; ".join(record.publication_types), record.language, record.retracted]
        row += [record.pmid in deleted, record.label, record.source]
        row += [record.abstract, "; ".join(record.mesh)] if full else []
        rows.append(row + [record.extra.get(column, "") for column in extras])
    own = _PAPER_COLUMNS + (("abstract", "mesh") if full else ())
    return Table(_with_extras(own, extras), rows)


def _with_extras(own: Sequence[str], extras: Iterable[str]) -> list[str]:
    """An input's column never takes the name of another, such as an older export's "theme"."""
    header = list(own)
    for column in extras:
        while column.casefold() in map(str.casefold, header):
            column = f"input_{column}"
        header.append(column)
    return header


def themes(result: Result) -> Table:
    """One row per theme."""
    groups = {group.id: group.title for group in result.groups}
    header = ("theme", "title", "size", "group", "terms")
    return Table(
        (*header, "group_title", "stability", "title_source", "hidden"),
        [
            (
                *(theme.id, theme.title, theme.size, theme.group),
                "; ".join(term.text for term in theme.terms),
                groups.get(theme.group, ""),
                None if theme.stability is None else round(float(theme.stability), 3),
                *(theme.title_source, theme.hidden),
            )
            for theme in result.themes
        ],
    )


def disease_clusters(result: Result) -> Table:
    """One row per disease cluster."""
    clusters = result.diseases.clusters if result.diseases else ()
    return Table(
        ("disease_cluster", "name", "size", "concepts"),
        [(c.id, c.name, c.size, "; ".join(c.concepts)) for c in clusters],
    )


def csv_text(table: Table) -> str:
    """CSV in which no text runs as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in (table.header, *table.rows))
    return text.getvalue()


def csv_bytes(table: Table) -> bytes:
    """A CSV file, with the byte-order mark by which Excel knows UTF-8."""
    return csv_text(table).encode("utf-8-sig", "replace")


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, str):
        cell = cell if cell.isprintable() else _CONTROL.sub(" ", cell)
        return f"'{cell}" if cell and _FORMULA.match(cell) else cell
    if isinstance(cell, bool):
        return "yes" if cell else ""
    return cell
