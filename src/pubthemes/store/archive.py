"""The archive: a zip of JSON and NumPy arrays. docs/archive-format.md describes it."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tokenize import TokenError

import numpy as np

from pubthemes import __version__
from pubthemes.errors import StorageError
from pubthemes.result import Result
from pubthemes.store.codec import decoder, encode, field_types

FORMAT = 1
MAX_BYTES = 8 << 30
"""The most that an archive may unpack to; 100,000 papers take about 0.3 GB."""


@dataclass(frozen=True)
class Manifest:
    """What can be known of an archive without unpacking it."""

    format: int = FORMAT
    written_by: str = __version__
    edits: int = 0
    updates: int = 0
    history: tuple[str, ...] = ()
    """The fingerprints of the changes since the analysis was made."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each file that was written beside the archive."""
    superseded: Mapping[str, str] = field(default_factory=dict)
    """The same for the files that those were about to replace."""
    parts: str = ""
    """The folder of Parquet parts that belongs to the analysis, if it has one."""


def pack(result: Result) -> io.BytesIO:
    """The whole archive but its manifest, which `seal` adds once the other files are known."""
    buffer = io.BytesIO()
    stored = set()
    with zipfile.ZipFile(buffer, "w") as archive:

        def store(array: np.ndarray) -> str:
            file = io.BytesIO()
            np.save(file, array, allow_pickle=False)
            name = f"arrays/{hashlib.sha256(file.getbuffer()).hexdigest()[:20]}.npy"
            if name not in stored:
                stored.add(name)
                # Deflating floats is slow and saves next to nothing.
                _add(archive, name, file.getvalue(), deflate=array.dtype.kind != "f")
            return name

        for name in field_types(Result):
            _add(archive, f"{name}.json", encode(getattr(result, name), store))
    return buffer


def seal(packed: io.BytesIO, manifest: Manifest) -> bytes:
    """The finished archive."""
    with zipfile.ZipFile(packed, "a") as archive:
        _add(archive, "manifest.json", json.dumps(vars(manifest), indent=2).encode())
    return packed.getvalue()


def read_manifest(path: Path) -> Manifest:
    """The manifest alone, which is quick for an archive of any size."""
    with _opened(path) as (_, manifest):
        return manifest


def read(path: Path) -> Result:
    """The analysis in an archive."""
    with _opened(path) as (archive, _):
        fetch = partial(_array, archive)
        parts = {
            name: decoder(kind)(json.loads(archive.read(f"{name}.json")), fetch)
            for name, kind in field_types(Result).items()
        }
        return _consistent(Result(**parts))


def _array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    return np.lib.format.read_array(io.BytesIO(archive.read(name)), allow_pickle=False)


def _add(archive: zipfile.ZipFile, name: str, content: bytes, deflate: bool = True) -> None:
    # A bare ZipInfo has a fixed date, so the same analysis gives the same bytes.
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o644 << 16
    archive.writestr(member, content, zipfile.ZIP_DEFLATED if deflate else zipfile.ZIP_STORED, 1)


# What zipfile, json, NumPy and the decoders raise on damaged bytes.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(LookupError, TypeError, ValueError, TokenError),
)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                    raise ValueError(f"it unpacks to more than {MAX_BYTES >> 30} GB")
                manifest = json.loads(archive.read("manifest.json"))
                if manifest["format"] > FORMAT:
                    raise StorageError(
                        f"{path} was saved by a newer version of pubthemes, in format "
                        f"{manifest['format']}; this one reads format {FORMAT}. Upgrade to open it."
                    )
                yield archive, decoder(Manifest)(manifest, partial(_array, archive))
        except _DAMAGE as error:
            raise StorageError(
                f"{path} is damaged or is not a pubthemes analysis ({error}). "
                "Restore it from a backup, or analyse the papers again with --replace."
            ) from error


def _consistent(result: Result) -> Result:
    sizes = {len(result.records), result.concepts.counts.shape[0]}
    if result.placements:
        sizes.add(len(result.placements))
    if result.layout is not None:
        sizes.add(len(result.layout))
    if result.diseases:
        sizes.add(len(result.diseases.labels))
    if len(sizes) > 1:
        raise ValueError("its parts disagree on the number of papers")
    if {p.theme for p in result.placements} - {"", *(theme.id for theme in result.themes)}:
        raise ValueError("a paper is in a theme that does not exist")
    return result
