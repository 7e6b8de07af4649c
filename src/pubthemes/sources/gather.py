"""From files and a query to papers."""

from collections.abc import Callable

from pubthemes.errors import UsageError
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.sources import online
from pubthemes.sources.duplicates import deduplicate
from pubthemes.sources.papers import Papers, join
from pubthemes.sources.paths import Paths, files
from pubthemes.sources.placeholders import without_placeholders
from pubthemes.sources.readers.columns import Columns
from pubthemes.sources.reading import check_files, read_file


def collect(
    paths: Paths = (),
    *,
    query: str | None = None,
    limit: int | None = None,
    offline: bool = False,
    columns: Columns | None = None,
    refresh: bool = False,
    as_given: bool = False,
    progress: Progress = SILENT,
) -> Papers:
    """The distinct papers in files, folders ("-" is standard input) and the hits of a query.

    `limit` takes a query's best matches. `columns` names tables' columns, as in
    {"abstract": "Summary"}. `offline` forbids the network, and `refresh` passes the cache by.
    `as_given` leaves the markup in JSON and PubTator files, so that offsets in them hold.
    """
    records = read_all(
        paths,
        query=query,
        limit=limit,
        offline=offline,
        columns=columns,
        refresh=refresh,
        as_given=as_given,
        progress=progress,
    )
    return distinct_papers(records, progress)


def distinct_papers(records: Papers, progress: Progress = SILENT) -> Papers:
    """The papers among all the records that were read."""
    return deduplicate(Papers(without_placeholders(records, (), progress), records.intake))


def read_all(
    paths: Paths = (),
    *,
    query: str | None = None,
    limit: int | None = None,
    offline: bool = False,
    columns: Columns | None = None,
    refresh: bool = False,
    as_given: bool = False,
    progress: Progress = SILENT,
    seen: Callable[[Record], None] | None = None,
) -> Papers:
    """Every record of the inputs in their order, duplicates included. See `read_file`."""
    _check(query, limit, offline)
    found = files(paths)
    if not found and query is None:
        raise UsageError("Give at least one file, or a query.")
    if found:
        progress.stage("Reading", len(found))
    parts, notes = [], []
    for file in found:
        papers, note = read_file(file, columns, as_given, seen)
        parts.append(papers)
        notes.append(note)
        progress.advance()
    check_files(found, notes, columns, progress)
    lists = [index for index, note in enumerate(notes) if note.names_pmids]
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
