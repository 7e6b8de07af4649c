"""From a record as its file words it to a Record."""

import json
import re
from dataclasses import replace

from pubthemes.records import Record, Scalar
from pubthemes.sources import decisions, limits, ris_fields, standing, values
from pubthemes.sources.ids import content_id
from pubthemes.sources.markup import one_line, plain
from pubthemes.sources.raw import Log, RawRecord
from pubthemes.sources.reference_types import reference_type

_NO_ABSTRACT = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?|abstract (?:not |un)available"
    r"|(?:publisher: )?abstract available from the publisher|n/?a|nan|null|none|not available)?\W*",
    re.IGNORECASE,
)
_CITATION = ("volume", "issue", "pages", "article_number")
_LISTS = {
    "affiliations": values.affiliations,
    "keywords": values.keywords,
    "chemicals": values.distinct,
}


def build(raw: RawRecord, log: Log) -> Record | None:
    """The Record, or None if nothing in `raw` tells which paper it is."""
    fields = raw.fields
    text = {name: v if isinstance(v, str) else "; ".join(v) for name, v in fields.items() if v}
    title, abstract = _title_and_abstract(raw, text)
    year = values.year(text.get("year", ""))
    pmid, doi = values.pmid(text.get("pmid", "")), values.doi(text.get("doi", ""))
    id = text.get("id", "") if text.get("id", "").strip() else pmid or doi
    if not (id or title.strip() or abstract):
        log.skip(raw.line, "it has no title, abstract or identifier")
        return None
    extra: dict[str, Scalar] = dict(raw.extra)
    for name, understood in (("year", year), ("pmid", pmid), ("doi", doi)):
        if name in text and not understood:
            extra[f"{name} as given"] = text[name]
    types = values.items(fields.get("publication_types", ()))
    given = fields.get("notes", ())
    notes = tuple(filter(None, map(str.strip, [given] if isinstance(given, str) else given)))
    described: dict[str, object] = {
        n: values.citation_part(text[n]) for n in _CITATION if n in text
    }
    lists = {name: split(fields[name]) for name, split in _LISTS.items() if name in text}
    described |= lists | standing.flags(text, title, abstract, types, lists.get("keywords", ()))
    record = Record(
        id=id or text.get("key", ""),
        title=title,
        abstract=abstract,
        year=year,
        journal=plain(text.get("journal", "")),
        mesh=values.headings(fields.get("mesh", ()), raw.verbatim),
        pmid=pmid,
        doi=doi,
        authors=values.authors(fields.get("authors", ())),
        label=text.get("label", ""),
        publication_types=types,
        language=one_line(text.get("language", "")),
        source=log.source,
        extra=extra,
        revision=text.get("revision", ""),
        reference_type=text.get("reference_type") or (reference_type(types[0]) if types else ""),
        pmcid=values.pmcid(text.get("pmcid", "")),
        major_topics=_major_topics(raw, text),
        decision=_decision(text, notes),
        notes=notes,
        tags=tuple(raw.tags),
        **described,  # type: ignore[arg-type]
    )
    if raw.tags and any(tag in ris_fields.CITATION_TAGS for tag, _ in raw.tags):
        record = replace(record, tags=tuple(ris_fields.without_echoes(record)))
    return record if record.id else replace(record, id=content_id(record))


def _title_and_abstract(raw: RawRecord, text: dict[str, str]) -> tuple[str, str]:
    title, abstract = text.get("title", ""), text.get("abstract", "")
    others = [*text.values(), *map(str, raw.extra.values()), *(value for _, value in raw.tags)]
    limits.check_record(raw.line, len(title) + len(abstract), sum(map(len, others)))
    if abstract.startswith("{") and (words := _uninverted(abstract)) is not None:
        abstract = plain(" ".join(words))
    if not raw.verbatim:
        title, abstract = plain(title), plain(abstract)
    return title, "" if len(abstract) < 60 and _NO_ABSTRACT.fullmatch(abstract) else abstract


def _uninverted(text: str) -> list[str] | None:
    """The words of an abstract that OpenAlex gives as each word's places, if `text` is that."""
    from ast import literal_eval

    try:  # pandas writes Python's notation into a CSV file.
        index = literal_eval(text) if "': [" in text[:200] else json.loads(text, strict=False)
        places = index.get("InvertedIndex", index).items()
        ordered = sorted((int(at), word) for word, ats in places if ats for at in [*ats])
        return [word for _, word in ordered]
    except (ValueError, SyntaxError, TypeError, AttributeError, OverflowError, MemoryError):
        return None


def _major_topics(raw: RawRecord, text: dict[str, str]) -> tuple[str, ...]:
    """PubMed's text formats put a star before a major topic, or before one of its qualifiers."""
    if "major_topics" in text:
        return values.distinct(raw.fields["major_topics"])
    if "*" not in text.get("mesh", ""):
        return ()
    return values.headings(
        [name for name in values.items(raw.fields["mesh"]) if "*" in name], False
    )


def _decision(text: dict[str, str], notes: tuple[str, ...]) -> str:
    if "decision" in text:
        return decisions.from_cell(text["decision"])
    return decisions.from_notes(notes) if notes else ""
