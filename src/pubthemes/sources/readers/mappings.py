"""Records that come as keys and values: JSON objects, dicts and the rows of data frames."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pubthemes.sources import limits
from pubthemes.sources.entries import Entry, Log, Value
from pubthemes.sources.readers.columns import Columns, Layout

_MISSING = {"nan", "NaT", "<NA>"}


def read(
    rows: Iterable[tuple[int, Any]], columns: Columns, log: Log, verbatim: bool = True
) -> Iterator[Entry]:
    """An entry for each numbered mapping. Keys are understood as a table's headers are."""
    layouts: dict[tuple[Any, ...], Layout] = {}
    for line, row in rows:
        if not isinstance(row, Mapping):
            log.skip(line, "it is not an object with a title or abstract")
            continue
        if isinstance(row.get("extra"), Mapping):
            others = {str(name): _text(value, 1) for name, value in row["extra"].items()}
            row = {name: value for name, value in row.items() if name != "extra"}
        else:
            others = {}
        names = tuple(row)
        if names not in layouts:
            layouts[names] = Layout(list(map(str, names)), columns)
            log.headers |= dict.fromkeys(map(str, names))
        if not layouts[names].has_papers:
            found = ", ".join(map(str, names))
            log.skip(line, f"it has no title, abstract or pmid among its keys ({found:.100})")
            continue
        cells = [value if type(value) is str else cell(value) for value in row.values()]
        entry = layouts[names].entry(line, cells, verbatim)
        yield entry._replace(extra={**entry.extra, **others}) if others else entry


def cell(value: Any) -> Value:
    """Any value as text, or as a list of texts."""
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [item if type(item) is str else _text(item, 1) for item in value if item is not None]
    return _text(value, 0)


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
    parts = (value.get(part) for part in ("family", "given", "literal", "name"))
    return ", ".join(part for part in parts if isinstance(part, str))


def _check_depth(value: Any, depth: int) -> None:
    if depth >= limits.NESTING:
        raise limits.too_deep()
    for item in value.values() if isinstance(value, Mapping) else value:
        if isinstance(item, Mapping | list):
            _check_depth(item, depth + 1)
