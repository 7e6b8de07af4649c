"""What themes are found from: a paper's words, word pairs, concepts and broader concepts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from pubthemes.concepts.table import ConceptTable
from pubthemes.text.corpus import Corpus, take_columns

CONCEPT, BROADER = "=", "<"
"""The first character of the key of a concept as named, and with its narrower concepts."""
_TITLE_BONUS = 2
_STRENGTH = {CONCEPT: 1.25, BROADER: 0.4}


@dataclass(frozen=True)
class Clues:
    """Counts, papers by clues. A paper's row never depends on the other papers."""

    keys: tuple[str, ...]
    labels: tuple[str, ...]
    counts: csr_array
    in_title: csr_array
    word_totals: np.ndarray

    def __len__(self) -> int:
        return int(self.counts.shape[0])

    @cached_property
    def papers_with(self) -> np.ndarray:
        """The number of papers that have each clue."""
        return np.bincount(self.counts.indices, minlength=len(self.keys))

    def rows(self, papers: np.ndarray) -> "Clues":
        """Some of the papers, on the same columns."""
        parts = self.counts[papers], self.in_title[papers], self.word_totals[papers]
        return Clues(self.keys, self.labels, *parts)

    def switches(self) -> csr_array:
        """The binary terms of the EM runs: a clue is present, stressed, and in the title.

        A clue is stressed when it is in the title or twice in the text.
        """
        columns = np.flatnonzero([key[0] != BROADER for key in self.keys])
        counts, in_title = self.counts[:, columns], self.in_title[:, columns]
        matrix = hstack([counts > 0, counts + in_title > 1, in_title > 0], format="csr")
        return matrix[:, np.bincount(matrix.indices, minlength=matrix.shape[1]) >= least(len(self))]


def least(papers: int) -> int:
    """The fewest papers that a term must be in to count."""
    return 3 if papers >= 150 else 2


def clues_of(corpus: Corpus, concepts: ConceptTable) -> Clues:
    """Put the terms of one or two words beside the concepts of the same papers."""
    terms = np.flatnonzero(corpus.lengths <= 2)
    ids = [concept.id for concept in concepts.concepts]
    upward = concepts.lineage().astype(np.int32)

    def joined(words: csr_array, named: csr_array) -> csr_array:
        return hstack([words[:, terms], named, named @ upward], format="csr", dtype=np.int32)

    return Clues(
        (*(corpus.terms[t] for t in terms), *(mark + id for mark in _STRENGTH for id in ids)),
        (*(corpus.labels[t] for t in terms), *[c.name for c in concepts.concepts] * 2),
        joined(corpus.counts, concepts.counts),
        joined(corpus.in_title, concepts.in_title),
        corpus.word_totals,
    )


@dataclass(frozen=True)
class Weighting:
    """TF-IDF over words and concepts, as fitted on one set of papers."""

    keys: tuple[str, ...]
    labels: tuple[str, ...]
    weights: np.ndarray
    rare_weight: float
    """The weight of a word that is not among `keys`."""

    @classmethod
    def fit(cls, clues: Clues) -> "Weighting":
        """Weigh each word and concept that enough papers have."""
        common = np.flatnonzero(clues.papers_with >= least(len(clues)))
        kept = [column for column in common.tolist() if " " not in _word(clues.keys[column])]
        keys = tuple(clues.keys[column] for column in kept)
        rarity = np.log((len(clues) + 1) / (clues.papers_with[kept] + 1)) + 1
        weights = rarity * [_STRENGTH.get(key[0], 1.0) for key in keys]
        labels = tuple(clues.labels[column] for column in kept)
        rare_weight = float(np.log((len(clues) + 1) / 2) + 1)
        return cls(keys, labels, weights.astype(np.float32), rare_weight)

    @cached_property
    def is_word(self) -> np.ndarray:
        """Which of the keys are words."""
        return np.array([bool(_word(key)) for key in self.keys], bool)

    def apply(self, clues: Clues) -> csr_array:
        """Papers by `keys`. Rare words count in a row's length, which is 1 with them.

        So a paper from another field, whose words are mostly unknown here, is like nothing.
        """
        column = {key: index for index, key in enumerate(clues.keys)}
        columns = [column.get(key, -1) for key in self.keys]
        counts = take_columns(clues.counts, columns)
        rare = clues.word_totals - counts @ self.is_word.astype(np.int32)
        matrix = counts + _TITLE_BONUS * take_columns(clues.in_title, columns)
        values = (1 + np.log(matrix.data.astype(np.float32))) * self.weights[matrix.indices]
        paper = np.repeat(np.arange(len(clues)), np.diff(matrix.indptr))
        squares = np.bincount(paper, values**2, len(clues)) + rare * self.rare_weight**2
        values /= np.sqrt(squares)[paper]
        return csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def _word(key: str) -> str:
    return "" if key[0] in _STRENGTH else key
