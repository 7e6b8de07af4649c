"""What is compared when two records may be one paper."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from pubthemes.records import Record

_MARKUP = re.compile(r"</?[a-z]{1,8}>")
_TITLE_NOTE = re.compile(
    r"\((?:author's transl|review)\)|\[(?:review|\d+ refs|article in \w+|in \w+)\]"
    r"|(?<=\.) \[[a-z]+\]$|^retracted(?: article)?:"
)
_GREEK = {
    code: unicodedata.name(chr(code)).split()[-1].lower() for code in range(ord("α"), ord("ω") + 1)
}
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_WORD = re.compile(r"[^\W_]+\+?")
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) != "+")
_NOTICE = re.compile(
    r"\b(?:errat(?:um|a)|corrigend(?:um|a)|retraction|addendum|reply|replies|respond)\b"
    r"|^(?:author |publisher )?correction\b|^(?:response to|comment on|re)\b"
)
_NOTICE_TYPES = {"erratum", "published erratum", "correction", "retraction of publication"}
_NUMBERING = re.compile(r"\d+|[ivx]{1,4}|one|two|three|four|first|second|third")
_PARTICLES = {"van", "von", "der", "den", "del", "dos", "the", "and", "group", "study"}


def words(text: str) -> list[str]:
    """The words of `text`, without case, accents, markup or Greek letters."""
    return _WORD.findall(_folded(text))


def title_key(title: str) -> str:
    """The normalised title: what is left when databases' differences of spelling are gone."""
    folded = _folded(title)
    if "(" in folded or "[" in folded or folded.startswith("retracted"):
        folded = _TITLE_NOTE.sub("", folded)
    if folded.isascii():
        return folded.encode().translate(None, _PUNCTUATION).decode()
    return "".join(_WORD.findall(folded))


def _folded(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold().translate(_GREEK | _ACCENTS)
    text = text.lower()
    return _MARKUP.sub("", text) if "<" in text else text


@dataclass(frozen=True)
class Profile:
    """An empty value is unknown, and so contradicts nothing."""

    pmid: str
    doi: str
    title: str
    title_words: frozenset[str]
    is_notice: bool
    """An erratum, retraction or reply, which often repeats the title of its paper."""
    abstract: str
    year: int | None
    first_author: frozenset[str]
    journal_initial: str
    volume: str
    first_page: str

    @classmethod
    def of(cls, record: Record) -> "Profile":
        """The profile of one record."""
        title = words(record.title)
        journal = [word for word in words(record.journal) if word != "the"]
        return cls(
            pmid=record.pmid,
            doi=record.doi.lower(),
            title=title_key(record.title),
            title_words=frozenset(title),
            is_notice=_NOTICE.search(" ".join(title)) is not None
            or any(kind.lower() in _NOTICE_TYPES for kind in record.publication_types),
            abstract=record.abstract.strip(),
            year=record.year,
            first_author=_surname(record.authors[0]) if record.authors else frozenset(),
            journal_initial=journal[0][0] if journal else "",
            volume=_number(record.extra.get("volume", "")),
            first_page=_number(record.extra.get("pages", "")),
        )

    @cached_property
    def phrases(self) -> frozenset[tuple[str, ...]]:
        """The abstract's pairs of words. Texts on one subject share words, but few pairs."""
        found = words(self.abstract)
        return frozenset(zip(found, found[1:] or [""], strict=False))

    @cached_property
    def numbering(self) -> frozenset[str]:
        """The title's numbers, as in "Part II"."""
        return frozenset(filter(_NUMBERING.fullmatch, self.title_words))


def _surname(name: str) -> frozenset[str]:
    """The words that may be the surname in "Smith, John", "Smith JA" or "John Smith"."""
    parts = name.partition(",")[0].replace(".", " ").split()
    spelled = [part for part in parts if not (part.isupper() and len(part) <= 3)] or parts[:1]
    found = frozenset(words(" ".join(spelled).replace("'", "").replace("’", "")))
    return (found - _PARTICLES or found) - {"anonymous", "anon"}


def _number(text: str) -> str:
    found = re.search(r"[1-9]\d*|^[ivx]+\b", text)
    return found[0] if found else ""
