"""The papers counted by any two facets, and split by study design."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, hstack

from pubthemes.errors import UsageError
from pubthemes.export.divisions import facet_named
from pubthemes.export.outline import outline
from pubthemes.export.table import Cell, Table, csv_bytes
from pubthemes.facets.facet import Facet
from pubthemes.facets.study import UNKNOWN
from pubthemes.result import Result

MOST_CELLS = 2_000_000
FORMATS = ("csv", "xlsx", "svg", "png")


@dataclass(frozen=True)
class EvidenceMap:
    """A paper counts once in each cell whose two values it has, so cells may add up to more."""

    rows: Facet
    columns: Facet
    designs: Facet
    """All three are of the chosen papers, and have a value for those that had none."""
    filters: str
    date: str

    @property
    def papers(self) -> int:
        """The number of papers that the filters chose."""
        return int(self.rows.papers.shape[0])

    def counts(self, design: str | None = None) -> np.ndarray:
        """Rows by columns: the number of papers, or of those with one design."""
        chosen = np.ones(self.papers, bool)
        if design:
            chosen = self.designs.papers.indices == self.designs.values.index(design)
        return np.asarray((self.rows.papers[chosen].T @ self.columns.papers[chosen]).toarray())

    def table(self) -> Table:
        """Each row's value, and then its counts. Themes and groups go by their ids."""
        lines = zip(self.rows.values, self.counts().tolist(), strict=True)
        return Table([self.rows.name, *self.columns.values], [[name, *n] for name, n in lines])

    def split_table(self) -> Table:
        """The table with titles, and with a further line for each design that a row has."""
        splits = "design" not in (self.rows.name, self.columns.name)
        layers = {"all": self.counts()}
        layers |= {design: self.counts(design) for design in self.designs.values if splits}
        lines: list[list[Cell]] = [
            [value, *self.rows.titles[row : row + 1], *[design] * splits, *counts[row].tolist()]
            for row, value in enumerate(self.rows.values)
            for design, counts in layers.items()
            if design == "all" or counts[row].any()
        ]
        header = [self.rows.name, *["title"] * bool(self.rows.titles), *["design"] * splits]
        return Table([*header, *full_names(self.columns)], lines)

    def files(self, format: str) -> dict[str, bytes]:
        """The map as one file, by its name."""
        name = re.sub(r"[^\w-]+", "_", f"{self.rows.name[:40]}-by-{self.columns.name[:40]}")
        if format == "csv":
            content = csv_bytes(self.split_table())
        elif format == "xlsx":
            from pubthemes.export.xlsx import workbook

            content = workbook({"Evidence map": self.split_table()}, self.date)
        elif format in FORMATS:
            from pubthemes.export.drawing import saved
            from pubthemes.export.evidence_plot import evidence_plot

            content = saved(evidence_plot(self), format)
        else:
            raise UsageError(f"An evidence map is one of {', '.join(FORMATS)}, not {format!r}.")
        return {f"{name}.{format}": content}


def evidence_map(
    result: Result,
    rows: str = "theme",
    columns: str = "design",
    papers: Sequence[int] | np.ndarray | None = None,
    *,
    filters: str = "",
    every_theme: bool = True,
) -> EvidenceMap:
    """Any two facets of the rows `papers`, or else of all papers but those of hidden themes.

    `filters` tells the reader of a figure how they were chosen. A theme with none of them is a gap
    in the evidence, and keeps its place if `every_theme`.
    """
    result.check_whole("be cross-tabulated")
    axes = [facet_named(result, name) for name in (rows, columns, "design")]
    shown = outline(result)
    chosen = shown.rows if papers is None else np.asarray(papers, np.intp)
    if not len(chosen):
        raise UsageError("There is no paper to count: all are hidden or filtered out.")
    kept = {id for theme in shown.themes if every_theme for id in (theme.id, theme.group)}
    down, across, designs = (_completed(axis.rows(chosen), kept) for axis in axes)
    if len(down.values) * len(across.values) > MOST_CELLS:
        raise UsageError(
            f"{down.name} by {across.name} has {len(down.values):,} rows and "
            f"{len(across.values):,} columns, which is more than {MOST_CELLS:,} cells. "
            "Choose fewer papers with a filter."
        )
    return EvidenceMap(down, across, designs, filters, result.date)


def full_names(facet: Facet) -> list[str]:
    """The values, each with its title if it has one."""
    if not facet.titles:
        return list(facet.values)
    pairs = zip(facet.values, facet.titles, strict=True)
    return [f"{value} {title}".strip() for value, title in pairs]


def _completed(facet: Facet, kept: set[str]) -> Facet:
    """With a last value for the papers that have none, and without those that no paper has."""
    sizes = facet.sizes
    order = range(len(sizes)) if facet.ordered else np.argsort(-sizes, kind="stable").tolist()
    used = [n for n in order if sizes[n] or (facet.titles and facet.values[n] in kept)]
    values, papers = [facet.values[n] for n in used], facet.papers[:, np.array(used, np.intp)]
    if not facet.known.all():
        values.append(UNKNOWN)
        papers = hstack([papers, csr_array(~facet.known[:, None], dtype=np.int32)], format="csr")
    titles = tuple(facet.titles[n] for n in used) if facet.titles else ()
    return replace(facet, values=tuple(values), papers=csr_array(papers), titles=titles)
