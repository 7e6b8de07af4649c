"""Disease clusters, and the cluster of each paper."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DiseaseCluster:
    """Papers about the same diseases, with a permanent id such as "D3"."""

    id: str
    name: str
    size: int
    concepts: tuple[str, ...]
    """The names of its leading concepts, strongest first."""


@dataclass(frozen=True)
class DiseaseClusters:
    """A clustering of one set of papers."""

    clusters: tuple[DiseaseCluster, ...]
    labels: tuple[str, ...]
    """Each paper's cluster id; empty where it has none."""
