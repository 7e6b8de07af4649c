"""The sparse matrix of papers by terms."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack

from pubthemes.parallel import SERIAL, Workers
from pubthemes.records import Record
from pubthemes.text.phrases import LONGEST, count_phrases, tally_words
from pubthemes.text.space import column_sizes
from pubthemes.text.stream import Stream, read_words


@dataclass(frozen=True)
class Corpus:
    """Counts of words and phrases. A paper's row never depends on the other papers."""

    terms: tuple[str, ...]
    """Sorted keys: folded words, joined by one space."""
    labels: tuple[str, ...]
    """The commonest spelling of each term."""
    counts: csr_array
    in_title: csr_array
    """The part of `counts` that falls in titles."""
    word_totals: np.ndarray
    """The number of words in each paper, with those too rare to have a column."""
    long_forms: Mapping[str, str] = field(default_factory=dict)
    """The usual long form of each abbreviation, as keys."""

    def __len__(self) -> int:
        return int(self.counts.shape[0])

    @cached_property
    def lengths(self) -> np.ndarray:
        """The number of words in each term."""
        return np.array([term.count(" ") + 1 for term in self.terms], np.int8)

    @cached_property
    def papers_with(self) -> np.ndarray:
        """The number of papers that have each term."""
        return column_sizes(self.counts)

    @cached_property
    def by_term(self) -> csc_array:
        """1 where a paper has a term, stored so that columns are quick to take."""
        ones = np.ones(self.counts.nnz, np.float32)
        return csr_array((ones, self.counts.indices, self.counts.indptr), self.counts.shape).tocsc()

    @cached_property
    def column(self) -> dict[str, int]:
        """The column of each term."""
        return {term: column for column, term in enumerate(self.terms)}

    def rows(self, papers: Sequence[int]) -> "Corpus":
        """Some of the papers, on the same columns."""
        parts = self.counts[papers], self.in_title[papers], self.word_totals[papers]
        return Corpus(self.terms, self.labels, *parts, self.long_forms)

    def aligned(self, terms: Sequence[str]) -> "Corpus":
        """The same papers on other columns, such as those of a saved model."""
        columns = [self.column.get(term, -1) for term in terms]
        return Corpus(
            tuple(terms),
            tuple(self.labels[c] if c >= 0 else t for c, t in zip(columns, terms, strict=True)),
            take_columns(self.counts, columns),
            take_columns(self.in_title, columns),
            self.word_totals,
            self.long_forms,
        )


def take_columns(matrix: csr_array, columns: Sequence[int] | np.ndarray) -> csr_array:
    """The given columns, in order; -1 gives an empty one."""
    padded = hstack([matrix, csr_array((matrix.shape[0], 1), dtype=matrix.dtype)], format="csr")
    taken = csr_array(padded[:, np.asarray(columns, np.intp) % padded.shape[1]])
    taken.sort_indices()
    return taken


def build_corpus(
    papers: Sequence[Record] | Stream,
    min_papers: int = 3,
    *,
    terms: Sequence[str] | None = None,
    longest: int = LONGEST,
    workers: Workers = SERIAL,
) -> Corpus:
    """Count the terms that are in `min_papers` or more, or else exactly the given `terms`."""
    stream = papers if isinstance(papers, Stream) else read_words(papers)
    keys, labels, counts, in_title, word_totals = count_phrases(
        stream, min_papers, terms, longest, workers
    )
    long_forms: dict[str, str] = {}
    defined = Counter(pair for paper in stream.definitions for pair in paper)
    for (short, long), _ in sorted(defined.items(), key=lambda item: item[::-1]):
        long_forms[short] = long
    corpus = Corpus(tuple(keys), tuple(labels), counts, in_title, word_totals, long_forms)
    return corpus if terms is None else corpus.aligned(terms)


def count_words(stream: Stream) -> Corpus:
    """Count every single word, and no phrase."""
    keys, labels, counts, in_title, word_totals = tally_words(stream)
    return Corpus(tuple(keys), tuple(labels), counts, in_title, word_totals)
