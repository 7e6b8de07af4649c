"""What themes are found from: a paper's words, word pairs, concepts and broader concepts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from pubthemes.concepts.table import ConceptTable
from pubthemes.text.corpus import Corpus
from pubthemes.text.space import column_sizes

CONCEPT, BROADER = "=", "<"
"""The first character of the key of a concept as named, and with its narrower concepts."""
_PAPERS_PER_INDICATOR = 400
"""A term in under one of this many papers can mark no EM theme, yet would cost most of a run."""


@dataclass(frozen=True)
class FeatureMatrix:
    """Counts, papers by features. A paper's row never depends on the other papers."""

    keys: tuple[str, ...]
    labels: tuple[str, ...]
    counts: csr_array
    in_title: csr_array
    word_totals: np.ndarray
    stop_keys: tuple[str, ...] = ()
    """The words that the user left out. They have no column, and are not in `word_totals`."""

    def __len__(self) -> int:
        return int(self.counts.shape[0])

    @cached_property
    def papers_with(self) -> np.ndarray:
        """The number of papers that have each feature."""
        return column_sizes(self.counts)

    @cached_property
    def is_word(self) -> np.ndarray:
        """Which of the keys are single words."""
        return np.array([is_word(key) for key in self.keys], bool)

    def rows(self, papers: np.ndarray) -> "FeatureMatrix":
        """Some of the papers, on the same columns."""
        parts = self.counts[papers], self.in_title[papers], self.word_totals[papers]
        return FeatureMatrix(self.keys, self.labels, *parts, self.stop_keys)

    def indicators(self) -> csr_array:
        """The binary terms of the EM runs: a feature is present, stressed, and in the title.

        A feature is stressed when it is in the title or twice in the text.
        """
        fewest = max(min_df(len(self)), len(self) // _PAPERS_PER_INDICATOR)
        common = np.flatnonzero(self.papers_with >= fewest).tolist()
        columns = [column for column in common if self.keys[column][0] != BROADER]
        counts, in_title = self.counts[:, columns], self.in_title[:, columns]
        matrix = hstack([counts > 0, counts + in_title > 1, in_title > 0], format="csr")
        return matrix[:, column_sizes(matrix) >= fewest]


def is_word(key: str) -> bool:
    """False for a word pair and for a concept."""
    return key[0] not in (CONCEPT, BROADER) and " " not in key


def min_df(papers: int) -> int:
    """The fewest papers that a term must be in to count."""
    return 3 if papers >= 150 else 2


def feature_matrix(corpus: Corpus, concepts: ConceptTable) -> FeatureMatrix:
    """Put the terms of one or two words beside the concepts of the same papers."""
    concepts = concepts.shaping_themes()
    terms = np.flatnonzero(corpus.lengths <= 2)
    ids = [concept.id for concept in concepts.concepts]
    upward = concepts.lineage().astype(np.int32)

    def joined(words: csr_array, named: csr_array) -> csr_array:
        return hstack([words[:, terms], named, named @ upward], format="csr", dtype=np.int32)

    return FeatureMatrix(
        (
            *(corpus.terms[t] for t in terms),
            *(mark + id for mark in (CONCEPT, BROADER) for id in ids),
        ),
        (*(corpus.labels[t] for t in terms), *[c.name for c in concepts.concepts] * 2),
        joined(corpus.counts, concepts.counts),
        joined(corpus.in_title, concepts.in_title),
        corpus.word_totals,
    )
