"""Some of an analysis's papers: by theme, by facet, by a search or by name."""

from msgspec import Struct

from pubthemes.errors import UsageError
from pubthemes.export.divisions import papers_where
from pubthemes.export.outline import reading_order
from pubthemes.progress import SILENT, Progress
from pubthemes.result import UNPLACED, Result, each_id
from pubthemes.searching import Index


class Selection(Struct, frozen=True, forbid_unknown_fields=True):
    """A paper must meet every part that is given. With none, it is all the papers."""

    themes: tuple[str, ...] = ()
    """Themes, sub-themes, groups or "unplaced"."""
    where: tuple[str, ...] = ()
    """Conditions such as "design=case report"."""
    search: str = ""
    included: bool = False
    papers: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self != Selection()

    @property
    def words(self) -> str:
        """For a figure's caption."""
        named = f"{len(self.papers):,} chosen papers" * bool(self.papers)
        parts = (
            ", ".join(self.themes),
            *self.where,
            self.search,
            "included" * self.included,
            named,
        )
        return "; ".join(filter(None, parts))

    def rows(
        self, result: Result, index: Index | None = None, progress: Progress = SILENT
    ) -> list[int]:
        """In the order of `papers`, or else of reading; all the papers come in order of id.

        `index` saves indexing them again.
        """
        result.check_whole("list its papers")
        if not self:
            return list(range(len(result.records)))
        named = dict.fromkeys(result.rows_named(self.papers))
        rows, wanted = list(named) or reading_order(result), []
        if self.themes:
            wanted.append(_in_themes(result, self.themes))
        if self.where:
            wanted.append(set(papers_where(result, self.where).tolist()))
        if self.search.strip():
            matches = (index or Index(result.records)).search(self.search)
            for note in matches.notes:
                progress.note(note)
            wanted.append(set(matches.rows.tolist()))
        if self.included:
            wanted.append({row for row in rows if result.decided.get(result.records[row].id)})
        return [row for row in rows if all(row in some for some in wanted)]

    def some_rows(
        self, result: Result, index: Index | None = None, progress: Progress = SILENT
    ) -> list[int]:
        """The same, but refuses a selection of no papers."""
        if rows := self.rows(result, index, progress):
            return rows
        if self == Selection(self.themes):
            raise UsageError("No paper is unplaced, so nothing is selected.")
        raise UsageError(
            "No paper has been included yet."
            if self == Selection(included=True)
            else "No paper meets all the conditions."
        )


def _in_themes(result: Result, given: tuple[str, ...]) -> set[int]:
    parts = {part.id for theme in result.themes for part in theme.subthemes}
    ids = {id.upper(): id for id in each_id(given)}
    wanted = {"" for id in ids if id.lower() == UNPLACED}
    others = [id for upper, id in ids.items() if upper not in parts and id.lower() != UNPLACED]
    wanted |= {theme.id for theme in result.themes_named(others)}
    if not result.placements:
        return set(range(len(result.records)))
    placed = enumerate(result.placements)
    return {row for row, one in placed if one.theme in wanted or (one.subtheme or None) in ids}
