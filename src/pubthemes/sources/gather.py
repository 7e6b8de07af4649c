"""From files and a query to papers."""

from pathlib import Path

from pubthemes.errors import InputError, UsageError
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Intake, Unreadable
from pubthemes.sources.content import NotAnExportError
from pubthemes.sources.duplicates import deduplicate
from pubthemes.sources.export import Export
from pubthemes.sources.papers import Papers, join
from pubthemes.sources.paths import Paths, files
from pubthemes.sources.readers.columns import Columns


def collect(
    paths: Paths = (),
    *,
    query: str | None = None,
    limit: int | None = None,
    offline: bool = False,
    columns: Columns | None = None,
    progress: Progress = SILENT,
) -> Papers:
    """The distinct papers in files, folders ("-" is standard input) and the hits of a query."""
    return deduplicate(
        read_all(
            paths, query=query, limit=limit, offline=offline, columns=columns, progress=progress
        )
    )


def read_all(
    paths: Paths = (),
    *,
    query: str | None = None,
    limit: int | None = None,
    offline: bool = False,
    columns: Columns | None = None,
    progress: Progress = SILENT,
) -> Papers:
    """Every record of the inputs in their order, duplicates included."""
    return join(_read_files(paths, columns, progress))


def _read_files(paths: Paths, columns: Columns | None, progress: Progress) -> list[Papers]:
    found = files(paths)
    if found:
        progress.stage("Reading", len(found))
    parts = []
    useful: set[Path | None] = {None}
    for file in found:
        export = Export(file.path, name=file.name, columns=columns)
        try:
            parts.append(Papers(tuple(export), export.intake))
            useful.add(file.folder)
        except NotAnExportError as error:
            if file.folder is None:
                raise
            # A folder of exports often holds notes and PDFs too.
            cause = str(error).removeprefix(f"{file.path}: ").rstrip(".")
            parts.append(Papers((), Intake(unreadable=(Unreadable(export.log.source, 1, cause),))))
        for caution in export.log.cautions:
            progress.note(f"{file.path}: {caution}")
        progress.advance()
    for file in found:
        if file.folder not in useful:
            raise InputError(f"{file.folder}: the folder holds no exports.")
    return parts
