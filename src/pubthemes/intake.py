"""The account of every record that was offered."""

from dataclasses import dataclass

from pubthemes.records import Search, Source, Unreadable


@dataclass(frozen=True)
class Merge:
    """A duplicate that was folded into the paper `kept`."""

    kept: str
    duplicate: str
    source: str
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
