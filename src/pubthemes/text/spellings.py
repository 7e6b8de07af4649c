"""The words of a text as terms are made of them: hyphens and possessives join their words."""

from itertools import chain

import numpy as np

from pubthemes.text.batch import Tokens
from pubthemes.text.numbering import Numbering, lengths, running
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.tokens import HYPHENS, chunk_words, fold, memo

BREAK = 0
"""Stands for punctuation and stop words, which no phrase crosses."""
Span = tuple[int, int]
_UNITS = frozenset("day week month year hour h minute min fold mg item point ml mm cm".split())
_KEPT, _DROPPED, _MARK, _HYPHEN, _POSSESSIVE, _APOSTROPHE = range(6)
_JOINERS = {"'s": _POSSESSIVE, "’s": _POSSESSIVE, "'": _APOSTROPHE, "’": _APOSTROPHE}
_JOINERS |= dict.fromkeys(HYPHENS, _HYPHEN)
_SHAPES = ("{}", "-{}", "{}'s", "-{}'s")


def spell(
    words: Tokens, parts: list[list[Span]], spellings: Numbering
) -> tuple[np.ndarray, np.ndarray]:
    """The words of all the parts as numbers in `spellings`, and the edges of the parts.

    A part is some spans of `words.starts`, in order. A break follows the last word of each span.
    """
    kinds = words.values(_kind, np.int8)
    shapes, joiners = _shapes(words, kinds)
    spans = np.searchsorted(words.starts, np.array([*chain(*parts)], np.intp).reshape(-1, 2))
    is_kept = kinds == _KEPT
    is_kept &= np.repeat(np.arange(spans.size + 1) % 2 == 1, np.diff([0, *spans.flat, len(kinds)]))
    kept = np.flatnonzero(is_kept)
    numbers = _numbered(len(_SHAPES) * words.numbers[kept] + shapes[kept], words, spellings)

    # One break stands for all that parts two words.
    is_parted = np.append(np.diff(kept - np.cumsum(joiners)[kept]) > 1, True)[: len(kept)]
    ends = np.searchsorted(kept, spans[:, 1])
    is_parted[ends[ends > 0] - 1] = True
    places = running(1 + is_parted)
    tokens = np.full(places[-1], BREAK, np.int32)
    tokens[places[:-1]] = numbers
    return tokens, places[np.append(0, ends)[running(lengths(parts))]]


def _shapes(words: Tokens, kinds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of `_SHAPES` each token has, and whether it is a mark that belongs to a word."""
    joiners = np.flatnonzero(kinds >= _HYPHEN)
    before, after = joiners - 1, (joiners + 1) % max(len(kinds), 1)
    widths, starts = words.numbering.column(len, np.intp), words.starts
    touches_before = starts[before] + widths[words.numbers[before]] == starts[joiners]
    touches_after = starts[joiners] + 1 == starts[after]
    ends_word = words.numbering.column(_ends_word, bool)[words.numbers[before]]
    is_hyphen = (kinds[joiners] == _HYPHEN) & touches_before & touches_after
    is_hyphen &= ends_word & (kinds[after] <= _DROPPED)
    is_possessive = kinds[joiners] == _POSSESSIVE
    is_trailing = (kinds[joiners] == _APOSTROPHE) & ~touches_after

    shapes, belongs = np.zeros(len(kinds), np.int8), np.zeros(len(kinds), bool)
    shapes[after[is_hyphen]] += 1
    shapes[before[is_possessive]] += 2
    belongs[joiners[is_hyphen | is_possessive | is_trailing]] = True
    return shapes, belongs


def _numbered(codes: np.ndarray, tokens: Tokens, spellings: Numbering) -> np.ndarray:
    words = tokens.numbering.strings
    number = np.zeros(len(_SHAPES) * len(words), np.int32)
    number[codes] = 1
    used = np.flatnonzero(number)
    word, shape = np.divmod(used, len(_SHAPES))
    written, shaped = words[word], np.flatnonzero(shape)
    written[shaped] = list(
        map(str.format, np.array(_SHAPES, object)[shape[shaped]], written[shaped])
    )
    number[used] = spellings.numbers(written.tolist())
    return np.asarray(number[codes])


@memo
def short_spellings(short: str) -> tuple[str, ...]:
    """The ways to write an abbreviation of one word."""
    stem = short.removesuffix("s")
    if len(chunk_words(stem)) != 1:
        return ()
    return tuple(
        each for each in (stem, f"{stem}s", f"-{stem}") if _kind(each.lstrip("-")) == _KEPT
    )


def ends_in_break(text: str) -> bool:
    """Whether no phrase runs on from the end of a text."""
    return _kind(chunk_words(text.split()[-1])[-1]) in (_DROPPED, _MARK)


@memo
def spelling_key(spelling: str) -> str:
    """The folded word."""
    return fold(spelling.removeprefix("-").removesuffix("'s"))


def _kind(word: str) -> int:
    """Stop words and quantities are dropped."""
    if not word[0].isalnum():
        return _JOINERS.get(word, _MARK)
    key = word != "a" and fold(word)
    return _KEPT if key and key not in STOP_WORDS and not _is_quantity(key) else _DROPPED


def _ends_word(word: str) -> bool:
    return word[-1].isalnum()


def _is_quantity(key: str) -> bool:
    """True for "0.05", "120" and "12-week"; a number up to 99 may be part of a name."""
    if not key[0].isdigit():
        return False
    rest = key.lstrip("0123456789.,").removesuffix("s")
    return rest in _UNITS or rest in ("th", "st", "nd", "rd") or (not rest and len(key) > 2)
