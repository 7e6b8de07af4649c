"""Where a phrase occurs in titles and abstracts, matched as PubMed matches a [tiab] phrase.

PubMed ignores case, accents and punctuation and spells Greek letters out. It does not stem a
quoted phrase, so a query has to name each spelling that the papers use.
"""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pubthemes.records import Record
from pubthemes.text.tokens import fold

GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in map(chr, range(ord("α"), ord("ω") + 1))
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_WORDS_ONLY = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)


def words_of(text: str) -> list[bytes]:
    """The words that PubMed would index, in UTF-8, which splits several times faster."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda match: _plain(match[0]), text)
    return text.encode().translate(_WORDS_ONLY).split()


@cache
def _plain(letter: str) -> str:
    if unicodedata.category(letter)[0] not in "LMN":
        return " "
    parts = unicodedata.normalize("NFKD", letter).lower()
    return "".join(GREEK.get(part, part) for part in parts if part.isalnum())


class Uses(NamedTuple):
    """The rows of the papers that use a spelling at all, and of those with it in their title."""

    anywhere: np.ndarray
    in_title: np.ndarray


class Wording:
    """A positional index of the words of some papers."""

    def __init__(self, records: Sequence[Record]) -> None:
        number: dict[bytes, int] = defaultdict(count(1).__next__)
        tokens, ends = array("i"), []
        for record in records:
            for part in (record.title, record.abstract):
                tokens.fromlist(list(map(number.__getitem__, words_of(part))))
                tokens.append(0)  # No phrase runs from one field into the next.
                ends.append(len(tokens))
        self._words = ["", *(word.decode() for word in number)]
        self._tokens = np.frombuffer(tokens, dtype=np.intc)
        self._ends = np.array(ends, dtype=np.intc)
        # Transposing a one-hot matrix is a counting sort of the positions by word.
        rows = np.arange(len(tokens) + 1, dtype=np.intc)
        shape = (len(tokens), len(self._words))
        by_word = csr_array((np.ones(len(tokens), bool), self._tokens, rows), shape).tocsc()
        self._positions, self._starts = by_word.indices, by_word.indptr
        self._alike: dict[str, list[int]] = {}
        for index, word in enumerate(self._words):
            self._alike.setdefault(fold(word), []).append(index)

    def spellings(self, phrase: str) -> dict[str, Uses]:
        """Each way in which the papers write a phrase, with the papers that do."""
        acronyms = {word for part in phrase.split() if part.isupper() for word in words_of(part)}
        choices = [self._forms(word.decode(), word in acronyms) for word in words_of(phrase)]
        if not choices:
            return {}
        found = {
            self._words[word]: self._positions[self._starts[word] : self._starts[word + 1]]
            for word in choices[0]
        }
        for forms in choices[1:]:
            found = {
                f"{start} {self._words[word]}": following
                for start, ends in found.items()
                for word in forms
                if len(following := ends[self._tokens[ends + 1] == word] + 1)
            }
        return {spelling: self._uses(positions) for spelling, positions in found.items()}

    def _forms(self, word: str, acronym: bool) -> list[int]:
        """The numbers of a word's plural and other spellings. AIDS is not the plural of aid."""
        forms = self._alike.get(fold(word), [])
        return [form for form in forms if not acronym or self._words[form].startswith(word)]

    def _uses(self, positions: np.ndarray) -> Uses:
        fields = np.searchsorted(self._ends, positions, side="right")
        rows = fields >> 1
        first = np.concatenate([[True], rows[1:] != rows[:-1]])
        return Uses(rows[first], rows[first & (fields & 1 == 0)])
