"""Correcting the themes of a saved analysis."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say, say_table
from pubthemes.errors import UsageError
from pubthemes.parallel import Workers

if TYPE_CHECKING:
    from pubthemes.result import Result

_FORMS = {
    "rename": 'rename T3 "New title"',
    "merge": "merge T3 T7...",
    "split": "split T3 [--into N]",
    "hide": "hide T3...",
    "unhide": "unhide T3...",
    "move": "move PAPER... T3",
    "undo": "undo",
}


def edit(
    directory: options.Folder,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="ACTION", help="One of the actions above.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="With merge: the merged theme's title.")
    ] = None,
    into: Annotated[
        int | None, typer.Option(metavar="N", help="With split: how many sub-themes to make.")
    ] = None,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Rename, merge, split or hide themes, move papers, or undo an edit.

    \b
    pubthemes edit DIR                        list the themes and the changes so far
    pubthemes edit DIR rename T3 "New title"  also for a group, such as G2
    pubthemes edit DIR merge T3 T7...         T3 keeps its id and its title
    pubthemes edit DIR split T3               replace T3 by its sub-themes
    pubthemes edit DIR split unplaced         look for themes among the unplaced papers
    pubthemes edit DIR hide T3...             leave themes or groups out; unhide brings them back
    pubthemes edit DIR move PAPER... T3       by id, PMID or DOI; to "unplaced" for no theme
    pubthemes edit DIR undo                   take back the last edit; can be repeated
    """
    from pubthemes import folder
    from pubthemes.cli.summary import show_themes

    action, *names = words or [""]
    for option, value, owner in (("--title", title, "merge"), ("--into", into, "split")):
        if value is not None and action.lower() != owner:
            raise UsageError(f"{option} goes only with {owner}.")
    if not words:
        _list(folder.load(directory))
        return
    workers = Workers(jobs)
    how = _action(action.lower(), names, title, into, workers)
    with progress_display(quiet) as progress:
        progress.stage("Editing")
        before, after = folder.change(directory, how, workers=workers, progress=progress)
    say(after.history[-1].description if after is not before else "That was so already.")
    if changed := [theme for theme in after.themes if theme not in before.themes]:
        say()
        show_themes(after, changed)


def _action(
    action: str, names: list[str], title: str | None, into: int | None, workers: Workers
) -> Callable[["Result"], "Result"]:
    from pubthemes.pipeline import edit

    match action, names:
        case "rename", [id, text]:
            return partial(edit.rename, id=id, title=text)
        case "merge", [_, *_]:
            return partial(edit.merge, ids=names, title=title)
        case "split", [id]:
            return partial(edit.split, id=id, into=into, workers=workers)
        case "hide" | "unhide", [_, *_]:
            return partial(edit.hide, ids=names, hidden=action == "hide")
        case "move", [*papers, to] if papers:
            return partial(edit.move, papers=papers, to=to)
        case "undo", []:
            return edit.undo
    if action in _FORMS:
        raise UsageError(f"Write it as: pubthemes edit DIR {_FORMS[action]}")
    raise UsageError(f"After the folder must be one of {', '.join(_FORMS)}, not {action!r}.")


def _list(result: "Result") -> None:
    from pubthemes.cli.summary import show_themes

    result.check_themes()
    show_themes(result, result.themes)
    if result.history:
        say()
        say_table(("Date", "Change"), [(c.date, c.description) for c in result.history])
