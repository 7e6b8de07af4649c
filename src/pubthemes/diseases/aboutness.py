"""Which concepts a paper or a cluster is about."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.sparse import csr_array

from pubthemes.concepts.table import ConceptTable
from pubthemes.diseases.weighting import emphasis
from pubthemes.text.space import membership, sums

ABOUT = 1 / 3
"""A paper is about a disease that it mentions this much, against 1 for its main one."""


class Aboutness:
    """How far each paper is about each concept: 1 for the one that it mentions most."""

    def __init__(self, table: ConceptTable, kinds: Collection[str]) -> None:
        self.concepts = table.concepts
        self._column = {concept.id: index for index, concept in enumerate(self.concepts)}
        self.lineage = table.lineage()
        counts = emphasis(table, kinds)
        papers = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        most = np.zeros(counts.shape[0])
        np.maximum.at(most, papers, counts.data)
        counts.data /= most[papers]
        self.direct = counts
        self.inherited = (self.direct @ self.lineage).minimum(1)
        """Here a mention also counts for the concept's ancestors."""
        self.overall = self.inherited.sum(axis=0)

    def fit(self, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Clusters by concepts: how well each would name it, and the share of it that it covers.

        The first is an F-measure. Of an ancestor and a descendant that cover the same papers, it
        favours the one that the papers write, and it is 0 for a concept that none of them does.
        """
        sizes = np.bincount(labels[labels >= 0])[:, None]
        inside, written = sums(self.inherited, labels), sums(self.direct, labels)
        f = inside / (0.75 * sizes + 0.25 * self.overall)
        return f * (written / np.maximum(inside, 1e-9)).clip(0, 1) ** 0.2, inside / sizes

    def of(self, diseases: Sequence[Sequence[str]], rows: np.ndarray | None = None) -> csr_array:
        """Papers by clusters: how far each is about a cluster's diseases, which are given by id.

        A paper about postoperative pain counts for "Pain" only if the former has no cluster.
        """
        column = self._column
        pairs = [(column[id], n) for n, ids in enumerate(diseases) for id in ids if id in column]
        columns, clusters = np.array(pairs, np.intp).reshape(-1, 2).T
        about = (self.inherited if rows is None else self.inherited[rows])[:, columns]
        below = self.related(columns)
        narrower = (about >= ABOUT) @ csr_array(below & ~below.T)
        about = about - about * (narrower > 0)
        return csr_array((about @ membership(clusters, len(diseases)).T).minimum(1))

    def nested(self, concepts: np.ndarray) -> np.ndarray:
        """Whether, of each two of these concepts, one is a rarer subtype of the other.

        A disease that most of the papers are about has no subtypes here, as they are then what
        tells the papers apart: postoperative pain and cancer pain in a search for opioids. Nor
        has a heading such as "Neoplasms", which the papers mostly reach through its subtypes.
        """
        written = self.direct.sum(axis=0)[concepts]
        below = self.related(concepts) & np.less_equal.outer(written, written)
        overall = self.overall[concepts]
        below &= (overall < self.direct.shape[0] / 2) & (written > overall / 3)
        return np.asarray(below | below.T)

    def related(self, concepts: np.ndarray) -> np.ndarray:
        """Whether each of these concepts is, or descends from, each other."""
        return np.asarray(self.lineage[concepts][:, concepts].toarray() > 0)
