"""The ways in which people name a paper: its id, a PMID, a DOI, or a link to either."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from pubthemes.records import Record
from pubthemes.searching.rules import PATTERNS


def id_key(name: str) -> str:
    """The bare PMID or DOI in a name, or else the name, in lower case."""
    name = name.strip().lower().rstrip(".,;")
    if "/" in name.partition("10.")[0]:
        name = unquote(re.split(r"[?#]", name)[0]).rstrip("/")
    bare = PATTERNS["doi"].match(name) or PATTERNS["pmid"].match(name)
    return bare[1] if bare else name


def rows_by_id(records: Sequence[Record]) -> dict[str, list[int]]:
    """The rows that each `id_key` names."""
    rows: dict[str, list[int]] = {}
    for row, record in enumerate(records):
        for name in {record.id.lower(), record.pmid, record.doi.lower()} - {""}:
            rows.setdefault(name, []).append(row)
    return rows
