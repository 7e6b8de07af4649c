"""Single values, from the many ways in which exports and people write them."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache
from urllib.parse import unquote

from pubthemes.sources.markup import plain

_YEAR = re.compile(r"(?<!\d)((?:1[5-9]|20)\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_GROUPED = re.compile(r"\d{1,3}(?:[,.'’ ]\d{3})+(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"(\d)[.,](\d+)E\+?0?(\d)", re.IGNORECASE)
_DAY_ZERO = date(1899, 12, 30)
_PMID = re.compile(
    r"(?:(?:pmid|pubmed(?: ?id)?|medline|nlm)\W{0,3})?'?0*([1-9]\d{0,8})(?:[.,]00?)?(?:\s*\[.*)?",
    re.IGNORECASE,
)
_PMID_IN_LINK = re.compile(
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|pubmed\.gov/|/pubmed/(?:\?term=)?|\bpmid[:=/]|/MED/"
    r"|db=pubmed\S{0,80}?list_uids=|[?&]D=(?:med|prem|pmnm|mes)\w*&\S{0,40}?AN=)([1-9]\d{0,8})\b",
    re.IGNORECASE,
)
_DOI = re.compile(r"\b10\.\d[\d.]{0,12}/\S+")
_PMCID = re.compile(r"(?:^|PMC(?:ID)?\W{0,2}|/pmc/articles/)(\d{1,9})\b(?![.,]\d)", re.IGNORECASE)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"(\d{4})[-/ ](\d\d?|[A-Za-z]{3,9})\.?(?:[-/ ](\d\d?))?(?:[ T]\d\d:.*|/*)")
_DAY_FIRST = re.compile(r"^(?:(\d\d?) )?([A-Za-z]{3,9}) (\d{4})$")
_QUALIFIERS = re.compile(r"\s*/\s*(?:\*?[a-z].*|\*.*)?$")
_QUOTED_ITEM = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_INITIALS = re.compile(r"(?:[A-Z]\.?[ -]?){1,4}|Jr\.?|Sr\.?")


@lru_cache(1 << 12)
def year(text: str) -> int | None:
    """The first four-digit year in a date of any spelling, or in a spreadsheet's day number."""
    text = _digits(text)
    if found := _YEAR.search(text):
        return int(found[1])
    if re.fullmatch(r"[1-5]\d{4}(?:\.\d+)?", text):
        return (_DAY_ZERO + timedelta(int(text[:5]))).year
    return None


def ris_date(text: str) -> str:
    """A date such as "2020 Mar 4" as RIS writes it, "2020/03/04/". A year alone is no date."""
    text = text.strip()
    if found := _DATE.fullmatch(_DAY_FIRST.sub(r"\3 \2 \1", text).strip()):
        name = found[2][:3].lower()
        month = int(name) if name.isdigit() else _MONTHS.index(name) + 1 if name in _MONTHS else 0
        if 1 <= month <= len(_MONTHS):
            return f"{found[1]}/{month:02}/{found[3].zfill(2) if found[3] else ''}/"
    if text[:4].isdigit() and text[4:5] == " ":
        return f"{text[:4]}///{text[5:]}"  # a season, or a range of months
    return "" if text.isdigit() else text


def pmcid(text: str) -> str:
    """The PubMed Central id in `text`, with its prefix."""
    found = _PMCID.search(text) if text else None
    return f"PMC{found[1]}" if found else ""


def is_ris_tag(text: str) -> bool:
    """Whether `text` may stand as a tag inside a RIS record."""
    return re.fullmatch(r"(?!TY|ER)[A-Z][A-Z\d]", text) is not None


def citation_part(text: str) -> str:
    """A volume, issue or page, without the ".0" that pandas adds in a column with gaps."""
    text = plain(text)
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def page_range(first: str, last: str) -> str:
    """Pages as "3-9", from a first page that may be the whole range already."""
    first, last = citation_part(first), citation_part(last)
    return f"{first}-{last}" if first and last and not re.search("[-–]", first) else first


def pmid(text: str) -> str:
    """The PMID that `text` is or links to, else nothing."""
    found = _PMID.fullmatch(_digits(text))
    return found[1] if found else linked_pmid(text) if text else ""


def _digits(text: str) -> str:
    """A whole number without a spreadsheet's formatting, if no digit was rounded away."""
    if text.isascii() and (text.isdigit() or not text):
        return text
    text = unicodedata.normalize("NFKC", text).strip()
    if _GROUPED.fullmatch(text):
        return re.sub(r"[.,]00?$|\D", "", text)
    found = _SCIENTIFIC.fullmatch(text)
    return found[1] + found[2] if found and len(found[2]) == int(found[3]) else text


def linked_pmid(text: str) -> str:
    """The PMID in a link to PubMed, Europe PMC, Ovid MEDLINE or a library's link resolver."""
    found = _PMID_IN_LINK.search(unquote(text))
    return found[1] if found else ""


def doi(text: str) -> str:
    """The DOI in `text`, without its prefix or resolver."""
    found = _DOI.search(unquote(text) if "%" in text else text)
    return found[0].rstrip(".,;") if found else ""


def items(value: str | Sequence[str]) -> tuple[str, ...]:
    """A list's items. A single text is a list joined by semicolons, bars or line ends."""
    if not value:
        return ()
    if not isinstance(value, str):
        parts = value
    elif value.startswith(("['", '["')) or value == "[]":  # as pandas writes a list in a cell
        parts = [single or double for single, double in _QUOTED_ITEM.findall(value)]
    else:
        parts = re.split(r"[;|\n]", value)
    return tuple(filter(None, map(str.strip, parts)))


@lru_cache(1 << 16)
def shared(name: str) -> str:
    """One copy of a name that many papers have. It saves memory, and is hashed only once."""
    return name


def terms(value: str | Sequence[str]) -> tuple[str, ...]:
    """A list's items, where they come from a vocabulary."""
    return tuple(map(shared, items(value)))


def notes(value: str | Sequence[str]) -> tuple[str, ...]:
    """A single text is one note."""
    return items([value] if isinstance(value, str) else value)


def distinct(value: str | Sequence[str]) -> tuple[str, ...]:
    """A list's items as plain text, each once."""
    return tuple(dict.fromkeys(map(plain, items(value))))


def keywords(value: str | Sequence[str]) -> tuple[str, ...]:
    """In a text with no semicolons, commas separate them."""
    if isinstance(value, str) and not re.search(r"[;|\n]|^\[", value):
        value = re.split(r",(?!\d)", value)
    return distinct(value)


def affiliations(value: str | Sequence[str]) -> tuple[str, ...]:
    """Semicolons separate them, but not in the bracketed authors that some databases put first."""
    if isinstance(value, str) and not value.startswith(("['", '["')):
        value = re.findall(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^;|\n])++", value)
    return distinct(value)


def headings(value: str | Sequence[str], verbatim: bool) -> tuple[str, ...]:
    """MeSH descriptor names, without qualifiers and the star of a major topic."""
    if verbatim and not isinstance(value, str):
        return tuple(map(shared, value))
    return tuple(dict.fromkeys(map(_descriptor, items(value))))


@lru_cache(1 << 16)
def _descriptor(heading: str) -> str:
    return shared(plain(_QUALIFIERS.sub("", heading) if "/" in heading else heading).strip("*"))


def authors(value: str | Sequence[str]) -> tuple[str, ...]:
    """One name per author."""
    names = items(re.sub(r"\s+and\s", " and ", value) if isinstance(value, str) else value)
    if isinstance(value, str) and len(names) == 1 and not value.startswith("["):
        names = _split_names(names[0])
    return tuple(map(plain, names))


def _split_names(text: str) -> tuple[str, ...]:
    names: list[str] = []
    for part in re.split(r",? (?:and|&) ", text):
        pieces = [piece.strip() for piece in part.split(",") if piece.strip()]
        if len(pieces) == 2 and not all(" " in piece for piece in pieces):
            pieces = [", ".join(pieces)]  # "Smith, John"
        for piece in pieces:
            if names and _INITIALS.fullmatch(piece):
                names[-1] += f", {piece}"
            else:
                names.append(piece)
    if len(names) > 1 and "." not in names[0]:
        names[-1] = names[-1].rstrip(".")  # PubMed ends the list with a full stop.
    return tuple(names)
