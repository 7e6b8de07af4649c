"""Which concepts each paper of a set mentions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, vstack

from pubthemes.concepts.kinds import kind_named
from pubthemes.concepts.mentions import Concept


@dataclass(frozen=True)
class ConceptTable:
    """Mention counts, papers by concepts.

    `concepts` is sorted by id. It also holds the ancestors of each of its concepts, whose
    columns are empty unless they are mentioned themselves.
    """

    concepts: tuple[Concept, ...]
    counts: csr_array
    in_title: csr_array
    """The part of `counts` that falls in titles."""

    @classmethod
    def tally(
        cls,
        in_text: Sequence[Sequence[str]],
        in_title: Sequence[Sequence[str]],
        concept: Callable[[str], Concept],
    ) -> "ConceptTable":
        """Count the concept ids of each paper's mentions; `in_text` includes the title's."""
        ids = sorted(_with_ancestors(set(chain.from_iterable(in_text)), concept))
        column = {id: index for index, id in enumerate(ids)}

        def count(papers: Sequence[Sequence[str]]) -> csr_array:
            columns = np.fromiter(map(column.__getitem__, chain.from_iterable(papers)), np.int32)
            starts = np.cumsum([0, *map(len, papers)], dtype=np.int32)
            matrix = csr_array((np.ones_like(columns), columns, starts), (len(papers), len(ids)))
            matrix.sum_duplicates()
            return matrix

        return cls(tuple(map(concept, ids)), count(in_text), count(in_title))

    @classmethod
    def stack(cls, tables: Iterable["ConceptTable"]) -> "ConceptTable":
        """The papers of several tables, in order, over all their concepts."""
        parts = list(tables)
        if not parts:
            return cls((), csr_array((0, 0), dtype=np.int32), csr_array((0, 0), dtype=np.int32))
        concepts = {concept.id: concept for part in parts for concept in part.concepts}
        column = {id: index for index, id in enumerate(sorted(concepts))}

        def widen(part: ConceptTable, matrix: csr_array) -> csr_array:
            moved = np.array([column[concept.id] for concept in part.concepts], dtype=np.int32)
            shape = (matrix.shape[0], len(column))
            return csr_array((matrix.data, moved[matrix.indices], matrix.indptr), shape)

        return cls(
            tuple(concepts[id] for id in column),
            vstack([widen(part, part.counts) for part in parts], format="csr"),
            vstack([widen(part, part.in_title) for part in parts], format="csr"),
        )

    def rows(self, indices: Sequence[int] | np.ndarray) -> "ConceptTable":
        """The table of these papers alone, in this order, over the same concepts."""
        chosen = np.asarray(indices, dtype=np.intp)
        return ConceptTable(self.concepts, self.counts[chosen], self.in_title[chosen])

    def lineage(self, length: float | None = None) -> csr_array:
        """Concepts by concepts: 1 for itself and for each of its ancestors.

        With `length`, the ancestors share that length, so that a deep concept does not weigh more.
        """
        column = {concept.id: index for index, concept in enumerate(self.concepts)}
        cells: list[int] = []
        values: list[float] = []
        starts = [0]
        for index, concept in enumerate(self.concepts):
            above = [column[id] for id in concept.ancestors if id in column]
            each = length / len(above) ** 0.5 if length and above else 1.0
            cells += [index, *above]
            values += [1.0, *[each] * len(above)]
            starts.append(len(cells))
        return csr_array(
            (values, np.array(cells, np.int32), np.array(starts, np.int32)),
            (len(column), len(column)),
        )

    def shaping_themes(self) -> "ConceptTable":
        """Without the concepts that are only facets, such as genes."""
        shaping = [any(kind_named(k).shapes_themes for k in each.kinds) for each in self.concepts]
        return self if all(shaping) else self._columns(np.flatnonzero(shaping).tolist())

    def trimmed(self) -> "ConceptTable":
        """Without the concepts that are neither mentioned nor above one that is."""
        mentioned = {self.concepts[column].id for column in np.unique(self.counts.indices).tolist()}
        ids = _with_ancestors(mentioned, {one.id: one for one in self.concepts}.__getitem__)
        kept = [column for column, concept in enumerate(self.concepts) if concept.id in ids]
        return self._columns(kept)

    def _columns(self, kept: list[int]) -> "ConceptTable":
        concepts = tuple(self.concepts[column] for column in kept)
        return ConceptTable(concepts, self.counts[:, kept], self.in_title[:, kept])


def _with_ancestors(ids: set[str], concept: Callable[[str], Concept]) -> set[str]:
    new = ids
    while new := {above for id in new for above in concept(id).ancestors} - ids:
        ids = ids | new
    return ids
