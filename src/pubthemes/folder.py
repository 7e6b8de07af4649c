"""The output folder: one archive, and the files that are made from it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from pubthemes.errors import StorageError
from pubthemes.export import tables
from pubthemes.export.run import run_json
from pubthemes.parallel import SERIAL, Workers
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Result
from pubthemes.store import archive
from pubthemes.store.commit import ARCHIVE, commit, replaceable, untouched
from pubthemes.store.files import locked, storage_errors
from pubthemes.store.parts import new_name, remove_parts

REPORT = "report.html"


def _report(result: Result) -> bytes:
    from pubthemes.report import render

    return render(result).encode("utf-8", "replace")


_MAKERS: dict[str, Callable[[Result], bytes]] = {
    REPORT: _report,
    "papers.csv": lambda result: tables.csv_bytes(tables.papers(result)),
    "themes.csv": lambda result: tables.csv_bytes(tables.themes(result)),
    "disease_clusters.csv": lambda result: tables.csv_bytes(tables.disease_clusters(result)),
    "run.json": run_json,
}
_ABOUT_THEMES = (REPORT, "themes.csv")


def load(path: Path) -> Result:
    """The analysis in a folder or an archive. Archives are replaced whole, so it needs no lock."""
    with storage_errors(f"Could not open {path}"):
        is_archive = path.is_file() and (path.suffix == Path(ARCHIVE).suffix or is_zipfile(path))
        return archive.read(path if is_archive else home(path) / ARCHIVE)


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
    """Refuses now, before any work is done, what `save` would refuse for a new analysis."""
    with storage_errors(f"Could not write to {folder}"):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise StorageError(f"Could not write to {folder}: {nearest} is a file, not a folder.")
        if not os.access(nearest, os.W_OK):
            raise StorageError(f"Could not write to {folder}: {nearest} is read-only.")
        replaceable(folder, _names(themes), (), replace)
        if not themes:
            _keep_themes(folder, replace)


def _keep_themes(folder: Path, replace: bool) -> None:
    """Disease clusters alone are no replacement for an analysis that has themes too."""
    saved = folder / ARCHIVE
    if not replace and saved.exists() and REPORT in archive.read_manifest(saved).files:
        raise StorageError(
            f"The analysis in {folder} has themes and a report, which would be lost. Choose "
            "another folder, or give them up with --replace (replace=True in Python)."
        )


def save(
    result: Result,
    folder: Path,
    *,
    replace: bool = False,
    workers: Workers = SERIAL,
    progress: Progress = SILENT,
) -> None:
    """Writes the analysis in place of the one in `folder`.

    Edits and updates there that `result` lacks are given up only with `replace`.
    """
    progress.stage("Writing the results")
    names = _names(bool(result.placements))
    if result.totals:
        names.remove("papers.csv")
    makers: list[Callable[[Result], Any]] = [archive.pack, *(_MAKERS[name] for name in names)]
    packed, *contents = workers.threads(lambda make: make(result), makers)
    files = dict(zip(names, contents, strict=True))
    manifest = archive.Manifest(
        edits=len(result.edits),
        updates=len(result.updates),
        history=tuple(change.fingerprint for change in result.history),
        parts=result.totals.parts if result.totals else "",
    )
    with locked(folder, progress), storage_errors(f"Could not write to {folder}"):
        if not result.placements:
            _keep_themes(folder, replace)
        commit(folder, packed, manifest, files, replace, progress)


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


def change(
    path: Path,
    how: Callable[[Result], Result],
    *,
    workers: Workers = SERIAL,
    progress: Progress = SILENT,
) -> tuple[Result, Result]:
    """Loads, changes and saves an analysis while other writers wait. Gives it before and after."""
    with _held(path, progress) as folder:
        before = load(folder)
        before.check_whole("be edited or updated")
        after = how(before)
        if after is before:
            repair(folder, progress)
        else:
            save(after, folder, workers=workers, progress=progress)
    return before, after


def rebuild(path: Path, progress: Progress = SILENT) -> None:
    """Makes the other files again from the archive."""
    with _held(path, progress) as folder:
        save(load(folder), folder, progress=progress)


def repair(folder: Path, progress: Progress = SILENT) -> None:
    """Rebuilds the files if any is missing or out of date, as after a command was killed."""
    manifest = archive.read_manifest(folder / ARCHIVE)
    stale = untouched(folder, manifest).items() - manifest.files.items()
    missing = [name for name in manifest.files if not (folder / name).exists()]
    if (stale or missing) and os.access(folder, os.W_OK):
        progress.note(f"Some files in {folder} were missing or out of date, and are made again.")
        rebuild(folder, progress)


@contextmanager
def _held(path: Path, progress: Progress) -> Iterator[Path]:
    folder = home(path)
    with locked(folder, progress):
        yield folder


def _names(themes: bool) -> list[str]:
    return [name for name in _MAKERS if themes or name not in _ABOUT_THEMES]
