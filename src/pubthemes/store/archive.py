"""The archive: a zip of JSON and NumPy arrays. docs/archive-format.md describes it.

JSON goes through the standard library, because a paper's text can hold half a surrogate pair,
which msgspec's own codec refuses.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import is_
from pathlib import Path
from threading import Lock
from tokenize import TokenError
from typing import Any

import msgspec

from pubthemes.errors import StorageError
from pubthemes.result import Result
from pubthemes.store import arrays, consistency, schema
from pubthemes.store.migrations import MIGRATIONS, Migration
from pubthemes.store.schema import FORMAT, Manifest

MAX_BYTES = 8 << 30
"""The most that an archive may unpack to; 100,000 papers take about 0.3 GB."""
MAX_RATIO, _ANY_RATIO_BYTES = 50, 8 << 20
"""Real archives unpack to 3 to 10 times their size. Parsing a zip bomb would fill the memory."""

_TYPES = {field.name: field.type for field in msgspec.structs.fields(schema.Result)}
_SLOW = (
    ("records", "concepts", "studies", "conclusions", "neighbours", "embeddings", "layout"),
    ("intake", "scorer", "diseases"),
    ("placements",),
)
"""The large members, in the order in which they are packed: those that change least go first."""


class Packer:
    """Packs archives, and keeps the large members packed for as long as they stay the same."""

    def __init__(self) -> None:
        self._kept: list[tuple[list[Any], bytes]] = []
        self._lock = Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return Packer, ()

    def pack(self, result: Result) -> bytes:
        """The whole archive but its manifest, which `seal` adds once the other files are known."""
        packed = b""
        with self._lock:
            for step, names in enumerate(_SLOW):
                values = [getattr(result, name) for name in names]
                if step >= len(self._kept) or not all(map(is_, values, self._kept[step][0])):
                    self._kept[step:] = [(values, _extended(packed, _members(result, names)))]
                packed = self._kept[step][1]
        rest = [name for name in _TYPES if not any(name in names for names in _SLOW)]
        return _extended(packed, _members(result, rest))


def seal(packed: bytes, manifest: Manifest) -> bytes:
    """The finished archive."""
    content = json.dumps(msgspec.to_builtins(manifest), indent=2).encode()
    return _extended(packed, {"manifest.json": content})


def _members(result: Result, names: Iterable[str]) -> dict[str, bytes]:
    members: dict[str, bytes] = {}
    for name in names:
        plain = msgspec.to_builtins(getattr(result, name), enc_hook=partial(arrays.encode, members))
        stored = msgspec.to_builtins(msgspec.convert(plain, _TYPES[name]))
        members[f"{name}.json"] = json.dumps(stored, separators=(",", ":")).encode()
    return members


def _extended(packed: bytes, members: dict[str, bytes], deflate: bool = True) -> bytes:
    file = io.BytesIO(packed)
    with zipfile.ZipFile(file, "a") as archive:
        for name in sorted(members.keys() - set(archive.namelist())):
            # A bare ZipInfo has a fixed date, so the same analysis gives the same bytes.
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            # Deflating floats is slow and saves next to nothing.
            plain = not deflate or b"'descr': '<f" in members[name][:32]
            kind = zipfile.ZIP_STORED if plain else zipfile.ZIP_DEFLATED
            archive.writestr(member, members[name], kind, 1)
        # Papers that are all alike would otherwise give an archive that passes for a zip bomb.
        if deflate and _is_bomb(archive):
            return _extended(packed, members, deflate=False)
    return file.getvalue()


def _is_bomb(archive: zipfile.ZipFile) -> bool:
    members = archive.infolist()
    packed = sum(member.compress_size for member in members)
    return sum(member.file_size for member in members) > _ANY_RATIO_BYTES + MAX_RATIO * packed


def read_manifest(path: Path) -> Manifest:
    """The manifest alone, which is quick for an archive of any size."""
    with _opened(path) as (archive, migrations):
        manifest = json.loads(archive.read("manifest.json"))
        for migration in migrations:
            migration.manifest(manifest, archive)
        return msgspec.convert(manifest, Manifest)


def read(path: Path) -> Result:
    """The analysis in an archive of this format or an earlier one."""
    with _opened(path) as (archive, migrations):
        names = {name.removesuffix(".json") for name in archive.namelist()} & _TYPES.keys()
        members = {name: json.loads(archive.read(f"{name}.json")) for name in names}
        for migration in migrations:
            migration.members(members, archive)
        stored = msgspec.convert(members, schema.Result)
        del members
        decode = partial(arrays.decode, archive.read)
        result = msgspec.convert(stored, Result, from_attributes=True, dec_hook=decode)
        consistency.check(result)
        return result


# What zipfile, json, NumPy, msgspec and the migrations raise on damaged bytes.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, OverflowError),
    *(AttributeError, LookupError, TypeError, ValueError, TokenError, msgspec.ValidationError),
)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, list[Migration]]]:
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                _check_size(archive, path.stat().st_size)
                format = json.loads(archive.read("manifest.json"))["format"]
                if format > FORMAT:
                    raise StorageError(
                        f"{path} was saved by a newer version of pubthemes, in format {format}; "
                        f"this one reads up to format {FORMAT}. Upgrade to open it."
                    )
                yield archive, [MIGRATIONS[earlier] for earlier in range(format, FORMAT)]
        except _DAMAGE as error:
            raise StorageError(
                f"{path} is damaged or is not a pubthemes analysis ({str(error)[:200]}). "
                "Restore it from a backup, or analyse the papers again with --replace."
            ) from error


def _check_size(archive: zipfile.ZipFile, size: int) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(MAX_BYTES, _ANY_RATIO_BYTES + MAX_RATIO * size):
        raise ValueError(
            f"it unpacks to more than {MAX_RATIO} times its size or {MAX_BYTES >> 30} GB"
        )
