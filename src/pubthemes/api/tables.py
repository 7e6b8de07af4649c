"""An analysis as DataFrames."""

from typing import TYPE_CHECKING

from pubthemes import screening, sources
from pubthemes.api import arguments
from pubthemes.api.arguments import Columns, Ids, PapersLike, Where
from pubthemes.api.base import WARNINGS, Handle
from pubthemes.api.frames import frame, has_integer_ids, like_input
from pubthemes.export import tables, trends
from pubthemes.export.characteristics import characteristics
from pubthemes.export.comparison import comparison
from pubthemes.export.duplicates import duplicates_table
from pubthemes.export.evidence_map import evidence_map
from pubthemes.export.ranking import ranking_table
from pubthemes.export.table import Table
from pubthemes.progress import SILENT, Progress
from pubthemes.review.assign import assign

if TYPE_CHECKING:
    from pandas import DataFrame


class Tables(Handle):
    """The methods of `Analysis` that give a table. None changes it."""

    def papers_table(
        self,
        theme: Ids | None = None,
        *,
        where: Where = (),
        search: str = "",
        included: bool = False,
    ) -> "DataFrame":
        """papers.csv with abstracts and MeSH; or the papers of a selection, in order of reading."""
        self.result.check_whole("list its papers")
        placed = tables.assignments(self.result)
        rows = self._rows(() if theme is None else theme, where, search, included)
        chosen = placed if rows is None else [placed[row] for row in rows]
        return self._frame(tables.papers(self.result, chosen, full=True))

    def search(self, query: str) -> "DataFrame":
        """The papers that a query in PubMed's syntax finds among those of the analysis."""
        return self.papers_table(search=query)

    def themes_table(self) -> "DataFrame":
        """themes.csv."""
        return frame(tables.themes(self.result))

    def subthemes_table(self) -> "DataFrame":
        """subthemes.csv."""
        return frame(tables.subthemes(self.result))

    def findings_table(self) -> "DataFrame":
        """findings.csv."""
        return self._frame(tables.findings(self.result))

    def disease_clusters_table(self) -> "DataFrame":
        """disease_clusters.csv."""
        return frame(tables.disease_clusters(self.result))

    def duplicates_table(self) -> "DataFrame":
        """duplicates.csv."""
        return frame(duplicates_table(self.result.records, self.result.intake))

    def characteristics_table(self, *, where: Where = (), included: bool = False) -> "DataFrame":
        """Each paper's design, population and size, with where each value came from."""
        self.result.check_whole("list its papers")
        return self._frame(characteristics(self.result, self._rows((), where, "", included)))

    def map_table(self) -> "DataFrame":
        """Each paper's position on the map."""
        return self._frame(tables.positions(self.result))

    def trends_table(self) -> "DataFrame":
        """Whether each theme is growing or fading, with the figures behind that."""
        return frame(trends.trends_table(self.result))

    def themes_by_year(self) -> "DataFrame":
        """The number of papers, with a row for each theme and a column for each year."""
        return _indexed(trends.themes_by_year(self.result))

    def crosstab(
        self, rows: str = "theme", columns: str = "design", *, where: Where = (), search: str = ""
    ) -> "DataFrame":
        """The number of papers by any two of theme, group, year and the facets."""
        papers = self._rows((), where, search)
        return _indexed(evidence_map(self.result, rows, columns, papers).table())

    def compare(self, column: str, first: object = None, second: object = None) -> "DataFrame":
        """How two classes of papers, by the values of a facet or a column, differ in each theme."""
        return frame(comparison(self.result, column, first, second))

    def rank(self, relevant: Ids = (), irrelevant: Ids = ()) -> "DataFrame":
        """The other undecided papers, likeliest first. It also learns from your decisions."""
        ranker = self.workspace.context().ranker(self.result)
        like, unlike = arguments.ids(relevant), arguments.ids(irrelevant)
        ranking = screening.rank(self.result, like, unlike, ranker=ranker)
        for note in ranking.notes:
            WARNINGS.note(note)
        return self._frame(ranking_table(self.result, ranking))

    def assign(
        self, papers: PapersLike, *, columns: Columns | None = None, progress: Progress = SILENT
    ) -> "DataFrame":
        """Where each paper belongs: one row for each, in their order and with a frame's index."""
        records = sources.as_records(papers, columns=columns)
        placed = assign(self.result, records, self.workspace.context(progress))
        table = tables.papers(self.result, placed)
        return like_input(frame(table, has_integer_ids(papers, columns)), table.own, papers)


def _indexed(table: Table) -> "DataFrame":
    from pandas import DataFrame, Index

    names = Index([row[0] for row in table.rows], name=table.header[0])
    return DataFrame([row[1:] for row in table.rows], names, list(table.header[1:]), "int64")
