"""The findings on where two records were published: year, journal, volume, issue and pages."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pubthemes.sources.duplicates.evidence import Observation
from pubthemes.sources.duplicates.profile import Pages, Profile
from pubthemes.sources.duplicates.spelling import WORDS, fold, words

_ARTICLE_PAGES = range(3, 40)
"""From first page to last. Fewer are shared by letters, and more by a session's abstracts."""
_ARTICLE_NUMBER = 10_000
_LATE_PAGE = 100
"""A page this high is counted through the volume, so it settles the issue."""
_JOURNAL_NOTE = re.compile(r"\(.*?\)|\[.*?\]|(?: [:=/] |[.:] ?conference:|: official).*")
_EDITION = re.compile(r"\d+(?:st|nd|rd|th)?|annual|proceedings")


def compare_citations(a: Profile, b: Profile) -> tuple[Observation | None, ...]:
    """None for each field that one of them lacks."""
    year, journal = _years(a.year, b.year), _journals(a.journal, b.journal)
    if _is_shifted(a, b) or _is_shifted(b, a):
        return year, journal, Observation.SAME_VOLUME, Observation.SAME_ISSUE
    volume = _numbers(a.volume, b.volume, Observation.SAME_VOLUME, Observation.OTHER_VOLUME)
    issue = _numbers(a.issue, b.issue, Observation.SAME_ISSUE, Observation.OTHER_ISSUE)
    pages = _pages(a.pages, b.pages) if a.pages and b.pages else None
    if (
        year is Observation.NEXT_YEAR
        and journal is Observation.SAME_MEETING
        and _edition_free(a.journal) != _edition_free(b.journal)
    ):
        year = (
            Observation.LATE_PROCEEDINGS
        )  # Of two databases, one dates the book and not the talk.
    if volume is Observation.OTHER_VOLUME and (a.volume == (a.year,)) != (b.volume == (b.year,)):
        volume = None  # For want of a volume, one database gives the year.
    if volume is Observation.SAME_VOLUME:
        if journal is Observation.OTHER_JOURNAL and _is_meeting(a.journal) != _is_meeting(
            b.journal
        ):
            journal = None  # One names the meeting, the other the journal with its abstracts.
        if issue is Observation.OTHER_ISSUE and _share_a_late_page(a.pages, b.pages):
            issue = None
        if pages is Observation.OTHER_PAGES and _are_abstracts(a, b):
            pages = Observation.OTHER_LISTING  # By its page in one database, its number in another.
    return year, journal, volume, issue, pages


def _is_shifted(a: Profile, b: Profile) -> bool:
    """Whether an import put the volume under "issue" and the issue under "pages"."""
    if a.volume or not (a.issue and a.pages):
        return False
    return (a.issue, (a.pages.first,)) == (b.volume, b.issue)


def _are_abstracts(a: Profile, b: Profile) -> bool:
    single = all(one.pages and one.pages.first == one.pages.last for one in (a, b))
    return single and any(one.is_early or "conference" in one.journal.lower() for one in (a, b))


def _years(a: int | None, b: int | None) -> Observation | None:
    if not (a and b):
        return None
    # A paper can appear online in one year and in print in the next.
    return {0: Observation.SAME_YEAR, 1: Observation.NEXT_YEAR}.get(
        abs(a - b), Observation.OTHER_YEAR
    )


@lru_cache(1 << 14)
def _journals(a: str, b: str) -> Observation | None:
    ours, theirs = _name(a), _name(b)
    if not (ours and theirs) or "..." in fold(a + b):  # A search engine cuts long names short.
        return None
    if (_is_meeting(a) and _holds(theirs, a)) or (_is_meeting(b) and _holds(ours, b)):
        return Observation.SAME_MEETING
    same = _abbreviates(ours, theirs) or _abbreviates(theirs, ours)
    return Observation.SAME_JOURNAL if same else Observation.OTHER_JOURNAL


@lru_cache(1 << 14)
def _name(journal: str) -> tuple[str, ...]:
    found = words(_JOURNAL_NOTE.sub("", fold(journal)))
    return tuple(word for word in found if word not in WORDS["journal_filler"])


def _edition_free(journal: str) -> list[str]:
    return [word for word in _name(journal) if not _EDITION.fullmatch(word)]


def _is_meeting(journal: str) -> bool:
    return not WORDS["meeting"].isdisjoint(_name(journal))


def _holds(name: tuple[str, ...], meeting: str) -> bool:
    """Databases add the year, the motto or the publisher to a meeting's name, or give initials."""
    core = _edition_free(meeting)
    rest = iter(name)
    return len(core) > 2 and (_initials(core) in name or all(word in rest for word in core))


def _abbreviates(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """As "N Engl J Med" and "NEJM" do, but not "Lancet" for "Lancet Oncology"."""
    if "".join(short) in ("".join(long), _initials(long)):
        return True
    return len(short) == len(long) and all(map(_is_contraction, short, long))


def _initials(name: Sequence[str]) -> str:
    return "".join(word[0] for word in name)


def _is_contraction(short: str, word: str) -> bool:
    """As "Natl" is of "National"."""
    rest = iter(word)
    return short[0] == word[0] and all(letter in rest for letter in short)


def _numbers(
    a: tuple[int, ...], b: tuple[int, ...], same: Observation, other: Observation
) -> Observation | None:
    """Issue "5" may be "5 Pt 1" or "4-5" elsewhere, but "5 Pt 1" is not "5 Pt 2"."""
    if not (a and b):
        return None
    return same if set(a) <= set(b) or set(b) <= set(a) else other


def _pages(a: Pages, b: Pages) -> Observation | None:
    a, b = sorted((a, b))
    if a.first == b.first:
        if a.first <= 1:
            return Observation.PAGE_ONE
        whole = a.last == b.last and a.last - a.first in _ARTICLE_PAGES
        return (
            Observation.SAME_PAGES
            if whole and not (a.in_supplement or b.in_supplement)
            else Observation.SAME_PAGE
        )
    if a.last == b.last and a.last - a.first in _ARTICLE_PAGES and b.first != b.last:
        return Observation.SAME_LAST_PAGE
    # For a paper that is online, databases give page 1 or an article number as they please.
    if (a.first == 1 and not a.in_supplement) or a.first < _ARTICLE_NUMBER <= b.first:
        return None
    return Observation.OTHER_PAGES


def _share_a_late_page(a: Pages | None, b: Pages | None) -> bool:
    return a is not None and b is not None and a.first == b.first >= _LATE_PAGE
