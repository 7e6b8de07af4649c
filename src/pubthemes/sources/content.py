"""The bytes of a file or of standard input, decompressed, and those bytes as text."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from pubthemes.errors import InputError
from pubthemes.sources import limits

STANDARD_INPUT = Path("-")
# Given a sample to judge as prose, charset-normalizer takes "Vγ9Vδ2" in UTF-8 for cp1252.
_FIRST_THAT_FITS: dict[str, Any] = {
    "cp_isolation": ["ascii", "utf_8", "utf_16", "cp1252"],
    **{"steps": 1, "chunk_size": 1, "threshold": 10, "preemptive_behaviour": False},
}


class NotAnExportError(InputError):
    """The file is of no kind that holds papers, as opposed to a damaged export."""


class _Counted(io.RawIOBase):
    """A stream that counts its bytes, and can show its first ones even if it is a pipe."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._unread = self.magic = stream.read(2)
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data, self._unread = self._unread or self._stream.read(len(buffer)), b""
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)


def chunks(path: Path) -> Iterator[bytes]:
    """The content in pieces of about a megabyte, each ending at a line's end where it can."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            stored = _Counted(file)
            plain = io.BufferedReader(stored)
            stream = gzip.GzipFile(fileobj=plain) if stored.magic == b"\x1f\x8b" else plain
            size = 0
            while chunk := stream.read(limits.MB) + stream.readline(limits.MB):
                size += len(chunk)
                limits.check_size(size, stored.count, limits.STREAMED_BYTES)
                yield chunk
    except EOFError:
        raise InputError("it is truncated: the gzip data ends early") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"its gzip data is damaged ({error})") from None
    except FileNotFoundError:
        raise InputError("no such file or folder") from None
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None


def load(pieces: Iterator[bytes]) -> bytes:
    """All of the content."""
    content = io.BytesIO()
    for piece in pieces:
        content.write(piece)
        limits.check_size(content.tell(), content.tell(), limits.LOADED_BYTES)
    return content.getvalue()


def decode(content: bytes) -> str:
    """The content as text, with plain line ends."""
    from charset_normalizer import from_bytes

    match = from_bytes(content, **_FIRST_THAT_FITS).best()
    text = "\0" if match is None else str(match)
    if "\0" in text:
        if text.count("\0") * 20 > len(text):
            raise NotAnExportError("it is a binary file, or not in UTF-8, cp1252 or marked UTF-16")
        text = text.replace("\0", " ")  # Databases let a stray one through.
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Joining files leaves their byte-order marks behind; DOS `copy` adds an end-of-file mark.
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")


def read_text(path: Path) -> str:
    """The text of a file, gzipped or not. An error names the file."""
    try:
        return decode(load(chunks(path)))
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
