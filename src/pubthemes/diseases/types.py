"""Disease clusters, the cluster of each paper, and what places further papers."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array


@dataclass(frozen=True)
class DiseaseCluster:
    """Papers about the same diseases, with a permanent id such as "D3"."""

    id: str
    name: str
    size: int
    concepts: tuple[str, ...]
    """The names of its leading concepts, strongest first."""


@dataclass(frozen=True)
class ClusterWeighting:
    """Turns a paper's concepts and words into weights, with no other paper at hand."""

    kinds: tuple[str, ...]
    concepts: tuple[str, ...]
    """Concept ids for the ontology scheme; phrases for the others."""
    idf: np.ndarray
    words: tuple[str, ...]
    word_idf: np.ndarray
    focus: np.ndarray | None = None
    """Ontology scheme: how much a paper that mentions each concept tends to dwell on it."""
    associations: csr_array | None = None
    """The other schemes: the matrix S, which is empty for tfidf."""


@dataclass(frozen=True)
class Centres:
    """Where the clusters lie, one row each."""

    concepts: csr_array
    words: csr_array
    """Both have rows of length 1."""
    shares: np.ndarray
    """Clusters by 2: the lengths of these two parts in a centre of length 1."""
    word_weight: float
    """The length of a paper's words, against 1 for its concepts."""
    typical: np.ndarray
    """The median cosine of a member's words with `words`."""
    selective: bool
    """False if the number of clusters was given, so that each fitted paper took the nearest."""


@dataclass(frozen=True)
class ClusterModel:
    """All that is needed to place a paper."""

    weighting: ClusterWeighting
    centres: Centres
    ids: tuple[str, ...]
    """The cluster id of each centre."""
    other: str
    """The id of the cluster of papers whose diseases have no centre; empty if there is none."""
    diseases: tuple[tuple[str, ...], ...] = ()
    """For each centre, the ids of the concepts that its cluster is named for."""


@dataclass(frozen=True)
class DiseaseClusters:
    """A clustering of one set of papers."""

    clusters: tuple[DiseaseCluster, ...]
    labels: tuple[str, ...]
    """Each paper's cluster id; empty where it has no disease, or its own has no cluster."""
    model: ClusterModel | None = None
    """None for clusters that were made by other means, which can place no further papers."""
