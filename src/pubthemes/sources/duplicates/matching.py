"""From records to distinct papers, by themselves or beside the papers of an analysis."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pubthemes.intake import Intake, Merge, Originals
from pubthemes.records import Record
from pubthemes.sources.duplicates import ids, known
from pubthemes.sources.duplicates.blocking import piles
from pubthemes.sources.duplicates.clustering import Cluster, Clustering, find_clusters
from pubthemes.sources.duplicates.fullest import fullest, rank
from pubthemes.sources.duplicates.ledger import BY_USER, Ledger, pair_of, without_merges_of
from pubthemes.sources.papers import Papers, join
from pubthemes.sources.placeholders import without_placeholders


@dataclass(frozen=True)
class Matches:
    """How a batch of papers stands to an earlier set."""

    new: tuple[Record, ...]
    """The papers that the earlier set lacks, under ids that it does not use."""
    known: Mapping[str, Record]
    """By its earlier id, each paper that came again, with the fullest fields of its records."""
    ids: tuple[str, ...]
    """For each paper of the batch in order, its id, new or known."""
    intake: Intake
    """Both accounts as one. A record of a known paper counts as a duplicate."""


def deduplicate(papers: Papers) -> Papers:
    """One record per paper, each with an id of its own. The intake lists the others."""
    matches = match(papers, ())
    return Papers(matches.new, matches.intake)


def match(batch: Sequence[Record], earlier: Sequence[Record]) -> Matches:
    """Sorts a batch into known papers and new ones. Earlier papers never merge with each other.

    Give both as `Papers`, whose intakes hold the merged records and the user's rulings.
    """
    if earlier:  # A notice that was no abstract then must not come back as one.
        batch = Papers(without_placeholders(batch, earlier), _intake(batch))
    offered, before = _Batch.of(batch), _intake(earlier)
    ledger = Ledger(earlier, before)
    homes = known.repeats(offered.records, ledger)
    rest = {row: record for row, record in enumerate(offered.records) if row not in homes}
    homes |= known.between_separated(rest, ledger)
    rows = [row for row in rest if row not in homes]
    found = _clustered([offered.records[row] for row in rows], ledger)

    fresh = []
    for pile in piles(range(len(rows)), lambda at: found.cluster_of.get(at, at)):
        reasons = {rows[at]: found.reasons.get(at, "") for at in pile}
        cluster = found.cluster_of.get(pile[0])
        if cluster and cluster.paper is not None:
            homes |= {row: (cluster.paper, reason) for row, reason in reasons.items()}
        else:
            fresh.append(reasons)
    new = ids.distinct([offered.paper(list(reasons)) for reasons in fresh], ledger.used_ids())
    paper_of = {row: id for row, (id, _) in homes.items()}
    for paper, reasons in zip(new, fresh, strict=True):
        paper_of |= dict.fromkeys(reasons, paper.id)
        if len(reasons) > 1:
            _enter(ledger, paper, [(offered.records[row], why) for row, why in reasons.items()])
    again = _absorb(ledger, offered.records, homes)
    _list_doubts(ledger, found, [paper_of[row] for row in rows])

    every = tuple(paper_of[row] for row in offered.starts)
    _carry_over(ledger, offered, paper_of, homes)
    both = join([Papers((), before), Papers((), _intake(batch))]).intake
    return Matches(tuple(new), again, every, ledger.intake(both))


@dataclass
class _Batch:
    """Papers taken apart again, as their records may belong elsewhere among the others."""

    records: list[Record]
    starts: list[int]
    """The row of each paper's first record."""
    papers: dict[int, tuple[Record, int]]
    """By that row, the paper as it was given and the number of its records."""
    merges: list[Merge]
    """Those that could not be taken apart."""
    sealed: dict[int, tuple[Record, ...]]
    """By its row, the originals of such a paper."""

    @classmethod
    def of(cls, papers: Sequence[Record]) -> "_Batch":
        intake = _intake(papers)
        users = {merge.kept for merge in intake.merges if merge.reason == BY_USER}
        merged: dict[str, list[Originals]] = defaultdict(list)
        for originals in intake.originals:
            merged[originals.paper].append(originals)
        batch, opened = cls([], [], {}, [], {}), []
        for paper in papers:
            records: Sequence[Record] = (ids.original(paper),)
            # Joined inputs can share an id, and a caller may have changed a paper since.
            for originals in merged.get(paper.id, ()) if paper.id not in users else ():
                if replace(fullest(originals.records), id=paper.id) == paper:
                    merged[paper.id].remove(originals)
                    opened.append(originals)
                    records = originals.records
                    break
            batch.starts.append(len(batch.records))
            batch.papers[len(batch.records)] = (paper, len(records))
            batch.records += records
        for row, (paper, count) in batch.papers.items():
            if count == 1 and merged.get(paper.id):
                batch.sealed[row] = merged[paper.id].pop().records
        batch.merges = without_merges_of(intake.merges, opened)
        return batch

    def paper(self, rows: list[int]) -> Record:
        """The one record for those at `rows`, which are in order."""
        given, count = self.papers.get(rows[0], (None, 0))
        if given and count == len(rows) == rows[-1] - rows[0] + 1:
            return given
        return fullest([self.records[row] for row in rows])


def _intake(papers: Sequence[Record]) -> Intake:
    return papers.intake if isinstance(papers, Papers) else Intake()


def _clustered(records: list[Record], ledger: Ledger) -> Clustering:
    """The earlier papers' records take the rows after `records`."""
    every, settled = list(records), []
    for id in ledger.papers if records else ():
        forms = ledger.forms_of(id)
        rows = list(range(len(every), len(every) + len(forms)))
        settled.append(Cluster(rows, id, ledger.is_users(id)))
        every += forms
    return find_clusters(every, settled)


def _enter(ledger: Ledger, paper: Record, members: list[tuple[Record, str]]) -> None:
    id = ids.original(paper).id
    members.sort(key=lambda one: (one[0].id == id, rank(one[0]), one[1]), reverse=True)
    ledger.originals[paper.id] = tuple(record for record, _ in members)
    for record, reason in members[1:]:
        why = "older version" if "" < record.revision < paper.revision else reason
        ledger.merges[paper.id].append(Merge(paper.id, record.id, record.source, why))


def _absorb(ledger: Ledger, records: Sequence[Record], homes: known.Homes) -> dict[str, Record]:
    """The earlier papers that came again, as they now are."""
    again = {}
    for rows in piles(homes, lambda row: homes[row][0]):
        id = homes[rows[0]][0]
        ledger.absorb(id, [records[row] for row in rows])
        ledger.merges[id] += [
            Merge(id, records[row].id, records[row].source, homes[row][1]) for row in rows
        ]
        again[id] = ledger.papers[id]
    return dict(sorted(again.items()))


def _carry_over(
    ledger: Ledger, batch: _Batch, paper_of: Mapping[int, str], homes: known.Homes
) -> None:
    """Enters the batch's own merges that were not decided again, under their papers' new ids."""
    renamed = {paper.id: paper_of[row] for row, (paper, _) in batch.papers.items()}
    for merge in batch.merges:
        id = renamed.get(merge.kept, merge.kept)
        ledger.merges[id].append(replace(merge, kept=id))
    for row, originals in batch.sealed.items():
        id, record = paper_of[row], batch.records[row]
        held = ledger.originals.get(id, () if row in homes else (record,))
        if record in held:
            at = held.index(record)
            ledger.originals[id] = (*held[:at], *originals, *held[at + 1 :])


def _list_doubts(ledger: Ledger, found: Clustering, papers: Sequence[str]) -> None:
    """`papers` has the id for each row of the batch. A pair is listed by its closest records."""
    for a, b, verdict in sorted(found.doubts, key=lambda one: (-one[2].margin, one[2].account)):
        pair = [papers[row] if row < len(papers) else found.cluster_of[row].paper for row in (a, b)]
        rival = "; but one of them also fits another paper" if verdict.is_same else ""
        ledger.possible.setdefault(pair_of(*map(str, pair)), verdict.account + rival)
