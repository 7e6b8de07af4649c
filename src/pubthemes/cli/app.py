"""The list of commands, and what a failure looks like."""

import errno
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from pubthemes import __version__
from pubthemes.cli.analyze import analyze, demo
from pubthemes.cli.concepts import concepts
from pubthemes.cli.console import warn
from pubthemes.cli.convert import convert
from pubthemes.cli.disease_study import closest, sweep
from pubthemes.cli.diseases import diseases
from pubthemes.cli.edit import edit
from pubthemes.cli.evaluate import evaluate
from pubthemes.cli.export import export, rebuild
from pubthemes.cli.open import open_app
from pubthemes.cli.rank import rank
from pubthemes.cli.review import assign, update
from pubthemes.errors import PubthemesError, SettingError, UsageError

_OPTIONS = {
    **{"k": "-k", "kinds": "--by", "n_themes": "--themes"},
    **{"stop_words": "--stop-word", "seed_themes": "--seed-theme"},
}
"""The options that are not named as their settings are."""


class _Commands(TyperGroup):
    """Turns every expected failure into one line and an exit status."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except SettingError as error:
            name, fault = error.args
            option = _OPTIONS.get(name, f"--{name.replace('_', '-')}")
            warn(f"Error: {option} {fault}")
            raise typer.Exit(2) from None
        except PubthemesError as error:
            warn(f"Error: {error}")
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # Typer ends quietly when a reader such as `head` has had enough.
            where = f"{error.filename}: " if error.filename else ""
            warn(f"Error: {where}{error.strerror or error}")
            raise typer.Exit(1) from None


# Rich's help would take longer to import than all the rest of `--help`.
app = typer.Typer(
    cls=_Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    add_completion=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"pubthemes {__version__}")
        raise typer.Exit


@app.callback()
def _pubthemes(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """See what a PubMed literature is about: titled themes, diseases and the papers in each.

    Start with `pubthemes open` to do everything in your browser, or with `pubthemes analyze FILE`
    on an export of your search. `pubthemes COMMAND --help` explains a command.
    """


for _command in (
    *(open_app, demo, analyze, evaluate, export),
    *(assign, update, edit, rank, rebuild),
    *(diseases, closest, sweep, concepts, convert),
):
    # Left to itself, the list of commands would cut each summary short.
    _summary = (_command.__doc__ or "").partition("\n")[0]
    app.command(_command.__name__.removesuffix("_app"), short_help=_summary)(_command)
