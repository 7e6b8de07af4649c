"""The ways in which a JSON value may hold records, other than being one."""

from typing import Any

from pubthemes.sources.readers.columns import Columns, Layout

_DEEPEST_WRAPPER = 3


def records(value: Any, columns: Columns) -> list[Any]:
    """The records in a list, in a wrapper such as {"results": [...]}, or in columns."""
    if isinstance(value, dict):
        if (
            "passages" in value
            or type(value.get("title")) is str
            or type(value.get("abstract")) is str
        ):
            return [_from_bioc(_unwrapped(value, columns))]
        value = _rows(value, columns)
    if not isinstance(value, list):
        return [value]
    return [_from_bioc(_unwrapped(item, columns)) for item in value]


def _rows(value: dict[str, Any], columns: Columns) -> list[Any]:
    if isinstance(value.get("columns"), list) and isinstance(rows := value.get("data"), list):
        names = list(map(str, value["columns"]))
        return [dict(zip(names, r, strict=False)) if isinstance(r, list) else r for r in rows]
    if _is_record(value, columns):
        return _transposed(value) or [value]
    return _wrapped(value, columns, _DEEPEST_WRAPPER) or _transposed(value) or [value]


def _is_record(value: Any, columns: Columns) -> bool:
    if not isinstance(value, dict):
        return False
    has_parts = "passages" in value or "protocolSection" in value
    return has_parts or Layout(list(value), columns).has_papers


def _wrapped(value: dict[str, Any], columns: Columns, depth: int) -> list[Any]:
    """The records of a service's reply: in its lists, or as the values of one of its objects."""
    lists = [v for v in value.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
    fitting = [one for one in lists if _is_record(_unwrapped(one[0], columns), columns)]
    if fitting or len(lists) == 1:
        return [item for one in fitting or lists for item in one]
    inner = [item for item in value.values() if isinstance(item, dict)]
    if inner and _is_record(inner[0], columns):
        return inner
    found = (_wrapped(item, columns, depth - 1) for item in inner) if depth > 1 else ()
    return next(filter(None, found), [])


def _unwrapped(item: Any, columns: Columns) -> Any:
    """A record that lies one level down, as under "bibjson" or "_source", joins the keys above."""
    if isinstance(item, dict) and "title" not in item and "abstract" not in item:
        for name, inner in item.items():
            if isinstance(inner, dict) and "title" in inner and not _is_record(item, columns):
                return {key: value for key, value in item.items() if key != name} | inner
    return item


def _transposed(value: dict[str, Any]) -> list[Any]:
    """pandas writes {column: {row: cell}} unless told otherwise; R writes {column: [cells]}."""
    if not all(isinstance(cells, dict | list) for cells in value.values()):
        return []
    table = {name: c if isinstance(c, dict) else dict(enumerate(c)) for name, c in value.items()}
    rows = next(iter(table.values()), {}).keys()
    if any(cells.keys() != rows for cells in table.values()):
        return []
    return [{name: cells[row] for name, cells in table.items()} for row in rows]


def _from_bioc(item: Any) -> Any:
    """A BioC document, as PubTator3 writes it, has its title and abstract among its passages."""
    if not isinstance(item, dict) or not isinstance(item.get("passages"), list):
        return item
    texts: dict[str, list[str]] = {"title": [], "abstract": []}
    for passage in item["passages"]:
        if isinstance(passage, dict) and isinstance(about := passage.get("infons"), dict):
            section = str(about.get("section_type") or about.get("type")).lower()
            texts.get(section, []).append(str(passage.get("text") or ""))
    described = {name: item.get(name) for name in ("id", "pmid", "date", "journal", "authors")}
    return described | {name: " ".join(parts) for name, parts in texts.items()}
