"""Records that come as keys and values: JSON objects, dicts and the rows of data frames."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pubthemes.records import Scalar, Tag
from pubthemes.sources import earlier, limits, values
from pubthemes.sources.raw import Log, RawRecord, Value
from pubthemes.sources.readers import nested
from pubthemes.sources.readers.columns import Cell, Columns, Layout, as_text

_MISSING = {"nan", "NaT", "<NA>"}
_SERVICE_KEYS = {"abstractText", "authorString", "container-title", "paperId", "display_name"}
_SERVICE_KEYS |= {"abstract_inverted_index", "issued", "dc:title"}
"""A record with one of these is a database's, so no offsets of the user's count in its text."""
_LISTS = {"authors", "affiliations", "mesh", "keywords", "chemicals", "publication_types"}
_LARGEST_INTEGER = 2**63 - 1


def read(
    rows: Iterable[tuple[int, Any]], columns: Columns, log: Log, verbatim: bool = True
) -> Iterator[RawRecord]:
    """A record for each numbered mapping. Keys are understood as a table's headers are."""
    layouts: dict[tuple[Any, ...], Layout] = {}
    for line, row in rows:
        if not isinstance(row, (dict, Mapping)):
            log.skip(line, "it is not an object with a title or abstract")
            continue
        row, tags, others = _unpacked(row)
        names = tuple(row)
        if names not in layouts:
            layouts[names] = Layout(list(map(str, names)), columns)
            log.headers |= layouts[names].meanings
        layout = layouts[names]
        cells, is_flat = [*row.values()], True
        for at, value in enumerate(cells):
            if type(value) is not str:
                cells[at], is_flat = cell(value), is_flat and not _is_nested(value)
        inner = {} if is_flat else _inner_fields(row)
        if not layout.has_papers and inner.keys().isdisjoint(("title", "abstract", "pmid")):
            found = ", ".join(map(str, names))
            log.skip(line, f"it has no title, abstract or pmid among its keys ({found:.100})")
            continue
        raw = layout.record(line, cells, verbatim and _SERVICE_KEYS.isdisjoint(names))
        if inner:
            flat = {f for f, at in layout.places.items() if not _is_nested(row[names[at]])}
            given = {f: v for f, v in raw.fields.items() if v and (f in flat or f not in inner)}
            raw = raw._replace(fields={**inner, **given})
        if tags or others:
            raw = _with_own(raw, tags, others, columns, log)
        yield raw


def cell(value: Any) -> Cell:
    """Any value as a number, a truth value, text or a list of texts. What is missing is ""."""
    if value is None:
        return ""
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return [item if type(item) is str else _text(item, 1) for item in value if item is not None]
    if isinstance(value, int) and abs(value) <= _LARGEST_INTEGER:
        return value
    return value if isinstance(value, float) and math.isfinite(value) else _text(value, 0)


def _unpacked(row: Mapping[Any, Any]) -> tuple[Mapping[Any, Any], list[Tag], dict[str, Scalar]]:
    """A line that `pubthemes convert` wrote has its `ris` and its `extra` inside it."""
    if "extra" not in row and "ris" not in row:
        return row, [], {}
    flat = dict(row)
    given = flat.pop("ris") if isinstance(flat.get("ris"), list) else []
    extra = flat.pop("extra") if isinstance(flat.get("extra"), Mapping) else {}
    if "ris" not in row and "volume" not in row:
        lifted = earlier.lift_extra({"extra": {str(name): v for name, v in extra.items()}})
        given, extra = lifted.pop("tags", []), lifted.pop("extra")
        flat = lifted | flat
    pairs = (tag for tag in given if isinstance(tag, list | tuple) and len(tag) == 2)
    tags = [(str(tag), str(value)) for tag, value in pairs if values.is_ris_tag(str(tag))]
    cells = {str(name): cell(value) for name, value in extra.items()}
    others = {n: c if isinstance(c, str | int | float) else "; ".join(c) for n, c in cells.items()}
    return flat, tags, {name: value for name, value in others.items() if value != ""}


def _with_own(
    raw: RawRecord, tags: list[Tag], others: dict[str, Scalar], columns: Columns, log: Log
) -> RawRecord:
    log.headers |= {name: log.headers.get(name, "") for name in others}
    chosen = {field: as_text(others[name]) for field, name in columns.items() if name in others}
    return raw._replace(
        fields={**raw.fields, **chosen}, tags=[*raw.tags, *tags], extra={**raw.extra, **others}
    )


def _is_nested(value: Any) -> bool:
    return type(value) is dict or (type(value) is list and bool(value) and type(value[0]) is dict)


def _inner_fields(row: Mapping[Any, Any]) -> dict[str, Value]:
    found = {f: [_text(v, 0) for v in given] for f, given in nested.fields_within(row).items()}
    fields: dict[str, Value] = {f: texts if f in _LISTS else texts[0] for f, texts in found.items()}
    if "last_page" in found and "pages" in found:
        fields["pages"] = values.page_range(found["pages"][0], found["last_page"][0])
    return fields


def _text(value: Any, depth: int) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, Mapping | list):
        _check_depth(value, depth)
        return _name(value) or json.dumps(value, ensure_ascii=False, default=str)
    return "" if (text := str(value)) in _MISSING else text


def _name(value: Any) -> str:
    """The name in an object that stands for an author or a journal, as in CSL JSON."""
    if not isinstance(value, Mapping):
        return ""
    for names in (
        ("family", "given", "literal", "name"),
        ("lastName", "firstName", "last_name", "first_name", "surname", "forename"),
        ("fullName",),
        ("display_name",),
    ):
        if parts := [value[name] for name in names if isinstance(value.get(name), str)]:
            return ", ".join(parts)
    return ""


def _check_depth(value: Any, depth: int) -> None:
    if depth >= limits.NESTING:
        raise limits.too_deep()
    for item in value.values() if isinstance(value, Mapping) else value:
        if isinstance(item, Mapping | list):
            _check_depth(item, depth + 1)
