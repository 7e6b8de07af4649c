"""The tables of an analysis, which become CSV files, worksheets and DataFrames."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pubthemes.describe.summary import Summary
from pubthemes.errors import UsageError
from pubthemes.export.table import Cell, Table
from pubthemes.export.trends import trend_column
from pubthemes.facets import STUDY_FACETS, Study
from pubthemes.records import EXCLUDE, INCLUDE, Record
from pubthemes.result import Result
from pubthemes.themes.types import Placement

_PAPER_COLUMNS = (
    *("id", "title", "year", "theme", "confidence", "disease_cluster"),
    *("theme_title", "group", "tier", "secondary_themes", "placed_by", "theme_hidden"),
    *("disease_cluster_name", "journal", "authors", "pmid", "doi", "publication_types"),
    *("language", "retracted", "deleted", "label", "source"),
    *("subtheme", *STUDY_FACETS, "conclusion", "decision", "concern", "withdrawn"),
)
_DECISIONS = {True: INCLUDE, False: EXCLUDE, None: ""}


@dataclass(frozen=True, slots=True)
class Assignment:
    """A paper with its place among the themes and the disease clusters."""

    record: Record
    placement: Placement
    disease_cluster: str
    study: Study = field(default_factory=Study)
    conclusion: str = ""
    decision: str = ""
    """The one in force: "include", "exclude" or none."""


def assignments(result: Result) -> list[Assignment]:
    """Those of the analysis's own papers."""
    count = len(result.records)
    placements = result.placements or (Placement(),) * count
    clusters = result.diseases.labels if result.diseases else ("",) * count
    conclusions = map(result.conclusion, range(count))
    decisions = (_DECISIONS[result.decided.get(record.id)] for record in result.records)
    parts = (placements, clusters, result.facets.studies, conclusions, decisions)
    return list(map(Assignment, result.records, *parts))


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
    columns = [paper.record.columns for paper in placed]
    if extras is None:
        extras = sorted(set().union(*columns))
    rows = []
    for paper, own in zip(placed, columns, strict=True):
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
        row += [placement.subtheme, *paper.study.cells(), paper.conclusion, paper.decision]
        row += [record.concern, record.withdrawn]
        row += [record.abstract, "; ".join(record.mesh)] if full else []
        rows.append(row + [own.get(column, "") for column in extras])
    header = _PAPER_COLUMNS + (("abstract", "mesh") if full else ())
    return Table(_with_extras(header, extras), rows, len(extras))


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
        (
            *header,
            "group_title",
            "stability",
            "title_source",
            "hidden",
            "soundness",
            "trend",
            "read_first",
            "title_origin",
            "query",
        ),
        [
            (
                *(theme.id, theme.title, theme.size, theme.group),
                "; ".join(term.text for term in theme.terms),
                groups.get(theme.group, ""),
                None if theme.stability is None else round(float(theme.stability), 3),
                *(theme.title_source, theme.hidden, theme.soundness, trend),
                "; ".join(reading.paper for reading in summary.read_first),
                theme.title_origin,
                summary.query.text if summary.query else "",
            )
            for theme, trend in zip(result.themes, trend_column(result), strict=True)
            for summary in [result.summaries.get(theme.id, Summary())]
        ],
    )


def subthemes(result: Result) -> Table:
    """One row per sub-theme."""
    return Table(
        ("subtheme", "theme", "title", "size", "terms"),
        [
            (part.id, theme.id, part.title, part.size, "; ".join(term.text for term in part.terms))
            for theme in result.themes
            for part in theme.subthemes
        ],
    )


def findings(result: Result) -> Table:
    """Each theme's findings, best first, with the citation, design and size of each paper."""
    row_of = {record.id: row for row, record in enumerate(result.records)}
    rows: list[Sequence[Cell]] = []
    for theme, summary in result.summaries.items():
        for finding in summary.findings:
            record, study = result.records[row := row_of[finding.paper]], result.facets.studies[row]
            citation = (
                "".join(record.authors[:1]),
                record.year,
                record.journal,
                record.pmid,
                record.doi,
            )
            rows.append(
                (
                    theme,
                    record.id,
                    finding.sentence,
                    study.cell("design"),
                    study.cell("sample_size"),
                    *citation,
                )
            )
    header = ("theme", "id", "sentence", "design", "sample_size")
    return Table((*header, "first_author", "year", "journal", "pmid", "doi"), rows)


def positions(result: Result) -> Table:
    """Each paper's place on the map."""
    if result.layout is None:
        raise UsageError("This analysis has no map, only disease clusters.")
    placed = zip(result.records, result.layout.tolist(), result.placements, strict=True)
    rows = [(record.id, x, y, one.theme, record.title) for record, (x, y), one in placed]
    return Table(("id", "x", "y", "theme", "title"), rows)


def disease_clusters(result: Result) -> Table:
    """One row per disease cluster."""
    clusters = result.diseases.clusters if result.diseases else ()
    return Table(
        ("disease_cluster", "name", "size", "concepts"),
        [(c.id, c.name, c.size, "; ".join(c.concepts)) for c in clusters],
    )
