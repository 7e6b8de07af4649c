"""The account of the records, as stored."""

from pubthemes.store.schema.base import Stored
from pubthemes.store.schema.records import Record, Search, Source, Unreadable


class Merge(Stored):
    kept: str
    duplicate: str
    source: str
    reason: str


class Originals(Stored):
    paper: str
    records: list[Record]


class PossiblePair(Stored):
    first: str
    second: str
    reason: str


class Intake(Stored):
    sources: list[Source]
    merges: list[Merge]
    unreadable: list[Unreadable]
    search: Search | None
    not_returned: list[str]
    deleted: list[str]
    originals: tuple[Originals, ...] = ()
    possible: tuple[PossiblePair, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
