"""Writing a saved analysis out again."""

from pathlib import Path
from typing import Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say


def export(
    directory: options.Folder,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="ris|xlsx|csv|svg|png",
            help="Papers as ris, xlsx or csv; the overview, map and trends as svg or png.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="File or folder to write; in DIR if left out."
        ),
    ] = None,
    per_theme: Annotated[
        bool, typer.Option("--per-theme", help="Write one RIS file for each theme.")
    ] = False,
    crosstab: Annotated[
        str,
        typer.Option(
            metavar="ROWS,COLUMNS",
            show_default=False,
            help="Write an evidence map of any two of theme, group, year and the facets.",
        ),
    ] = "",
    characteristics: Annotated[
        bool, typer.Option("--characteristics", help="Write the table of study characteristics.")
    ] = False,
    prisma: Annotated[bool, typer.Option("--prisma", help="Draw the PRISMA flow diagram.")] = False,
    theme: options.Themes = None,
    where: options.Where = None,
    search: options.Search = "",
    included: options.Included = False,
    quiet: options.Quiet = False,
) -> None:
    """Write the papers with their themes for other tools, or figures for a manuscript.

    \b
    pubthemes export review --format ris       for Zotero, EndNote, Rayyan and ASReview
    pubthemes export review --theme T3 -o t3.xlsx
    pubthemes export review --search "carvedilol NOT rats" -o carvedilol.csv
    pubthemes export review --crosstab theme,design --format png
    pubthemes export review --format svg
    """
    from pubthemes import folder
    from pubthemes.api.exporting import export_to
    from pubthemes.export.formats import Request
    from pubthemes.export.selection import Selection
    from pubthemes.result import each_id
    from pubthemes.workspace import Workspace

    with progress_display(quiet) as progress:
        chosen = Selection(tuple(theme or ()), tuple(where or ()), search, included)
        axes = tuple(each_id([crosstab])) if crosstab else ()
        request = Request(format or "", chosen, per_theme, axes, characteristics, prisma)
        workspace = Workspace.open(folder.home(directory), progress=progress)
        paths = export_to(workspace, request, output, progress)
        workspace.repair(progress)
    for path in paths:
        say(str(path))


def rebuild(directory: options.Folder, quiet: options.Quiet = False) -> None:
    """Make the report and the tables again from analysis.pubthemes."""
    from pubthemes import folder
    from pubthemes.workspace import Workspace

    with progress_display(quiet) as progress:
        Workspace.open(folder.home(directory)).write_outputs(progress)
    say(f"Rebuilt the files in {folder.home(directory)}")
