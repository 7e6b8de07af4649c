"""The user's rulings on duplicates. Each gives new papers, in the order of their ids."""

from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from pubthemes.errors import UsageError
from pubthemes.intake import Intake, Merge, Originals
from pubthemes.records import Record
from pubthemes.sources.duplicates import ids
from pubthemes.sources.duplicates.blocking import piles
from pubthemes.sources.duplicates.fullest import filled
from pubthemes.sources.duplicates.known import closest
from pubthemes.sources.duplicates.ledger import BY_USER, Ledger, pair_of, without_merges_of
from pubthemes.sources.papers import Papers

T = TypeVar("T")


def merge_papers(papers: Papers, kept: str, other: str) -> Papers:
    """`other` becomes a duplicate of `kept`, whose gaps it fills."""
    ledger = _ledger(papers, kept, other)
    first, *rest = ledger.records_of(other)
    ledger.originals[kept] = (*ledger.records_of(kept), replace(first, id=other), *rest)
    ledger.papers[kept] = filled(ledger.papers[kept], [ledger.papers[other]])
    ledger.merges[kept].append(Merge(kept, other, first.source, BY_USER))
    ledger.merges[kept] += [replace(merge, kept=kept) for merge in ledger.merges[other]]
    ledger.remove(other)
    ledger.redirect(other, kept)
    return ledger.closed(papers.intake)


def separate(papers: Papers, id: str) -> Papers:
    """Each record of a merged paper becomes a paper again. The kept one keeps `id`."""
    ledger = _ledger(papers, id)
    if id not in ledger.originals:
        raise UsageError(
            f"{id} cannot be taken apart: its duplicates were exact repeats, or were merged by an "
            "earlier version of pubthemes, which did not keep them. Analyse the files again."
            if ledger.merges[id]
            else f"{id} was not merged from several records, so there is nothing to separate."
        )
    first, *rest = records = ledger.originals.pop(id)
    parts = [replace(first, id=id), *ids.distinct(rest, ledger.papers.keys())]
    ledger.papers |= {part.id: part for part in parts}
    # What is left are the times that a record came again in an update.
    repeats = without_merges_of(
        sorted(ledger.merges.pop(id), key=lambda merge: merge.reason != BY_USER),
        [Originals(id, records)],
    )
    _share_out(ledger, repeats, [part.id for part in parts])
    ledger.apart |= {pair_of(a.id, b.id) for a, b in combinations(parts, 2)}
    return ledger.closed(papers.intake)


def keep_apart(papers: Papers, one: str, other: str) -> Papers:
    """The two are different papers, and are no longer offered as possible duplicates."""
    ledger = _ledger(papers, one, other)
    ledger.apart.add(pair_of(one, other))
    return ledger.closed(papers.intake)


def difference(papers: Papers, edited: Papers) -> tuple[Papers, Papers]:
    """What a ruling took away and what it put in its place, which is all that `restore` needs."""
    old, new = Ledger(papers, papers.intake), Ledger(edited, edited.intake)
    changed = {
        id
        for id in old.papers.keys() | new.papers.keys()
        if old.papers.get(id) != new.papers.get(id) or old.merges.get(id) != new.merges.get(id)
    }
    return _excerpt(papers, changed, edited.intake), _excerpt(edited, changed, papers.intake)


def restore(papers: Papers, before: Papers, after: Papers) -> Papers:
    """Takes back a ruling. Records that came in later updates go to the closest restored paper."""
    ledger = Ledger(papers, papers.intake)
    old, new = Ledger(before, before.intake), Ledger(after, after.intake)
    records: list[Record] = []
    merges: list[Merge] = []
    for id in new.papers:
        records += ledger.records_of(id)[len(new.records_of(id)) :]
        merges += _less(ledger.merges[id], new.merges[id])
        ledger.remove(id)
    restored = sorted(old.papers, key=lambda id: id not in new.papers)
    ledger.papers |= old.papers
    ledger.originals |= old.originals
    ledger.merges |= old.merges
    ledger.apart = ledger.apart - new.apart | old.apart
    ledger.possible = {p: why for p, why in ledger.possible.items() if p not in new.possible}
    for id in sorted(new.papers.keys() - old.papers.keys()):
        ledger.redirect(id, restored[0])
    ledger.possible |= old.possible
    homes = [(closest(record, restored, ledger)[0][0], record) for record in records]
    for pile in piles(homes, lambda home: home[0]):
        ledger.absorb(pile[0][0], [record for _, record in pile])
    _share_out(ledger, merges, restored)
    return ledger.closed(papers.intake)


def _ledger(papers: Papers, *named: str) -> Ledger:
    ledger = Ledger(papers, papers.intake)
    for id in named:
        if id not in ledger.papers:
            into = next((m.kept for m in papers.intake.merges if m.duplicate == id), None)
            hint = f" That record was merged into {into}." if into else ""
            raise UsageError(f"There is no paper with the id {id}.{hint}")
    if len(set(named)) < len(named):
        raise UsageError(f"Name two different papers, not {named[0]} twice.")
    return ledger


def _share_out(ledger: Ledger, merges: Iterable[Merge], papers: list[str]) -> None:
    """Enters each merge under the paper that holds its record, or else under the first."""
    holder = {(r.id, r.source): id for id in reversed(papers) for r in ledger.records_of(id)}
    by_id = {record: id for (record, _), id in holder.items()}
    for merge in merges:
        id = holder.get((merge.duplicate, merge.source)) or by_id.get(merge.duplicate, papers[0])
        ledger.merges[id].append(replace(merge, kept=id))


def _excerpt(papers: Papers, chosen: Set[str], other: Intake) -> Papers:
    """The chosen papers, and the pairs that `other` lacks."""
    intake = papers.intake
    part = Intake(
        merges=tuple(merge for merge in intake.merges if merge.kept in chosen),
        originals=tuple(merged for merged in intake.originals if merged.paper in chosen),
        possible=tuple(_less(intake.possible, other.possible)),
        apart=tuple(_less(intake.apart, other.apart)),
    )
    return Papers(tuple(paper for paper in papers if paper.id in chosen), part)


def _less(items: Iterable[T], others: Iterable[T]) -> list[T]:
    return list((Counter(items) - Counter(others)).elements())
