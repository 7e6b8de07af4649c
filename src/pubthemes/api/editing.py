"""Changing an analysis in memory."""

from collections.abc import Iterable

from pubthemes import sources
from pubthemes.api import arguments
from pubthemes.api.arguments import Columns, Ids, PapersLike
from pubthemes.api.base import WARNINGS, Handle
from pubthemes.errors import UsageError
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Update
from pubthemes.review import commands
from pubthemes.review.model_titles import Writer, ask_for_titles
from pubthemes.review.new_records import search_again
from pubthemes.settings import seed_theme
from pubthemes.themes.types import Group, Theme


class Editing(Handle):
    """The methods of `Analysis` that change it. A paper is named by its id, PMID or DOI."""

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
        return self.result.theme(kept[0].id)

    def split(self, id: str, into: int | None = None) -> tuple[Theme, ...]:
        """Replaces a theme by its parts. "unplaced" looks among the papers with no theme."""
        self.workspace.apply(commands.Split(str(id), into))
        return tuple(t for t in self.result.themes if t.id in self.result.edits[-1].created)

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

    def regroup(self, ids: Ids, to: str = "new", *, title: str | None = None) -> Group:
        """Puts themes in the group `to`, or in a new one."""
        first = self.result.themes_named(arguments.ids(ids))[:1]
        self.workspace.apply(commands.Regroup(arguments.ids(ids), str(to), title))
        return self.result.group(self.result.theme(first[0].id).group)

    def seed(self, title: str, terms: Iterable[str] = ()) -> Theme:
        """Adds a theme with this title, which gathers the papers on the subject of the terms."""
        title, listed = seed_theme((title, terms))
        self.workspace.apply(commands.SeedTheme(title, list(listed)))
        return self.result.themes[-1]

    def retitle(self, function: Writer, *, progress: Progress = WARNINGS) -> None:
        """Asks `function(prompt)` for each title that you have not typed. It is one edit."""
        titles = ask_for_titles(self.result, function, progress)
        name = getattr(function, "__name__", "")
        self.workspace.apply(
            commands.Retitle(titles, name if name.isidentifier() else "a function")
        )

    def correct(self, paper: str | int, facet: str, value: str | int | None) -> None:
        """Sets a paper's design, species, age_group, sample_size, country or genes."""
        self.workspace.apply(
            commands.Correct(str(paper), facet, "" if value is None else str(value))
        )

    def include(self, *papers: Ids) -> None:
        """Records that these papers are relevant."""
        self.workspace.apply(commands.Decide(arguments.ids(*papers), included=True))

    def exclude(self, *papers: Ids) -> None:
        """Records that these papers are not."""
        self.workspace.apply(commands.Decide(arguments.ids(*papers), included=False))

    def same(self, kept: str | int, duplicate: str | int) -> None:
        """Merges two papers that are one."""
        self.workspace.apply(commands.MergePapers(str(kept), str(duplicate)))

    def different(self, paper: str | int, other: str | int) -> None:
        """Says that two possible duplicates are different papers."""
        self.workspace.apply(commands.KeepApart(str(paper), str(other)))

    def separate(self, paper: str | int) -> None:
        """Takes a merged paper apart into its records."""
        self.workspace.apply(commands.Separate(str(paper)))
