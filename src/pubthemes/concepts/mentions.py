"""A concept, and one place where a paper names it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Concept:
    """A disease, a treatment, or a thing of any other kind."""

    id: str
    name: str
    kinds: tuple[str, ...]
    ancestors: tuple[str, ...] = ()
    """The ids of all broader concepts."""
    general: bool = False
    """Too broad to say what a paper is about, as "Neoplasms" and "Drug therapy" are."""

    def __reduce__(self) -> tuple[object, ...]:
        """Several times as quick as a frozen dataclass's way, between processes."""
        return Concept, (self.id, self.name, self.kinds, self.ancestors, self.general)


@dataclass(frozen=True, slots=True)
class Mention:
    """Offsets count characters in `Record.text`. A concept of two kinds gets a mention for each."""

    start: int
    end: int
    text: str
    kind: str
    concept: str
    name: str
    negated: bool = False
    """The paper denies or excludes it here, so this mention counts for nothing."""


Place = tuple[int, int, str]
"""A mention in brief: its start, its end and its concept's id."""
