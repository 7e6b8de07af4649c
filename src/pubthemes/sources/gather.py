"""From files and a query to papers."""

from pathlib import Path

from pubthemes.errors import InputError, UsageError
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Intake, Unreadable
from pubthemes.sources import online
from pubthemes.sources.content import NotAnExportError
from pubthemes.sources.duplicates import deduplicate
from pubthemes.sources.export import Export
from pubthemes.sources.papers import Papers, join
from pubthemes.sources.paths import Paths, files
from pubthemes.sources.readers.columns import Columns, check_found


def collect(
    paths: Paths = (),
    *,
    query: str | None = None,
    limit: int | None = None,
    offline: bool = False,
    columns: Columns | None = None,
    refresh: bool = False,
    progress: Progress = SILENT,
) -> Papers:
    """The distinct papers in files, folders ("-" is standard input) and the hits of a query.

    `limit` takes a query's best matches. `columns` names tables' columns, as in
    {"abstract": "Summary"}. `offline` forbids the network, and `refresh` passes the cache by.
    """
    records = read_all(
        paths,
        query=query,
        limit=limit,
        offline=offline,
        columns=columns,
        refresh=refresh,
        progress=progress,
    )
    return deduplicate(records)


def read_all(
    paths: Paths = (),
    *,
    query: str | None = None,
    limit: int | None = None,
    offline: bool = False,
    columns: Columns | None = None,
    refresh: bool = False,
    progress: Progress = SILENT,
) -> Papers:
    """Every record of the inputs in their order, duplicates included."""
    _check(query, limit, offline)
    parts, lists = _read_files(paths, columns, progress)
    if not parts and query is None:
        raise UsageError("Give at least one file, or a query.")
    if lists and not offline:
        completed = online.complete([parts[index] for index in lists], refresh, progress)
        for index, papers in zip(lists, completed, strict=True):
            parts[index] = papers
    for index in lists if offline else ():
        name = parts[index].intake.sources[0].name
        progress.note(f"{name} has no abstracts, and offline they cannot be fetched from PubMed.")
    if query is not None:
        parts.append(online.search(query, limit, refresh, progress))
    return join(parts)


def _check(query: str | None, limit: int | None, offline: bool) -> None:
    if query is None:
        if limit is not None:
            raise UsageError("--limit takes the best matches of a query, so it needs --query.")
    elif offline:
        raise UsageError("--query needs PubMed, which --offline forbids.")
    elif not query.strip():
        raise UsageError("The query is empty.")
    elif limit is not None and limit < 1:
        raise UsageError(f"--limit must be at least 1, not {limit}.")


def _read_files(
    paths: Paths, columns: Columns | None, progress: Progress
) -> tuple[list[Papers], list[int]]:
    """The papers of each file, and which of the files only name PubMed's records."""
    found = files(paths)
    if found:
        progress.stage("Reading", len(found))
    parts: list[Papers] = []
    lists = []
    headers: dict[str, None] = {}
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
        headers |= export.log.headers
        if export.log.names_pmids:
            lists.append(len(parts) - 1)
        for caution in export.log.cautions:
            progress.note(f"{file.path}: {caution}")
        progress.advance()
    for file in found:
        if file.folder not in useful:
            raise InputError(f"{file.folder}: the folder holds no exports.")
    check_found(columns or {}, headers)
    return parts, lists
