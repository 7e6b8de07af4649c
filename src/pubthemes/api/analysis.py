"""The public handle on an analysis."""

from collections.abc import Sequence
from pathlib import Path

from pubthemes import screening
from pubthemes.api import arguments, notebook
from pubthemes.api.arguments import Ids, PathLike, Where
from pubthemes.api.base import WARNINGS
from pubthemes.api.editing import Editing
from pubthemes.api.exporting import export_to
from pubthemes.api.plots import Plots
from pubthemes.api.tables import Tables
from pubthemes.diseases.types import DiseaseCluster
from pubthemes.export.formats import Request
from pubthemes.pipeline.evaluate import Evaluation, evaluate
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Change, each_id
from pubthemes.review.selection import selected_papers
from pubthemes.sources import Papers
from pubthemes.themes.types import Group, Theme


class Analysis(Tables, Plots, Editing):
    """The themes and disease clusters of a set of papers.

    Edits and updates change it in memory, and `save` writes it.
    """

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
        return self.result.clusters

    @property
    def history(self) -> tuple[Change, ...]:
        """Every edit, undoing and update, oldest first."""
        return self.result.history

    def theme(self, id: str) -> Theme:
        """The theme with an id such as "T7"."""
        return self.result.theme(id)

    def evaluate(self, *, with_abstract: bool = False) -> Evaluation:
        """Coherence, and agreement with the papers' MeSH headings and labels."""
        return evaluate(self.result, with_abstract)

    def screening_progress(self) -> screening.ScreeningProgress:
        """How many papers are screened and included, and whether you can stop."""
        return screening.progress(self.result)

    def select(
        self, themes: Ids = (), *, where: Where = (), search: str = "", included: bool = False
    ) -> Papers:
        """Some of the papers, with your decisions, to give to `pubthemes.analyze`."""
        chosen = arguments.selection(themes, where, search, included)
        rows = chosen.some_rows(self.result, self.workspace.index(), WARNINGS)
        return selected_papers(self.result, rows)

    def save(self, path: PathLike, *, replace: bool = False, progress: Progress = SILENT) -> None:
        """Writes the output folder. Edits or updates there that this one lacks need `replace`."""
        self.workspace.save(arguments.path(path).absolute(), replace=replace, progress=progress)

    def export(
        self,
        path: PathLike | None = None,
        *,
        format: str | None = None,
        themes: Ids = (),
        where: Where = (),
        search: str = "",
        included: bool = False,
        per_theme: bool = False,
        crosstab: Sequence[str] = (),
        characteristics: bool = False,
        prisma: bool = False,
    ) -> list[Path]:
        """Writes RIS, xlsx or CSV, or figures as SVG or PNG, and gives the files' paths."""
        chosen = arguments.selection(themes, where, search, included)
        axes = tuple(each_id(arguments.ids(crosstab)))
        request = Request(format or "", chosen, per_theme, axes, characteristics, prisma)
        output = None if path is None else arguments.path(path)
        return export_to(self.workspace, request, output, WARNINGS)

    def __repr__(self) -> str:
        return f"<Analysis: {notebook.headline(self.result)}>"

    def _repr_html_(self) -> str:
        return notebook.html(self.result)
