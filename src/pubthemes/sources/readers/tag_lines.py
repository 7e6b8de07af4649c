"""Cut tagged text into its tags, each with its value."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pubthemes.sources.readers.dialects import PUBMED, Dialect

_PIECE = 1_000_000
"""Characters split at a time, as a list of every line would take much memory."""
_SPELLED_TAG = re.compile(r"\n([A-Z][\w/&() -]{1,50}?) *(?=\n  \S)")
_DASHED_TAG = re.compile(r"\n([A-Z][A-Z\d]{1,3} {0,2})[‐–—](?= |\n)")
_TEXT_TAGS = {"TI", "T1", "AB", "N2", "N1", "OAB"}
_NEVER_TEXT = _TEXT_TAGS | {"AU", "A1", "JO", "JF", "T2", "KW"}
"""Someone who types a tag by hand may well type these, and words after them."""
_PROSE = re.compile(r" *(?:[a-z]+\b(?![:/.]\S)|.*\b[a-z]{2,}\b.* [a-z]{2,}\b)")


class Line(NamedTuple):
    """A tag, and everything up to the next."""

    number: int
    tag: str
    value: str


def lines(text: str, dialect: Dialect) -> Iterator[Line]:
    """The tagged lines. One that only looks tagged goes on with the value before it."""
    known = _known(dialect)
    last, last_marker = Line(0, "", ""), ""
    for number, piece in _pieces(text, dialect):
        before, *parts = _tag_pattern(dialect).split(_plain(piece, dialect))
        number += before.count("\n")
        rest: list[str] = []
        for marker, tag, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if last.tag and (
                (dialect is PUBMED and tag not in known)
                or (last.tag in _TEXT_TAGS and _is_text(marker, tag, value, last_marker, dialect))
            ):
                rest.append(f"\n{marker}{value}")
            else:
                if last.tag:
                    yield last._replace(value=last.value + "".join(rest)) if rest else last
                last, last_marker, rest = Line(number, tag, value), marker, []
            number += value.count("\n") + 1
        last = last._replace(value=last.value + "".join(rest))
    if last.tag:
        yield last


def _is_text(marker: str, tag: str, value: str, last_marker: str, dialect: Dialect) -> bool:
    """Whether a line such as "ER - positive ones were rare" is a wrapped line of an abstract."""
    if tag == dialect.closes and dialect is not PUBMED:
        return any(map(str.isalpha, value.partition("\n")[0]))
    untidy = len(marker) < len(last_marker) and marker.endswith("-")
    return untidy and tag not in _NEVER_TEXT and _PROSE.match(value[:200]) is not None


def _pieces(text: str, dialect: Dialect) -> Iterator[tuple[int, str]]:
    """The text in parts that each start at a tag, with the number of each one's first line."""
    # A file with no final line end, joined to the next, leaves that one's first tag mid-line.
    starts = (found.start() for found in re.finditer(dialect.record_start, text))
    seams = [start for start in starts if start and text[start - 1] != "\n"]
    start, line = 0, 1
    for end in [*seams, len(text)]:
        while start < end:
            tag = _tag_pattern(dialect).search(text, start + _PIECE, end)
            stop = tag.start() if tag else end
            yield line, text[start:stop]
            line += text.count("\n", start, stop)
            start = stop


def _plain(piece: str, dialect: Dialect) -> str:
    """Undo what a web page or word processor did to the tags. Each then follows a line end."""
    piece = "\n" + piece
    if not piece.isascii():
        piece = _DASHED_TAG.sub(r"\n\1-", piece.replace("\ufeff", "").replace("\xa0", " "))
    if dialect.spelled_out:
        piece = _SPELLED_TAG.sub(lambda m: f"\n{dialect.spelled_out.get(m[1], 'ZZ')}  -", piece)
    return piece


@cache
def _tag_pattern(dialect: Dialect) -> re.Pattern[str]:
    """Its groups are the tag as it is written, with its dash, and the tag alone."""
    known = "|".join(map(re.escape, sorted(_known(dialect))))
    return re.compile(f"\n({dialect.tag.replace('KNOWN', known)})", re.MULTILINE)


@cache
def _known(dialect: Dialect) -> frozenset[str]:
    named = [dialect.opens, dialect.closes, dialect.others, *dialect.ris.values()]
    return frozenset(" ".join([*named, *(place.tag for place in dialect.pmids)]).split())
