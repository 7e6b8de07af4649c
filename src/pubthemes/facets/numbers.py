"""Whole numbers in digits or in words, such as "1,204" and "One hundred and twenty-one"."""

import re

from pubthemes.facets.scan import Scan
from pubthemes.facets.words import NUMBER

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split()
_UNITS += "fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {word: n for n, word in enumerate(_UNITS, 1)} | {
    word: 10 * n for n, word in enumerate(_TENS, 2)
}
_SCALES = {"hundred": 100, "thousand": 1000}
NUMBER_FORMS = frozenset({NUMBER, *_VALUES, *_SCALES})
_WHOLE = re.compile(r"[1-9]\d{0,2}(?:[,\s]\d{3}){1,2}|[1-9]\d{0,8}")


def number_at(scan: Scan, position: int) -> tuple[int, int, int]:
    """The number that has a word at `position`, and its first and end positions.

    The number is 0 unless it is whole and stands alone, unlike those of "0.5" and "18-65".
    """
    forms, first, end = scan.forms, position, position + 1
    if forms[position] == NUMBER:
        return _in_digits(scan, position)
    while first and _continues(forms, first - 1):
        first -= 1
    while end < len(forms) and _continues(forms, end - 1):
        end += 1
    total = 0
    for word in forms[first:end]:
        if word in _SCALES:
            below = total % 1000
            total += max(below, 1) * _SCALES[word] - below
        else:
            total += _VALUES.get(word, 0)
    return total, first, end


def _continues(forms: list[str], position: int) -> bool:
    """Whether a word and the next belong to one number."""
    word, following = forms[position : position + 2]
    if following == "and":
        return word in _SCALES and position + 2 < len(forms) and forms[position + 2] in _VALUES
    if word == "and":
        return position > 0 and forms[position - 1] in _SCALES and following in _VALUES
    if word in _SCALES:
        return following in _VALUES or following in _SCALES
    if following in _SCALES:
        return word in _VALUES
    return word in _TENS and _VALUES.get(following, 10) < 10


def _in_digits(scan: Scan, position: int) -> tuple[int, int, int]:
    """Some journals part the thousands by a space, which makes two or three words of one number."""
    forms, first, end = scan.forms, position, position + 1
    while first and forms[first - 1] == NUMBER:
        first -= 1
    while end < len(forms) and forms[end] == NUMBER:
        end += 1
    for start in (first, end - 1):  # Or else a date comes first: "In 2010 45 patients".
        left, right = scan.offsets(start, end)
        text = scan.document.text
        if _WHOLE.fullmatch(text, left, right) and text[left - 1 : left] not in tuple("-–/.<>≥≤"):
            return int(re.sub(r"\D", "", text[left:right])), start, end
    return 0, first, end
