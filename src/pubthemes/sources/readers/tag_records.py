"""Tell where one tagged record ends and the next begins, though either may have lost a line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from pubthemes.sources.readers.dialects import COCHRANE, PUBMED, RIS, Dialect
from pubthemes.sources.readers.tag_lines import Line

_ONCE = {"TI": "title", "T1": "title", "AB": "abstract", "N2": "abstract"}
_ONCE |= {tag: tag for tag in ("PY", "Y1", "DO", "ID", "AN", "UR")}
"""What two stretches of RIS do not both have, if they are parts of one record."""


def records(lines: Iterable[Line], dialect: Dialect) -> Iterator[list[Line]]:
    """The lines of each record."""
    if dialect is RIS:
        return (record for block in _up_to_er(lines) for record in _ris_records(block))
    return _records(lines, dialect)


def _records(lines: Iterable[Line], dialect: Dialect) -> Iterator[list[Line]]:
    ignored = dialect.ignored.split()
    once = {dialect.opens, dialect.ris.get("TI", "TI").split()[0]}
    once |= {"ID"} if dialect is COCHRANE else set()
    record: list[Line] = []
    met: set[str] = set()
    ended = False
    for line in lines:
        if line.tag in ignored:
            continue
        if ended or line.tag in met or line.tag == dialect.opens:
            # PMC puts its own id before the PMID.
            if record and (len(record) > 1 or record[0].tag != "PMC"):
                yield record
                record = []
            met.clear()
        record.append(line)
        if line.tag in once:
            met.add(line.tag)
        ended = line.tag == dialect.closes and (dialect is not PUBMED or line.value.endswith("\n"))
    if record:
        yield record


def _up_to_er(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """An ER with words after it, and then the rest of the same record, is a wrapped line."""
    last: list[Line] = []
    block: list[Line] = []
    for line in chain(lines, [None]):
        if line:
            block.append(line)
        if block and (line is None or line.tag == "ER"):
            if len(last) > 1 and last[-1].value.strip() and _goes_on(last, block):
                text = last.pop().value
                last[-1] = last[-1]._replace(value=f"{last[-1].value}\n ER -{text}")
                last += block
            else:
                yield from [last] if last else ()
                last = block
            block = []
    yield from [last] if last else ()


def _goes_on(last: list[Line], block: list[Line]) -> bool:
    had, has = ({_ONCE.get(line.tag, line.tag) for line in lines} for lines in (last, block))
    return has != {"ER"} and not (had & has & {"TY", "title", "abstract"})


def _ris_records(block: list[Line]) -> Iterator[list[Line]]:
    """TY may stand anywhere in a record. It starts a new one only where an ER has been lost."""
    if all(line.tag != "TY" for line in block[1:]):
        yield block
        return
    counts = Counter(line.tag for line in block)
    opens = block[0].tag if counts[block[0].tag] == counts["TY"] > 1 else "TY"
    starts = [place for place, line in enumerate(block) if place == 0 or line.tag == opens]
    record: list[Line] = []
    has: set[str] = set()
    for start, end in zip(starts, [*starts[1:], len(block)], strict=True):
        brings = {_ONCE[line.tag] for line in block[start:end] if line.tag in _ONCE}
        if has & brings or (has and "title" in brings and record[0].tag == "TY"):
            yield record
            record, has = [], set()
        record += block[start:end]
        has |= brings
    yield record
