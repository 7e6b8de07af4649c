"""How alike two papers are for screening, from their titles and abstracts alone.

It is a weighted sum of four cosines: of words and word pairs, of the same in the title alone, of
parts of words, and of how densely the abstract reports numbers. Small words and punctuation stay,
because they tell a trial's report from a review of it.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from pubthemes.records import Record
from pubthemes.text.space import column_sizes, unit_sparse_rows
from pubthemes.text.tokens import chunk_keys, memo

_TERMS, _TITLE, _PARTS, _NUMBERS = 0.55, 0.15, 0.3, 0.02
"""The weight of each cosine. docs/methods/screening.md says how they were chosen."""
_PART = 5
"""Letters in a part of a word: enough for "depre" to join depression and antidepressant."""
_SHORT = 40
"""Words added to each abstract's length, so that a number in a few words is not dense."""
_BLOCK = 5000
"""Papers whose parts of words are in memory at once."""


@dataclass(frozen=True)
class Kernel:
    """The similarity of each paper to each, as factors. The square matrix is never made."""

    features: csr_array
    """Papers by features. The last columns are words, which count through their `parts`."""
    parts: csr_array
    own: np.ndarray
    """A paper's similarity to itself by the terms that no other paper has, which have no column."""

    def rows(self, rows: np.ndarray) -> "Kernel":
        """For some of the papers."""
        return replace(self, features=self.features[rows], own=self.own[rows])

    def times(self, weights: np.ndarray) -> np.ndarray:
        """Each paper's summed similarity to all, by `weights`. It reads the features twice."""
        weights = weights.astype(np.float32)
        used = np.flatnonzero(weights)
        if 4 * len(used) < len(weights):
            summed = weights[used] @ self.features[used]
        else:
            summed = weights @ self.features
        words = slice(len(summed) - self.parts.shape[0], None)
        summed[words] = self.parts @ (summed[words] @ self.parts)
        return np.asarray(self.features @ summed + self.own * weights, float)


def kernel_of(records: Sequence[Record]) -> Kernel:
    """Reads the papers. It takes about 5 kB for each."""
    words, counts, in_title = _count(records)
    is_number = np.array([word[0].isdigit() for word in words], np.float32)
    in_abstract = (counts - in_title)[:, : len(words)]
    density = np.sqrt((in_abstract @ is_number) / (in_abstract.sum(axis=1) + _SHORT))
    counts = _damped(counts + in_title)
    lettered = np.flatnonzero([word[0].isalpha() for word in words])
    by_word, parts = _by_parts(counts[:, lettered], [words[column] for column in lettered])
    terms, own_terms = _shared(_TERMS**0.5 * _tfidf(counts))
    title, own_title = _shared(_TITLE**0.5 * _tfidf(_damped(in_title)))
    blocks = [terms, title, _NUMBERS**0.5 * _bumps(density), _PARTS**0.5 * by_word]
    return Kernel(hstack(blocks, format="csr", dtype=np.float32), parts, own_terms + own_title)


@memo
def _words(chunk: str) -> tuple[str, ...]:
    """A number counts by its form, so "0.05" and "0.01" are one word."""
    return tuple(re.sub(r"\d+", "0", key) if key[0].isdigit() else key for key in chunk_keys(chunk))


def _count(records: Sequence[Record]) -> tuple[list[str], csr_array, csr_array]:
    """The words, and papers by words and then pairs: in all the text, and in the title."""
    number: dict[str, int] = defaultdict(count().__next__)
    numbers, ends = array("i"), [0]
    for text in chain.from_iterable((record.title, record.abstract) for record in records):
        numbers.extend(map(number.__getitem__, chain.from_iterable(map(_words, text.split()))))
        ends.append(len(numbers))
    tokens = np.array(numbers, np.int32)
    text_of = np.repeat(np.arange(2 * len(records), dtype=np.int32), np.diff(ends))
    paired = text_of[1:] == text_of[:-1]
    codes = tokens[:-1][paired].astype(np.int64) * len(number) + tokens[1:][paired]
    pairs, pair = np.unique(codes, return_inverse=True)
    rows = np.concatenate([text_of, text_of[1:][paired]])
    columns = np.concatenate([tokens, pair + len(number)], dtype=np.int32)
    shape = (2 * len(records), len(number) + len(pairs))
    by_text = csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
    return list(number), by_text[::2] + by_text[1::2], by_text[::2]


def _damped(counts: csr_array) -> csr_array:
    return csr_array((1 + np.log(counts.data), counts.indices, counts.indptr), counts.shape)


def _rarity(papers_with: np.ndarray, papers: int) -> np.ndarray:
    return np.asarray(np.log((papers + 1) / (papers_with + 1)) + 1, np.float32)


def _tfidf(counts: csr_array) -> csr_array:
    values = counts.data * _rarity(column_sizes(counts), counts.shape[0])[counts.indices]
    return unit_sparse_rows(csr_array((values, counts.indices, counts.indptr), counts.shape))


def _shared(matrix: csr_array) -> tuple[csr_array, np.ndarray]:
    """The columns that two papers have, and each row's squared length in the others."""
    shared = column_sizes(matrix) > 1
    return matrix[:, np.flatnonzero(shared)], matrix.power(2) @ (~shared).astype(np.float32)


def _by_parts(counts: csr_array, words: list[str]) -> tuple[csr_array, csr_array]:
    """Two factors, papers by words and words by parts, whose product is TF-IDF of the parts."""
    number: dict[str, int] = defaultdict(count().__next__)
    columns, ends = array("i"), [0]
    for word in words:
        marked = f"<{word}>"
        starts = range(max(1, len(marked) - _PART + 1))
        columns.extend([number[marked[start : start + _PART]] for start in starts])
        ends.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    parts = csr_array((ones, columns, np.array(ends, np.int32)), (len(words), len(number)))
    blocks = [counts[start : start + _BLOCK] for start in range(0, counts.shape[0], _BLOCK)]
    papers_with = np.sum([column_sizes(block @ parts) for block in blocks], axis=0)
    parts.data *= _rarity(papers_with, counts.shape[0])[parts.indices]
    squares = []
    for block in blocks:
        product = block @ parts
        product.data **= 2
        squares.append(product @ np.ones(len(number), np.float32))
    scale = np.maximum(np.concatenate(squares), 1e-12) ** -0.5
    return csr_array(diags_array(scale) @ counts), parts


def _bumps(values: np.ndarray) -> csr_array:
    """Unit rows whose dot product is a bell curve of the difference in standard deviations."""
    standard = np.clip((values - values.mean()) / (values.std() + 1e-9), -3, 3)
    bumps = np.exp(-((standard[:, None] - np.arange(-3, 4)) ** 2))
    return unit_sparse_rows(csr_array(bumps))
