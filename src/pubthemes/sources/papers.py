"""A set of papers, with the account of where they came from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import overload

from pubthemes.intake import Intake
from pubthemes.records import Record


@dataclass(frozen=True, repr=False)
class Papers(Sequence[Record]):
    """A sequence of records. `intake` accounts for every record that was offered."""

    records: tuple[Record, ...] = ()
    intake: Intake = field(default_factory=Intake)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | Sequence[Record]:
        return self.records[index]

    def __len__(self) -> int:
        return len(self.records)

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def __add__(self, other: "Papers") -> "Papers":
        """Both, with both accounts. An analysis merges their duplicates."""
        return join([self, other]) if isinstance(other, Papers) else NotImplemented

    def __repr__(self) -> str:
        return f"<Papers: {len(self):,}>"


def join(parts: Iterable[Papers]) -> Papers:
    """All the records of `parts`, duplicates included, and all of their accounts."""
    parts = list(parts)
    intakes = [part.intake for part in parts]
    intake = Intake(
        sources=tuple(source for one in intakes for source in one.sources),
        merges=tuple(merge for one in intakes for merge in one.merges),
        unreadable=tuple(record for one in intakes for record in one.unreadable),
        search=next((one.search for one in intakes if one.search), None),
        not_returned=tuple(sorted({pmid for one in intakes for pmid in one.not_returned})),
        deleted=tuple(sorted({pmid for one in intakes for pmid in one.deleted})),
        originals=tuple(merged for one in intakes for merged in one.originals),
        possible=tuple(pair for one in intakes for pair in one.possible),
        apart=tuple(pair for one in intakes for pair in one.apart),
    )
    return Papers(tuple(record for part in parts for record in part), intake)
