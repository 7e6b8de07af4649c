"""From a record as its file words it to a Record."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter
from typing import Any

from pubthemes.records import Record, Scalar
from pubthemes.sources import decisions, limits, ris_fields, standing, values
from pubthemes.sources.ids import content_id
from pubthemes.sources.markup import one_line, plain, without_markup
from pubthemes.sources.raw import Log, RawRecord, Value
from pubthemes.sources.reference_types import reference_type

_NO_ABSTRACT = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?|abstract (?:not |un)available"
    r"|(?:publisher: )?abstract available from the publisher|n/?a|nan|null|none|not available)?\W*",
    re.IGNORECASE,
)
_CLEANED: dict[str, Callable[[Any], object]] = {
    **{"year": values.year, "pmid": values.pmid, "doi": values.doi, "pmcid": values.pmcid},
    **{"journal": lru_cache(1 << 14)(plain), "language": one_line, "decision": decisions.from_cell},
    **dict.fromkeys(("label", "revision", "reference_type"), str),
    **dict.fromkeys(("volume", "issue", "pages", "article_number"), values.citation_part),
}
"""What makes each of these fields from its text."""
_SPLIT: dict[str, Callable[[Value], tuple[str, ...]]] = {
    **{"authors": values.authors, "affiliations": values.affiliations},
    **{"keywords": values.keywords, "publication_types": values.terms},
    **{"chemicals": values.distinct, "major_topics": values.distinct, "notes": values.notes},
}
"""The same for the lists, from a text or from several."""


def build(raw: RawRecord, log: Log, as_given: bool = False) -> Record | None:
    """The Record, or None if nothing in `raw` tells which paper it is.

    With `as_given`, a text of the user's own keeps its markup, so that their offsets in it hold.
    """
    fields = raw.fields
    text = {name: v if isinstance(v, str) else "; ".join(v) for name, v in fields.items() if v}
    title, abstract = _title_and_abstract(raw, text, as_given)
    made: dict[str, Any] = {"title": title, "abstract": abstract, "source": log.source}
    extra: dict[str, Scalar] = dict(raw.extra)
    for name, value in text.items():
        if name in _CLEANED:
            made[name] = _CLEANED[name](value)
        elif name in _SPLIT:
            made[name] = _SPLIT[name](fields[name])
    for name in ("year", "pmid", "doi"):
        if name in text and not made[name]:
            extra[f"{name} as given"] = text[name]
    id = text["id"] if text.get("id", "").strip() else made.get("pmid") or made.get("doi")
    if not (id or title.strip() or abstract):
        log.skip(raw.line, "it has no title, abstract or identifier")
        return None
    if "mesh" in text:
        made["mesh"] = values.headings(fields["mesh"], raw.verbatim)
        if "*" in text["mesh"]:
            made.setdefault("major_topics", _starred(fields["mesh"]))
    if types := made.get("publication_types", ()):
        made.setdefault("reference_type", reference_type(types[0]))
    if "notes" in made:
        made.setdefault("decision", decisions.from_notes(made["notes"]))
    made |= standing.flags(text, title, abstract, types, made.get("keywords", ()))
    record = Record(id or text.get("key", ""), extra=extra, tags=tuple(raw.tags), **made)
    if raw.tags and any(tag in ris_fields.CITATION_TAGS for tag, _ in raw.tags):
        record = replace(record, tags=tuple(ris_fields.without_echoes(record)))
    return record if record.id else replace(record, id=content_id(record))


def _title_and_abstract(raw: RawRecord, text: dict[str, str], as_given: bool) -> tuple[str, str]:
    title, abstract = text.get("title", ""), text.get("abstract", "")
    others = [*text.values()]
    if raw.extra or raw.tags:
        others += [*map(str, raw.extra.values()), *map(itemgetter(1), raw.tags)]
    limits.check_record(raw.line, len(title) + len(abstract), sum(map(len, others)))
    if abstract.startswith("{") and (words := _uninverted(abstract)) is not None:
        abstract = plain(" ".join(words))
    if not raw.verbatim:
        title, abstract = plain(title), plain(abstract)
    elif not as_given:
        title, abstract = without_markup(title), without_markup(abstract)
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


def _starred(mesh: Value) -> tuple[str, ...]:
    """PubMed's text formats put a star before a major topic, or before one of its qualifiers."""
    return values.headings([name for name in values.items(mesh) if "*" in name], False)
