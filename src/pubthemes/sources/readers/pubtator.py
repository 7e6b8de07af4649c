"""The papers in PubTator text. Their annotations are the business of `concepts`."""

import re
from collections.abc import Iterator

from pubthemes.sources.raw import Log, RawRecord

SIGNATURE = r"[^\s|]+\|t\|"
_PASSAGE = re.compile(r"([^\s|]+)\|([ta])\|(.*)")


def read(text: str, log: Log) -> Iterator[RawRecord]:
    """The text is left as it is, but for any markup, so that the file's offsets hold."""
    log.format = "PubTator"
    start = 0
    fields: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if passage := _PASSAGE.match(line):
            id, name = passage[1], "title" if passage[2] == "t" else "abstract"
            if fields and (id != fields["id"] or name in fields):
                yield RawRecord(start, fields, verbatim=True)
                fields = {}
            if not fields:
                start, fields = number, {"id": id, "pmid": id if id.isdigit() else ""}
            fields[name] = passage[3]
        elif line.strip() and "\t" not in line and fields:
            log.skip(number, "it is neither a title, an abstract nor an annotation")
    if fields:
        yield RawRecord(start, fields, verbatim=True)
