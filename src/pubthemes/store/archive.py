"""The archive: a zip of JSON and NumPy arrays. docs/archive-format.md describes it."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import is_
from pathlib import Path
from threading import Lock
from tokenize import TokenError
from typing import Any, NamedTuple

import msgspec

from pubthemes.errors import StorageError
from pubthemes.result import Result
from pubthemes.store import arrays, consistency, json_text, schema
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
_STEPS = (*_SLOW, tuple(name for name in _TYPES if not any(name in names for names in _SLOW)))
_Member = tuple[str, bytes | Iterator[bytes]]
"""A name, and the content whole or in pieces."""


class _Step(NamedTuple):
    """The archive as it was with the members for `values` last: up to `end`, then `directory`."""

    values: list[Any]
    end: int
    directory: bytes


class Packer:
    """Packs archives. Of the last, it uses again as much as comes before the first change."""

    def __init__(self) -> None:
        self._packed = b""
        self._steps: list[_Step] = []
        self._lock = Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return Packer, ()

    def pack(self, result: Result) -> bytes:
        """The whole archive but its manifest, which `seal` adds once the other files are known."""
        values = [[getattr(result, name) for name in names] for names in _STEPS]
        with self._lock:
            steps = []
            for step, now in zip(self._steps, values, strict=False):
                if not all(map(is_, now, step.values)):
                    break
                steps.append(step)
            file = io.BytesIO()
            if steps:
                file.writelines((memoryview(self._packed)[: steps[-1].end], steps[-1].directory))
            for at in range(len(steps), len(_STEPS)):
                end = _extend(file, partial(_members, result, _STEPS[at]))
                file.seek(end)
                steps.append(_Step(values[at], end, file.read()))
            self._packed, self._steps = file.getvalue(), steps
            return self._packed


def seal(packed: bytes, manifest: Manifest) -> bytes:
    """The finished archive."""
    content = json.dumps(msgspec.to_builtins(manifest), indent=2).encode()
    file = io.BytesIO(packed)
    _extend(file, lambda: [("manifest.json", content)])
    return file.getvalue()


def _members(result: Result, names: Iterable[str]) -> Iterator[_Member]:
    named: dict[str, bytes] = {}
    for name in names:
        value, encode = getattr(result, name), partial(_checked, _TYPES[name], named)
        is_list = isinstance(value, tuple)
        yield f"{name}.json", json_text.in_pieces(value, encode) if is_list else encode(value)
    yield from sorted(named.items())


def _checked(kind: Any, named: dict[str, bytes], value: Any) -> bytes:
    """JSON that is known to read back as the stored type. Its arrays are added to `named`."""
    plain = partial(arrays.encode, named)
    try:
        json_text.decoded(content := json_text.encoded(value, plain), kind)
    except msgspec.ValidationError:  # A user's own column may hold NaN.
        json_text.decoded(content := json_text.escaped(value, plain), kind)
    return content


def _extend(
    file: io.BytesIO, members: Callable[[], Iterable[_Member]], deflate: bool = True
) -> int:
    """Adds members to the zip in `file`, and tells where its directory then starts."""
    with zipfile.ZipFile(file, "a", compresslevel=1) as archive:
        start = file.tell()
        directory = file.read()
        for name, content in members():
            if name in archive.namelist():
                continue
            # Deflating floats is slow and saves next to nothing.
            plain = not deflate or (isinstance(content, bytes) and b"'descr': '<f" in content[:32])
            archive.compression = zipfile.ZIP_STORED if plain else zipfile.ZIP_DEFLATED
            # A member that is opened by name has a fixed date, so the bytes are the same each time.
            with archive.open(name, "w", force_zip64=True) as member:
                member.writelines([content] if isinstance(content, bytes) else content)
        end = file.tell()
    # Papers that are all alike would otherwise give an archive that passes for a zip bomb.
    if deflate and _is_bomb(archive):
        file.truncate(file.seek(start))
        file.write(directory)
        return _extend(file, members, deflate=False)
    return end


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
        # An earlier format is typed only once it has been migrated.
        kinds = {name: Any if migrations else _TYPES[name] for name in names}
        members = {n: json_text.decoded(archive.read(f"{n}.json"), kinds[n]) for n in names}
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
