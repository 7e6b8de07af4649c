"""Ranking the papers that are still to be screened."""

from typing import Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say_csv, warn
from pubthemes.errors import UsageError


def rank(
    directory: options.Folder,
    more: Annotated[
        list[str] | None, typer.Argument(metavar="PAPER", help="More known papers, after --like.")
    ] = None,
    like: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PAPER",
            help="A relevant paper's id, PMID or DOI, a file of those, or an export. "
            "Can be repeated.",
        ),
    ] = None,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
) -> None:
    """Print the unscreened papers as CSV, likeliest to be relevant first. Changes nothing.

    It learns from the papers that you have included and excluded, and from any that you name.

    \b
    pubthemes rank review --like 10023943 --like 10.1056/NEJM199605233342101
    pubthemes rank review --like known.ris > ranked.csv
    pubthemes rank review
    """
    from pubthemes import screening
    from pubthemes.export.ranking import ranking_table
    from pubthemes.workspace import Workspace

    if more and not like:
        raise UsageError(f"Put --like before a known paper, as in --like {more[0]}.")
    result = Workspace.open(directory).result
    with progress_display(quiet) as progress:
        given = [*(like or ()), *(more or ())]
        names, examples = screening.read_known(result, given, offline=offline, progress=progress)
        progress.stage("Ranking the papers")
        ranking = screening.rank(result, names, examples=examples)
    for note in ranking.notes:
        warn(note)
    if (state := screening.progress(result)).screened:
        warn(f"Screened {state.screened:,} of {state.papers:,}; included {state.included:,}.")
        warn(state.advice)
    say_csv(ranking_table(result, ranking))
