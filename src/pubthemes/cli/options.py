"""Arguments and options that several commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from pubthemes.errors import UsageError
from pubthemes.settings import Settings, help_for

DEFAULTS = Settings()


def setting(name: str, *flags: str) -> Any:
    """The option for a field of `Settings`, which declares its help and checks its value."""
    field = Settings.__dataclass_fields__[name]
    declared = field.metadata
    number = "N" if field.type in (int, int | None) else "X"
    metavar = "|".join(declared["choices"] or [number if declared["between"] else "TEXT"])
    return typer.Option(*flags, help=help_for(name), metavar=metavar)


def settings_among(arguments: Mapping[str, Any]) -> Settings:
    """The settings that a command's arguments name."""
    return Settings(**{k: v for k, v in arguments.items() if k in Settings.__dataclass_fields__})


_FILES = typer.Argument(
    metavar="FILE",
    show_default=False,
    help="Exports from PubMed or another tool, folders of them, or - for standard input.",
)
Files = Annotated[list[Path], _FILES]
OptionalFiles = Annotated[list[Path] | None, _FILES]
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder of a saved analysis.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Folder to write to.")]
Replace = Annotated[
    bool,
    typer.Option(
        "--replace", help="Replace the folder's analysis, even if it has edits or updates."
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="FIELD=HEADER",
        help="Name a table's column, as in --column abstract=Summary or decision=included. "
        "Can be repeated.",
    ),
]
Query = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Fetch the papers of this PubMed search.")
]
Limit = Annotated[
    int | None, typer.Option(metavar="N", help="Fetch only the query's N best matches.")
]
Seed = Annotated[int, setting("seed")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Processor cores to use; all if left out."),
]
Themes = Annotated[
    list[str] | None,
    typer.Option(
        "--theme",
        metavar="ID",
        help='Only this theme, sub-theme or group, or "unplaced". Can be repeated.',
    ),
]
Where = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FACET=VALUE",
        help='Only such papers, as in design="randomised trial" or "year>=2020". Can be repeated.',
    ),
]
Search = Annotated[
    str,
    typer.Option(
        metavar="TEXT",
        show_default=False,
        help="Only the papers that this search, in PubMed's syntax, finds.",
    ),
]
Included = Annotated[bool, typer.Option("--included", help="Only the papers that you included.")]
Offline = Annotated[bool, typer.Option("--offline", help="Never contact PubMed.")]
Quiet = Annotated[
    bool, typer.Option("--quiet", "-q", help="Show results and warnings, but no progress.")
]


def column_names(columns: list[str] | None) -> dict[str, str] | None:
    """The values of --column, as a mapping from field to header."""
    if not columns:
        return None
    names = {}
    for column in columns:
        field, _, header = column.partition("=")
        if not field.strip() or not header.strip():
            raise UsageError(f"--column takes FIELD=HEADER, like abstract=Summary, not {column!r}.")
        names[field.strip().lower()] = header.strip()
    return names
