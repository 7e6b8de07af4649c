"""JSON by msgspec, which is five times as quick as the standard library.

A record made in Python can hold half a surrogate pair, which only the standard library writes.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec
import numpy as np

_BATCH = 2000
"""Items, which for papers is some 4 MB."""


def encoded(data: object, plain: Callable[[Any], Any] = np.generic.item) -> bytes:
    """Compact JSON, in which NaN is null. `plain` converts what has no form in JSON."""
    try:
        return msgspec.json.encode(data, enc_hook=plain)
    except UnicodeEncodeError:
        return escaped(data, plain)


def escaped(data: object, plain: Callable[[Any], Any]) -> bytes:
    """JSON in ASCII, which keeps any text, and NaN too."""
    return json.dumps(msgspec.to_builtins(data, enc_hook=plain), separators=(",", ":")).encode()


def decoded(content: bytes, kind: Any) -> Any:
    """What either of the two wrote, as a value of the type `kind`."""
    try:
        return msgspec.json.decode(content, type=kind)
    except msgspec.DecodeError:
        return msgspec.convert(json.loads(content), kind)


def in_pieces(items: Iterable[Any], encode: Callable[[Any], bytes] = encoded) -> Iterator[bytes]:
    """A JSON list, a batch at a time, so that no second copy of all the papers' text is made."""
    rest, comma = iter(items), b""
    yield b"["
    while batch := list(islice(rest, _BATCH)):
        yield comma + memoryview(encode(batch))[1:-1]
        comma = b","
    yield b"]"
