"""Authors, however a database or a searcher writes them: Mazza MG, M. G. Mazza, Mazza, Mario."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pubthemes.searching.rules import RULES
from pubthemes.searching.words import words_of

_LONG_LETTERS = str.maketrans(RULES["long_letters"])
_SUFFIX = re.compile(r",? (?:Jr|Sr|2nd|3rd|II|III)\b\.?")
_MOST_INITIALS = 3
_LONGEST_SURNAME = 3
"""In words. A longer one is a committee's name, and its words are not surnames."""


def is_initials(word: str) -> bool:
    """Whether a word is like "MG", "M.G." or "J-P"."""
    return word.isupper() and len("".join(words_of(word)).strip("*")) <= _MOST_INITIALS


@lru_cache(maxsize=1 << 16)
def _keys(surname: str) -> frozenset[str]:
    lower = unicodedata.normalize("NFC", surname).lower().replace("ß", "ss")
    return frozenset("".join(words_of(form)) for form in (lower, lower.translate(_LONG_LETTERS)))


def _given(words: Sequence[str]) -> list[str]:
    """Given names and initials, in lower case."""
    parts = (part for word in words for part in words_of(word.replace("*", "")))
    return [name.lower() for part in parts for name in (part if is_initials(part) else [part])]


def _divided(author: str) -> tuple[list[str], list[str]]:
    """The words of a stored author's surname, and the rest."""
    surname, comma, rest = _SUFFIX.sub("", author).partition(",")
    words = surname.split()
    if comma or len(words) < 2:
        return words, rest.split()
    cut = len(words) - 1
    if is_initials(words[cut]):
        while cut > 1 and is_initials(words[cut - 1]):
            cut -= 1
        return words[:cut], words[cut:]
    while cut > 1 and words[cut - 1].islower():  # Jan van der Berg
        cut -= 1
    return words[cut:], words[:cut]


def readings(typed: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each way of dividing what was typed into a surname and the rest."""
    surname, comma, rest = _SUFFIX.sub("", typed).partition(",")
    words = surname.split()
    if comma:
        yield words, rest.split()
        return
    for cut in range(1, len(words) + 1):
        yield words[:cut], words[cut:]
        if cut < len(words) and not is_initials(words[-1]):
            yield words[cut:], words[:cut]


def _fits(typed: list[str], given: list[str]) -> bool:
    """As in PubMed, Mazza M finds Mazza MG, and Mazza MG does not find Mazza M."""
    if "".join(typed) == "".join(given) and max(map(len, typed), default=0) > 1:
        return max(map(len, given)) > 1  # Xiaoming is Xiao-Ming.
    pairs = zip(typed, given, strict=False)
    return len(typed) <= len(given) and all(a in (b, b[0]) or a[0] == b for a, b in pairs)


class Authors:
    """Finds authors among distinct `names`, and gives their numbers."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._by_surname: dict[str, list[int]] = defaultdict(list)
        self._by_part: dict[str, list[int]] = defaultdict(list)
        for number, name in enumerate(names):
            surname = " ".join(_divided(name)[0])
            for key in _keys(surname):
                self._by_surname[key].append(number)
            parts = re.split("[ -]", surname)
            if 1 < len(parts) <= _LONGEST_SURNAME:
                for key in {key for part in parts if part.istitle() for key in _keys(part)}:
                    self._by_part[key].append(number)

    def named(self, surname: list[str], rest: list[str]) -> list[int]:
        """The authors that one of the `readings` names. Møller alone finds Møller-Hansen too."""
        keys = set(_keys(" ".join(surname))) - {""}
        if stems := tuple(key[:-1] for key in keys if key.endswith("*")):
            keys = {key for key in self._by_surname if key.startswith(stems)}
        found = [number for key in keys for number in self._by_surname.get(key, ())]
        if not rest:
            return found + [number for key in keys for number in self._by_part.get(key, ())]
        # In "mazza mg", the case does not tell initials from a name.
        typed = _given(rest), _given([word.upper() if word.islower() else word for word in rest])
        given = {number: _given(_divided(self._names[number])[1]) for number in found}
        return [number for number in found if any(_fits(one, given[number]) for one in typed)]
