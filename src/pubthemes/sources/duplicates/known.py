"""The records of a batch whose paper is settled without weighing them against each other."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from pubthemes.records import Record
from pubthemes.sources.duplicates import ids
from pubthemes.sources.duplicates.compare import compare
from pubthemes.sources.duplicates.evidence import Observation, Verdict
from pubthemes.sources.duplicates.fullest import rank
from pubthemes.sources.duplicates.ledger import Ledger, pair_of
from pubthemes.sources.duplicates.profile import Profile, keys

Homes = dict[int, tuple[str, str]]
"""By a record's row, the id of its paper and the reason."""


def repeats(records: Sequence[Record], ledger: Ledger) -> Homes:
    """Those that the analysis has read before, even if they are too bare to merge.

    Each earlier record takes one, so two papers called "Editorial" stay two.
    """
    offered = {record.id for record in records}
    earlier = [
        (id, record)
        for id in sorted(ledger.papers)
        for record in map(ids.original, ledger.records_of(id))
        if record.id in offered
    ]
    known = {record.id for _, record in earlier}
    rows = [row for row, record in enumerate(records) if record.id in known]
    rows.sort(key=lambda row: rank(records[row]))
    found: dict[int, str] = {}
    free = dict(enumerate(earlier))
    for key in (_as_read, _from_any_file, _as_cited):
        waiting = defaultdict(list)
        for place, (_, record) in reversed(free.items()):
            waiting[key(record)].append(place)
        for row in rows:
            if row not in found and (places := waiting.get(key(records[row]))):
                found[row] = free.pop(places.pop())[0]
        if key is _from_any_file:
            found |= _further_copies({r: records[r] for r in rows if r not in found}, earlier)
    return {
        row: (id, (Observation.SAME_PMID if records[row].pmid else Observation.SAME_RECORD).words)
        for row, id in found.items()
    }


def _as_read(record: Record) -> Hashable:
    return record, frozenset(record.extra.items())


def _from_any_file(record: Record) -> Hashable:
    return _as_read(replace(record, source=""))


def _as_cited(record: Record) -> Hashable:
    return record.id, Profile.of(record)


def _further_copies(
    records: Mapping[int, Record], earlier: Sequence[tuple[str, Record]]
) -> dict[int, str]:
    """Any number of copies join a paper, if the record says enough to match itself."""
    papers = {_from_any_file(record): id for id, record in reversed(earlier if records else ())}
    return {
        row: papers[key]
        for row, record in records.items()
        if (key := _from_any_file(record)) in papers
        and compare(profile := Profile.of(record), profile).is_same
    }


def between_separated(records: Mapping[int, Record], ledger: Ledger) -> Homes:
    """Those that fit both papers of a pair that the user keeps apart. Each joins the closer."""
    by_key = defaultdict(set)
    for id in {id for pair in ledger.apart for id in pair} & ledger.papers.keys():
        for form in ledger.forms_of(id):
            for key in filter(None, keys(form)):
                by_key[key].add(id)
    homes = {}
    for row, record in records.items() if by_key else ():
        near = {id for key in keys(record) for id in by_key.get(key, ())}
        fits = [(id, verdict) for id, verdict in closest(record, near, ledger) if verdict.is_same]
        if any(pair_of(fits[0][0], id) in ledger.apart for id, _ in fits[1:]):
            homes[row] = (fits[0][0], fits[0][1].ground)
    return homes


def closest(record: Record, papers: Iterable[str], ledger: Ledger) -> list[tuple[str, Verdict]]:
    """The verdict on `record` and each form of the papers, the best first."""
    profile = Profile.of(record)
    found = [
        (id, compare(profile, Profile.of(form)), form.source == record.source)
        for id in sorted(papers)
        for form in ledger.forms_of(id)
    ]
    found.sort(key=lambda one: (one[1].is_same, one[1].total, one[2]), reverse=True)
    return [(id, verdict) for id, verdict, _ in found]
