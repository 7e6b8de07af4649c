"""Counting words and phrases in a stream, one length at a time."""

from collections.abc import Iterator, Sequence
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from pubthemes.parallel import SERIAL, Workers
from pubthemes.text.spellings import BREAK
from pubthemes.text.stream import Stream

LONGEST = 5
"""The most words in a phrase: enough for "non-small cell lung cancer"."""


class Phrases(NamedTuple):
    """Terms in the order of their keys, and their counts per paper."""

    keys: list[str]
    labels: list[str]
    counts: csr_array
    in_title: csr_array
    word_totals: np.ndarray


class _Level(NamedTuple):
    """The phrases of one length, and each place where one of them starts."""

    length: int
    keys: list[str]
    at: np.ndarray
    phrase: np.ndarray


def count_phrases(
    stream: Stream,
    min_papers: int,
    wanted: Sequence[str] | None,
    longest: int,
    workers: Workers = SERIAL,
) -> Phrases:
    """Find the terms in `min_papers` or more, or those of `wanted` that occur."""
    names, words = stream.lexicon.keys, _word_numbers(stream)
    telling = stream.lexicon.is_telling[words]
    part_of = np.repeat(np.arange(stream.sizes.size, dtype=np.int32), stream.sizes.ravel())
    levels = islice(_levels(names, words, part_of // 2, min_papers, wanted), longest)
    described = [workers.beside(_terms_of, level, stream, telling) for level in levels]

    keys: list[str] = []
    labels: list[str] = []
    parts, columns = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    while described:  # Each is let go when it has been read.
        terms, spelled = described.pop(0)()
        parts.append(part_of[terms.at])
        columns.append(terms.phrase + len(keys))
        keys += terms.keys
        labels += spelled

    order = sorted(range(len(keys)), key=keys.__getitem__)
    rank = np.empty(len(keys), np.int32)
    rank[order] = np.arange(len(keys))
    part, term = np.concatenate(parts), rank[np.concatenate(columns)]
    shape = (len(stream.sizes), len(keys))
    return Phrases(
        [keys[index] for index in order],
        [labels[index] for index in order],
        *_tallies(part, term, shape),
        np.bincount(part_of[telling] // 2, minlength=shape[0]),
    )


def _levels(
    names: list[str],
    words: np.ndarray,
    paper_of: np.ndarray,
    min_papers: int,
    wanted: Sequence[str] | None,
) -> Iterator[_Level]:
    """A phrase is only tried where both of its shorter parts were kept.

    So each length costs far less than the one before.
    """
    parts = None if wanted is None else _parts_of(wanted)
    at, length = np.flatnonzero(words), 1
    shorter, shorter_keys = np.zeros(len(at), np.int32), [""]
    while len(at):
        codes, phrase, papers = _distinct(
            shorter * np.int64(len(names)) + words[at + length - 1], paper_of[at]
        )
        kept = np.flatnonzero(papers >= (min_papers if parts is None else 1))
        heads, tails = np.divmod(codes[kept], len(names))
        found = [
            f"{shorter_keys[head]} {names[tail]}".lstrip()
            for head, tail in zip(heads.tolist(), tails.tolist(), strict=True)
        ]
        if parts is not None:
            kept = kept[np.array([key in parts for key in found], bool)]
            found = [key for key in found if key in parts]
        number = np.full(len(codes), -1, np.int32)
        number[kept] = np.arange(len(kept))
        phrase = number[phrase]
        at, phrase = at[phrase >= 0], phrase[phrase >= 0]
        yield _Level(length, found, at, phrase)

        continues = np.flatnonzero(at[1:] == at[:-1] + 1)
        at, shorter, shorter_keys, length = at[continues], phrase[continues], found, length + 1


def _terms_of(level: _Level, stream: Stream, telling: np.ndarray) -> tuple[_Level, list[str]]:
    """The phrases that have a `telling` token, and the commonest spelling of each."""
    length, keys, at, phrase = level
    spans = _commonest_spellings(stream, at, phrase, length)[:, None] + np.arange(length)
    is_term = telling[spans].any(axis=1)
    number, kept = np.cumsum(is_term, dtype=np.int32) - 1, is_term[phrase]
    terms = _Level(length, list(compress(keys, is_term.tolist())), at[kept], number[phrase[kept]])
    return terms, [_spelled(stream, span) for span in stream.tokens[spans[is_term]].tolist()]


def tally_words(stream: Stream) -> Phrases:
    """Every single word. Its label is its key, as finding the usual spelling would take longest."""
    telling, words = stream.lexicon.is_telling, _word_numbers(stream)
    keys, kept = list(compress(stream.lexicon.keys, telling.tolist())), telling[words]
    part = np.repeat(np.arange(stream.sizes.size, dtype=np.int32), stream.sizes.ravel())[kept]
    term = (np.cumsum(telling, dtype=np.int32) - 1)[words[kept]]
    return Phrases(
        keys,
        keys,
        *_tallies(part, term, (len(stream.sizes), len(keys))),
        np.bincount(part // 2, minlength=len(stream.sizes)),
    )


def _word_numbers(stream: Stream) -> np.ndarray:
    """Each token's place in `stream.lexicon`.

    A number that follows no word like "type" is a break, as is the "A" that opens a sentence.
    """
    known = stream.lexicon
    words = known.of_spelling[stream.tokens]
    digits = np.flatnonzero(known.is_number[words])
    words[digits[~known.takes_number[words[digits - 1]]]] = BREAK
    articles = np.flatnonzero(words == known.article)
    words[articles[words[articles - 1] == BREAK]] = BREAK
    return np.asarray(words)


def _parts_of(terms: Sequence[str]) -> set[str]:
    parts = set(terms)
    level = parts
    while level := {
        part for t in level if " " in t for part in (t.partition(" ")[2], t.rpartition(" ")[0])
    }:
        parts |= level
    return parts


def _distinct(codes: np.ndarray, papers: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct codes, which of them each code is, and the number of papers with each."""
    order = _stable_order(codes)
    codes, papers = codes[order], papers[order]
    is_new = np.ones(len(codes), bool)
    is_new[1:] = codes[1:] != codes[:-1]
    starts, which = np.flatnonzero(is_new), np.empty(len(codes), np.int32)
    which[order] = np.cumsum(is_new, dtype=np.int32) - 1
    is_new[1:] |= papers[1:] != papers[:-1]
    return codes[starts], which, np.add.reduceat(is_new, starts, dtype=np.int32)


def _stable_order(codes: np.ndarray) -> np.ndarray:
    """Sorting each code with its position in its low bits is several times as fast as `argsort`."""
    bits = len(codes).bit_length()
    if codes.max(initial=0) >> (63 - bits):
        return np.argsort(codes, kind="stable")
    order = codes << bits
    order |= np.arange(len(codes))
    order.sort()
    order &= (1 << bits) - 1
    return order


def _commonest_spellings(
    stream: Stream, at: np.ndarray, phrase: np.ndarray, length: int
) -> np.ndarray:
    """For each phrase, a place where it has its commonest spelling; the earliest wins a tie."""
    # Spellings are numbered afresh after each word, so that their codes stay small and exact.
    which = stream.tokens[at]
    for offset in range(1, length):
        codes = which * np.int64(len(stream.keys)) + stream.tokens[at + offset]
        which = _distinct(codes, phrase)[1]
    uses = np.bincount(which)
    first = np.full(len(uses), len(at))
    np.minimum.at(first, which, np.arange(len(at)))
    first, uses = first[uses > 0], uses[uses > 0]
    best = first[np.lexsort((first, -uses, phrase[first]))]
    return np.asarray(at[best[np.diff(phrase[best], prepend=-1) > 0]])


def _spelled(stream: Stream, span: list[int]) -> str:
    return " ".join([stream.spellings[token] for token in span]).replace(" -", "-").lstrip("-")


def _tallies(
    parts: np.ndarray, terms: np.ndarray, shape: tuple[int, int]
) -> tuple[csr_array, csr_array]:
    """The counts in whole papers, and in titles. A paper's title and abstract are two parts."""
    counts, in_title = (
        coo_array((np.ones_like(terms[at]), (parts[at] // 2, terms[at])), shape=shape)
        for at in (slice(None), np.flatnonzero(parts % 2 == 0))
    )
    # Each term's places come in order, so by way of columns nothing needs sorting.
    return counts.tocsc().tocsr(), in_title.tocsc().tocsr()
