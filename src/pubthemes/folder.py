"""The output folder: one archive, and the files that are made from it.

Every file is first written under a hidden name. Renaming the archive into place is the commit
point; the other files follow. The archive lists their digests, and those of the files they
replace, so any file is known to be current, stale, changed by its user, or not ours at all.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pubthemes.errors import StorageError
from pubthemes.export import tables
from pubthemes.export.run import run_json
from pubthemes.parallel import SERIAL, Workers
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Result
from pubthemes.store import archive
from pubthemes.store.archive import Manifest
from pubthemes.store.files import (
    PARTIAL,
    digest,
    digest_of,
    set_aside,
    staged,
    storage_errors,
    sync,
)

ARCHIVE = "analysis.pubthemes"
REPORT = "report.html"
LOCK = ".pubthemes-lock"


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


def archive_in(folder: Path) -> Path:
    """The archive of a saved analysis, given its folder or the archive itself."""
    path = folder if folder.is_file() else folder / ARCHIVE
    if not path.is_file():
        cause = f"it has no {ARCHIVE}" if folder.exists() else "it does not exist"
        raise StorageError(f"{folder} is not a saved analysis: {cause}.")
    return path


def load(folder: Path) -> Result:
    """The saved analysis. It needs no lock, as an archive is only ever replaced whole."""
    with storage_errors(f"Could not open {folder}"):
        return archive.read(archive_in(folder))


def check_writable(folder: Path, replace: bool = False, *, themes: bool = True) -> None:
    """Refuses now, before any work is done, what `save` would refuse for a new analysis."""
    with storage_errors(f"Could not write to {folder}"):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise StorageError(f"Could not write to {folder}: {nearest} is a file, not a folder.")
        if not os.access(nearest, os.W_OK):
            raise StorageError(f"Could not write to {folder}: {nearest} is read-only.")
        # Another command may be saving: it commits its archive before any other file appears.
        present = [name for name in _names(themes) if os.path.lexists(folder / name)]
        _refuse_foreign(folder, present, _replaceable(folder, (), replace))


@contextmanager
def locked(folder: Path, progress: Progress = SILENT) -> Iterator[None]:
    """Keeps other writers out. It can be nested, and the system frees it if the process dies."""
    from filelock import FileLock, Timeout

    with storage_errors(f"Could not write to {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.resolve() / LOCK, is_singleton=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress.note(f"Waiting for another command to finish with {folder}.")
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def save(
    result: Result,
    folder: Path,
    *,
    replace: bool = False,
    extra: Mapping[str, bytes] | None = None,
    workers: Workers = SERIAL,
    progress: Progress = SILENT,
) -> None:
    """Writes the analysis, and any `extra` files, in place of the one in `folder`.

    Edits and updates there that `result` lacks are given up only with `replace`.
    """
    progress.stage("Writing the results")
    names = _names(bool(result.placements))
    makers: list[Callable[[Result], Any]] = [archive.pack, *(_MAKERS[name] for name in names)]
    packed, *contents = workers.threads(lambda make: make(result), makers)
    files = {**dict(zip(names, contents, strict=True)), **(extra or {})}
    history = tuple(change.fingerprint for change in result.history)

    with locked(folder, progress), storage_errors(f"Could not write to {folder}"):
        old = _replaceable(folder, history, replace)
        _refuse_foreign(folder, [name for name in files if os.path.lexists(folder / name)], old)
        ours = _untouched(folder, old) if old else {}
        manifest = Manifest(
            edits=len(result.edits),
            updates=len(result.updates),
            history=history,
            files={name: digest(content) for name, content in files.items()},
            superseded=ours,
        )
        for leftover in folder.glob(f".*{PARTIAL}"):
            if leftover.name[1:].startswith((ARCHIVE, *files, *_MAKERS)):
                leftover.unlink()
        everything = {ARCHIVE: archive.seal(packed, manifest), **files}
        with staged({folder / name: content for name, content in everything.items()}) as partial:
            if old is None:
                _keep(folder / ARCHIVE, "could not be read", progress)
            partial[folder / ARCHIVE].replace(folder / ARCHIVE)
            sync(folder)
            _publish(folder, partial, manifest, progress)


def rebuild(folder: Path, *, workers: Workers = SERIAL, progress: Progress = SILENT) -> None:
    """Makes the other files again from the archive."""
    archive_in(folder)
    with locked(folder, progress):
        result = load(folder)
        # Files such as plots cannot be made from the archive, and are still true.
        manifest = archive.read_manifest(folder / ARCHIVE)
        extra = {
            name: (folder / name).read_bytes()
            for name, found in _untouched(folder, manifest).items()
            if name not in _MAKERS and found == manifest.files.get(name)
        }
        save(result, folder, extra=extra, workers=workers, progress=progress)


def is_stale(folder: Path) -> bool:
    """Whether a file is missing or out of date, as after a command was killed."""
    manifest = archive.read_manifest(folder / ARCHIVE)
    return any(
        found != manifest.files.get(name) for name, found in _untouched(folder, manifest).items()
    ) or any(not os.path.lexists(folder / name) for name in manifest.files if name in _MAKERS)


def _names(themes: bool) -> list[str]:
    return [name for name in _MAKERS if themes or name not in _ABOUT_THEMES]


def _replaceable(folder: Path, history: tuple[str, ...], replace: bool) -> Manifest | None:
    """The manifest of what would be replaced: empty if nothing, None if it cannot be read."""
    if not os.path.lexists(folder / ARCHIVE):
        return Manifest()
    try:
        old = archive.read_manifest(folder / ARCHIVE)
    except StorageError:
        if replace:
            return None
        raise
    if (old.edits or old.updates) and old.history != history[: len(old.history)] and not replace:
        raise StorageError(
            f"The analysis in {folder} has edits or updates that would be lost. Add papers to it "
            "with `pubthemes update`, choose another folder, or give them up with --replace "
            "(replace=True in Python)."
        )
    return old


def _refuse_foreign(folder: Path, present: list[str], old: Manifest | None) -> None:
    for name in present:
        if old and name not in old.files and name not in old.superseded:
            raise StorageError(
                f"{folder / name} is not part of a saved analysis, so it will not be overwritten. "
                "Move it, or choose another folder."
            )


def _untouched(folder: Path, manifest: Manifest) -> dict[str, str]:
    """The files in `folder` that are exactly as pubthemes wrote them, with their digests."""
    listed = {*manifest.files.items(), *manifest.superseded.items()}
    # Names come from the folder, so that no archive can point outside it.
    names = sorted({path.name for path in folder.iterdir()} & {name for name, _ in listed})
    found = {name: digest_of(folder / name) or "" for name in names}
    return {name: value for name, value in found.items() if (name, value) in listed}


def _publish(
    folder: Path, partial: Mapping[Path, Path], manifest: Manifest, progress: Progress
) -> None:
    for name in (*manifest.files, *sorted(manifest.superseded.keys() - manifest.files.keys())):
        path = folder / name
        with storage_errors(
            f"The analysis is saved; run `pubthemes rebuild {folder}` once {name} can be replaced"
        ):
            found = digest_of(path)
            ours = found in (None, manifest.superseded.get(name), manifest.files.get(name))
            if name in manifest.files:
                if not ours:
                    _keep(path, "was changed after pubthemes wrote it", progress)
                partial[path].replace(path)
            elif ours:
                path.unlink(missing_ok=True)


def _keep(path: Path, why: str, progress: Progress) -> None:
    progress.note(f"{path} {why}, so it is kept as {set_aside(path).name}.")
