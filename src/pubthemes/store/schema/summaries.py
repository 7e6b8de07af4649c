"""The summaries of themes, as stored."""

from pubthemes.store.schema.base import Share, Stored


class Finding(Stored):
    paper: str
    sentence: str


class Reading(Stored):
    paper: str
    reason: str


class Query(Stored):
    text: str
    precision: Share
    recall: Share
    scope: str


class Summary(Stored):
    findings: list[Finding]
    read_first: list[Reading]
    query: Query | None


class NewTerm(Stored):
    text: str
    since: int
    papers: list[str]
    earlier: int
