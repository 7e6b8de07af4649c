"""What is compared when two records may be one paper, and the keys that bring them together."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from pubthemes.records import Record
from pubthemes.sources.duplicates import spelling
from pubthemes.sources.duplicates.spelling import WORDS, fold, fold_title, letters, subject, words
from pubthemes.sources.ids import content_id

KEYS = 9
"""How many `keys` gives."""
_TITLE_END = 16
"""Letters. A changed word leaves one end of a title as it was."""
_ABSTRACT_START = 100
"""Characters. Few abstracts open alike for so long."""
_LONGEST_TITLE = 2000
"""Characters. Near matching takes quadratic time, and a title may hold a whole text."""
_WEEKLY_ISSUES = 53
_NOTICE = re.compile(
    r"\b(?:errat(?:um|a)|corrigend(?:um|a)|retraction|addendum|reply|replies|respond)\b"
    r"|^(?:author |publisher )?correction\b|^(?:response to|comment on|re:|expression of concern)"
)
_NOTICE_TYPES = {"erratum", "published erratum", "correction", "retraction of publication"}
_EARLY_TYPES = re.compile(r"(?:conference|meeting) abstract|preprint", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"ahead|press|online", re.IGNORECASE)
_NUMBER = re.compile(r"[1-9]\d{0,11}")
_PAGES = re.compile(r"([a-z]{0,2})0*(\d{1,12})([a-z]?)(?:\s*[-‐–—]+\s*[a-z]{0,2}(\d{1,12}))?")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_PAGE = re.compile(rf"(?=[ivx])(x*)({'|'.join(_ROMAN_UNITS)})(?!\w|[- ]\d)")
_SUPPLEMENT_LETTERS = {"s", "a", "p"}
_MONTH = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}|\d\d?[-./] ?[^\W\d]{3,4}\b")
_COPYRIGHT = re.compile(r"©|\bcopyright\b|\(c\) ?\d{4}")


class Name(NamedTuple):
    """An author."""

    surname: str
    """Its last word, as databases disagree on "van der" and on double names."""
    parts: frozenset[str]
    """Every word that is spelled out, the given names too."""
    initials: str


class Pages(NamedTuple):
    """Where a paper stands in its volume."""

    first: int
    """Negative for the front pages, which have Roman numerals."""
    last: int
    in_supplement: bool
    """As S12, 12A and P12 are."""


def keys(record: Record) -> tuple[str, ...]:
    """Two records are compared, or clash over an id, only if one of these is equal and not empty.

    Each is rare, so that the records which they link stay few even among millions.
    """
    title = letters(subject(fold_title(record.title)))
    surname = _name(record.authors[0]).surname if record.authors else ""
    pages = page_range(record.pages)
    place = f"{_numbers(record.volume)[:1]} {pages.first}" if pages else ""
    return (
        record.id,
        record.pmid,
        record.doi.lower(),
        title,
        letters(fold(record.abstract[:_ABSTRACT_START]))[: _ABSTRACT_START * 2 // 3],
        surname and title and f"{surname} {title[:_TITLE_END]}",
        surname and title and f"{surname} {record.year} {title[-_TITLE_END:]}",
        place and surname and f"{place} {surname}",
        place and title and f"{place} {title[: _TITLE_END // 2]}",
    )


@dataclass(frozen=True)
class Profile:
    """The fields of a record that tell which paper it is. An empty one is unknown."""

    id: str = field(compare=False)
    """Only one that the input gave."""
    pmid: str
    from_pubmed: bool
    doi: str
    title: str
    abstract: str
    authors: tuple[str, ...]
    year: int | None
    journal: str
    volume: tuple[int, ...]
    issue: tuple[int, ...]
    pages: Pages | None
    types: tuple[str, ...]

    @classmethod
    def of(cls, record: Record) -> "Profile":
        """The profile of one record."""
        return cls(
            id=given_id(record),
            pmid=record.pmid,
            from_pubmed=bool(record.revision),
            doi=record.doi.lower(),
            title=fold_title(record.title),
            abstract=record.abstract.strip(),
            authors=record.authors,
            year=record.year,
            journal=record.journal,
            volume=_numbers(record.volume),
            issue=_numbers(record.issue) or _issue_column(record),
            pages=page_range(record.pages or record.article_number),
            types=record.publication_types,
        )

    @cached_property
    def subject(self) -> str:
        """The title, without the marks of an erratum."""
        return (subject(self.title) or self.title)[:_LONGEST_TITLE]

    @cached_property
    def title_words(self) -> list[str]:
        """In order."""
        return words(self.subject)

    @cached_property
    def title_letters(self) -> str:
        """The title without spaces or punctuation."""
        return letters(self.subject)

    @cached_property
    def title_figures(self) -> list[str]:
        """The title's numbers and signs, sorted."""
        return sorted(spelling.figures(self.subject))

    @cached_property
    def names_a_column(self) -> bool:
        """Whether a short title is one that a journal uses each month, such as "Editorial"."""
        return len(self.title_words) == 1 or not WORDS["column"].isdisjoint(self.title_words)

    @cached_property
    def is_notice(self) -> bool:
        """By its title, an erratum, retraction or reply. It often repeats its paper's title."""
        return subject(self.title) != self.title or bool(_NOTICE.search(self.title))

    @cached_property
    def has_notice_type(self) -> bool:
        """The same by its publication type."""
        return any(kind.lower() in _NOTICE_TYPES for kind in self.types)

    @cached_property
    def is_early(self) -> bool:
        """A meeting abstract or preprint, whose paper often follows under the same title."""
        return any(map(_EARLY_TYPES.search, self.types))

    @cached_property
    def names(self) -> list[Name]:
        """The authors who are people. Databases put a study group first, last or nowhere."""
        return [name for name in map(_name, self.authors) if name.surname]

    @cached_property
    def prose(self) -> str:
        """The folded abstract, without a notice of copyright at its end."""
        folded = fold(self.abstract)
        notice = _COPYRIGHT.search(folded, len(folded) // 2)
        return folded[: notice.start()] if notice else folded

    @cached_property
    def phrases(self) -> frozenset[int]:
        """Hashes of the abstract's pairs of words. Texts on one subject share few pairs."""
        found = words(self.prose)
        return frozenset(map(hash, zip(found, found[1:] or [""], strict=False)))


def given_id(record: Record) -> str:
    """The record's id, unless that only repeats its PMID, its DOI or its content."""
    made = record.id in (record.pmid, record.doi) or (
        record.id.startswith("h") and record.id == content_id(record)
    )
    return "" if made else record.id


@lru_cache(1 << 16)
def _name(author: str) -> Name:
    """From "Smith, John", "Smith JA", "J. Smith" or "John Smith"."""
    family, comma, given = author.partition(",")
    parts = family.replace(".", " ").replace("-", " ").split()
    short = [] if comma else [part for part in parts if part.isupper() and len(part) <= 3]
    spelled = words(fold(" ".join([part for part in parts if part not in short] or parts[:1])))
    spelled = [word for word in spelled if word not in WORDS["name_suffix"]]
    if not spelled or spelled[-1] in WORDS["no_name"] or _is_group(author):
        return Name("", frozenset(), "")
    others = words(fold(given))
    initials = "".join(word[0] for word in others) or fold("".join(short))
    names = [*spelled, *(word for word in others if len(word) > 2)]
    return Name(spelled[-1], frozenset(names), initials)


def _is_group(author: str) -> bool:
    return author.count(" ") > 1 and not WORDS["group"].isdisjoint(words(author.lower()))


@lru_cache(1 << 12)
def _numbers(text: str) -> tuple[int, ...]:
    """Those of a volume or issue, such as "5 Pt 1"."""
    if _PLACEHOLDER.search(text) or _is_date(text):
        return ()
    return tuple(map(int, _NUMBER.findall(text)))


def _issue_column(record: Record) -> tuple[int, ...]:
    """A column "number" is the issue if it came from BibTeX, but from EndNote the record's."""
    numbers = _numbers(str(record.extra.get("number", "")))
    return numbers if max(numbers, default=0) <= _WEEKLY_ISSUES else ()


def page_range(text: str) -> Pages | None:
    """None if `text` gives no page."""
    bare = text.lower().removeprefix("pp").lstrip("p. ")
    if roman := _ROMAN_PAGE.match(bare):
        page = -10 * len(roman[1]) - _ROMAN_UNITS.index(roman[2])
        return Pages(page, page, False)
    found = _PAGES.match(bare)
    if not found or _is_date(text):
        return None
    before, first, after, last = found.groups("")
    # MEDLINE writes 263-7 for 263-267.
    last = first[: max(len(first) - len(last), 0)] + last
    return Pages(int(first), int(last), before + after in _SUPPLEMENT_LETTERS)


def _is_date(text: str) -> bool:
    """A spreadsheet turns the pages 3-9 into 09-Mar, or into a whole date."""
    return len(text) > 4 and bool(_MONTH.search(text) or _DATE.match(text))
