"""Merge the records that are one paper, and never two different papers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace

from pubthemes.intake import Merge
from pubthemes.records import Record
from pubthemes.sources.duplicates import ids
from pubthemes.sources.duplicates.fullest import fullest, rank
from pubthemes.sources.duplicates.groups import group
from pubthemes.sources.duplicates.profile import Profile
from pubthemes.sources.papers import Papers


def deduplicate(papers: Papers) -> Papers:
    """One record per paper, each with an id of its own. `intake.merges` lists the others."""
    records = papers.records
    groups, reasons = group(records)
    kept = ids.distinct([one.record for one in groups])
    merges = list(papers.intake.merges)
    for one, paper in zip(groups, kept, strict=True):
        if len(one.members) > 1:
            best, *others = sorted(
                one.members,
                key=lambda i: (records[i].id == one.record.id, rank(records[i])),
                reverse=True,
            )
            for index in others:
                record = records[index]
                older = "" < record.revision < records[best].revision
                reason = "older version" if older else reasons[index]
                merges.append(Merge(paper.id, record.id, record.source, reason))
    return Papers(tuple(kept), replace(papers.intake, merges=tuple(sorted(merges, key=astuple))))


@dataclass(frozen=True)
class Matches:
    """How a batch of papers stands to an earlier set."""

    new: tuple[Record, ...]
    """The papers that the earlier set lacks, under ids that it does not use."""
    known: Mapping[str, Record]
    """By its earlier id, each paper that came again, with the fullest fields of both records."""
    merges: tuple[Merge, ...]
    """One for each record of the batch that is a known paper."""
    ids: tuple[str, ...]
    """For each record of the batch in order, the id of its paper, new or known."""


def match(batch: Sequence[Record], earlier: Sequence[Record]) -> Matches:
    """Match distinct papers against an earlier set by the rules of `deduplicate`."""
    partners = _partners(batch, earlier)
    fresh = [record for index, record in enumerate(batch) if index not in partners]
    new = ids.distinct(fresh, {record.id for record in earlier})
    again: dict[int, list[Record]] = defaultdict(list)
    merges = []
    for index, (partner, reason) in partners.items():
        again[partner].append(batch[index])
        merges.append(Merge(earlier[partner].id, batch[index].id, batch[index].source, reason))
    known = {}
    for partner, records in sorted(again.items()):
        old = earlier[partner]
        known[old.id] = replace(fullest([old, *records]), id=old.id, source=old.source)
    new_ids = (record.id for record in new)
    every = [
        earlier[partners[i][0]].id if i in partners else next(new_ids) for i in range(len(batch))
    ]
    return Matches(tuple(new), known, tuple(sorted(merges, key=astuple)), tuple(every))


def _partners(batch: Sequence[Record], earlier: Sequence[Record]) -> dict[int, tuple[int, str]]:
    """For each record of the batch that is known, its place in `earlier` and the reason."""
    records = [ids.original(record) for record in (*earlier, *batch)]
    count = len(earlier)
    groups, reasons = group(records)
    partners: dict[int, tuple[int, str]] = {}
    for one in groups:
        if one.members[0] < count <= one.members[-1]:
            partner = min((i for i in one.members if i < count), key=lambda i: earlier[i].id)
            partners |= {i - count: (partner, reasons[i]) for i in one.members if i >= count}
    # Records too bare to merge, such as "Editorial", still come again when their file does.
    unmatched = [index for index in range(len(batch)) if index not in partners]
    wanted = {records[count + index].id for index in unmatched}
    bare = defaultdict(list)
    for index in sorted(range(count), key=lambda i: earlier[i].id, reverse=True):
        if records[index].id in wanted:
            bare[records[index].id, Profile.of(records[index])].append(index)
    offered = {id for id, _ in bare}
    for index in sorted(unmatched, key=lambda i: batch[i].id):
        record = records[count + index]
        if record.id in offered and (same := bare.get((record.id, Profile.of(record)))):
            partners[index] = (same.pop(), "same id and text")
    return partners
