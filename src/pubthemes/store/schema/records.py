"""Papers and their inputs, as stored."""

from pubthemes.store.schema.base import Count, Stored


class Record(Stored):
    id: str
    title: str
    abstract: str
    year: int | None
    journal: str
    mesh: list[str]
    pmid: str
    doi: str
    authors: list[str]
    label: str
    publication_types: list[str]
    language: str
    retracted: bool
    source: str
    extra: dict[str, str]
    revision: str


class Source(Stored):
    name: str
    format: str
    records: Count


class Unreadable(Stored):
    source: str
    line: int
    reason: str


class Search(Stored):
    query: str
    translation: str
    hits: Count
    limit: Count | None
    dropped_words: list[str]
