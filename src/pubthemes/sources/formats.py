"""Tell a file's format from its content, and hand it to that format's reader."""

import re
from collections.abc import Iterator
from itertools import chain

from pubthemes.sources import content
from pubthemes.sources.content import NotAnExportError
from pubthemes.sources.entries import Entry, Log
from pubthemes.sources.readers import json_lines, pubtator, tagged
from pubthemes.sources.readers.columns import Columns
from pubthemes.sources.readers.dialects import DIALECTS


def entries(chunks: Iterator[bytes], columns: Columns, log: Log) -> Iterator[Entry]:
    """The entries of a file of any supported format."""
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if head.lstrip().startswith(b"<"):
        from pubthemes.sources.readers import xml

        return xml.read(chunks, log)
    text = content.decode(content.load(chunks))
    if text.startswith(("{", "[")):
        return json_lines.read(text, columns, log)
    if re.search(pubtator.SIGNATURE, text[:1000]):
        return pubtator.read(text, log)
    for dialect in DIALECTS:
        if re.search(f"(?m)^(?:{dialect.signature})", text[:10000]):
            return tagged.read(text, dialect, log)
    raise NotAnExportError("it is in no format that pubthemes reads")
