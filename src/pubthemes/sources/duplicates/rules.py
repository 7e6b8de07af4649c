"""Whether two records that share an id, a DOI or a title are one paper.

A missed duplicate counts a paper twice; a wrong merge loses one. So doubt keeps records apart.
"""

from collections.abc import Set
from typing import Any

from pubthemes.sources.duplicates.profile import Profile

_SAME_TEXT = 0.8
_SAME_TEXT_ALONE = 0.97
"""With no author in common. A study that is published twice has a lightly edited abstract."""
_SAME_TITLE = 0.6
_TELLING_TITLE = 5
"""Words. Many papers share a shorter title, such as "Editorial" or "Cystic fibrosis"."""
_COLUMN_WORDS = {
    *("editorial", "editor", "editors", "letter", "letters", "reply", "response", "comment"),
    *("commentary", "preface", "foreword", "introduction", "news", "message", "issue", "book"),
    *("erratum", "correction", "case", "month", "quiz", "highlights", "abstracts", "obituary"),
}


def same_by_id(a: Profile, b: Profile) -> bool:
    """An id may be only a row number, so the content must agree too."""
    if _other_identifier(a, b) or _differ(a.title, b.title) or _texts_differ(a, b):
        return False
    return a == b or (_agree(a.title, b.title) and not _other_origin(a, b)) or _texts_agree(a, b)


def same_by_pmid(a: Profile, b: Profile) -> bool:
    """Only papers with nothing in common are apart: a spreadsheet has rounded their PMIDs."""
    return not (
        min(len(a.title_words), len(b.title_words)) >= _TELLING_TITLE
        and _overlap(a.title_words, b.title_words) < _SAME_TITLE
        and not a.first_author & b.first_author
        and a.abstract
        and b.abstract
        and _overlap(a.phrases, b.phrases) < 1 - _SAME_TEXT
    )


def same_by_doi(a: Profile, b: Profile) -> bool:
    """A journal's letters, or all the abstracts of a meeting, can share one DOI."""
    if _differ(a.pmid, b.pmid):
        return False
    titled = bool(a.title and b.title)
    if titled and a.title != b.title and (a.is_notice != b.is_notice or _other_part(a, b)):
        return False
    signs = (
        titled and a.title != b.title and _overlap(a.title_words, b.title_words) < _SAME_TITLE,
        _texts_differ(a, b),
        _authors_differ(a, b),
        _differ(a.first_page, b.first_page) and not _texts_agree(a, b),
    )
    return sum(signs) < 2


def same_by_title(a: Profile, b: Profile) -> bool:
    """Nothing may contradict the title, and the shorter it is, the more must confirm it."""
    if _other_identifier(a, b) or _other_origin(a, b) or _texts_differ(a, b):
        return False
    if _texts_agree(a, b):
        return True
    if _differ(a.first_page, b.first_page):
        return False
    same_author = bool(a.first_author & b.first_author)
    length = min(len(a.title_words), len(b.title_words))
    if length >= _TELLING_TITLE:
        return same_author or not _differ(a.year, b.year)
    same_place = _agree(a.volume, b.volume) and _agree(a.first_page, b.first_page)
    return same_author and _agree(a.year, b.year) and (same_place or _is_subject(a))


def stands_alone(profile: Profile) -> bool:
    """Whether a second record that says just the same must be the same paper."""
    return bool(profile.abstract) or len(profile.title_words) >= _TELLING_TITLE


def _is_subject(profile: Profile) -> bool:
    """Whether a short title names a subject, not a column that its author writes each month."""
    return len(profile.title_words) > 1 and not profile.title_words & _COLUMN_WORDS


def _other_identifier(a: Profile, b: Profile) -> bool:
    return _differ(a.pmid, b.pmid) or _differ(a.doi, b.doi)


def _other_origin(a: Profile, b: Profile) -> bool:
    # A paper can appear online in one year and in print in the next.
    years_apart = abs(a.year - b.year) if a.year and b.year else 0
    return (
        years_apart > 1
        or a.is_notice != b.is_notice
        or _authors_differ(a, b)
        or _differ(a.volume, b.volume)
        or _differ(_true_page(a), _true_page(b))
        or (_differ(a.journal_initial, b.journal_initial) and not _agree(a.volume, b.volume))
    )


def _true_page(profile: Profile) -> str:
    """For an online paper, databases give page 1 or an article number as they please."""
    return profile.first_page if profile.first_page != "1" and len(profile.first_page) < 5 else ""


def _other_part(a: Profile, b: Profile) -> bool:
    return bool(a.numbering - b.numbering and b.numbering - a.numbering)


def _authors_differ(a: Profile, b: Profile) -> bool:
    return bool(a.first_author and b.first_author) and not a.first_author & b.first_author


def _texts_agree(a: Profile, b: Profile) -> bool:
    if not (a.abstract and b.abstract):
        return False
    needed = _SAME_TEXT if a.first_author & b.first_author else _SAME_TEXT_ALONE
    return a.abstract == b.abstract or _overlap(a.phrases, b.phrases) >= needed


def _texts_differ(a: Profile, b: Profile) -> bool:
    return bool(a.abstract and b.abstract) and not _texts_agree(a, b)


def _overlap(a: Set[Any], b: Set[Any]) -> float:
    """The share of the smaller set that is in the other, as one copy may be cut short."""
    return len(a & b) / max(min(len(a), len(b)), 1)


def _differ(a: object, b: object) -> bool:
    return bool(a and b) and a != b


def _agree(a: object, b: object) -> bool:
    return bool(a) and a == b
