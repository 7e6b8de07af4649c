"""Records as format 1 holds them, in archives and in JSON lines: with much in `extra`."""

from collections.abc import Mapping
from typing import Any

from pubthemes.records import EXCLUDE, INCLUDE, TAG_COLUMNS
from pubthemes.sources import decisions

_TAGS = {name: tag for tag, name in TAG_COLUMNS.items()}


def lift_extra(record: Mapping[str, Any]) -> dict[str, Any]:
    """A record in raw JSON, with what now has a field of its own moved there from `extra`."""
    lifted: dict[str, Any] = {}
    extra, tags = {}, []
    for name, value in record["extra"].items():
        if not isinstance(value, str):
            extra[name] = value
        elif name in ("volume", "issue", "pages"):
            lifted[name] = value
        elif name == "keywords":
            lifted[name] = [word.strip() for word in value.split(";") if word.strip()]
        elif name == "notes":
            lifted[name] = [value]
        elif name in _TAGS:
            parts = value.split("; ") if name == "url" else [value]
            tags += [[_TAGS[name], part] for part in parts]
        elif name == "decision" and value in (INCLUDE, EXCLUDE):
            lifted[name] = value
        else:
            extra[name] = value
            if name.lower() in ("decision", "asreview_label"):
                lifted["decision"] = decisions.from_cell(value)
    if not lifted.get("decision") and (noted := decisions.from_notes(lifted.get("notes", ()))):
        lifted["decision"] = noted
    return {**record, **lifted, "extra": extra, **({"tags": tags} if tags else {})}
