"""Tell a file's format from its content, and hand it to that format's reader."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from pubthemes.errors import InputError
from pubthemes.sources import content
from pubthemes.sources.content import NotAnExportError
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.readers import (
    abstract_text,
    bibtex,
    delimited,
    json_lines,
    pmid_list,
    pubtator,
    tagged,
    workbook,
)
from pubthemes.sources.readers.columns import Columns
from pubthemes.sources.readers.dialects import DIALECTS

_XML = re.compile(rb"[\s\xef\xbb\xbf\xfe\xff]*<[?!A-Za-z]")
_HTML = re.compile(rb"<!doctype html|<html\b", re.IGNORECASE)
_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
    b"SQLite format": "a database",
    b"BZh9": "compressed with bzip2, not gzip",
    b"\xfd7zXZ": "compressed with xz, not gzip",
}
_HEAD = 20_000
"""Characters in which a format's first line is sought, past any title or search history."""


def records(chunks: Iterator[bytes], columns: Columns, log: Log) -> Iterator[RawRecord]:
    """The records of a file of any supported format."""
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    for magic, kind in _OTHER_KINDS.items():
        if head.startswith(magic):
            raise NotAnExportError(f"it is {kind}; export the references as RIS or PubMed format")
    if head.startswith(workbook.MAGIC):
        return workbook.read(content.load(chunks), columns, log)
    if _XML.match(start := head[:1000].replace(b"\0", b"")):
        if _HTML.search(start):
            raise NotAnExportError("it is a web page, not an export; the download may have failed")
        from pubthemes.sources.readers import xml

        return xml.read(chunks, log)
    text = content.decode(content.load(chunks))
    if not text or text.isspace():
        raise NotAnExportError("it is empty")
    return _text_reader(text, columns, log)(text, log=log)


def _text_reader(text: str, columns: Columns, log: Log) -> Callable[..., Iterator[RawRecord]]:
    """The format that shows itself first, since an abstract may quote another's tags."""
    head = text[: len(text) - len(text.lstrip()) + _HEAD]
    if re.match(json_lines.SIGNATURE, head):
        return partial(json_lines.read, columns=columns)
    signatures: list[tuple[str, Callable[..., Iterator[RawRecord]]]] = [
        *((dialect.signature, partial(tagged.read, dialect=dialect)) for dialect in DIALECTS),
        (json_lines.OBJECT_LINE, partial(json_lines.read, columns=columns)),
        (pubtator.SIGNATURE, pubtator.read),
        (bibtex.SIGNATURE, bibtex.read),
    ]
    found = [
        (head.count("\n", 0, start.start()) + 1, reader)
        for signature, reader in signatures
        if (start := re.search(f"(?m)^(?:{signature})", head))
    ]
    if abstract_text.recognises(text):
        found.append((_HEAD, abstract_text.read))
    header = delimited.find_header(text, columns)
    # One word alone, such as "Abstract", is a header only if the file is nothing else.
    if header and (header.fields > 1 or not found):
        found.append((header.line, partial(delimited.read, header=header, columns=columns)))
    if found:
        return min(found, key=lambda one: one[0])[1]
    if pmid_list.recognises(text):
        return pmid_list.read
    if re.match(r"(?s)\s*1: .{20,3000}?\bPMID:\s\d", head):
        raise InputError('it is PubMed\'s "Summary (text)", with no abstracts; save as "PubMed"')
    raise NotAnExportError(delimited.why_no_header(head, log))
