"""Starting the app."""

import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say, warn
from pubthemes.parallel import Workers


def open_app(
    directory: Annotated[
        Path,
        typer.Argument(
            metavar="DIR",
            show_default=False,
            help="An analysis, or a folder to keep analyses in; the current one if left out.",
        ),
    ] = Path(),
    port: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=65535,
            help="The port, the number in the link; a free one if left out.",
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    jobs: options.Jobs = None,
) -> None:
    """Do the whole job in your browser: analyse, correct, screen, update and export.

    \b
    pubthemes open           list the analyses in this folder, or start a new one
    pubthemes open review    open that analysis

    The app answers only on this computer, and only to the link that is printed.
    """
    import webbrowser

    from pubthemes.app.server import Server

    server = Server(directory, port, Workers(jobs))
    say(server.link)
    sys.stdout.flush()
    warn("pubthemes is running at that link. Keep this window open; press Ctrl-C to stop.")
    if not no_browser:
        Thread(target=webbrowser.open, args=[server.link_for_one_use], daemon=True).start()
    with progress_display(quiet=True) as progress, suppress(KeyboardInterrupt):
        server.run(progress)
