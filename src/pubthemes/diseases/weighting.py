"""A paper as two sparse rows of length 1: its concepts, and its words."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pubthemes.concepts.table import ConceptTable
from pubthemes.diseases.associations import equation_5
from pubthemes.diseases.types import ClusterWeighting
from pubthemes.text.corpus import Corpus, take_columns
from pubthemes.text.space import column_sizes, unit_sparse_rows

TITLE_WEIGHT = 3
GENERAL_WEIGHT = 0.1
"""Of a mention such as "cancer", which only decides for a paper that has nothing better."""
ANCESTOR_WEIGHT = 1.5
"""The length of a concept's vector of ancestors, against 1 for the concept itself."""
MOST_WORDS = 20_000
LEAST_IDF = 0.3
"""Lets the disease that every paper has count for those that have little else."""


class Weights(NamedTuple):
    """Papers on the columns of a `ClusterWeighting`."""

    concepts: csr_array
    """Shorter than 1 by the part of a new paper's concepts that the weighting does not know."""
    words: csr_array
    mentions: np.ndarray
    """Whether each paper has any concept of the chosen kinds."""

    def rows(self, papers: np.ndarray) -> "Weights":
        """Some of the papers."""
        return Weights(self.concepts[papers], self.words[papers], self.mentions[papers])


def emphasis(table: ConceptTable, kinds: Collection[str]) -> csr_array:
    """Counts of the concepts of these kinds, with more for titles and less for general ones."""
    scale = [
        any(kind in kinds for kind in concept.kinds) * (GENERAL_WEIGHT if concept.general else 1.0)
        for concept in table.concepts
    ]
    return _scaled(table.counts + (TITLE_WEIGHT - 1) * table.in_title, np.array(scale))


def fit_weighting(
    table: ConceptTable, corpus: Corpus, kinds: tuple[str, ...], associations: csr_array | None
) -> ClusterWeighting:
    """The ontology scheme's weighting or, given S for a table of phrases, that of Equation 5."""
    single = np.flatnonzero(corpus.lengths == 1)
    single = np.sort(single[np.argsort(-corpus.papers_with[single], kind="stable")[:MOST_WORDS]])
    words = tuple(corpus.terms[column] for column in single)
    word_idf = (np.log(len(corpus) / np.maximum(corpus.papers_with[single], 1)) + 1).astype("f4")
    ids = tuple(concept.id for concept in table.concepts)
    if associations is not None:
        # The tiny term keeps a direction for a paper whose only phrase is in every paper.
        idf = np.log10(len(corpus) / column_sizes(table.counts)) + 1e-6
        return ClusterWeighting(kinds, ids, idf, words, word_idf, associations=associations)
    counts = emphasis(table, kinds)
    papers = column_sizes(counts @ table.lineage())
    used = np.flatnonzero(papers)
    idf = np.log((len(corpus) + 1) / (papers + 1)) + LEAST_IDF
    # Papers repeat their subject, and mention "death" or "nausea" once. Two imagined papers
    # with two mentions each steady the mean of a rare concept.
    focus = (counts.sum(axis=0) + 4) / (column_sizes(counts) + 2)
    return ClusterWeighting(
        kinds, tuple(ids[c] for c in used), idf[used], words, word_idf, focus[used]
    )


def weigh(weighting: ClusterWeighting, table: ConceptTable, corpus: Corpus) -> Weights:
    """The rows of any papers. A paper's row depends on that paper and the weighting alone."""
    ids = [concept.id for concept in table.concepts]
    columns = _positions(weighting.concepts, ids)
    if weighting.focus is None:
        counts = table.counts
        known = take_columns(counts, columns)
        concepts = unit_sparse_rows(equation_5(known, weighting.idf, weighting.associations))
    else:
        fitted = _positions(ids, weighting.concepts)
        counts = _scaled(emphasis(table, weighting.kinds), np.append(weighting.focus, 2)[fitted])
        idf = np.append(weighting.idf, weighting.idf.max())[fitted]
        weights = _scaled(counts @ table.lineage(ANCESTOR_WEIGHT), idf)
        concepts = take_columns(unit_sparse_rows(weights), columns)
    single = [corpus.column.get(word, -1) for word in weighting.words]
    words = take_columns(corpus.counts, single) + take_columns(corpus.in_title, single)
    words.data = (1 + np.log(words.data)) * weighting.word_idf[words.indices]
    return Weights(concepts, unit_sparse_rows(words), np.diff(counts.indptr) > 0)


def _positions(wanted: Sequence[str], among: Sequence[str]) -> np.ndarray:
    """Where each of `wanted` is, or -1."""
    position = {id: index for index, id in enumerate(among)}
    return np.array([position.get(id, -1) for id in wanted], dtype=np.intp)


def _scaled(matrix: csr_array, by_column: np.ndarray) -> csr_array:
    cells = matrix.data * by_column[matrix.indices], matrix.indices.copy(), matrix.indptr.copy()
    scaled = csr_array(cells, matrix.shape)
    scaled.eliminate_zeros()
    scaled.sort_indices()
    return scaled
