"""The files that the user drops in. Each is kept under a random name until the app stops."""

import secrets
import shutil
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from pathlib import Path

from pubthemes.errors import InputError, UsageError
from pubthemes.sources.limits import LOADED_BYTES, MB
from pubthemes.sources.paths import File
from pubthemes.store.files import storage_errors

MOST_BYTES = LOADED_BYTES
_FOLDER = ".pubthemes-uploads-"
_LONGEST_NAME = 200
_LEFTOVER_SECONDS = 7 * 24 * 3600
"""An older folder of uploads was left by an app that was killed."""


class TooLargeError(InputError):
    """A request is over its limit."""

    def __init__(self, limit: int) -> None:
        super().__init__(f"This is more than the app's limit of {limit // MB:,} MB.")


async def limited(chunks: AsyncIterator[bytes], stated: int, limit: int) -> AsyncIterator[bytes]:
    """The chunks of a body. One that states too great a length is refused unread."""
    if stated > limit:
        raise TooLargeError(limit)
    size = 0
    async for chunk in chunks:
        if (size := size + len(chunk)) > limit:
            raise TooLargeError(limit)
        yield chunk


class Uploads:
    """A file's own name is only ever shown."""

    def __init__(self, root: Path) -> None:
        self._folder = root / f"{_FOLDER}{secrets.token_hex(4)}"
        self._files: dict[str, File] = {}

    async def add(self, name: str, chunks: AsyncIterator[bytes]) -> str:
        """Keeps a file, and gives its id."""
        id = secrets.token_hex(8)
        shown = "".join(filter(str.isprintable, name))[-_LONGEST_NAME:].strip() or "upload"
        path = self._folder / id
        with storage_errors(f"Could not keep a copy in {self._folder.parent}"):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            try:
                with path.open("wb") as file:
                    async for chunk in chunks:
                        file.write(chunk)
            except BaseException:
                path.unlink(missing_ok=True)
                raise
        self._files[id] = File(path, shown, None)
        return id

    def files(self, ids: Iterable[str]) -> list[File]:
        """Those with the same name are numbered, so that the record counts tell them apart."""
        found: dict[str, File] = {}
        for id in ids:
            if not (file := self._files.get(id)):
                raise UsageError("A file was lost when pubthemes stopped. Add it again.")
            name = f"{file.name} ({len(found) + 1})" if file.name in found else file.name
            found[name] = file._replace(name=name)
        return list(found.values())

    def named(self, message: str) -> str:
        """A message with each file's own name in place of its path."""
        for file in list(self._files.values()):
            message = message.replace(str(file.path), file.name).replace(file.path.name, file.name)
        return message

    def close(self) -> None:
        """Removes the copies."""
        shutil.rmtree(self._folder, ignore_errors=True)
        for other in self._folder.parent.glob(f"{_FOLDER}*"):
            with suppress(OSError):
                if time.time() - other.stat().st_mtime > _LEFTOVER_SECONDS:
                    shutil.rmtree(other)
