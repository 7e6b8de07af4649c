"""One record out of several for the same paper."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pubthemes.records import Record
from pubthemes.sources.entries import CITATION, content_id

_LONGEST = ("title", "abstract", "journal", "mesh", "authors", "publication_types", "language")


def ranked(records: Sequence[Record]) -> list[Record]:
    """The best record first: PubMed's newest, then the fullest. Order of input plays no part."""
    return sorted(records, key=rank, reverse=True)


def rank(record: Record) -> tuple[Any, ...]:
    """Greater for the better record, and equal only for records that are equal in effect."""
    size = len(record.title) + len(record.abstract)
    rest = (record.id, record.source, record.title, record.abstract, record.year or 0, record.doi)
    more = [getattr(record, name) for name in _LONGEST]
    return (record.revision, size, rest, more, record.label, sorted(record.extra.items()))


def fullest(records: Sequence[Record]) -> Record:
    """The fullest value of each field. An older version of a PMID only fills gaps."""
    records = ranked(records)
    best = records[0]
    current = [record for record in records if record.revision in ("", best.revision)]
    longest = {
        name: max((getattr(record, name) for record in current), key=len)
        or _first(getattr(record, name) for record in records)
        or getattr(best, name)
        for name in _LONGEST
    }
    pmid = _first(record.pmid for record in records) or ""
    doi = _first(record.doi for record in records) or ""
    return replace(
        best,
        id=min(filter(None, map(_given_id, records)), default=pmid or doi or best.id),
        year=_first(record.year for record in records),
        pmid=pmid,
        doi=doi,
        label=_all(record.label for record in records),
        retracted=any(record.retracted for record in records),
        extra=_extra(records, current),
        **longest,
    )


def _given_id(record: Record) -> str:
    return (
        ""
        if record.id in (record.pmid, record.doi) or record.id == content_id(record)
        else record.id
    )


def _extra(records: Sequence[Record], current: Sequence[Record]) -> dict[str, str]:
    """Where two files disagree, as on a screening decision, both values are kept."""
    extra = {}
    for name in dict.fromkeys(name for record in records for name in record.extra):
        having = [r for r in current if name in r.extra] or [r for r in records if name in r.extra]
        given = [record.extra[name] for record in having]
        extra[name] = given[0] if name in CITATION else _all(given)
    return extra


def _first(values: Iterable[Any]) -> Any:
    return next(filter(None, values), None)


def _all(values: Iterable[str]) -> str:
    """Every part of every value. Merging the result with any of them again changes nothing."""
    given = sorted(values, key=len, reverse=True)
    have = set(given[0].split("; "))
    parts = dict.fromkeys(part for value in given[1:] for part in value.split("; "))
    return "; ".join([given[0], *(part for part in parts if part and part not in have)])
