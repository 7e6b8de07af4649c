"""Vectors in word2vec's text and binary formats."""

import gzip
import re
import zlib
from collections.abc import Collection, Iterator
from io import BufferedIOBase
from pathlib import Path

import numpy as np

from pubthemes.diseases.vectors import Vectors
from pubthemes.errors import InputError, StorageError

_LONGEST_TOKEN = 1000
_MOST_DIMENSIONS = 10_000
_DIGITS = re.compile(rb"[-+.e\d]+(?: [-+.e\d]*)+\r?")
_UNREADABLE = (OSError, EOFError, ValueError, zlib.error)


def _is_binary(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(".bin")


def _open(path: Path, mode: str) -> BufferedIOBase:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    return opener(path, mode)  # type: ignore[return-value]


def check_writable(path: Path) -> None:
    """Refuse a place that `save` could not write to, or a file that holds something else."""
    if not path.parent.is_dir():
        raise StorageError(f"Cannot write the vectors to {path}: {path.parent} is not a folder.")
    if path.exists():
        try:
            with _open(path, "rb") as file:
                _header(file)
        except _UNREADABLE:
            raise StorageError(
                f"Will not write the vectors over {path}, which is not a file of vectors."
            ) from None


def save(vectors: Vectors, path: Path) -> None:
    """Write the binary format if the name ends in .bin or .bin.gz, and else the text format."""
    try:
        with _open(path, "wb") as file:
            file.write(f"{len(vectors.row_of)} {vectors.matrix.shape[1]}\n".encode())
            for token, row in vectors.row_of.items():
                vector = vectors.matrix[row].astype("<f4")
                values = (
                    vector.tobytes() if _is_binary(path) else " ".join(map(str, vector)).encode()
                )
                file.write(token.encode() + b" " + values + b"\n")
    except OSError as error:
        raise StorageError(f"Cannot write the vectors to {path}: {error.strerror}.") from error


def load(path: Path, wanted: Collection[str]) -> Vectors:
    """Read the vectors of the `wanted` tokens, which are lower-case, and skip the others.

    gensim's reader keeps every vector, which for a file of all PubMed's words takes many
    gigabytes. Of a token's several casings the first is kept: files list the commonest first.
    """
    found: dict[str, np.ndarray] = {}
    read = 0
    try:
        with _open(path, "rb") as file:
            total, width = _header(file)
            entries = _binary_entries(file, width) if _is_binary(path) else _text_entries(file)
            for name, values in entries:
                token = name.decode(errors="replace").lower()
                if token in wanted and token not in found:
                    found[token] = _vector(values, width, _is_binary(path), token)
                read += 1
            if read != total:
                raise ValueError(f"its first line promises {total:,} vectors, but it has {read:,}")
    except _UNREADABLE as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot read {path} as word2vec vectors (binary if named .bin, else text): {reason}."
        ) from error
    matrix = np.array(list(found.values()), dtype=np.float32).reshape(-1, width)
    return Vectors({token: row for row, token in enumerate(found)}, matrix, total)


def _header(file: BufferedIOBase) -> tuple[int, int]:
    match file.readline(100).decode("utf-8-sig", errors="replace").split():
        case [total, width] if (total + width).isdecimal() and 0 < int(width) <= _MOST_DIMENSIONS:
            return int(total), int(width)
    raise ValueError('its first line should give their number and length, such as "50000 300"')


def _text_entries(file: BufferedIOBase) -> Iterator[tuple[bytes, bytes]]:
    for line in file:
        if parts := line.split(None, 1):
            yield parts[0], b"".join(parts[1:])


def _binary_entries(file: BufferedIOBase, width: int) -> Iterator[tuple[bytes, bytes]]:
    size, buffer, start = 4 * width, file.read(_LONGEST_TOKEN + 4 * width), 0
    # Digits would otherwise be read as the bytes of other numbers, with no error.
    if _DIGITS.fullmatch(buffer.partition(b" ")[2][:size].partition(b"\n")[0]):
        raise ValueError("it holds text")
    while True:
        if len(buffer) - start < size + _LONGEST_TOKEN:
            buffer, start = buffer[start:] + file.read(1 << 20), 0
        space = buffer.find(b" ", start)
        if space < 0 or space + size >= len(buffer):
            return
        yield buffer[start:space].strip(), buffer[space + 1 : space + 1 + size]
        start = space + 1 + size


def _vector(values: bytes, width: int, binary: bool, token: str) -> np.ndarray:
    try:
        vector = np.frombuffer(values, "<f4") if binary else np.array(values.split(), np.float32)
    except ValueError:
        vector = np.empty(0)
    if len(vector) != width or not np.isfinite(vector).all():
        raise ValueError(f"the vector of {token!r} is not {width} numbers")
    return vector
