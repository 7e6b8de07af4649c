"""The output folder: one archive, and the files that are made from it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from zipfile import is_zipfile

from pubthemes.errors import StorageError
from pubthemes.export import tables
from pubthemes.export.duplicates import duplicates_table
from pubthemes.export.run import run_json
from pubthemes.export.table import csv_bytes
from pubthemes.parallel import Workers
from pubthemes.result import Result
from pubthemes.store import archive
from pubthemes.store.commit import ARCHIVE, replaceable
from pubthemes.store.files import storage_errors
from pubthemes.store.parts import new_name, remove_parts
from pubthemes.store.schema import Manifest

REPORT, _PAPERS = "report.html", "papers.csv"
_SMALL_FILES: dict[str, Callable[[Result], bytes]] = {
    "themes.csv": lambda result: csv_bytes(tables.themes(result)),
    "findings.csv": lambda result: csv_bytes(tables.findings(result)),
    "subthemes.csv": lambda result: csv_bytes(tables.subthemes(result)),
    "disease_clusters.csv": lambda result: csv_bytes(tables.disease_clusters(result)),
    "duplicates.csv": lambda result: csv_bytes(duplicates_table(result.records, result.intake)),
    "run.json": run_json,
}
_ABOUT_THEMES = (REPORT, "themes.csv", "findings.csv", "subthemes.csv")


def outputs(result: Result, workers: Workers) -> dict[str, bytes]:
    """Every file that goes beside this analysis's archive."""
    listing = tables.Listing(result)
    return {name: _made(name, listing, workers) for name in _names_of(result)}


def makers(result: Result) -> dict[str, Callable[[Result], bytes]]:
    """What makes each of them alone."""
    return {name: partial(_made_alone, name) for name in _names_of(result)}


def _made_alone(name: str, result: Result) -> bytes:
    return _made(name, tables.Listing(result), Workers(2))


def _made(name: str, listing: tables.Listing, workers: Workers) -> bytes:
    if name == REPORT:
        from pubthemes.report.page import report_file

        return report_file(listing, workers)
    return listing.csv() if name == _PAPERS else _SMALL_FILES[name](listing.result)


def archive_at(path: Path) -> Path:
    """The archive of a saved analysis, given its folder or the archive under any name."""
    with storage_errors(f"Could not open {path}"):
        is_archive = path.is_file() and (path.suffix == Path(ARCHIVE).suffix or is_zipfile(path))
        return path if is_archive else home(path) / ARCHIVE


def home(path: Path) -> Path:
    """The folder of a saved analysis, given that folder or the archive in it."""
    folder = path.parent if path.name == ARCHIVE and path.is_file() else path
    if folder.is_file():
        raise StorageError(f"{path} is a file. Name the folder of a saved analysis.")
    if not (folder / ARCHIVE).is_file():
        cause = f"it has no {ARCHIVE}" if folder.exists() else "it does not exist"
        raise StorageError(f"{folder} is not a saved analysis: {cause}.")
    return folder


def check_writable(folder: Path, replace: bool = False, *, themes: bool = True) -> None:
    """Refuses now, before any work is done, what saving a new analysis would refuse."""
    with storage_errors(f"Could not write to {folder}"):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise StorageError(f"Could not write to {folder}: {nearest} is a file, not a folder.")
        if not os.access(nearest, os.W_OK):
            raise StorageError(f"Could not write to {folder}: {nearest} is read-only.")
        replaceable(folder, _names(themes), Manifest(has_themes=themes), replace)


@contextmanager
def new_parts(folder: Path) -> Iterator[Path]:
    """A place for Parquet parts. They stay only if an analysis that names them gets saved."""
    name = new_name()
    try:
        yield folder.absolute() / name
    finally:
        saved = ""
        with suppress(OSError, StorageError):
            saved = archive.read_manifest(folder / ARCHIVE).parts
        if saved != name:
            remove_parts(folder, name)


def _names(themes: bool) -> list[str]:
    """The report is last: it keeps two cores busy, and at first one of them packs the archive."""
    names = (_PAPERS, *_SMALL_FILES, REPORT)
    return [name for name in names if themes or name not in _ABOUT_THEMES]


def _names_of(result: Result) -> list[str]:
    names = _names(bool(result.placements))
    return [name for name in names if not (result.totals and name == _PAPERS)]
