"""The findings on two records, field by field. A field that one of them lacks gives None."""

import re
from collections.abc import Set

from rapidfuzz.distance import OSA

from pubthemes.sources.duplicates.citations import compare_citations
from pubthemes.sources.duplicates.evidence import Observation, Verdict
from pubthemes.sources.duplicates.profile import Name, Profile
from pubthemes.sources.duplicates.spelling import figures
from pubthemes.sources.duplicates.titles import compare_titles

_SAME_TEXT = 0.8
"""The share of word pairs that two copies of an abstract keep, despite labels and symbols."""
_EDITED_TEXT = 0.5
_WHOLE_ABSTRACT = 150
"""Characters. A shorter one may be a stock phrase, such as "See the full text"."""
_SNIPPET = 400
"""Characters. Up to this length, a text with an ellipsis is a search engine's excerpt."""
_MAYBE_ROUNDED = (Observation.ROUND_PMID, Observation.PMID_ENDS_IN_ZERO)
_SAME_TITLES = (Observation.SAME_TITLE, Observation.SHORT_TITLE, Observation.RESPELLED_TITLE)
_SAME_ABSTRACTS = (Observation.SAME_ABSTRACT, Observation.SHORT_ABSTRACT)
_AUTHORS_COMPARED = 10
_UMLAUT = re.compile(r"(?<=[aou])e")


def compare(a: Profile, b: Profile) -> Verdict:
    """The same whichever record comes first."""
    pmid, title, abstract = _pmids(a, b), compare_titles(a, b), _abstracts(a, b)
    if title is Observation.COLUMN_TITLE and abstract in _SAME_ABSTRACTS:
        title = Observation.SHORT_TITLE
    if pmid in _MAYBE_ROUNDED and title in _SAME_TITLES and abstract in _SAME_ABSTRACTS:
        pmid = Observation.SAME_PMID  # Rounding joins different texts, not equal ones.
    if title is Observation.SAME_TITLE and bool(a.abstract) != bool(b.abstract):
        abstract = Observation.ONE_ABSTRACT
    return Verdict.on(
        (
            pmid,
            _either(a.doi, b.doi, Observation.SAME_DOI, Observation.OTHER_DOI),
            title,
            _ids(a, b),
            abstract,
            _authors(a.names[:_AUTHORS_COMPARED], b.names[:_AUTHORS_COMPARED]),
            *compare_citations(a, b),
            None if pmid is Observation.SAME_PMID else _notices(a, b),
            Observation.EARLY_VERSION if a.is_early != b.is_early and a.types and b.types else None,
        )
    )


def is_rounding(rounded: str, pmid: str) -> bool:
    """Whether a spreadsheet may have made the first PMID out of the second."""
    zeros = len(rounded) - len(rounded.rstrip("0"))
    if zeros < 2 or rounded == pmid or not (rounded + pmid).isdecimal() or not pmid:
        return False
    return bool(2 * abs(int(rounded) - int(pmid)) <= 10**zeros)


def _either(a: str, b: str, same: Observation, other: Observation) -> Observation | None:
    return (same if a == b else other) if a and b else None


def _pmids(a: Profile, b: Profile) -> Observation | None:
    if not (a.pmid and b.pmid):
        return None
    if a.pmid != b.pmid:
        rounded = any(
            not x.from_pubmed and is_rounding(x.pmid, y.pmid) for x, y in ((a, b), (b, a))
        )
        return None if rounded else Observation.OTHER_PMID
    if a.from_pubmed and b.from_pubmed:
        return Observation.PUBMED_RECORD
    if a.pmid.endswith("00"):
        return Observation.ROUND_PMID
    return Observation.PMID_ENDS_IN_ZERO if a.pmid.endswith("0") else Observation.SAME_PMID


def _ids(a: Profile, b: Profile) -> Observation | None:
    """An id may be only a row number, so it counts for little unless all else is equal too."""
    if a.id == b.id and a == b and (a.id or a.abstract):
        return Observation.SAME_RECORD
    return Observation.SAME_ID if a.id and a.id == b.id else None


def _notices(a: Profile, b: Profile) -> Observation | None:
    if not (a.title and b.title):
        return None
    if (a.is_notice or a.has_notice_type) == (b.is_notice or b.has_notice_type):
        return None
    return Observation.NOTICE if a.is_notice or b.is_notice else Observation.NOTICE_TYPE


def _abstracts(a: Profile, b: Profile) -> Observation | None:
    if not (a.abstract and b.abstract):
        return None
    shared = 1.0 if a.abstract == b.abstract else _overlap(a.phrases, b.phrases)
    if shared < _SAME_TEXT and (_is_snippet(a.abstract) or _is_snippet(b.abstract)):
        return None
    if shared < _EDITED_TEXT:
        return Observation.OTHER_ABSTRACT
    if a.abstract != b.abstract:
        ours, theirs = set(figures(a.prose)), set(figures(b.prose))
        if ours - theirs and theirs - ours:
            return Observation.OTHER_RESULTS
    if shared < _SAME_TEXT:
        return Observation.EDITED_ABSTRACT
    whole = min(len(a.abstract), len(b.abstract)) >= _WHOLE_ABSTRACT
    return Observation.SAME_ABSTRACT if whole else Observation.SHORT_ABSTRACT


def _overlap(a: Set[int], b: Set[int]) -> float:
    """The share of the smaller set that is in the other, as one copy may be cut short."""
    return len(a & b) / max(min(len(a), len(b)), 1)


def _is_snippet(abstract: str) -> bool:
    return len(abstract) <= _SNIPPET and ("…" in abstract or "..." in abstract)


def _authors(ours: list[Name], theirs: list[Name]) -> Observation | None:
    if not (ours and theirs):
        return None
    if ours == theirs:
        return Observation.SAME_AUTHORS
    shared = min(
        sum(any(_same_person(x, y) for y in others) for x in some)
        for some, others in ((ours, theirs), (theirs, ours))
    )
    # Many databases list only the first few authors.
    most = shared > min(len(ours), len(theirs)) / 2
    if _same_person(ours[0], theirs[0]):
        return Observation.SAME_AUTHORS if most else Observation.SAME_FIRST_AUTHOR
    if _is_inverted(ours[0], theirs[0]):
        return Observation.SAME_FIRST_AUTHOR if len(ours) == len(theirs) > 1 else None
    return Observation.REORDERED_AUTHORS if most and shared > 1 else Observation.OTHER_AUTHORS


def _same_person(a: Name, b: Name) -> bool:
    if a.surname == b.surname and a.initials and b.initials:
        return not set(a.initials).isdisjoint(b.initials)
    if a.surname in b.parts or b.surname in a.parts:
        return True
    x, y = sorted((_UMLAUT.sub("", name.surname) for name in (a, b)), key=len)
    # "Le Quintrec" is also "Lequintrec", and a letter with an accent is often garbled.
    return x == y or (len(x) >= 5 and (y.endswith(x) or OSA.distance(x, y, score_cutoff=1) <= 1))


def _is_inverted(a: Name, b: Name) -> bool:
    """Whether one database took the given name for the surname: "Wei, Z." for "Zhang, W."."""
    return a.surname[0] == b.initials[:1] and b.surname[0] == a.initials[:1]
