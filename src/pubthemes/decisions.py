"""A reviewer's decisions to include or exclude papers."""

from collections.abc import Iterable
from dataclasses import dataclass

from pubthemes.records import INCLUDE, Record


@dataclass(frozen=True, slots=True)
class Decision:
    """One entry in the log of screening. A later entry for the same paper overrules it."""

    paper: str
    included: bool
    ranked: bool = False
    """Whether its batch, up to and with this command, is the top of the ranking."""
    batch: int = 0
    """The length of the log when its ranking was made. The order within a batch is unknown."""
    updates: int = 0
    """How many updates came before it."""


def in_force(records: Iterable[Record], log: Iterable[Decision]) -> dict[str, bool]:
    """Whether each decided paper is included, by id. The log overrules the input's decisions."""
    stated = {record.id: record.decision for record in records}
    decided = {id: decision == INCLUDE for id, decision in stated.items() if decision}
    return decided | {entry.paper: entry.included for entry in log if entry.paper in stated}
