"""Correcting the themes of a saved analysis."""

from typing import TYPE_CHECKING, Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say, say_table
from pubthemes.errors import UsageError
from pubthemes.parallel import Workers

if TYPE_CHECKING:
    from pubthemes.result import Result
    from pubthemes.review.commands import Command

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
    from pubthemes.workspace import Workspace

    action, *names = words or [""]
    for option, value, owner in (("--title", title, "merge"), ("--into", into, "split")):
        if value is not None and action.lower() != owner:
            raise UsageError(f"{option} goes only with {owner}.")
    command = _command(action.lower(), names, title, into) if words else None
    with progress_display(quiet) as progress:
        if command is None:
            workspace = Workspace.open(directory)
            if directory.is_dir():
                workspace.repair(progress)
        else:
            workspace = Workspace.open(folder.home(directory), Workers(jobs))
            before = set(workspace.result.themes)
            progress.stage("Editing")
            changed = workspace.commit(command, outputs=True, progress=progress)
    result = workspace.result
    if command is None:
        _list(result)
        return
    say(result.history[-1].description if changed else "That was so already.")
    if themes := [theme for theme in result.themes if theme not in before]:
        say()
        show_themes(result, themes)


def _command(action: str, names: list[str], title: str | None, into: int | None) -> "Command":
    from pubthemes.review import commands

    match action, names:
        case "rename", [id, text]:
            return commands.Rename(id, text)
        case "merge", [_, *_]:
            return commands.MergeThemes(names, title)
        case "split", [id]:
            return commands.Split(id, into)
        case "hide" | "unhide", [_, *_]:
            return commands.Hide(names, hidden=action == "hide")
        case "move", [*papers, to] if papers:
            return commands.Move(papers, to)
        case "undo", []:
            return commands.Undo()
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
