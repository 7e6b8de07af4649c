"""The public handle on an analysis."""

from pathlib import Path
from typing import TYPE_CHECKING

from pubthemes import sources
from pubthemes.api import arguments, notebook
from pubthemes.api.arguments import Columns, Ids, PapersLike, PathLike
from pubthemes.api.exporting import export_to
from pubthemes.api.frames import frame
from pubthemes.diseases.types import DiseaseCluster
from pubthemes.errors import UsageError
from pubthemes.export import tables
from pubthemes.pipeline.evaluate import Evaluation, evaluate
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Change, Result, Update
from pubthemes.review import commands
from pubthemes.review.assign import assign
from pubthemes.review.new_records import search_again
from pubthemes.themes.types import Group, Theme
from pubthemes.workspace import Workspace

if TYPE_CHECKING:
    from pandas import DataFrame


class Analysis:
    """The themes and disease clusters of a set of papers.

    Edits and updates change it in memory, and `save` writes it.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    def result(self) -> Result:
        """Its state, as frozen values."""
        return self.workspace.result

    @property
    def themes(self) -> tuple[Theme, ...]:
        """In the order of their ids, hidden ones included."""
        return self.result.themes

    @property
    def groups(self) -> tuple[Group, ...]:
        """The groups of related themes."""
        return self.result.groups

    @property
    def disease_clusters(self) -> tuple[DiseaseCluster, ...]:
        """Empty if too few papers mention a disease."""
        return self.result.diseases.clusters if self.result.diseases else ()

    @property
    def history(self) -> tuple[Change, ...]:
        """Every edit, undoing and update, oldest first."""
        return self.result.history

    def theme(self, id: str) -> Theme:
        """The theme with an id such as "T7"."""
        return self.result.theme(id)

    def papers_table(self, theme: str | None = None) -> "DataFrame":
        """papers.csv with abstracts and MeSH; or those of a theme, a group or "unplaced".

        Those of a theme come most typical first.
        """
        self.result.check_whole("list its papers")
        if theme is None:
            placed = tables.assignments(self.result)
        else:
            placed = tables.assignments_in(self.result, arguments.ids(theme))
            placed.sort(key=lambda paper: -paper.placement.typicality)
        return frame(tables.papers(self.result, placed, full=True))

    def themes_table(self) -> "DataFrame":
        """themes.csv."""
        return frame(tables.themes(self.result))

    def disease_clusters_table(self) -> "DataFrame":
        """disease_clusters.csv."""
        return frame(tables.disease_clusters(self.result))

    def evaluate(self, *, with_abstract: bool = False) -> Evaluation:
        """Coherence, and agreement with the papers' MeSH headings and labels."""
        return evaluate(self.result, with_abstract)

    def assign(
        self, papers: PapersLike, *, columns: Columns | None = None, progress: Progress = SILENT
    ) -> "DataFrame":
        """Where each paper belongs: one row for each, in their order. It changes nothing."""
        records = sources.as_records(papers, columns=columns)
        placed = assign(self.result, records, self.workspace.context(progress))
        return frame(tables.papers(self.result, placed))

    def update(
        self,
        papers: PapersLike | None = None,
        *,
        limit: int | None = None,
        columns: Columns | None = None,
        progress: Progress = SILENT,
    ) -> Update | None:
        """Adds papers, or reruns the saved query. Says what changed, or None if nothing did."""
        if papers is None:
            found = search_again(self.result, limit, progress=progress)
        elif limit is not None:
            raise UsageError("limit applies to the saved query, which is rerun if given no papers.")
        else:
            found = sources.from_objects(papers, columns=columns)
        changed = self.workspace.apply(commands.AddPapers(found), progress)
        return self.result.updates[-1] if changed else None

    def rename(self, id: str, title: str) -> None:
        """Gives a theme or a group another title."""
        self.workspace.apply(commands.Rename(str(id), title))

    def merge(self, first: Ids, *others: Ids, title: str | None = None) -> Theme:
        """Moves the papers of `others` into `first`, which keeps its id."""
        ids = arguments.ids(first, *others)
        kept = self.result.themes_named(ids)
        self.workspace.apply(commands.MergeThemes(ids, title))
        return self.theme(kept[0].id)

    def split(self, id: str, into: int | None = None) -> tuple[Theme, ...]:
        """Replaces a theme by its sub-themes. "unplaced" looks among the papers with no theme."""
        self.workspace.apply(commands.Split(str(id), into))
        return tuple(t for t in self.themes if t.id in self.result.edits[-1].created)

    def hide(self, *ids: Ids) -> None:
        """Leaves themes and their papers out of the report. The tables keep them."""
        self.workspace.apply(commands.Hide(arguments.ids(*ids), hidden=True))

    def unhide(self, *ids: Ids) -> None:
        """Shows hidden themes again."""
        self.workspace.apply(commands.Hide(arguments.ids(*ids), hidden=False))

    def move(self, papers: Ids, to: str) -> None:
        """Moves papers, named by id, PMID or DOI, to a theme or to "unplaced"."""
        self.workspace.apply(commands.Move(arguments.ids(papers), str(to)))

    def undo(self) -> None:
        """Takes back the last edit that is in force."""
        self.workspace.apply(commands.Undo())

    def save(self, path: PathLike, *, replace: bool = False, progress: Progress = SILENT) -> None:
        """Writes the output folder. Edits or updates there that this one lacks need `replace`."""
        self.workspace.save(arguments.path(path).absolute(), replace=replace, progress=progress)

    def export(
        self,
        path: PathLike | None = None,
        *,
        format: str | None = None,
        themes: Ids = (),
        per_theme: bool = False,
    ) -> list[Path]:
        """Writes RIS, xlsx or CSV, or figures as SVG or PNG, and gives the files' paths."""
        output = None if path is None else arguments.path(path)
        return export_to(
            self.result, self.workspace.home, output, format, arguments.ids(themes), per_theme
        )

    def __repr__(self) -> str:
        return f"<Analysis: {notebook.headline(self.result)}>"

    def _repr_html_(self) -> str:
        return notebook.html(self.result)
