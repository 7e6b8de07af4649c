"""The sentences of an abstract, and the section that each stands under."""

import re
from bisect import insort
from collections.abc import Iterator
from typing import NamedTuple

from pubthemes.text.boilerplate import LABEL, LATE_LABEL, has_paperwork, is_paperwork, notices
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.word_lists import word_lists

# A stop, then a space, or no space where two ordinary words were run together: "died.The".
_STOP = re.compile(
    r"""[.?!。\n](?:(?<=\n)\s*|[.?!]{0,3}["'”’)\]]{0,3},?\s+|(?<=。)|(?<=[a-z\d%)\]]{2}\.)"""
    r"(?=[A-Z][a-z]+[ :,]|[A-Z]{4}[A-Z ]{0,40}(?::|--)|A ))"
)
# "p53", "mRNA" and "β-blockers" open a sentence in lower case.
_OPENING = re.compile(r"[^a-z,;:)\]=<>%±]|[a-z]{1,5}-?[A-Z\d]")
_LETTERS = re.compile(r"[A-Za-z]*")
_WORDS = word_lists(__package__, "sentences")
_LEADING, _TRAILING, _UNITS = _WORDS["leading"], _WORDS["trailing"], _WORDS["units"]
_SHORTENED = _LEADING | _TRAILING
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
_LONGEST_ASIDE = 120
"""A bracket that is not closed within this many characters was left open by mistake."""


class Sentence(NamedTuple):
    """`text[start:end]` is the sentence, without its section label."""

    start: int
    end: int
    section: str
    """The latest label in capitals, such as "CONCLUSIONS"; empty before the first."""
    boilerplate: bool
    """A copyright line, a registration, or how a review searched: nothing about the subject."""
    foreign: bool = False
    """Not in English."""


def split_sentences(text: str, start: int = 0) -> list[Sentence]:
    """The sentences of `text[start:]`."""
    lower = text[start:].lower()
    paperwork = has_paperwork(lower)
    sentences = []
    section = ""
    for notice_start, notice_end in [*notices(text, start, lower), (len(text), len(text))]:
        for first, end in _spans(text, start, notice_start):
            while label := LABEL.match(text, first, end):
                section, first = label[label.lastindex or 0].upper().strip(), label.end()
            if first < end:
                added = paperwork and is_paperwork(section, text[first:end])
                sentences.append(Sentence(first, end, section, added))
        sentences += [
            Sentence(*span, section, True) for span in _spans(text, notice_start, notice_end)
        ]
        start = notice_end
    return sentences


def _spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The sentences between two offsets, with their labels and without spaces round them."""
    if start >= end:
        return
    cuts: list[int] = []
    opening = start
    for found in _STOP.finditer(text, start, end):
        stop, after = found.span()
        if after == end:
            break
        if _is_plain_stop(text, stop, after) or _ends_sentence(text, opening, stop, after):
            cuts.append(opening := after)
    for label in LATE_LABEL.finditer(text, start, end):
        insort(cuts, label.start(label.lastindex or 0))
    for cut in [*cuts, end]:
        piece = text[start:cut]
        if bare := piece.strip():
            start += piece.find(bare[0])
            yield start, start + len(bare)
        start = cut


def _is_plain_stop(text: str, stop: int, after: int) -> bool:
    """A quick test for the usual end: an ordinary word or a bracket, then ". " and a capital."""
    if text[stop:after] != ". " or not text[after].isupper():
        return False
    word = text[stop - 7 : stop].rpartition(" ")[2]
    is_ordinary = word.isalpha() and word.islower() and len(word) > 1 and word not in _SHORTENED
    return is_ordinary or word.endswith(")")


def _ends_sentence(text: str, opening: int, stop: int, after: int) -> bool:
    """Whether the mark at `stop` ends the sentence that began at `opening`."""
    if text[stop] == "\n" or "," in text[stop:after]:
        return LABEL.match(text, after) is not None
    if not _OPENING.match(text, after):
        return False
    before = text[max(opening, stop - _LONGEST_ASIDE) : after]
    if before.rfind("(") > before.rfind(")"):
        ahead = text[after : after + _LONGEST_ASIDE]
        if ")" in ahead.partition("(")[0]:
            return False
    if text[stop] != "." or not text[stop + 1].isspace():
        return True
    rest, _, word = before[: stop - after].rpartition(" ")
    return _is_last_word(word, rest, text, after)


def _is_last_word(word: str, rest: str, text: str, after: int) -> bool:
    """Whether the full stop after `word` does more than abbreviate it. `rest` came before."""
    word = word.lstrip("([")
    key = word.lower()
    if not rest and (word.isdigit() or word in ("I", "II", "III")):
        return False  # The number of an item in a list.
    if key in _LEADING and (word.islower() or word in ("Dr", "Drs", "Mr", "Mrs", "Prof", "St")):
        return False
    if key in _UNITS:
        return text[after].isupper()
    is_initial = len(word) == 1 and word.isupper()
    if not (is_initial or (key in _TRAILING and not word.isupper()) or _DOTTED.fullmatch(word)):
        return True
    following = _LETTERS.match(text, after)[0]  # type: ignore[index]
    if (following.istitle() and following.lower() in STOP_WORDS) or LABEL.match(text, after):
        return True
    if is_initial:
        # "Vitamin D. Patients", but "of S. Typhimurium" and "by J. R. Smith".
        previous = rest.rpartition(" ")[2]
        return previous.isalnum() and previous not in STOP_WORDS
    return following.istitle() and word.islower()
