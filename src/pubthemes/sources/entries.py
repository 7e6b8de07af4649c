"""What every reader gives, and how that becomes a Record."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pubthemes.records import Record, Unreadable
from pubthemes.sources import limits, values

Value = str | Sequence[str]
CITATION = ("volume", "issue", "pages")
"""Fields that a Record keeps in `extra`, under these names whatever the format."""

_NO_ABSTRACT = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?|abstract (?:not |un)available"
    r"|(?:publisher: )?abstract available from the publisher|n/?a|nan|null|none|not available)?\W*",
    re.IGNORECASE,
)
_RETRACTED_TITLE = re.compile(
    r"\W*(?i:retracted(?: article)?\s*[:\]])|RETRACTED\b|.*\((?i:retracted article)\b"
)
_RETRACTED_TYPES = {"retracted publication", "retracted", "retracted article"}


class Entry(NamedTuple):
    """One record as its file words it. `fields` has the names of Record's fields, or CITATION."""

    line: int
    fields: Mapping[str, Value]
    extra: Mapping[str, str] = {}
    verbatim: bool = False
    """Leave the text as it is, because the user's own offsets may count in it."""


@dataclass
class Log:
    """What a reader learns about its input beside the entries."""

    source: str
    format: str = ""
    unreadable: list[Unreadable] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    headers: dict[str, None] = field(default_factory=dict)
    """The column names met, in order."""
    names_pmids: bool = False
    """The input only names PubMed's records, so their abstracts are to be fetched."""

    def skip(self, line: int, reason: str) -> None:
        """Account for a record that cannot be read."""
        self.unreadable.append(Unreadable(self.source, line, reason))


def build(entry: Entry, log: Log) -> Record | None:
    """The entry as a Record, or None if nothing in it tells which paper it is."""
    fields = entry.fields
    raw = {name: v if isinstance(v, str) else "; ".join(v) for name, v in fields.items() if v}
    title, abstract = raw.get("title", ""), raw.get("abstract", "")
    whole = sum(map(len, raw.values())) + sum(map(len, entry.extra.values()))
    limits.check_record(entry.line, len(title) + len(abstract), whole)
    if not entry.verbatim:
        title, abstract = values.tidy(title), values.tidy(abstract)
    if len(abstract) < 60 and _NO_ABSTRACT.fullmatch(abstract):
        abstract = ""
    year = values.year(raw.get("year", ""))
    pmid, doi = values.pmid(raw.get("pmid", "")), values.doi(raw.get("doi", ""))
    id = raw.get("id", "") if raw.get("id", "").strip() else pmid or doi
    if not (id or title.strip() or abstract):
        log.skip(entry.line, "it has no title, abstract or identifier")
        return None
    extra = {name: values.tidy(raw[name]) for name in CITATION if name in raw} | dict(entry.extra)
    for name, understood in (("year", year), ("pmid", pmid), ("doi", doi)):
        if name in raw and not understood:
            extra[f"{name} as given"] = raw[name]
    types = values.items(fields.get("publication_types", ()))
    record = Record(
        id=id or raw.get("key", ""),
        title=title,
        abstract=abstract,
        year=year,
        journal=values.tidy(raw.get("journal", "")),
        mesh=values.headings(fields.get("mesh", ()), entry.verbatim),
        pmid=pmid,
        doi=doi,
        authors=values.authors(fields.get("authors", ())),
        label=raw.get("label", ""),
        publication_types=types,
        language=values.tidy(raw.get("language", "")),
        retracted=_is_retracted(raw.get("retracted", ""), title, types),
        source=log.source,
        extra=extra,
        revision=raw.get("revision", ""),
        volume=extra.get("volume", ""),
        issue=extra.get("issue", ""),
        pages=extra.get("pages", ""),
    )
    return record if record.id else replace(record, id=content_id(record))


def content_id(record: Record) -> str:
    """The id of a paper that has no other: a hash of what the record says."""
    cited = [record.extra.get(name, "") for name in CITATION]
    parts = [record.title, record.abstract, str(record.year), record.journal, *record.authors]
    content = "\0".join(parts + cited).encode("utf-8", "replace")
    # The letter keeps a spreadsheet from reading the id as a number.
    return "h" + hashlib.sha256(content).hexdigest()[:15]


def _is_retracted(flag: str, title: str, types: Sequence[str]) -> bool:
    return (
        flag.lower() in ("true", "yes", "y", "1", "retracted")
        or any(kind.lower() in _RETRACTED_TYPES for kind in types)
        or ("retracted" in title.lower() and _RETRACTED_TITLE.match(title) is not None)
    )
