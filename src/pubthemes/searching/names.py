"""Fields that hold names: authors, journals, MeSH headings, types, languages and keywords."""

import re
from collections.abc import Iterable
from functools import cached_property

from pubthemes.searching.authors import Authors
from pubthemes.searching.rules import RULES
from pubthemes.searching.words import WordIndex, words_of
from pubthemes.text.tokens import fold

_MINOR = frozenset(RULES["words"]["minor"])
_AFTER_TITLE = re.compile(r" \(| : | = ")
"""As in "Lancet (London, England)"."""


class Names:
    """The distinct names in one field, and the rows that have each. Methods give their numbers."""

    def __init__(self, by_row: Iterable[Iterable[str]]) -> None:
        rows: dict[str, list[int]] = {}
        for row, names in enumerate(by_row):
            for name in filter(None, names):
                rows.setdefault(name, []).append(row)
        self.names, self._rows = list(rows), list(rows.values())

    def rows(self, numbers: Iterable[int]) -> list[int]:
        """The rows that have any of these names."""
        return [row for number in numbers for row in self._rows[number]]

    @cached_property
    def words(self) -> WordIndex:
        """Each name is a text."""
        return WordIndex(self.names)

    @cached_property
    def authors(self) -> Authors:
        """The names, read as people's."""
        return Authors(self.names)

    def headings(self, typed: str) -> list[int]:
        """Those with the same words in any order, so "type 2 diabetes mellitus" finds its own."""
        words = words_of(typed)
        having = [set(self.words.texts_with(word).tolist()) for word in words]
        found = set.intersection(*having) if having else set()
        return [n for n in found if "*" in typed or len(words_of(self.names[n])) == len(words)]

    def journals(self, typed: str) -> list[int]:
        """Those with this title, of which either may be the abbreviation."""
        if "*" in typed:
            return self.headings(typed)
        wanted = _title_words(typed)
        return [n for n, words in enumerate(self._titles) if _same_journal(wanted, words)]

    def languages(self, typed: str) -> list[int]:
        """Those with this name or code."""
        codes = _language_codes(typed)
        return [n for n, name in enumerate(self.names) if codes & _language_codes(name)]

    @cached_property
    def _titles(self) -> list[list[str]]:
        return list(map(_title_words, self.names))


def _title_words(journal: str) -> list[str]:
    return [w for w in words_of(_AFTER_TITLE.split(journal)[0].lower()) if w not in _MINOR]


def _same_journal(one: list[str], other: list[str]) -> bool:
    if len(one) != len(other) or len(one) < 2:  # A title of one word is never shortened.
        return one == other
    pairs = list(zip(one, other, strict=True))
    return all(_shortens(a, b) for a, b in pairs) or all(_shortens(b, a) for a, b in pairs)


def _shortens(short: str, word: str) -> bool:
    """Med is cut from medicine, and Natl from national."""
    contracted = len(short) > 3 and word.startswith(short[:-1]) and word.endswith(short[-1])
    return word.startswith(short) or contracted or fold(short) == fold(word)


def _language_codes(text: str) -> set[str]:
    return {RULES["languages"].get(word, word[:3]) for word in words_of(text.lower())}
