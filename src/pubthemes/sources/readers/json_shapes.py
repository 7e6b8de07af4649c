"""The ways in which a JSON value may hold records, other than being one."""

from typing import Any

from pubthemes.sources.readers.columns import Columns, Layout


def records(value: Any, columns: Columns) -> list[Any]:
    """The records in a list, in a wrapper such as {"results": [...]}, or in columns."""
    if isinstance(value, dict):
        if isinstance(value.get("title"), str) or "passages" in value:
            value = [value]
        else:
            value = _wrapped(value, columns) or _transposed(value) or [value]
    return list(map(_from_bioc, value)) if isinstance(value, list) else [value]


def _wrapped(value: dict[str, Any], columns: Columns) -> list[Any]:
    lists = [v for v in value.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
    return lists[0] if len(lists) == 1 and not Layout(list(value), columns).has_papers else []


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
