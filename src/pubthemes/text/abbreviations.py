"""Abbreviations that a text defines, by the method of Schwartz and Hearst (2003)."""

import re
from typing import NamedTuple

_BRACKETED = re.compile(r"\(([^\W_][^\s()\[\],;=<>%]{1,9}(?: [^\W_]{1,3})?)(?:[)\]]|[,;] )")
_CLAUSE_END = re.compile(r".*(?:[.;:!?] |[()\[\]])", re.DOTALL)


class Abbreviation(NamedTuple):
    """A definition "long form (short)". `start` and `end` span the long form."""

    short: str
    long: str
    start: int
    end: int


def find_abbreviations(text: str, start: int = 0, stop: int | None = None) -> list[Abbreviation]:
    """Every definition in `text[start:stop]`, in order."""
    found = []
    # A pattern that opens with one fixed character is found ten times as fast.
    for bracket in _BRACKETED.finditer(text[:stop].replace("[", "("), start):
        short, end = bracket[1], bracket.start() - 1
        if short == short.lower() or end <= start or not text[end].isspace():
            continue
        window = text[max(start, end - 150) : end]
        if clause := _CLAUSE_END.match(window):
            window = window[clause.end() :]
        long = _long_form(short, window)
        if long:
            found.append(Abbreviation(short, long, end - len(long), end))
    return found


def _long_form(short: str, window: str) -> str:
    """The shortest end of `window` that has the letters of `short` in order."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    if short[-1] == "s" and len(letters) > 2:
        letters.pop()
    lower, at = window.lower(), len(window)
    if len(lower) != at:
        return ""
    for letter in reversed(letters[1:]):
        at = lower.rfind(letter, 0, at)
        if at < 0:
            return ""
    while (at := lower.rfind(letters[0], 0, at)) > 0 and lower[at - 1].isalnum():
        pass
    if at < 0:
        return ""
    long = window[at:]
    words = long.split()
    too_long = len(words) > min(len(letters) + 5, 2 * len(letters))
    return "" if too_long or len(long) <= len(short) + 1 or short in words else long
