"""BibTeX, with its LaTeX turned into plain text."""

import logging
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from pubthemes.errors import InputError
from pubthemes.sources import values
from pubthemes.sources.markup import plain
from pubthemes.sources.raw import Log, RawRecord, Value
from pubthemes.sources.reference_types import reference_type

SIGNATURE = r"[ \t]*@[A-Za-z]+[ \t]*[{(]"
_FIELDS = {
    **{"title": "title", "abstract": "abstract", "year": "year date", "doi": "doi"},
    **{"journal": "journal journaltitle booktitle", "pmid": "pmid pubmed_id pubmed-id pubmedid"},
    **{"publication_types": "document_type type", "language": "language langid", "pmcid": "pmcid"},
    **{"volume": "volume", "issue": "number issue", "pages": "pages", "notes": "note"},
    **{
        "article_number": "art_number article-number eid",
        "affiliations": "affiliation affiliations",
    },
}
_TAGS = {
    **{"publisher": "PB", "school": "PB", "institution": "PB", "address": "CY", "location": "CY"},
    **{"issn": "SN", "isbn": "SN", "edition": "ET", "series": "T3", "shorttitle": "ST"},
    **{"abbrev_source_title": "J2", "shortjournal": "J2", "chapter": "SE", "urldate": "Y2"},
}
_LINKS = {"url": "UR", "file": "L1"}
_KEPT = ("author_keywords", "note", "annote", "comment", "groups")
_SCRIPT = re.compile(r"\\text(super|sub)script\{([^{}]*)\}")
_MARKUP = re.compile(
    r"""\$(?=[^$\s]{0,20}[\\^_<>=])[^$%]{1,80}\$"""  # mathematics
    r"""|\\["'`^~=.] ?(?:\{\\?\w?\}|\\?\w)|\\[cvuHkr](?:\{\w\}| \w)"""  # accents
    r"""|\\[A-Za-z]+|\\[^A-Za-z]|[{}]"""
)


def read(text: str, log: Log) -> Iterator[RawRecord]:
    """A repeated field or key is no reason to lose an entry."""
    import bibtexparser
    from bibtexparser import model

    log.format = "BibTeX"
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    library = bibtexparser.parse_string(text, parse_stack=[])
    strings = {one.key.lower(): _unquoted(one.value, {}) for one in library.strings}
    for block in library.blocks:
        line = (block.start_line or 0) + 1
        found: Any = block
        while isinstance(found, model.ParsingFailedBlock):
            found = found.ignore_error_block
        if isinstance(found, model.Entry):
            given = {f.key.lower(): _unquoted(f.value, strings) for f in reversed(found.fields)}
            yield _record(line, found.key, found.entry_type, given)
        elif found is None and block is library.blocks[-1] and not _is_closed(block.raw or ""):
            raise InputError(f"it is truncated in the entry that starts at line {line}")
        elif found is None:
            log.skip(line, "its braces, quotation marks or commas are out of place")


def _is_closed(raw: str) -> bool:
    return raw.count("{") <= raw.count("}")


def _record(line: int, key: str, kind: str, given: dict[str, str]) -> RawRecord:
    fields: dict[str, Value] = {"key": key.strip(), "reference_type": reference_type(kind)}
    for field, names in _FIELDS.items():
        value = next(filter(None, map(given.get, names.split())), "")
        fields[field] = re.sub(r"[\\{}]", "", value) if field in ("doi", "pages") else _plain(value)
    fields["authors"] = _people(given.get("author", ""))
    fields["keywords"] = _plain(given.get("author_keywords") or given.get("keywords", ""))
    if not fields["pmid"]:
        archive = given.get("eprinttype", "").lower() == "pubmed"
        noted = values.linked_pmid(
            f"{given.get('url', '')} {given.get('note', '')}".replace(": ", ":")
        )
        fields["pmid"] = given.get("eprint", "") if archive else noted
    tags = [("A2", plain(name)) for name in _people(given.get("editor", ""))]
    tags += [(tag, plain(_plain(given.get(name, "")))) for name, tag in _TAGS.items()]
    tags += [(tag, given.get(name, "").strip()) for name, tag in _LINKS.items()]
    dated = " ".join(filter(None, map(given.get, ("year", "month", "day"))))
    tags.append(("DA", values.ris_date(given.get("date") or dated)))
    kept = (*_KEPT, "keywords") if given.get("author_keywords") else _KEPT
    extra = {name: plain(given[name]) for name in kept if given.get(name)}
    return RawRecord(line, fields, [(tag, value) for tag, value in tags if value], extra)


def _people(names: str) -> list[str]:
    """Braces keep the "and" in an organisation's name from splitting it."""
    people = re.split(r"\s+and\s+(?![^{}]*\})", names, flags=re.IGNORECASE)
    return [_plain(name) for name in people if name != "others"]


def _unquoted(value: str, strings: dict[str, str]) -> str:
    value = value.strip()
    if value[:1] + value[-1:] in ("{}", '""'):
        return value[1:-1]
    return "".join(
        strings.get(part.strip().lower(), part.strip().strip('"{}')) for part in value.split("#")
    )


def _plain(latex: str) -> str:
    """Only the commands are converted, since databases write %, & and $ bare and mean them so."""
    latex = _SCRIPT.sub(lambda m: f"<{m[1][:3]}>{m[2]}</{m[1][:3]}>", latex)
    return _MARKUP.sub(lambda found: _converted(found[0]), latex)


@lru_cache(maxsize=4096)
def _converted(markup: str) -> str:
    """Commands repeat, and converting whole abstracts would take a hundred times as long."""
    try:
        text = _converter().latex_to_text(markup)
    except (LookupError, AttributeError, TypeError):
        return ""  # A command such as \href, whose arguments stay in the text.
    return "" if "%s" in text or "%(" in text else text


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    return LatexNodes2Text()
