"""Papers as one array of numbered words: the only step that walks the text in Python."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from pubthemes.records import Record
from pubthemes.text.abbreviations import find_abbreviations
from pubthemes.text.boilerplate import clean_abstract, clean_title
from pubthemes.text.language import english_part
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.tokens import HYPHENS, TOKEN, fold

BREAK = 0
"""Stands for punctuation and stop words, which no phrase crosses."""
_UNITS = frozenset("day week month year hour h minute min fold mg item point ml mm cm".split())


@dataclass(frozen=True)
class Stream:
    """The words of some papers, each title followed by its abstract."""

    spellings: list[str]
    """Each word as written, with a leading "-" where a hyphen joins it to the word before."""
    keys: list[str]
    """The folded form of each spelling."""
    tokens: np.ndarray
    sizes: np.ndarray
    """The number of tokens in each title and each abstract, papers by 2."""
    definitions: list[list[tuple[str, str]]]
    """For each paper, the keys of each abbreviation that it defines, and of the long form."""

    def rows(self, papers: np.ndarray) -> "Stream":
        """Some of the papers, with only the spellings that they use."""
        lengths = self.sizes.sum(axis=1)
        shifts = np.cumsum(lengths)[papers] - np.cumsum(lengths[papers])
        tokens = self.tokens[np.repeat(shifts, lengths[papers]) + np.arange(lengths[papers].sum())]
        used = np.zeros(len(self.keys), bool)
        used[BREAK] = used[tokens] = True
        kept = np.flatnonzero(used).tolist()
        return Stream(
            [self.spellings[word] for word in kept],
            [self.keys[word] for word in kept],
            (np.cumsum(used, dtype=np.int32) - 1)[tokens],
            self.sizes[papers],
            [self.definitions[paper] for paper in papers.tolist()],
        )

    @staticmethod
    def join(streams: "Sequence[Stream]") -> "Stream":
        """One stream of all the papers, in order."""
        if len(streams) == 1:
            return streams[0]
        key_of: dict[str, str] = {}
        for stream in streams:
            key_of.update(zip(stream.spellings, stream.keys, strict=True))
        number = {spelling: index for index, spelling in enumerate(key_of)}
        tokens = [
            np.fromiter(map(number.__getitem__, stream.spellings), np.int32)[stream.tokens]
            for stream in streams
        ]
        return Stream(
            list(key_of),
            list(key_of.values()),
            np.concatenate(tokens),
            np.concatenate([stream.sizes for stream in streams]),
            [paper for stream in streams for paper in stream.definitions],
        )


def read_words(records: Sequence[Record]) -> Stream:
    """Number the words of each paper. A defined abbreviation is joined by its long form."""
    lexicon = _Lexicon()
    tokens: list[int] = []
    sizes = []
    definitions: list[list[tuple[str, str]]] = []
    for record in records:
        parts = (
            english_part(clean_title(record.title)),
            english_part(clean_abstract(record.abstract)),
        )
        expansions: dict[int, list[int]] = {}
        definitions.append([])
        for short, long, _, _ in find_abbreviations(". ".join(parts)):
            words = lexicon.numbers(long)
            expansions.update(lexicon.expansions(short, words))
            keys = (lexicon.folded[word] for word in words if word != BREAK)
            definitions[-1].append((fold(short), " ".join(keys)))
        for part in parts:
            words = lexicon.numbers(part.lower() if part.isupper() and " " in part else part)
            if expansions:
                words = [new for word in words for new in expansions.get(word) or (word,)]
            tokens += words
            tokens.append(BREAK)
            sizes.append(len(words) + 1)
    return Stream(
        list(lexicon.spellings),
        lexicon.folded,
        np.array(tokens, np.int32),
        np.array(sizes, np.int64).reshape(-1, 2),
        definitions,
    )


class _Lexicon(dict[str, tuple[int, ...]]):
    """Maps the text between two spaces to its words, splitting each distinct one only once."""

    def __init__(self) -> None:
        self.spellings = {"": BREAK}
        self.folded = [""]

    def numbers(self, text: str) -> list[int]:
        return list(chain.from_iterable(map(self.__getitem__, text.split())))

    def expansions(self, short: str, long: list[int]) -> dict[int, list[int]]:
        """What replaces each way of writing an abbreviation."""
        stem = short.removesuffix("s")
        if not TOKEN.fullmatch(stem):
            return {}
        # The short form stays, to match the papers that use it with no definition.
        written = (self._number(spelling) for spelling in (stem, f"{stem}s", f"-{stem}"))
        return {word: [word, BREAK, *long] for word in written if word != BREAK}

    def __missing__(self, chunk: str) -> tuple[int, ...]:
        if chunk.isalpha():
            words = [self._number(chunk)]
        else:
            words, end = [], 0
            bare = chunk.replace("’", "'").replace("'s", "")
            for match in TOKEN.finditer(bare):
                gap = bare[end : match.start()]
                hyphen = bool(end) and len(gap) == 1 and gap in HYPHENS
                if gap and not hyphen:
                    words.append(BREAK)
                possessive = "'s" if chunk[match.end() :].startswith(("'s", "’s")) else ""
                words.append(self._number("-" * hyphen + match[0] + possessive))
                end = match.end()
            if bare[end:] not in ("", "'"):
                words.append(BREAK)
        self[chunk] = numbers = tuple(words)
        return numbers

    def _number(self, spelling: str) -> int:
        number = self.spellings.get(spelling)
        if number is None:
            key = fold(spelling.removeprefix("-").removesuffix("'s"))
            if key in STOP_WORDS or spelling == "a" or not key or _is_quantity(key):
                return BREAK
            number = self.spellings[spelling] = len(self.folded)
            self.folded.append(key)
        return number


def _is_quantity(key: str) -> bool:
    """True for "0.05", "120" and "12-week"; a number up to 99 may be part of a name."""
    if not key[0].isdigit():
        return False
    rest = key.lstrip("0123456789.,").removesuffix("s")
    return rest in _UNITS or rest in ("th", "st", "nd", "rd") or (not rest and len(key) > 2)
