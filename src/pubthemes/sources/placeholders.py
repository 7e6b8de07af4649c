"""A publisher's notice in place of an abstract, known by the unrelated papers that share it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record

FEWEST_PAPERS = 3
"""Two titles may share a real abstract, as a paper and its translation do."""
_LONGEST_FORM = 700
"""Characters. A notice up to this long may be a form, with a DOI, date or title filled in."""
_FEWEST_WORDS = 5
"""Among fewer other words, a number may be all that an abstract has to say."""
_FILLED_IN = re.compile(r"\d|://")
_WORD = re.compile(r"[^\W\d_]{4,}")
_STEM = 5
"""Letters by which a title's word is found in an abstract, whatever its ending."""


def without_placeholders(
    records: Sequence[Record], earlier: Iterable[Record] = (), progress: Progress = SILENT
) -> tuple[Record, ...]:
    """The records, with each placeholder moved from `abstract` to `tags`, so that RIS keeps it.

    What was a placeholder among the `earlier` papers is one here too.
    """
    known = {
        notice_form(text, r.title) for r in earlier if not r.abstract for text in r.tagged("AB")
    }
    sharing = defaultdict(list)
    for row, record in enumerate(records):
        if record.abstract:
            sharing[notice_form(record.abstract, record.title)].append(row)
    cleared = list(records)
    for form, rows in sharing.items():
        if form in known or (
            len(rows) >= FEWEST_PAPERS and _fits_none(form, {records[row].title for row in rows})
        ):
            for row in rows:
                tags = (*records[row].tags, ("AB", records[row].abstract))
                cleared[row] = replace(records[row], abstract="", tags=tags)
            progress.note(
                f"{len(rows):,} records have only a notice for an abstract, and go by their "
                f'titles: "{records[rows[0]].abstract:.80}"'
            )
    return tuple(cleared)


def notice_form(abstract: str, title: str) -> str:
    """What the copies of one notice have in common."""
    if len(abstract) > _LONGEST_FORM:
        return abstract
    words = abstract.lower().replace(title.lower().rstrip(".") or "\0", " ").split()
    fixed = [word for word in words if word.isalpha() or not _FILLED_IN.search(word)]
    return " ".join(fixed) if len(fixed) >= _FEWEST_WORDS else abstract


def _fits_none(abstract: str, titles: set[str]) -> bool:
    """Whether it is the abstract of several different papers, and is about almost none of them."""
    said = _stems(abstract)
    subjects = sorted({stems for title in titles if (stems := _stems(title))}, key=sorted)
    different: list[frozenset[str]] = []
    for subject in subjects:
        if all(2 * len(subject & other) <= min(len(subject), len(other)) for other in different):
            different.append(subject)
        if len(different) == FEWEST_PAPERS:
            fitting = sum(3 * len(subject & said) > len(subject) for subject in subjects)
            return 4 * fitting <= len(subjects)
    return False


def _stems(text: str) -> frozenset[str]:
    return frozenset(word[:_STEM] for word in _WORD.findall(text.lower()))
