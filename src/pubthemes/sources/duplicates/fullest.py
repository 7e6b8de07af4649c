"""One record out of several for the same paper."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from itertools import chain
from typing import Any

from pubthemes.records import INCLUDE, Record, Scalar, Tag
from pubthemes.sources.duplicates.compare import is_rounding
from pubthemes.sources.duplicates.profile import given_id, page_range
from pubthemes.sources.duplicates.spelling import fold, fold_title, letters

_FIELDS = tuple(field.name for field in fields(Record))
_REPEATED_TAGS = {"UR", "L1", "L2", "L4", "RN", "LB", *(f"C{number}" for number in range(1, 9))}
"""Links and the user's own fields. Of any other tag, one record's values are enough."""


def rank(record: Record) -> tuple[str, int, str, str, str]:
    """Greater for the better record: PubMed's newest, then the fullest. Equal only if they are."""
    size = len(record.title) + len(record.abstract)
    return (record.revision, size, record.id, record.source, repr(record))


def fullest(records: Sequence[Record]) -> Record:
    """The fullest value of each field. An older version of a PMID only fills gaps."""
    records = sorted(records, key=rank, reverse=True)
    best = records[0]
    current = [record for record in records if record.revision in ("", best.revision)]
    merged = _combined(current, records)
    id = min(filter(None, map(given_id, records)), default=merged.pmid or merged.doi or best.id)
    named = next((record for record in records if record.id == id), best)
    return replace(merged, id=id, source=named.source or merged.source)


def filled(record: Record, others: Sequence[Record]) -> Record:
    """`record` with its gaps filled from `others`, and with their notes, flags and decisions."""
    return _combined([record], [record, *sorted(others, key=rank, reverse=True)])


def _combined(preferred: Sequence[Record], records: Sequence[Record]) -> Record:
    """Both lists have the best record first. A field with no rule of its own takes the longest."""
    values = {}
    for name in _FIELDS:
        given = _given(records, name)
        if len(given) < 2:
            values[name] = given[0] if given else getattr(records[0], name)
        elif name in _POOLED:
            values[name] = _POOLED[name](given)
        else:
            values[name] = _CHOSEN.get(name, _longest)(_given(preferred, name) or given)
    return Record(**values)


def _given(records: Sequence[Record], name: str) -> list[Any]:
    return [value for record in records if (value := getattr(record, name))]


def _longest(values: Sequence[Any]) -> Any:
    return max(values, key=len) if isinstance(values[0], str | tuple) else values[0]


def _first(values: Sequence[Any]) -> Any:
    return values[0]


def _title(titles: Sequence[str]) -> str:
    """A database's note does not make a title fuller."""
    return max(titles, key=lambda t: (len(letters(fold_title(t))), fold_title(t) == fold(t)))


def _pmid(pmids: Sequence[str]) -> str:
    return next((pmid for pmid in pmids if is_rounding(pmids[0], pmid)), pmids[0])


def _pages(pages: Sequence[str]) -> str:
    return next(filter(page_range, pages), pages[0])


def _decision(decisions: Sequence[str]) -> str:
    """As in screening, a paper that one reviewer includes goes on to the next stage."""
    return INCLUDE if INCLUDE in decisions else decisions[0]


def _union(lists: Iterable[Iterable[Any]]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def _tags(lists: Sequence[Sequence[Tag]]) -> tuple[Tag, ...]:
    tags = list(lists[0])
    for more in lists[1:]:
        have, closed = set(tags), {name for name, _ in tags} - _REPEATED_TAGS
        tags += [tag for tag in more if tag[1] and tag[0] not in closed and tag not in have]
    return tuple(tags)


def _extra(extras: Sequence[Mapping[str, Scalar]]) -> dict[str, Scalar]:
    return {
        name: _all([extra[name] for extra in extras if name in extra]) for name in _union(extras)
    }


def _all(values: Sequence[Any]) -> Any:
    """Where files disagree, every value. Merging the result with any of them changes nothing."""
    if all(value == values[0] for value in values):
        return values[0]
    given = sorted(map(str, values), key=len, reverse=True)
    have = set(given[0].split("; "))
    parts = _union(value.split("; ") for value in given[1:])
    return "; ".join([given[0], *(part for part in parts if part and part not in have)])


_Rule = Callable[[Sequence[Any]], Any]
_CHOSEN: dict[str, _Rule] = {
    **dict.fromkeys(("id", "source", "revision", "doi", "pmcid", "reference_type"), _first),
    **dict.fromkeys(("volume", "issue", "article_number"), _first),
    **{"title": _title, "pmid": _pmid, "pages": _pages},
}
"""How one value is chosen among those of the preferred records."""
_POOLED: dict[str, _Rule] = {
    "label": _all,
    "extra": _extra,
    "decision": _decision,
    "notes": _union,
    "keywords": _union,
    "tags": _tags,
}
"""How the values of all the records are put together, for what a user may have added."""
