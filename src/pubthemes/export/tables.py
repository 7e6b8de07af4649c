"""The tables of an analysis, which become CSV files, worksheets and DataFrames."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any

from pubthemes.describe.glossary import glossary
from pubthemes.describe.summary import Summary
from pubthemes.errors import UsageError
from pubthemes.export.table import Cell, Table, csv_of_columns
from pubthemes.export.trends import trend_column
from pubthemes.facets import STUDY_FACETS, Study
from pubthemes.records import EXCLUDE, INCLUDE, Record
from pubthemes.result import Result
from pubthemes.themes.types import Placement

Columns = dict[str, Sequence[Cell]]
"""The cells under each header."""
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
    clusters = result.diseases.labels if result.diseases else ("",) * count
    spans = [(0, 0)] * count if result.conclusions is None else result.conclusions.tolist()
    conclusions = (r.text[start:end] for r, (start, end) in zip(result.records, spans, strict=True))
    decisions = (_DECISIONS[result.decided.get(record.id)] for record in result.records)
    parts = (result.places, clusters, result.facets.studies, conclusions, decisions)
    return list(map(Assignment, result.records, *parts))


class Listing:
    """An analysis with its papers' cells, which are made once for papers.csv and the report."""

    def __init__(self, result: Result) -> None:
        self.result = result

    @cached_property
    def papers(self) -> list[Assignment]:
        """In the order of the records."""
        return assignments(self.result)

    @cached_property
    def columns(self) -> Columns:
        """Ours, but for abstracts and MeSH."""
        return _paper_columns(self.result, self.papers)

    def csv(self) -> bytes:
        """The table `papers` as a file."""
        own = own_columns(self.result.records, self.columns)
        columns = self.columns | own
        return csv_of_columns(list(columns), list(columns.values()), len(own))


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
    records = [paper.record for paper in placed]
    ours = _paper_columns(result, placed)
    if full:
        ours |= {"abstract": _each(records, "abstract"), "mesh": _joined(records, "mesh")}
    own = own_columns(records, ours, extras)
    return Table([*ours, *own], list(zip(*ours.values(), *own.values(), strict=True)), len(own))


def _paper_columns(result: Result, placed: Sequence[Assignment]) -> Columns:
    """Our columns of that table. They are made one by one, in half the time that rows take."""
    records, placements, clusters, studies = (
        _each(placed, part) for part in ("record", "placement", "disease_cluster", "study")
    )
    theme_of = {theme.id: theme for theme in result.themes}
    themes = [theme_of.get(placement.theme) for placement in placements]
    pairs = list(zip(placements, themes, strict=True))
    names = {c.id: c.name for c in result.clusters}
    deleted = set(result.intake.deleted)

    def fields(*names: str) -> Columns:
        return {name: _each(records, name) for name in names}

    return {
        **fields("id", "title", "year"),
        "theme": _each(placements, "theme"),
        "confidence": [round(float(one.confidence), 3) if theme else None for one, theme in pairs],
        "disease_cluster": clusters,
        "theme_title": [theme.title if theme else "" for theme in themes],
        "group": [theme.group if theme else "" for theme in themes],
        "tier": [one.tier if theme else "" for one, theme in pairs],
        "secondary_themes": _joined(placements, "secondary"),
        "placed_by": _joined(placements, "terms"),
        "theme_hidden": [theme.hidden if theme else False for theme in themes],
        "disease_cluster_name": [names.get(cluster, "") for cluster in clusters],
        **fields("journal"),
        "authors": _joined(records, "authors"),
        **fields("pmid", "doi"),
        "publication_types": _joined(records, "publication_types"),
        **fields("language", "retracted"),
        "deleted": [record.pmid in deleted for record in records],
        **fields("label", "source"),
        "subtheme": _each(placements, "subtheme"),
        **{facet: _facet_cells(studies, facet) for facet in STUDY_FACETS},
        "conclusion": _each(placed, "conclusion"),
        "decision": _each(placed, "decision"),
        **fields("concern", "withdrawn"),
    }


def own_columns(
    records: Sequence[Record], taken: Collection[str], names: Sequence[str] | None = None
) -> Columns:
    """The input's columns. None takes a header that is `taken`, as an older export's would."""
    cells = [record.columns for record in records]
    columns: Columns = {}
    for name in sorted(set().union(*cells)) if names is None else names:
        header = name
        while header.casefold() in map(str.casefold, (*taken, *columns)):
            header = f"input_{header}"
        columns[header] = [own.get(name, "") for own in cells]
    return columns


def _each(items: Iterable[object], attribute: str) -> list[Any]:
    return list(map(attrgetter(attribute), items))


def _joined(items: Iterable[object], attribute: str) -> list[str]:
    return list(map("; ".join, _each(items, attribute)))


def _facet_cells(studies: Sequence[Study], facet: str) -> list[Cell]:
    unknown = Study().cell(facet)
    pairs = zip(studies, _each(studies, facet), strict=True)
    return [study.cell(facet) if values else unknown for study, values in pairs]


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
    row_of = result.row_of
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
                    glossary(record, finding.sentence),
                    study.cell("design"),
                    study.cell("sample_size"),
                    *citation,
                    _DECISIONS[result.decided.get(record.id)],
                )
            )
    header = ("theme", "id", "sentence", "abbreviations", "design", "sample_size")
    return Table((*header, "first_author", "year", "journal", "pmid", "doi", "decision"), rows)


def positions(result: Result) -> Table:
    """Each paper's place on the map."""
    if result.layout is None:
        raise UsageError("This analysis has no map, only disease clusters.")
    placed = zip(result.records, result.layout.tolist(), result.placements, strict=True)
    rows = [(record.id, x, y, one.theme, record.title) for record, (x, y), one in placed]
    return Table(("id", "x", "y", "theme", "title"), rows)


def disease_clusters(result: Result) -> Table:
    """One row per disease cluster."""
    return Table(
        ("disease_cluster", "name", "size", "concepts"),
        [(c.id, c.name, c.size, "; ".join(c.concepts)) for c in result.clusters],
    )
