"""Cut tagged text into records, each a mapping from its tags to their values."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from pubthemes.sources.readers.dialects import PUBMED, RIS, Dialect

Tags = dict[str, list[str]]

_PIECE = 1_000_000
"""Characters split at a time, as a list of every line would take much memory."""
_SPELLED_TAG = re.compile(r"\n([A-Z][\w/&() -]{1,50}?) *(?=\n  \S)")
_DASHED_TAG = re.compile(r"\n([A-Z][A-Z\d]{1,3} {0,2})[‐–—](?= |\n)")
_LINK = re.compile(r"\nLink to .*")


def records(text: str, dialect: Dialect) -> Iterator[tuple[int, Tags]]:
    """Each record and its first line. A value is everything up to the next tag."""
    ignored = dialect.ignored.split()
    # A record may have lost its first line, or its last. Only RIS may repeat its title.
    title = dialect.fields["title"].split()[0] if dialect is not RIS else ""
    boundaries = {dialect.opens, dialect.closes, title, *ignored}
    ordinary = _known(dialect) - boundaries
    tags: Tags = defaultdict(list)
    start, ended, last = 0, True, ""
    for line, piece in _pieces(text, dialect):
        before, *parts = _tag_pattern(dialect).split(_plain(piece, dialect))
        values = parts[1::2]
        line, counted = line + before.count("\n"), 0
        for index, (tag, value) in enumerate(zip(parts[::2], values, strict=True)):
            if ended or tag not in ordinary:
                if tag in ignored:
                    continue
                if dialect.unused and tag not in boundaries and not ended:
                    tags[last][-1] += f"\n{tag} -{value}"  # A wrapped line that lost its indent.
                    continue
                opens = ended or tag == dialect.opens or (tag == title and title in tags)
                if opens and tags.keys() - {"PMC"}:
                    yield start, dict(tags)
                    tags.clear()
                if not tags:
                    line += index - counted + "".join(values[counted:index]).count("\n")
                    start, counted = line, index
                ended = tag == dialect.closes and (dialect is not PUBMED or value.endswith("\n"))
                if ended and dialect is RIS:
                    tags["LK"] += _LINK.findall(value)  # Ovid's links follow their record.
            tags[tag].append(value)
            last = tag
    if tags:
        yield start, dict(tags)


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
    known = "|".join(map(re.escape, sorted(_known(dialect))))
    return re.compile("\n" + dialect.tag.replace("KNOWN", known), re.MULTILINE)


def _known(dialect: Dialect) -> set[str]:
    named = [dialect.opens, dialect.closes, dialect.database, dialect.unused]
    return set(" ".join([*named, *dialect.fields.values(), *dialect.kept.values()]).split())
