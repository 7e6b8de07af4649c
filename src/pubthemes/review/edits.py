"""A user's corrections to the themes. Each gives a new result, which records how to undo it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pubthemes.describe.themes import title_groups
from pubthemes.describe.titles import Titler
from pubthemes.errors import UsageError
from pubthemes.result import UNPLACED, Result
from pubthemes.review.context import Context
from pubthemes.review.new_themes import renamed
from pubthemes.review.novelty import seeded
from pubthemes.review.revision import fresh_ids, revised, with_described, with_themes
from pubthemes.review.split import split_theme, theme_unplaced
from pubthemes.review.undo import recorded
from pubthemes.settings import seed_theme
from pubthemes.sources.markup import printable_words
from pubthemes.themes.types import Group, Placement, Theme

NEW_GROUP = "new"


def rename(result: Result, id: str, title: str) -> Result:
    """Gives a theme or a group another title."""
    title = clean_title(title)
    part = next((g for g in result.groups if g.id == id.strip().upper()), None) or result.theme(id)
    if title == part.title:
        return result
    after = _retitled(result, {part.id: title}, "typed")
    return recorded(result, after, f'Renamed {part.id} from "{part.title}" to "{title}"')


def retitle(result: Result, titles: Mapping[str, str], model: str) -> Result:
    """Takes the titles that a language model wrote. Those that the user typed stay."""
    themes = {id: result.theme(id) for id in titles}
    new = {
        theme.id: clean_title(titles[id])
        for id, theme in themes.items()
        if theme.title_origin != "typed" and clean_title(titles[id]) != theme.title
    }
    description = f"Retitled {named(list(new), 'themes')} by {clean_title(model)}"
    return recorded(result, _retitled(result, new, "model"), description)


def _retitled(result: Result, titles: Mapping[str, str], origin: str) -> Result:
    themes = [
        replace(t, title=titles[t.id], title_source="", title_origin=origin)
        if t.id in titles
        else t
        for t in result.themes
    ]
    groups = [Group(g.id, titles[g.id], origin) if g.id in titles else g for g in result.groups]
    return with_themes(result, themes, groups)


def merge(result: Result, ids: Sequence[str], title: str | None, context: Context) -> Result:
    """Moves the papers of the other themes into the first, which keeps its id and group."""
    themes = result.themes_named(ids)
    if len(themes) < 2:
        raise UsageError("A merge needs at least two different themes.")
    first, others = themes[0], [theme.id for theme in themes[1:]]
    if title is not None:
        first = replace(first, title=clean_title(title), title_source="", title_origin="typed")
    # No run found the merged theme, so it has no stability.
    merged = replace(first, stability=None, hidden=all(theme.hidden for theme in themes))
    placements = renamed(result.placements, dict.fromkeys(others, first.id))
    after = with_described(result, [merged], placements, context.features(result))
    return recorded(result, after, f'Merged {", ".join(others)} into {first.id} "{first.title}"')


def split(result: Result, id: str, into: int | None, context: Context) -> Result:
    """Replaces a theme by its parts, or looks for themes among the unplaced papers."""
    if into is not None and into < 2:
        raise UsageError(f"A theme splits into 2 or more, not {into}.")
    if id.strip().lower() == UNPLACED and result.placements:
        if into:
            raise UsageError("The number of themes among the unplaced papers cannot be set.")
        after, what = theme_unplaced(result, context), "the unplaced papers"
    else:
        parent = result.theme(id)
        after, what = split_theme(result, parent, into, context), f'{parent.id} "{parent.title}"'
    earlier = {theme.id for theme in result.themes}
    new = ", ".join(theme.id for theme in after.themes if theme.id not in earlier)
    return recorded(result, after, f"Split {what} into {new}")


def seed(result: Result, title: str, terms: Sequence[str], context: Context) -> Result:
    """Adds a theme with the user's title, which takes the papers on its subject from the others."""
    if not result.placements:
        result.check_themes()
    title, terms = seed_theme((clean_title(title), terms))
    id, features = next(fresh_ids(result, "T")), context.features(result)
    theme = Theme(id, title, 0, "", (), title_origin="typed", seed_terms=terms)
    after = with_described(result, [theme], seeded(result, features, id, title, terms), features)
    return recorded(result, after, f'Seeded {id} "{title}" with {", ".join(terms)}')


def hide(result: Result, ids: Sequence[str], hidden: bool) -> Result:
    """Leaves themes out of the report, or brings them back. Their papers keep their places."""
    chosen = [theme.id for theme in result.themes_named(ids) if theme.hidden != hidden]
    themes = tuple(replace(t, hidden=hidden) if t.id in chosen else t for t in result.themes)
    description = f"{'Hid' if hidden else 'Unhid'} {', '.join(chosen)}"
    return recorded(result, replace(result, themes=themes), description)


def regroup(
    result: Result, ids: Sequence[str], to: str, title: str | None, context: Context
) -> Result:
    """Puts themes in another group, or in a new one. A group that loses its last theme goes."""
    chosen, groups = result.themes_named(ids), list(result.groups)
    is_new = to.strip().lower() == NEW_GROUP
    id = next(fresh_ids(result, "G")) if is_new else to.strip().upper()
    if not is_new and all(group.id != id for group in groups):
        raise UsageError(f'There is no group {to!r}. Name one such as G2, or "{NEW_GROUP}".')
    moved = [replace(theme, group=id) for theme in chosen if theme.group != id]
    if not moved:
        return result
    staying = [theme for theme in result.themes if theme.group == id]
    if title is not None:
        groups.append(Group(id, clean_title(title), "typed"))
    elif is_new or (len(staying) == 1 and result.group(id).title_origin == "made"):
        # A lone theme's title would not be true of its new company.
        titler = Titler(context.features(result), result.settings, result.titles)
        groups += title_groups([id], [*staying, *moved], result.members, titler)
    after = with_themes(result, [*result.themes, *moved], groups)
    return recorded(result, after, f"Put {', '.join(theme.id for theme in moved)} in {id}")


def move(result: Result, papers: Sequence[str], to: str) -> Result:
    """Puts papers in a theme, or in none. A theme that loses its last paper goes."""
    id = "" if to.strip().lower() == UNPLACED and result.themes else result.theme(to).id
    rows = sorted({row for row in result.rows_named(papers) if result.placements[row].theme != id})
    placements = list(result.placements)
    for row in rows:
        placements[row] = Placement(id, 1.0, "moved") if id else Placement()
    if not any(placement.theme for placement in placements):
        raise UsageError("That would leave no paper in any theme.")
    what = named([result.records[row].id for row in rows], "papers")
    after = revised(result, result.themes, placements, result.groups)
    return recorded(result, after, f"Moved {what} to {id or UNPLACED}")


def named(ids: Sequence[str], plural: str) -> str:
    """A few ids, or the number of many."""
    return ", ".join(ids) if len(ids) <= 5 else f"{len(ids):,} {plural}"


def clean_title(text: str) -> str:
    """A title on one line."""
    words = printable_words(text)
    if not words:
        raise UsageError("A title cannot be empty.")
    return " ".join(words)
