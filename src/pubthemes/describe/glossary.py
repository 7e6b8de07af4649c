"""What the abbreviations in a quoted sentence stand for."""

import re
from itertools import pairwise

from pubthemes.records import Record
from pubthemes.text.abbreviations import find_abbreviations

_WORD = re.compile(r"[^\s,/-]+")
_MINOR = frozenset("and of the for in with to".split())
_APOSTROPHES = "'’"
_REACH = 150
"""In characters: how far before its bracket a long form may begin."""


def glossary(record: Record, sentence: str) -> str:
    """Such as "HF, heart failure; LV, left ventricular", from the rest of the paper's text."""
    if sentence[1:].islower():
        return ""
    before = record.text[: max(record.text.rfind(sentence), 0)]
    found: dict[str, str] = {}
    for short, long, _, end in find_abbreviations(before):
        if _is_used(stem := short.removesuffix("s"), sentence):
            whole = _by_initials(stem, before[max(end - _REACH, 0) : end])
            if whole or ", " not in long:
                found.setdefault(stem, f"{short}, {(whole or long).rstrip(_APOSTROPHES)}")
    return "; ".join(found.values())


def _is_used(short: str, sentence: str) -> bool:
    """As a word, but not in the brackets of a definition."""
    return any(
        not (left[-1:].isalnum() or left.endswith("(") or right.removeprefix("s")[:1].isalnum())
        for left, right in pairwise(sentence.split(short))
    )


def _by_initials(short: str, before: str) -> str:
    """The shortest fit, which suffices for a search, makes MMR "mumps and rubella"."""
    words = [word for word in _WORD.finditer(before) if word[0] not in _MINOR]
    initials = "".join(word[0][0].lower()[0] for word in words)
    # By all its letters, as in "rtPA", or by its capitals, as in "TTFields".
    for is_initial in str.isalnum, str.isupper:
        letters = "".join(filter(is_initial, short)).lower()
        if len(letters) > 2 and initials.endswith(letters) and letters[0] == short[0].lower():
            return before[words[-len(letters)].start() :]
    return ""
