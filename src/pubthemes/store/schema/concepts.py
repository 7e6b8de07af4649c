"""Concepts and disease clusters, as stored."""

from pubthemes.store.schema.base import Array, Count, Number, Sparse, Stored


class Concept(Stored):
    id: str
    name: str
    kinds: list[str]
    ancestors: list[str]
    general: bool


class ConceptTable(Stored):
    concepts: list[Concept]
    counts: Sparse
    in_title: Sparse


class Entry(Stored):
    id: str
    name: str
    kind: str
    synonyms: list[str]
    parents: list[str]


class DiseaseCluster(Stored):
    id: str
    name: str
    size: Count
    concepts: list[str]


class ClusterWeighting(Stored):
    kinds: list[str]
    concepts: list[str]
    idf: Array
    words: list[str]
    word_idf: Array
    focus: Array | None
    associations: Sparse | None


class Centres(Stored):
    concepts: Sparse
    words: Sparse
    shares: Array
    word_weight: Number
    typical: Array
    selective: bool


class ClusterModel(Stored):
    weighting: ClusterWeighting
    centres: Centres
    ids: list[str]
    other: str
    diseases: tuple[list[str], ...] = ()


class DiseaseClusters(Stored):
    clusters: list[DiseaseCluster]
    labels: list[str]
    model: ClusterModel | None
