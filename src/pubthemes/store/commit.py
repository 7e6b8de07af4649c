"""Replacing an archive and the files beside it, so that a failure at any moment loses nothing.

Every file is first written under a hidden name. Renaming the archive into place is the commit
point; the other files follow. The archive lists their digests, and those of the files they
replace, so any file is known to be current, stale, changed by its user, or not ours at all.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from pubthemes import __version__
from pubthemes.errors import StorageError
from pubthemes.progress import Progress
from pubthemes.result import Result
from pubthemes.store.archive import read_manifest, seal
from pubthemes.store.files import (
    PARTIAL,
    digest,
    digest_of,
    set_aside,
    staged,
    storage_errors,
    sync,
)
from pubthemes.store.parts import remove_parts
from pubthemes.store.schema import Manifest

ARCHIVE = "analysis.pubthemes"


def manifest_of(result: Result) -> Manifest:
    """The manifest, as yet without the digests of any files."""
    return Manifest(
        written_by=__version__,
        identity=result.identity,
        has_themes=bool(result.placements),
        edits=len(result.edits),
        updates=len(result.updates),
        history=tuple(change.fingerprint for change in result.history),
        parts=result.totals.parts if result.totals else "",
    )


def commit(
    folder: Path,
    packed: bytes,
    manifest: Manifest,
    files: Mapping[str, bytes],
    replace: bool,
    progress: Progress,
) -> None:
    """Writes the archive, then any `files`. The caller holds the folder's lock."""
    old = replaceable(folder, files, manifest, replace)
    manifest = msgspec.structs.replace(
        manifest,
        files={name: digest(content) for name, content in files.items()},
        superseded=_superseded(folder, old) if old else {},
    )
    everything = {ARCHIVE: seal(packed, manifest), **files}
    for name in everything:
        for leftover in folder.glob(f".{name}.*{PARTIAL}"):
            leftover.unlink()
    paths = {folder / name: content for name, content in everything.items()}
    with staged(paths, like=folder / ARCHIVE) as partial:
        if old is None:
            _keep(folder / ARCHIVE, "could not be read", progress)
        partial[folder / ARCHIVE].replace(folder / ARCHIVE)
        sync(folder)
        if old and old.parts != manifest.parts:
            remove_parts(folder, old.parts)
        if files:
            _publish(folder, partial, manifest, progress)


def replaceable(
    folder: Path, names: Iterable[str], new: Manifest, replace: bool
) -> Manifest | None:
    """The manifest of what a save would replace: empty if nothing, None if it cannot be read.

    It refuses to lose work that `new` lacks, or anybody else's file among `names`.
    """
    # Another command may be saving: it commits its archive before any other file appears.
    present = [name for name in names if os.path.lexists(folder / name)]
    try:
        old = read_manifest(folder / ARCHIVE) if os.path.lexists(folder / ARCHIVE) else Manifest()
    except StorageError:
        if replace:
            return None
        raise
    continued = old.identity == new.identity and old.history == new.history[: len(old.history)]
    if (old.edits or old.updates) and not continued and not replace:
        raise StorageError(
            f"The analysis in {folder} has edits or updates that would be lost. Add papers to it "
            "with `pubthemes update`, choose another folder, or give them up with --replace "
            "(replace=True in Python)."
        )
    if old.has_themes and not new.has_themes and not replace:
        raise StorageError(
            f"The analysis in {folder} has themes and a report, which would be lost. Choose "
            "another folder, or give them up with --replace (replace=True in Python)."
        )
    for name in present:
        if name not in old.files and name not in old.superseded:
            raise StorageError(
                f"{folder / name} is not part of a saved analysis, so it will not be overwritten. "
                "Move it, or choose another folder."
            )
    return old


def is_stale(folder: Path) -> bool:
    """Whether any file that is made from the archive is missing, or older than the archive."""
    with storage_errors(f"Could not open {folder}"):
        manifest = read_manifest(folder / ARCHIVE)
        present = manifest.files and all((folder / name).exists() for name in manifest.files)
        return not present or not untouched(folder, manifest).items() <= manifest.files.items()


def untouched(folder: Path, manifest: Manifest) -> dict[str, str]:
    """The files in `folder` that are exactly as pubthemes wrote them, with their digests."""
    listed = {*manifest.files.items(), *manifest.superseded.items()}
    # Names come from the folder, so that no archive can point outside it.
    names = sorted({path.name for path in folder.iterdir()} & {name for name, _ in listed})
    found = {name: digest_of(folder / name) or "" for name in names}
    return {name: value for name, value in found.items() if (name, value) in listed}


def _superseded(folder: Path, old: Manifest) -> dict[str, str]:
    """The digest of each file as pubthemes left it. One that its user changed stays listed."""
    # Files that were out of date already need not be read again.
    return old.files | untouched(folder, old) if old.files else old.superseded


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
