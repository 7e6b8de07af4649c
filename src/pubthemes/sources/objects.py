"""Papers from Python objects: records, dicts, strings and data frames."""

from collections.abc import Iterable, Mapping
from typing import Any

from pubthemes.errors import InputError
from pubthemes.intake import Intake
from pubthemes.records import Record, Source
from pubthemes.sources.building import build
from pubthemes.sources.gather import distinct_papers
from pubthemes.sources.ids import content_id
from pubthemes.sources.papers import Papers
from pubthemes.sources.raw import Log
from pubthemes.sources.readers import mappings
from pubthemes.sources.readers.columns import Columns, Layout, check, check_found
from pubthemes.sources.readers.decision_column import decided
from pubthemes.sources.unused import UnusedText

_SOURCE = "Python"


def from_objects(objects: Any, *, columns: Columns | None = None, as_given: bool = False) -> Papers:
    """The distinct papers among records, dicts or strings, or in a pandas or Polars frame.

    `as_given` leaves the markup in their texts, so that offsets in them hold.
    """
    if isinstance(objects, Papers):
        return distinct_papers(objects)
    rows, log = _convert(objects, columns or {}, as_given)
    records = tuple(filter(None, rows))
    if rows and not records:
        raise InputError(
            f"No item is a paper: the first is unusable, as {log.unreadable[0].reason}."
        )
    intake = Intake((Source(_SOURCE, "objects", len(records)),), unreadable=tuple(log.unreadable))
    return distinct_papers(Papers(records, intake))


def as_records(objects: Any, *, columns: Columns | None = None) -> list[Record]:
    """Exactly one record per item, in order. Nothing is merged, so ids may repeat."""
    blank = Record(content_id(Record("")), source=_SOURCE)
    return [record or blank for record in _convert(objects, columns or {})[0]]


def _convert(
    objects: Any, columns: Columns, as_given: bool = False
) -> tuple[list[Record | None], Log]:
    check(columns)
    log = Log(_SOURCE)
    items = list(_items(objects, columns))
    records = [item if isinstance(item, Record) else None for item in items]
    rows = (
        (number, {"abstract": item} if isinstance(item, str) else item)
        for number, item in enumerate(items, 1)
        if not isinstance(item, Record)
    )
    unused = UnusedText(columns)
    try:
        for raw in decided(mappings.read(rows, columns, log), columns, log):
            records[raw.line - 1] = record = build(raw, log, as_given)
            if record:
                unused.add(record)
        if problem := unused.problem(log.headers, lambda *pair: f"columns={dict([pair])!r}"):
            raise InputError(problem)
    except InputError as error:
        raise InputError(f"The input cannot be used: {error}.") from None
    if log.headers:
        check_found(columns, log.headers)
    return records, log


def _items(objects: Any, columns: Columns) -> Iterable[Any]:
    if hasattr(objects, "columns"):
        return _rows(objects, columns)
    if isinstance(objects, str | bytes | Mapping) or not isinstance(objects, Iterable):
        raise InputError(
            "Papers must be a list of records, dicts or strings, or a data frame, "
            f"not a {type(objects).__name__}. To read a file, use pubthemes.read()."
        )
    return objects


def _rows(frame: Any, columns: Columns) -> Iterable[Mapping[Any, Any]]:
    if hasattr(frame, "iter_rows"):
        header, rows = list(frame.columns), frame.iter_rows()
    else:
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index()  # A named index, such as "pmid", is a column too.
        header, rows = list(frame.columns), frame.itertuples(index=False, name=None)
    names = list(map(str, header))
    check_found(columns, names)
    if not Layout(names, columns).has_text:
        raise InputError(
            f"The data frame has no title or abstract among its columns ({', '.join(names):.200}). "
            'Name one, as in columns={"abstract": "Summary"}.'
        )
    return (dict(zip(names, row, strict=True)) for row in rows)
