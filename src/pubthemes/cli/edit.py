"""Correcting the themes of a saved analysis."""

from typing import TYPE_CHECKING, Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say, say_table
from pubthemes.errors import UsageError
from pubthemes.parallel import Workers
from pubthemes.progress import Progress
from pubthemes.settings import seed_theme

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
    "group": "group T3... G2|new",
    "seed": 'seed "TITLE: term, term"',
    "retitle": "retitle --llm URL --model NAME",
    "include": "include PAPER...",
    "exclude": "exclude PAPER...",
    "set": "set PAPER FACET VALUE",
    "same": "same PAPER PAPER",
    "different": "different PAPER PAPER",
    "separate": "separate PAPER",
    "undo": "undo",
}
_OWNERS = {
    "--title": ("merge", "group"),
    "--into": ("split",),
    "--llm": ("retitle",),
    "--model": ("retitle",),
}


def edit(
    directory: options.Folder,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="ACTION", help="One of the actions above.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="With merge or group: the new title.")
    ] = None,
    into: Annotated[
        int | None, typer.Option(metavar="N", help="With split: how many themes to make.")
    ] = None,
    llm: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="With retitle: an OpenAI-compatible address, such as Ollama's."
        ),
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="With retitle: the model to ask.")
    ] = None,
    jobs: options.Jobs = None,
    quiet: options.Quiet = False,
) -> None:
    """Correct themes, study details or duplicates, record screening decisions, or undo an edit.

    \b
    pubthemes edit DIR                        list the themes and the changes so far
    pubthemes edit DIR rename T3 "New title"  also for a group, such as G2
    pubthemes edit DIR merge T3 T7...         T3 keeps its id and its title
    pubthemes edit DIR split T3               replace T3 by its parts
    pubthemes edit DIR split unplaced         look for themes among the unplaced papers
    pubthemes edit DIR hide T3...             leave themes or groups out; unhide brings them back
    pubthemes edit DIR move PAPER... T3       by id, PMID or DOI; to "unplaced" for no theme
    pubthemes edit DIR group T3... G2         put themes in another group, or in a "new" one
    pubthemes edit DIR seed "TITLE: term"     add a theme of your own
    pubthemes edit DIR retitle --llm URL --model NAME     titles from your language model
    pubthemes edit DIR include PAPER...       record a screening decision; also exclude
    pubthemes edit DIR set PAPER design "case report"     correct a study detail (a facet)
    pubthemes edit DIR same PAPER PAPER       merge two duplicates; "different" keeps them apart
    pubthemes edit DIR separate PAPER         take a merged paper apart
    pubthemes edit DIR undo                   take back the last edit; can be repeated
    """
    from pubthemes import folder
    from pubthemes.cli.summary import show_screening, show_themes
    from pubthemes.workspace import Workspace

    action, *names = words or [""]
    action = action.lower()
    given = {"--title": title, "--into": into, "--llm": llm, "--model": model}
    for option, owners in _OWNERS.items():
        if given[option] is not None and action not in owners:
            raise UsageError(f"{option} goes only with {' or '.join(owners)}.")
    with progress_display(quiet) as progress:
        if not words:
            workspace = Workspace.open(directory, progress=progress)
            if directory.is_dir():
                workspace.repair(progress)
        else:
            asks_model = action == "retitle" and llm and model and not names
            command = None if asks_model else _command(action, names, title, into)
            workspace = Workspace.open(folder.home(directory), Workers(jobs), progress)
            before = workspace.result
            command = command or _retitle(before, llm or "", model or "", progress)
            progress.stage("Editing")
            changed = workspace.commit(command, outputs=True, progress=progress)
    result = workspace.result
    if not words:
        _list(result)
        return
    say(result.history[-1].description if changed else "That was so already.")
    if themes := [theme for theme in result.themes if theme not in before.themes]:
        say()
        show_themes(result, themes)
    if action in ("include", "exclude"):
        show_screening(result)


def _retitle(result: "Result", url: str, model: str, progress: Progress) -> "Command":
    from pubthemes.review.chat import ChatModel
    from pubthemes.review.commands import Retitle
    from pubthemes.review.model_titles import SENT, ask_for_titles

    chat = ChatModel(url, model)
    progress.note(f"Sending {chat.endpoint.netloc.decode()} {SENT}.")
    return Retitle(ask_for_titles(result, chat, progress), model)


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
        case "group", [*ids, to] if ids:
            return commands.Regroup(ids, to, title)
        case "seed", [text]:
            name, terms = seed_theme(text)
            return commands.SeedTheme(name, list(terms))
        case "include" | "exclude", [_, *_]:
            return commands.Decide(names, included=action == "include")
        case "set", [paper, facet, *value] if value:
            return commands.Correct(paper, facet, " ".join(value))
        case "same", [kept, duplicate]:
            return commands.MergePapers(kept, duplicate)
        case "different", [paper, other]:
            return commands.KeepApart(paper, other)
        case "separate", [paper]:
            return commands.Separate(paper)
        case "undo", []:
            return commands.Undo()
    if action in _FORMS:
        raise UsageError(f"Write it as: pubthemes edit DIR {_FORMS[action]}")
    raise UsageError(f"After the folder must be one of {', '.join(_FORMS)}, not {action!r}.")


def _list(result: "Result") -> None:
    from pubthemes.cli.summary import show_themes

    if result.themes or not result.history:
        result.check_themes()
        show_themes(result, result.themes)
    if result.history:
        say()
        say_table(("Date", "Change"), [(c.date, c.description) for c in result.history])
