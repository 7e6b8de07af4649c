"""Papers with their merges and doubtful pairs, in a form that can be changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pubthemes.intake import Intake, Merge, Originals, PossiblePair
from pubthemes.records import Record
from pubthemes.sources.duplicates import ids
from pubthemes.sources.duplicates.compare import is_rounding
from pubthemes.sources.duplicates.fullest import filled, fullest, rank
from pubthemes.sources.papers import Papers

BY_USER = "merged by the user"


class Ledger:
    """Everything is held by the id of its paper."""

    def __init__(self, records: Iterable[Record], intake: Intake) -> None:
        self.papers = {record.id: record for record in records}
        self.originals = {merged.paper: merged.records for merged in intake.originals}
        self.merges: dict[str, list[Merge]] = defaultdict(list)
        for merge in intake.merges:
            self.merges[merge.kept].append(merge)
        self.possible = {(pair.first, pair.second): pair.reason for pair in intake.possible}
        self.apart = set(intake.apart)

    def records_of(self, id: str) -> tuple[Record, ...]:
        """The paper's records as they were read."""
        return self.originals.get(id) or (ids.original(self.papers[id]),)

    def forms_of(self, id: str) -> list[Record]:
        """Every record by which the paper can be recognised."""
        return [ids.original(record) for record in (*self.originals.get(id, ()), self.papers[id])]

    def used_ids(self) -> set[str]:
        """Those of the papers, and of the papers that an undo may bring back."""
        merges = (merge for some in self.merges.values() for merge in some)
        return {*self.papers, *(merge.duplicate for merge in merges if merge.reason == BY_USER)}

    def is_users(self, id: str) -> bool:
        """Whether the user merged some of the paper's records."""
        return any(merge.reason == BY_USER for merge in self.merges.get(id, ()))

    def absorb(self, id: str, records: Sequence[Record]) -> None:
        """Adds later records to a paper. One that it holds already changes nothing."""
        old, held = self.papers[id], list(self.records_of(id))
        count = len(held)
        for record in sorted(records, key=rank):
            if all(
                replace(record, source=one.source) != one for one in map(ids.original, (old, *held))
            ):
                held.append(record)
        if news := held[count:]:
            # A paper that the user merged has several PMIDs, and follows only its own.
            own = [r for r in news if _shares_pmid(old, r) or not self.is_users(id)]
            paper = filled(fullest([old, *own]), [r for r in news if r not in own])
            self.papers[id] = replace(paper, id=id, source=old.source)
            self.originals[id] = tuple(held)

    def remove(self, id: str) -> None:
        """Drops a paper and its merges, but not the pairs that name it."""
        del self.papers[id]
        self.originals.pop(id, None)
        self.merges.pop(id, None)

    def redirect(self, old: str, new: str) -> None:
        """Makes the pairs that name the paper `old` name `new`."""

        def moved(pair: tuple[str, str]) -> tuple[str, str]:
            return pair_of(*(new if id == old else id for id in pair))

        self.apart = set(map(moved, self.apart))
        self.possible = {moved(pair): reason for pair, reason in sorted(self.possible.items())}

    def intake(self, rest: Intake) -> Intake:
        """`rest` with the ledger's account of duplicates in place of its own."""
        return replace(
            rest,
            merges=tuple(sorted(merge for some in self.merges.values() for merge in some)),
            originals=tuple(Originals(id, self.originals[id]) for id in sorted(self.originals)),
            possible=tuple(
                PossiblePair(*pair, reason)
                for pair, reason in sorted(self.possible.items())
                if pair[0] != pair[1] and pair not in self.apart
            ),
            apart=tuple(sorted(pair for pair in self.apart if pair[0] != pair[1])),
        )

    def closed(self, rest: Intake) -> Papers:
        """The papers in the order of their ids, with their account."""
        return Papers(tuple(self.papers[id] for id in sorted(self.papers)), self.intake(rest))


def pair_of(one: str, other: str) -> tuple[str, str]:
    """Two ids in the order in which a pair is listed."""
    return (one, other) if one < other else (other, one)


def without_merges_of(merges: Iterable[Merge], originals: Iterable[Originals]) -> list[Merge]:
    """`merges`, less one for each original that was folded into another."""
    folded = Counter((one.paper, r.id, r.source) for one in originals for r in one.records[1:])
    left = []
    for merge in merges:
        folded[key := (merge.kept, merge.duplicate, merge.source)] -= 1
        if folded[key] < 0:
            left.append(merge)
    return left


def _shares_pmid(paper: Record, record: Record) -> bool:
    return bool(paper.pmid) and (paper.pmid == record.pmid or is_rounding(paper.pmid, record.pmid))
