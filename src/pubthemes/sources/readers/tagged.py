"""Text in which each line starts with a tag: PubMed format, RIS, Web of Science, Ovid, EndNote."""

import re
from collections.abc import Iterator
from functools import cache

from pubthemes.errors import InputError
from pubthemes.sources.entries import Entry, Log
from pubthemes.sources.readers.dialects import PUBMED, RIS, Dialect
from pubthemes.sources.readers.tags import entry

# A file with no final line end, joined to the next, leaves that one's first tag mid-line.
_SEAMS = re.compile(r"PMID- \d+ *\n+OWN -|TY  - [A-Z]+ *\n|FN (?:Clarivate|Thomson)|%0 Journal A")
_SPELLED_TAG = re.compile(r"^([A-Z][\w/&() -]{1,50}?) *$(?=\n  \S)", re.MULTILINE)


def read(text: str, dialect: Dialect, log: Log) -> Iterator[Entry]:
    """The records of `text`. Lines before and between records are passed over."""
    log.format = dialect.name
    closed = unclosed = 0
    line = 0
    tags: dict[str, list[str]] = {}
    for line, tags in _records(_plain(text, dialect), dialect):
        if dialect.closes in tags:
            closed += 1
        elif "BTI" not in tags:  # PubMed gives books no closing line.
            unclosed += 1
        yield entry(line, tags, dialect)
    if closed and unclosed == 1 and dialect.closes not in tags and "BTI" not in tags:
        if dialect is PUBMED and not text.endswith("\n"):
            raise InputError(f"it is truncated in the record that starts at line {line}")
        log.cautions.append(
            f"the last record, at line {line}, has no {dialect.closes} line. "
            "It was read, but the file may be cut short."
        )


def _plain(text: str, dialect: Dialect) -> str:
    """Undo what a web page or word processor did to the tags. No line is added or lost."""
    if not text.isascii():
        text = text.replace("\ufeff", "").replace("\xa0", " ")
        text = re.sub(r"\n([A-Z][A-Z\d]{1,3} {0,2})[‐–—](?= |\n)", r"\n\1-", text)
    if dialect.spelled_out:
        text = _SPELLED_TAG.sub(lambda name: f"{dialect.spelled_out.get(name[1], 'ZZ')}  -", text)
    return text


def _records(text: str, dialect: Dialect) -> Iterator[tuple[int, dict[str, list[str]]]]:
    ignored = dialect.ignored.split()
    title = dialect.fields["title"].split()[0]
    tags: dict[str, list[str]] = {}
    start, ended = 0, False
    for line, tag, value in _tagged_lines(text, dialect):
        if tag in ignored:
            continue
        # A record may have lost its first line, or its last.
        untagged_start = dialect is not RIS and tag == title and title in tags
        if (tag == dialect.opens or ended or untagged_start) and tags.keys() - {"PMC"}:
            yield start, tags
            tags = {}
        if not tags:
            start = line
        tags.setdefault(tag, []).append(value)
        ended = tag == dialect.closes and (dialect is not PUBMED or value.endswith("\n"))
        if ended and dialect is RIS:
            # Ovid's links follow the record that they belong to.
            tags.setdefault("LK", []).extend(re.findall(r"(?m)^Link to .*", value))
    if tags:
        yield start, tags


def _tagged_lines(text: str, dialect: Dialect) -> Iterator[tuple[int, str, str]]:
    """Each tag's line number, the tag, and everything up to the next tag."""
    line = 0
    for part in _joined_files(text):
        part = "\n" + part
        tag, position = "", 0
        for found in _tag_pattern(dialect).finditer(part):
            value = part[position : found.start()]
            if tag:
                yield line, tag, value
            line += value.count("\n") + 1
            tag, position = found[1], found.end()
        if tag:
            yield line, tag, part[position:]
        line += part.count("\n", position) - 1


def _joined_files(text: str) -> Iterator[str]:
    start = 0
    for seam in _SEAMS.finditer(text):
        if seam.start() and text[seam.start() - 1] != "\n":
            yield text[start : seam.start()]
            start = seam.start()
    yield text[start:]


@cache
def _tag_pattern(dialect: Dialect) -> re.Pattern[str]:
    named = [dialect.opens, dialect.closes, dialect.database, *dialect.fields.values()]
    known = "|".join(map(re.escape, " ".join([*named, *dialect.kept.values()]).split()))
    return re.compile("\n" + dialect.tag.replace("KNOWN", known), re.MULTILINE)
