"""The account of every record that was offered."""

from dataclasses import dataclass

from pubthemes.records import Record, Search, Source, Unreadable


@dataclass(frozen=True, order=True)
class Merge:
    """A duplicate that was folded into the paper `kept`."""

    kept: str
    duplicate: str
    source: str
    reason: str


@dataclass(frozen=True)
class Originals:
    """The records of a merged paper, whole and as they were read. The kept one is first."""

    paper: str
    records: tuple[Record, ...]


@dataclass(frozen=True, order=True)
class PossiblePair:
    """Two papers that may be one. Both stay until the user decides."""

    first: str
    second: str
    reason: str


@dataclass(frozen=True)
class Intake:
    """The account of every record that was offered."""

    sources: tuple[Source, ...] = ()
    merges: tuple[Merge, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    search: Search | None = None
    not_returned: tuple[str, ...] = ()
    """PMIDs that were asked of PubMed and did not come back."""
    deleted: tuple[str, ...] = ()
    """PMIDs that an input lists as withdrawn from PubMed."""
    originals: tuple[Originals, ...] = ()
    """Merges saved in format 1 have none, and a record that comes again is not kept twice."""
    possible: tuple[PossiblePair, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    """Pairs of papers that the user has said are different."""

    @property
    def conflicts(self) -> tuple[str, ...]:
        """The papers that one of their records includes and another excludes."""
        return tuple(
            merged.paper
            for merged in self.originals
            if len({record.decision for record in merged.records} - {""}) > 1
        )
