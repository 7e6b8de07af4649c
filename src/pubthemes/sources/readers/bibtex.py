"""BibTeX, with its LaTeX turned into plain text."""

import logging
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from pubthemes.errors import InputError
from pubthemes.sources import values
from pubthemes.sources.entries import Entry, Log, Value

SIGNATURE = r"[ \t]*@[A-Za-z]+[ \t]*[{(]"
_FIELDS = {
    "title": "title",
    "abstract": "abstract",
    "year": "year date",
    "journal": "journal journaltitle booktitle",
    "doi": "doi",
    "pmid": "pmid pubmed_id pubmed-id pubmedid",
    "publication_types": "document_type type",
    "language": "language langid",
    "volume": "volume",
    "issue": "number issue",
    "pages": "pages",
}
_KEPT = ("keywords", "author_keywords", "note", "annote", "comment", "groups", "url")
_MARKUP = re.compile(
    r"""\$(?=[^$\s]{0,20}[\\^_<>=])[^$%]{1,80}\$"""  # mathematics
    r"""|\\["'`^~=.] ?(?:\{\\?\w?\}|\\?\w)|\\[cvuHkr](?:\{\w\}| \w)"""  # accents
    r"""|\\[A-Za-z]+|\\[^A-Za-z]|[{}]"""
)


def read(text: str, log: Log) -> Iterator[Entry]:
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
            yield _entry(line, found.key, given)
        elif found is None and block is library.blocks[-1] and not _is_closed(block.raw or ""):
            raise InputError(f"it is truncated in the entry that starts at line {line}")
        elif found is None:
            log.skip(line, "its braces, quotation marks or commas are out of place")


def _is_closed(raw: str) -> bool:
    return raw.count("{") <= raw.count("}")


def _entry(line: int, key: str, given: dict[str, str]) -> Entry:
    fields: dict[str, Value] = {"key": key.strip()}
    for field, names in _FIELDS.items():
        value = next(filter(None, map(given.get, names.split())), "")
        fields[field] = re.sub(r"[\\{}]", "", value) if field in ("doi", "pages") else _plain(value)
    # Braces keep the "and" in an organisation's name from splitting it.
    people = re.split(r"\s+and\s+(?![^{}]*\})", given.get("author", ""), flags=re.IGNORECASE)
    fields["authors"] = [_plain(name) for name in people if name != "others"]
    if not fields["pmid"]:
        archive = given.get("eprinttype", "").lower() == "pubmed"
        noted = values.linked_pmid(
            f"{given.get('url', '')} {given.get('note', '')}".replace(": ", ":")
        )
        fields["pmid"] = given.get("eprint", "") if archive else noted
    extra = {name: values.tidy(given[name]) for name in _KEPT if given.get(name)}
    return Entry(line, fields, extra)


def _unquoted(value: str, strings: dict[str, str]) -> str:
    value = value.strip()
    if value[:1] + value[-1:] in ("{}", '""'):
        return value[1:-1]
    return "".join(
        strings.get(part.strip().lower(), part.strip().strip('"{}')) for part in value.split("#")
    )


def _plain(latex: str) -> str:
    """Only the commands are converted, since databases write %, & and $ bare and mean them so."""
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
