"""Which concepts each paper of a set mentions."""

from dataclasses import dataclass

from scipy.sparse import csr_array


@dataclass(frozen=True, slots=True)
class Concept:
    """A disease, symptom or treatment."""

    id: str
    name: str
    kinds: tuple[str, ...]
    ancestors: tuple[str, ...] = ()
    """The ids of all broader concepts."""


@dataclass(frozen=True)
class ConceptTable:
    """Mention counts, papers by concepts.

    `concepts` is sorted by id. It also holds the ancestors of every mentioned concept, whose
    columns are empty unless they are mentioned themselves.
    """

    concepts: tuple[Concept, ...]
    counts: csr_array
    in_title: csr_array
    """The part of `counts` that falls in titles."""
