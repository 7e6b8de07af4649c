"""Where papers use some phrases that are known beforehand.

It answers as the search's `Index` does, with far less time and memory, since it keeps the words of
those phrases alone.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from pubthemes.records import Record
from pubthemes.searching.numbering import numbered
from pubthemes.searching.words import plain, words_of
from pubthemes.text.tokens import IRREGULAR, fold

_OTHER, _END = 0, 1
"""The numbers of a word that no phrase has, and of the mark after each text."""
_END_MARK = b"\xff"
_IN_WORD = bytes(byte > 127 or chr(byte).isalnum() for byte in range(256))
_PAPERS_AT_ONCE, _TOKENS_AT_ONCE = 1000, 1 << 18


class Concordance:
    """The uses of `phrases` in the titles, abstracts and author keywords of some papers."""

    def __init__(self, records: Sequence[Record], phrases: Iterable[str]) -> None:
        self.records = records
        wanted = [words for phrase in phrases for words in _writings(phrase)]
        self._words = _Words(chain(*wanted))
        self._may_begin = np.zeros(1 << 20, bool)
        for start in {_END_MARK}.union(*map(_beginnings, set(chain(*wanted)))):
            self._may_begin.reshape((32,) * 4)[tuple(byte & 31 for byte in start)] = True
        starts = range(0, max(len(records), 1), _PAPERS_AT_ONCE)
        self._tokens = np.concatenate(
            [self._tokens_of(records[start : start + _PAPERS_AT_ONCE]) for start in starts]
        )
        self._words.clear()
        self._ends = np.flatnonzero(self._tokens == _END).astype(np.int32)
        texts = np.array([2 + len(record.keywords) for record in records], np.intp)
        self._rows = np.repeat(np.arange(len(records)), texts)
        self._is_title = np.diff(self._rows, prepend=-1) > 0
        opens = np.zeros(len(self._words.spelt), bool)
        opens[[form for first, *_ in wanted for form in self._words.forms(first)]] = True
        self._starts, self._uses = _by_word(self._tokens, opens)

    def spellings(self, phrase: str) -> dict[str, dict[str, np.ndarray]]:
        """For "tiab" and "ti": each way in which papers write a phrase, and the row of each use."""
        uses: dict[str, list[np.ndarray]] = defaultdict(list)
        for words in _writings(phrase):
            for spelling, at in self._places(words):
                uses[spelling].append(self._ends.searchsorted(at))
        texts = {spelling: np.concatenate(parts) for spelling, parts in uses.items()}
        titles = {spelling: its[self._is_title[its]] for spelling, its in texts.items()}
        return {
            field: {spelling: self._rows[its] for spelling, its in found.items() if len(its)}
            for field, found in (("tiab", texts), ("ti", titles))
        }

    def _places(self, words: Sequence[str]) -> list[tuple[str, np.ndarray]]:
        """Each spelling of these words in a row, with the positions of its last word."""
        spelt, forms = self._words.spelt, self._words.forms(words[-1])
        if len(words) == 1:
            return [(spelt[n], self._uses[self._starts[n] : self._starts[n + 1]]) for n in forms]
        found = []
        for start, at in self._places(words[:-1]):
            following = self._tokens[1:].take(at)
            found += [(f"{start} {spelt[word]}", at[following == word] + 1) for word in forms]
        return [(spelling, at) for spelling, at in found if len(at)]

    def _tokens_of(self, records: Sequence[Record]) -> np.ndarray:
        """Their words' numbers, with one `_OTHER` for each run of other words."""
        texts = (text for one in records for text in (one.title, one.abstract, *one.keywords))
        joined = b" \xff ".join([*(plain(text).encode() for text in texts), b""])
        in_word = np.frombuffer(joined.translate(_IN_WORD), bool)
        edges = np.flatnonzero(np.diff(in_word, prepend=False))
        starts, ends = edges[::2], edges[1::2]
        fours = np.ndarray(len(joined), "<u4", joined + bytes(3), strides=(1,))
        likely = np.flatnonzero(self._may_begin.take(_code(fours[starts])))
        words, at = numbered(joined, starts[likely], ends[likely])
        numbers = np.fromiter(map(self._words.__getitem__, words), np.int32, len(words))
        tokens = np.zeros(len(starts), np.min_scalar_type(len(self._words.spelt)))
        tokens[likely] = numbers[at]
        kept = tokens != _OTHER
        kept[1:] |= kept[:-1].copy()
        return np.asarray(tokens[kept])


class _Words(dict[bytes, int]):
    """The number of each word as it is written. Only the forms of `wanted` words get their own."""

    def __init__(self, wanted: Iterable[str]) -> None:
        self[_END_MARK] = _END
        self.spelt = ["", ""]
        self._by_key: dict[str, list[int]] = {}
        self._by_spelling: dict[str, list[int]] = {}
        for word in wanted:
            self._by_key[fold(word)], self._by_spelling[word.lower()] = [], []

    def __missing__(self, written: bytes) -> int:
        word, number = written.decode(), _OTHER
        for forms in self._by_key.get(fold(word)), self._by_spelling.get(word.lower()):
            if forms is not None:
                forms.append(number := len(self.spelt))
        if number != _OTHER:
            self.spelt.append(word.lower())
        self[written] = number
        return number

    def forms(self, word: str) -> list[int]:
        """The numbers of a wanted word's spellings."""
        return list({*self._by_key[fold(word)], *self._by_spelling[word.lower()]})


def _by_word(tokens: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each word's uses start among the positions of the `wanted` words, and those positions.

    It is a counting sort in parts, which needs a third of the memory of `argsort`.
    """
    starts = range(0, len(tokens), _TOKENS_AT_ONCE)
    parts = [tokens[start : start + _TOKENS_AT_ONCE] for start in starts]
    counts = [np.bincount(part, minlength=len(wanted)) * wanted for part in parts]
    bounds = np.append(0, sum(counts, np.zeros(len(wanted), int)).cumsum())
    positions, free = np.empty(bounds[-1], np.int32), bounds[:-1].copy()
    for start, part, count in zip(starts, parts, counts, strict=True):
        at = np.flatnonzero(wanted[part])
        places = np.repeat(free - count.cumsum() + count, count) + np.arange(len(at))
        positions[places] = start + at[part[at].argsort(kind="stable")]
        free += count
    return bounds, positions


def _writings(phrase: str) -> Iterator[list[str]]:
    """A phrase's words, and then all of them as one: "IL-6" is also "IL6"."""
    if words := [word for word in words_of(phrase) if "*" not in word]:
        yield words
    if len(words) > 1:
        yield ["".join(words)]


def _beginnings(word: str) -> set[bytes]:
    """Up to four letters with which each form of a word starts. They rule out most other words."""
    key = fold(word)
    forms = {word.lower(), key, *(other for other, its in IRREGULAR.items() if its == key)}
    forms |= {f"{key[:n]}{v}{key[n:]}" for n in range(4) if key[n : n + 1] == "e" for v in "ao"}
    # The fourth letter changes in "body" and "bodies", "fibre", "sulphate" and "leucocyte".
    size = 3 if len(key) < 6 or key.startswith(("sul", "leu")) else 4
    return {re.split(rb"[^\0-\x7f]", form.encode()[:size])[0] for form in forms}


def _code(fours: np.ndarray) -> np.ndarray:
    """Five bits of each of four bytes, first to last. A letter's five are the same in each case."""
    pairs = (fours & 0x1F001F) << 5 | fours >> 8 & 0x1F001F
    return np.asarray((pairs & 0x3FF) << 10 | pairs >> 16)
