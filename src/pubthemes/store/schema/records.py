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
    extra: dict[str, str | int | float | bool]
    revision: str
    reference_type: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    article_number: str = ""
    pmcid: str = ""
    affiliations: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    chemicals: tuple[str, ...] = ()
    major_topics: tuple[str, ...] = ()
    concern: bool = False
    withdrawn: bool = False
    decision: str = ""
    notes: tuple[str, ...] = ()
    tags: tuple[tuple[str, str], ...] = ()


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
    split_phrases: tuple[str, ...] = ()
    unknown_fields: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
