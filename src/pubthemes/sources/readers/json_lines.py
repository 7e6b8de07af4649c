"""JSON lines, and JSON that is a list of records or one record after another."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pubthemes.errors import InputError
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.readers import json_shapes, mappings
from pubthemes.sources.readers.columns import Columns

SIGNATURE = r"""(?:\s*(?:#|//|```).*\n)*\s*(?:\{\s*["'}]|\[\s*(?:[\[{\]]|$))"""
OBJECT_LINE = r'\{ *"[^"\n]+" *:.*\}[ ,]*$'
_DECODER = json.JSONDecoder(strict=False)
_NEXT = re.compile(r"(?:[\s,\ufeff]+|(?:#|//|```).*)*+(.)")
_ONE_PER_LINE = re.compile(r"^[ \t]{0,1}\{.*\}[ \t,]*$", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD]")


def read(text: str, columns: Columns, log: Log) -> Iterator[RawRecord]:
    """In JSON lines, a bad line costs only itself."""
    first = _NEXT.match(text)
    by_line = bool(first and first[1] != "[" and _ONE_PER_LINE.search(text))
    log.format = "JSON lines" if by_line else "JSON"
    found = _values(text, by_line, log)
    rows = ((line, row) for line, value in found for row in json_shapes.records(value, columns))
    return mappings.read(rows, columns, log)


def _values(text: str, by_line: bool, log: Log) -> Iterator[tuple[int, Any]]:
    position = counted = 0
    line = 1
    while found := _NEXT.match(text, position):
        start = found.start(1)
        line, counted = line + text.count("\n", counted, start), start
        end = text.find("\n", start) if by_line else -1
        # An error's position is counted from the start of its string, so keep that short.
        piece, offset = (text[start:end], start) if end >= 0 else (text, 0)
        try:
            value, length = _DECODER.raw_decode(piece, start - offset)
        except ValueError as error:
            cause = getattr(error, "msg", "a number is too long").removesuffix(" at")
            if end >= 0:
                log.skip(line, f"it is not valid JSON ({cause})")
                position = end
                continue
            if not text.rstrip().endswith(("}", "]")) or getattr(error, "pos", 0) >= len(text):
                raise InputError(
                    f"it is truncated in the JSON that starts at line {line}"
                ) from None
            where = getattr(error, "lineno", line)
            if not by_line:
                raise InputError(f"its JSON is malformed at line {where}: {cause}") from None
            log.skip(line, f"it is not valid JSON ({cause})")
            return
        position = offset + length
        if _ESCAPED_SURROGATE.search(text, start, position):
            # Half of a surrogate pair cannot be written to any file.
            value = json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
        yield line, value
