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
    theme: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID",
            help='Only the papers of this theme or group, or "unplaced". Can be repeated.',
        ),
    ] = None,
    quiet: options.Quiet = False,
) -> None:
    """Write the papers with their themes for other tools, or figures for a manuscript.

    \b
    pubthemes export review --format ris       for Zotero, EndNote, Rayyan and ASReview
    pubthemes export review --theme T3 -o t3.xlsx
    pubthemes export review --format svg
    """
    from pubthemes import folder
    from pubthemes.api.exporting import export_to
    from pubthemes.workspace import Workspace

    with progress_display(quiet) as progress:
        home = folder.home(directory)
        workspace = Workspace.open(home)
        paths = export_to(workspace.result, home, output, format, theme or (), per_theme)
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
