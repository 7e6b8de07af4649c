"""Text in which each line starts with a tag: PubMed format, RIS, Web of Science and others."""

import re
from collections.abc import Iterator

from pubthemes.errors import InputError
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.readers import medline, ris, tag_lines, tag_records
from pubthemes.sources.readers.dialects import DIALECTS, PUBMED, RIS, Dialect

_MOST_WORDS_BETWEEN = 100


def read(text: str, dialect: Dialect, log: Log) -> Iterator[RawRecord]:
    """The records of `text`. Lines before and between records are passed over."""
    log.format = dialect.name
    _refuse_mixture(text, dialect)
    closed = unclosed = line = 0
    is_open = False
    for lines in tag_records.records(tag_lines.lines(text, dialect), dialect):
        line, tags = lines[0].number, [(tag, value) for _, tag, value in lines]
        names = {tag for tag, _ in tags}
        is_open = dialect.closes not in names and "BTI" not in names  # A book has no SO.
        closed, unclosed = closed + (dialect.closes in names), unclosed + is_open
        yield medline.record(line, tags) if dialect is PUBMED else ris.record(line, tags, dialect)
        if dialect is RIS and not is_open and len(lines[-1].value.split()) > _MOST_WORDS_BETWEEN:
            log.skip(line, "after this record stands a long text that is not RIS")
    if closed and unclosed == 1 and is_open:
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
