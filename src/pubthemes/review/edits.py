"""A user's corrections. Each gives a new result, which records how to undo it."""

from collections.abc import Sequence
from dataclasses import replace

from pubthemes.describe.terms import subject_terms
from pubthemes.errors import UsageError
from pubthemes.result import UNPLACED, Result, members
from pubthemes.review.context import Context
from pubthemes.review.new_themes import renamed
from pubthemes.review.revision import revised
from pubthemes.review.split import split_theme, theme_unplaced
from pubthemes.review.undo import recorded
from pubthemes.themes.types import Placement


def rename(result: Result, id: str, title: str) -> Result:
    """Gives a theme or a group another title."""
    title = _title(title)
    for group in result.groups:
        if group.id == id.strip().upper():
            groups = [replace(g, title=title) if g is group else g for g in result.groups]
            after = replace(result, groups=tuple(groups))
            return recorded(result, after, f'Renamed {group.id} from "{group.title}" to "{title}"')
    theme = result.theme(id)
    if title == theme.title:
        return result
    themes = [replace(t, title=title, title_source="") if t is theme else t for t in result.themes]
    after = replace(result, themes=tuple(themes))
    return recorded(result, after, f'Renamed {theme.id} from "{theme.title}" to "{title}"')


def merge(result: Result, ids: Sequence[str], title: str | None, context: Context) -> Result:
    """Moves the papers of the other themes into the first, which keeps its id and group."""
    themes = result.themes_named(ids)
    if len(themes) < 2:
        raise UsageError("A merge needs at least two different themes.")
    first, others = themes[0], [theme.id for theme in themes[1:]]
    if title is not None:
        first = replace(first, title=_title(title), title_source="")
    placements = renamed(result.placements, dict.fromkeys(others, first.id))
    corpus = context.features(result).corpus
    merged = replace(
        first,
        terms=subject_terms(corpus, members(placements)[first.id]),
        stability=None,  # No run found this theme.
        hidden=all(theme.hidden for theme in themes),
    )
    after = revised(result, [*result.themes, merged], placements, result.groups)
    return recorded(result, after, f'Merged {", ".join(others)} into {first.id} "{first.title}"')


def split(result: Result, id: str, into: int | None, context: Context) -> Result:
    """Replaces a theme by its sub-themes, or looks for themes among the unplaced papers."""
    if into is not None and into < 2:
        raise UsageError(f"A theme splits into 2 or more, not {into}.")
    if id.strip().lower() == UNPLACED and result.themes:
        if into:
            raise UsageError("The number of themes among the unplaced papers cannot be set.")
        after, what = theme_unplaced(result, context), "the unplaced papers"
    else:
        parent = result.theme(id)
        after, what = split_theme(result, parent, into, context), f'{parent.id} "{parent.title}"'
    earlier = {theme.id for theme in result.themes}
    new = ", ".join(theme.id for theme in after.themes if theme.id not in earlier)
    return recorded(result, after, f"Split {what} into {new}")


def hide(result: Result, ids: Sequence[str], hidden: bool) -> Result:
    """Leaves themes out of the report, or brings them back. Their papers keep their places."""
    chosen = [theme.id for theme in result.themes_named(ids) if theme.hidden != hidden]
    themes = tuple(replace(t, hidden=hidden) if t.id in chosen else t for t in result.themes)
    description = f"{'Hid' if hidden else 'Unhid'} {', '.join(chosen)}"
    return recorded(result, replace(result, themes=themes), description)


def move(result: Result, papers: Sequence[str], to: str) -> Result:
    """Puts papers in a theme, or in none. A theme that loses its last paper goes."""
    id = "" if to.strip().lower() == UNPLACED and result.themes else result.theme(to).id
    rows = sorted({row for row in result.rows_named(papers) if result.placements[row].theme != id})
    placements = list(result.placements)
    for row in rows:
        placements[row] = Placement(id, 1.0, "moved") if id else Placement()
    if not any(placement.theme for placement in placements):
        raise UsageError("That would leave no paper in any theme.")
    names = [result.records[row].id for row in rows]
    what = ", ".join(names) if len(names) <= 5 else f"{len(names):,} papers"
    after = revised(result, result.themes, placements, result.groups)
    return recorded(result, after, f"Moved {what} to {id or UNPLACED}")


def _title(text: str) -> str:
    words = "".join(c if c.isprintable() else " " for c in text).split()
    if not words:
        raise UsageError("A title cannot be empty.")
    return " ".join(words)
