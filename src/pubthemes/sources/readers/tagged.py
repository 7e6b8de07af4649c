"""Text in which each line starts with a tag: PubMed format, RIS, Web of Science, Ovid, EndNote."""

import re
from collections.abc import Iterator

from pubthemes.errors import InputError
from pubthemes.sources.entries import Entry, Log
from pubthemes.sources.readers.dialects import DIALECTS, PUBMED, RIS, Dialect
from pubthemes.sources.readers.tag_lines import Tags, records
from pubthemes.sources.readers.tags import entry

_MOST_WORDS_BETWEEN = 100


def read(text: str, dialect: Dialect, log: Log) -> Iterator[Entry]:
    """The records of `text`. Lines before and between records are passed over."""
    log.format = dialect.name
    _refuse_mixture(text, dialect)
    closed = unclosed = 0
    line = 0
    tags: Tags = {}
    for line, tags in records(text, dialect):
        if dialect.closes in tags:
            closed += 1
        elif "BTI" not in tags:  # PubMed gives books no closing line.
            unclosed += 1
        yield entry(line, tags, dialect)
        if dialect is RIS and len("".join(tags.get("ER", ())).split()) > _MOST_WORDS_BETWEEN:
            log.skip(line, "after this record stands a long text that is not RIS")
    if closed and unclosed == 1 and dialect.closes not in tags and "BTI" not in tags:
        if dialect is PUBMED and not text.endswith("\n"):
            raise InputError(f"it is truncated in the record that starts at line {line}")
        log.cautions.append(
            f"the last record, at line {line}, has no {dialect.closes} line. "
            "It was read, but the file may be cut short."
        )


def _refuse_mixture(text: str, dialect: Dialect) -> None:
    """The formats share tags, so one's records would pass, garbled, for another's."""
    others = [other for other in DIALECTS if other is not dialect]
    starts = "|".join(f"({other.record_start})" for other in others)
    if found := re.search(rf"\n(?=[\nE])(?:ER  - ?|EF)?\n(?:{starts})", text):
        other, line = others[(found.lastindex or 1) - 1], text.count("\n", 0, found.end()) + 1
        raise InputError(
            f"it turns from {dialect.name} into {other.name} at line {line}; give them as two files"
        )
