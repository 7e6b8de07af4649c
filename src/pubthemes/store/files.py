"""Writing files so that each is whole or absent, and knowing which ones are ours."""

import hashlib
import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from pubthemes.errors import StorageError
from pubthemes.progress import Progress

LOCK = ".pubthemes-lock"
PARTIAL = ".pubthemes-partial"
"""Ends the name of a file that is still being written."""


def digest(content: bytes) -> str:
    """The SHA-256 by which a file is recognised."""
    return hashlib.sha256(content).hexdigest()


def digest_of(path: Path) -> str | None:
    """The digest of a file; None if the name is free, and "" for a folder or a broken link."""
    if not path.is_file():
        return "" if os.path.lexists(path) else None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def storage_errors(what: str) -> Iterator[None]:
    """Reports a failure of the file system as `what`, followed by the cause."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"{what}: {error.strerror or error}.") from error


@contextmanager
def locked(folder: Path, progress: Progress) -> Iterator[None]:
    """Keeps other writers out. The system frees it if the process dies."""
    from filelock import FileLock, Timeout

    with storage_errors(f"Could not write to {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.resolve() / LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress.note(f"Waiting for another command to finish with {folder}.")
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def staged(files: Mapping[Path, bytes], like: Path | None = None) -> Iterator[dict[Path, Path]]:
    """Puts every file on the disk under a hidden name, ready to be renamed into place.

    A full disk therefore shows before anything has been replaced. A file keeps the permissions
    of the one that it replaces, or else takes those of `like`.
    """
    partial = {path: path.with_name(f".{path.name}.{os.getpid()}{PARTIAL}") for path in files}
    try:
        for path, content in files.items():
            with partial[path].open("wb") as file:
                if model := next((p for p in (path, like) if p and p.is_file()), None):
                    partial[path].chmod(stat.S_IMODE(model.stat().st_mode))
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        yield partial
    finally:
        for path in partial.values():
            with suppress(OSError):
                path.unlink()


def sync(folder: Path) -> None:
    """Makes the renames so far outlast a power cut, where the file system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def set_aside(path: Path) -> Path:
    """Moves a file to a free name beside it, such as papers.kept-1.csv."""
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))
