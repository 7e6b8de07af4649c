"""The table of merged records and of the pairs that the user may want to merge."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from pubthemes.export.table import Cell, Table
from pubthemes.intake import Intake
from pubthemes.records import Record

_HEADER = (
    "kept",
    "duplicate",
    "status",
    "reason",
    "kept_title",
    "duplicate_title",
    "source",
    "note",
)


def duplicates_table(records: Iterable[Record], intake: Intake) -> Table:
    """The possible pairs first, as they await a decision. `source` is the duplicate's."""
    papers = {record.id: record for record in records}
    return Table(_HEADER, [*_possible(papers, intake), *_merged(papers, intake)])


def _possible(papers: Mapping[str, Record], intake: Intake) -> Iterator[tuple[Cell, ...]]:
    for pair in intake.possible:
        # An analysis in parts holds only a sample of its papers.
        a, b = (papers.get(id) or Record(id) for id in (pair.first, pair.second))
        yield a.id, b.id, "possible", pair.reason, a.title, b.title, b.source, ""


def _merged(papers: Mapping[str, Record], intake: Intake) -> Iterator[tuple[Cell, ...]]:
    originals = {merged.paper: merged.records for merged in intake.originals}
    notes = {paper: _conflict(originals[paper]) for paper in intake.conflicts}
    titles = defaultdict(list)
    for paper, records in originals.items():
        for record in records[1:]:
            titles[paper, record.id, record.source].append(record.title)
    for merge in intake.merges:
        kept = originals.get(merge.kept, (papers.get(merge.kept) or Record(merge.kept),))[0]
        own = titles[merge.kept, merge.duplicate, merge.source]
        # A record that only came again was not kept twice. Format 1 kept none.
        title = own.pop(0) if own else kept.title if merge.duplicate == kept.id else ""
        ids = merge.kept, merge.duplicate
        yield (
            *ids,
            "merged",
            merge.reason,
            kept.title,
            title,
            merge.source,
            notes.get(merge.kept, ""),
        )


def _conflict(records: Iterable[Record]) -> str:
    given = sorted(
        {f"{record.decision} in {record.source}" for record in records if record.decision}
    )
    return f"conflicting screening decisions: {', '.join(given)}"
