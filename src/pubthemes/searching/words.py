"""A positional index of words, in which IL-6, IL6 and IL 6 are one name.

A word is a run of letters and digits. Each keeps the width of the gap before it, so a search can
join the words of "PD-L1" to find PDL1 and yet never read "a trial" as "atrial".
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count

import numpy as np

from pubthemes.searching.numbering import numbered
from pubthemes.searching.rules import LIMITS, RULES, problem
from pubthemes.text.tokens import HYPHENS, fold

_NO_CUT, _HYPHEN, _SPACE, _WIDE = -1, 0, 1, 2
"""The widths of gaps."""
_CHANGED = re.compile(r"[^\x00-&(-\x7f](?:(?<=['’])[sS]\b|(?<!'))", re.ASCII)
"""'s, or what is not ASCII. One class of characters comes first, as that is quick to scan for."""
_WORD = re.compile(r"[0-9A-Za-z*\x80-\U0010ffff]+")
_END = b"\xff"
"""Follows each text as a word of its own. UTF-8 has no such byte."""
_IN_WORD = np.array([byte > 127 or chr(byte).isalnum() for byte in range(256)])
# A bracket is as narrow as a space, because MEDLINE writes subscripts as in "beta(1)".
_WIDTH = np.where(_IN_WORD, 0, _WIDE).astype(np.int8)
_WIDTH[list(b"- (")] = _HYPHEN, _SPACE, _SPACE
_TEXTS_AT_ONCE = 2000

Spans = np.ndarray
"""Two rows: the positions of the first and of the last word of each match."""


def plain(text: str) -> str:
    """`text` without accents or 's, and with Greek letters spelt out."""
    if text.isascii() and "'" not in text:
        return text
    return _CHANGED.sub(lambda match: _plain(match[0]), text)


@cache
def _plain(found: str) -> str:
    if len(found) > 1 or found == "\N{SOFT HYPHEN}":
        return ""
    if unicodedata.category(found)[0] not in "LMN":
        return "-" if found in HYPHENS else " " if unicodedata.category(found) == "Zs" else "."
    if "\u3040" <= found <= "\u9fff":  # Chinese and Japanese have no spaces between words.
        return f"-{found}-"
    parts = (p for p in unicodedata.normalize("NFKD", found) if unicodedata.category(p)[0] != "M")
    return "".join(RULES["letters"].get(p.lower(), p if p.isalnum() else ".") for p in parts)


def words_of(text: str) -> list[str]:
    """The words of what was typed, with their asterisks."""
    return [word for word in _WORD.findall(plain(text)) if word.strip("*")]


def _letters(phrase: str) -> tuple[str, list[int], list[bool]]:
    """A phrase's letters; the widest gap allowed before each; and whether there must be one."""
    text, letters, end = plain(phrase), "", 0
    widest: list[int] = []
    needed: list[bool] = []
    for match in _WORD.finditer(text):
        if len(match[0]) > LIMITS["word"]:
            raise problem("too_long")
        gap, end = text[end : match.start()], match.end()
        for letter in match[0]:
            last = letters[-1:]
            digits, turn = (last + letter).isdigit(), last.isdigit() != letter.isdigit()
            if gap:
                widest.append(_WIDE if gap.strip("-") else _SPACE)
                needed.append(digits or last == "*" or (widest[-1] == _WIDE and not turn))
            else:
                whole = digits or "*" in last + letter
                widest.append(_NO_CUT if whole else _SPACE if turn else _HYPHEN)
                needed.append(False)
            letters, gap = letters + letter, ""
    return letters, widest, [*needed, True]


class WordIndex:
    """The words of some texts. It takes about 10 bytes for each."""

    def __init__(self, texts: Sequence[str]) -> None:
        from scipy.sparse import csr_array

        number: dict[bytes, int] = defaultdict(count(1).__next__, {_END: 0})
        tokens, gaps = [], []
        for start in range(0, max(len(texts), 1), _TEXTS_AT_ONCE):
            some = (plain(text).encode() for text in texts[start : start + _TEXTS_AT_ONCE])
            joined = b" " + b" \xff ".join(some) + b" \xff"
            in_word = np.frombuffer((joined + b" ").translate(_IN_WORD.tobytes()), bool)
            starts, ends = (np.flatnonzero(in_word[1:] != in_word[:-1]) + 1).reshape(-1, 2).T.copy()
            words, at = numbered(joined, starts, ends)
            tokens.append(np.fromiter(map(number.__getitem__, words), np.int32, len(words))[at])
            gaps.append(_gaps(np.frombuffer(joined, np.uint8), starts, ends))
        self._tokens, self._gaps = np.concatenate(tokens), np.concatenate(gaps)
        self._ends = np.flatnonzero(self._tokens == 0)
        # Transposing a one-hot matrix is a counting sort of the positions by word.
        size = len(self._tokens)
        one_hot = (np.ones(size, bool), self._tokens, np.arange(size + 1, dtype=np.int32))
        by_word = csr_array(one_hot, (size, len(number))).tocsc()
        self._positions, self._starts = by_word.indices, by_word.indptr
        spelt = ["", *(word.decode() for word in list(number)[1:])]
        self._spelt = spelt
        self._small = np.array([len(w) < 3 and w.isalpha() and not w.isupper() for w in spelt])
        self._by_key: dict[str, list[int]] = defaultdict(list)
        self._by_spelling: dict[str, list[int]] = defaultdict(list)
        for word, spelling in enumerate(spelt[1:], 1):
            self._by_key[fold(spelling)].append(word)
            self._by_spelling[spelling.lower()].append(word)

    def texts_with(self, phrase: str, near: int | None = None) -> np.ndarray:
        """The texts with a phrase or, in any order, its words and at most `near` others."""
        starts = self._spans(phrase)[0] if near is None else self._near(phrase.split(), near)
        return np.unique(np.searchsorted(self._ends, starts))

    def spellings(self, phrase: str) -> dict[str, np.ndarray]:
        """Each way in which the texts write a phrase, in lower case, with the texts that do.

        As in PubMed, any marks may stand between its words.
        """
        words = [word for word in words_of(phrase) if "*" not in word]
        found: dict[str, list[np.ndarray]] = defaultdict(list)
        for first, *rest in [words, ["".join(words)]][: min(len(words), 2)]:
            ends = [
                (self._spelt[w], self._positions[self._starts[w] : self._starts[w + 1]])
                for w in self._forms(first, False)
            ]
            for forms in (self._forms(word, False) for word in rest):
                ends = [
                    (f"{start} {self._spelt[word]}", following)
                    for start, at in ends
                    for word in forms
                    if len(following := at[self._tokens[at + 1] == word] + 1)
                ]
            for spelling, at in ends:
                found[spelling.lower()].append(np.searchsorted(self._ends, at))
        return {spelling: np.concatenate(texts) for spelling, texts in found.items()}

    def _spans(self, phrase: str) -> Spans:
        """Try each way of cutting the phrase's letters into words that follow one another."""
        letters, widest, needed = _letters(phrase)
        reached: dict[int, list[Spans]] = defaultdict(list)
        for start in range(len(letters)):
            if start:
                if start not in reached:
                    continue
                first, last = np.hstack(reached.pop(start))
                allowed = np.full(len(last), widest[start])
                if widest[start] == _SPACE and letters[start].isdigit():
                    allowed[self._small[self._tokens[last]]] = _HYPHEN  # AT1 is not "at 1".
                close = self._gaps[last + 1] <= allowed
                if not close.any():
                    continue
                following = np.array([first[close], last[close] + 1])
            for end in _cuts(start, widest, needed):
                if forms := self._forms(letters[start:end], end == len(letters)):
                    if start:
                        spans = following[:, np.isin(self._tokens[following[1]], forms)]
                    else:
                        at = [self._positions[self._starts[w] : self._starts[w + 1]] for w in forms]
                        spans = np.tile(np.concatenate(at), (2, 1))
                    reached[end].append(spans)
        return np.hstack([np.empty((2, 0), np.int32), *reached[len(letters)]])

    def _forms(self, word: str, is_last: bool) -> list[int]:
        """The numbers of a word's spellings. Its case tells AIDS from the plural of aid."""
        bare = word.replace("*", "")
        spellings = [bare.lower()]
        if "*" in word:
            fits = re.compile(re.sub(r"\*+", ".*", word.lower())).fullmatch
            spellings = list(filter(fits, self._by_spelling))
        elif is_last and word[-1].isdigit():
            spellings += [word.lower() + subtype for subtype in RULES["words"]["subtypes"]]
        forms = {form for spelling in spellings for form in self._by_spelling.get(spelling, ())}
        return list(forms.union(self._by_key.get(fold(bare), ())))

    def _near(self, words: list[str], most: int) -> np.ndarray:
        """Each word is tried as the first, with the nearest use of each other word after it."""
        words = [word.lower() if word.istitle() else word for word in words if words_of(word)]
        uses = {word: np.unique(self._spans(word), axis=1) for word in words}
        found = [np.empty(0, np.int32)]
        for opening, (start, opened) in uses.items():
            end, inside, whole = opened, opened - start + 1, np.ones(len(start), bool)
            for word, (first, last) in uses.items():
                if not len(first):
                    return found[0]
                for repeat in range(words.count(word) - (word == opening)):
                    at = np.asarray(np.searchsorted(first, opened, "right") + repeat)
                    whole &= at < len(first)
                    at = np.where(whole, at, 0)
                    end, inside = np.maximum(end, last[at]), inside + last[at] - first[at] + 1
            whole &= np.searchsorted(self._ends, start) == np.searchsorted(self._ends, end)
            found.append(start[whole & (end - start + 1 - inside <= most)])
        return np.concatenate(found)


def _cuts(start: int, widest: list[int], needed: list[bool]) -> Iterator[int]:
    """Where a word that begins at `start` may end."""
    for end in range(start + 1, min(len(needed), start + LIMITS["word"] + 1)):
        if needed[end] or widest[end] != _NO_CUT:
            yield end
        if needed[end]:
            return


def _gaps(text: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The width of the gap before each word."""
    widths, opened = _WIDTH[text[starts - 1]], np.append(0, ends[:-1])
    # Nearly every gap is of one byte.
    longer = np.flatnonzero(starts - opened > 1)
    sizes = (starts - opened)[longer]
    firsts = np.cumsum(sizes) - sizes
    inside = np.arange(sizes.sum()) + np.repeat(opened[longer] - firsts, sizes)
    widths[longer] = np.add.reduceat(_WIDTH[text[inside]], firsts, dtype=np.int32).clip(max=_WIDE)
    return widths
