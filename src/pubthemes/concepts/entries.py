"""A user's own vocabulary."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    """A concept to add, or more names and parents for one that the vocabulary has."""

    id: str
    name: str
    kind: str = "disease"
    synonyms: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
