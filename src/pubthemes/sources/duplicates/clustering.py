"""Sort records into sets that are one paper each, whatever their order.

Matching pairs are joined from the surest down. A record that fits two different papers equally
joins neither, so a bare title never links two letters.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from pubthemes.records import Record
from pubthemes.sources.duplicates import blocking
from pubthemes.sources.duplicates.compare import compare
from pubthemes.sources.duplicates.evidence import Observation, Verdict
from pubthemes.sources.duplicates.profile import Profile

_SURE_PLACE = 5
"""The margin against "versions" that a page gives, with a little more."""
_BY_PMID = {Observation.PUBMED_RECORD, Observation.SAME_PMID}


@dataclass(eq=False, slots=True)
class Cluster:
    """The rows of the records that are one paper."""

    rows: list[int]
    paper: str | None = None
    """Its id, if an analysis holds it already. Two such papers never join."""
    by_user: bool = False
    """The user joined its records, so it is enough to match any one of them."""


@dataclass
class Clustering:
    """The outcome. A row that is in no cluster is a paper by itself."""

    cluster_of: dict[int, Cluster] = field(default_factory=dict)
    reasons: dict[int, str] = field(default_factory=dict)
    """Why each row is in its cluster."""
    doubts: list[tuple[int, int, Verdict]] = field(default_factory=list)
    """Rows of different papers that may be one."""


def find_clusters(records: Sequence[Record], settled: Iterable[Cluster] = ()) -> Clustering:
    """`settled` are the papers of an analysis, which the other records may join."""
    cluster_of = {row: cluster for cluster in settled for row in cluster.rows}
    blocks = [rows for rows in blocking.blocks(records) if not cluster_of.keys() >= set(rows)]
    blocked = {row for rows in blocks for row in rows}
    fresh = blocked - cluster_of.keys()
    touched = {cluster_of[row] for row in blocked - fresh}
    profiles = {row: Profile.of(records[row]) for row in fresh.union(*(c.rows for c in touched))}
    found = Clustering(cluster_of)
    stand_in = _join_copies(fresh, profiles, found)
    pairs = {
        (a, b)
        for rows in blocks
        for a, b in blocking.pairs(sorted({stand_in.get(row, row) for row in rows}), profiles)
        if a in fresh or b in fresh
    }
    verdicts = ((a, b, compare(profiles[a], profiles[b])) for a, b in pairs)
    likely = [(a, b, verdict) for a, b, verdict in verdicts if verdict.is_possible]
    matching = [(a, b, verdict) for a, b, verdict in likely if verdict.is_same]
    judge = _Judge(profiles, stand_in, {(a, b): verdict for a, b, verdict in likely})
    sureness = {(a, b): _sureness(verdict) for a, b, verdict in matching}
    for least in (4, 3, 2, 1, 0):
        links = [(cluster_of[a], cluster_of[b]) for (a, b), s in sureness.items() if s >= least]
        for family in _families(_unambiguous(links, judge)):
            if len(family) == 2 or _is_consistent(family, judge):
                _join(family, cluster_of)
    for a, b, verdict in sorted(matching, key=lambda one: (one[2].versions, one[2].ground)):
        if cluster_of[a] is cluster_of[b]:
            found.reasons[a] = found.reasons[b] = verdict.ground
    found.reasons |= {row: found.reasons[first] for row, first in stand_in.items()}
    found.doubts = [(a, b, v) for a, b, v in likely if cluster_of[a] is not cluster_of[b]]
    return found


def _sureness(verdict: Verdict) -> int:
    """From 4 to 0: PubMed's own records, a PMID, a DOI, a page, and the rest."""
    if Observation.PUBMED_RECORD in verdict.findings:
        return 4
    if (
        Observation.SAME_PMID in verdict.findings
        or Observation.PMID_ENDS_IN_ZERO in verdict.findings
    ):
        return 3
    return 2 if Observation.SAME_DOI in verdict.findings else int(verdict.versions >= _SURE_PLACE)


def _join_copies(
    rows: Iterable[int], profiles: Mapping[int, Profile], found: Clustering
) -> dict[int, int]:
    """Gives each row a cluster. Exact copies share one, and one of them stands in for the rest."""
    stand_in: dict[int, int] = {}
    for copies in _copies(rows, profiles):
        first, *others = copies
        if others and (verdict := compare(profiles[first], profiles[others[-1]])).is_same:
            found.cluster_of |= dict.fromkeys(copies, Cluster(copies))
            found.reasons[first] = verdict.ground
            stand_in |= dict.fromkeys(others, first)
        else:
            found.cluster_of |= {row: Cluster([row]) for row in copies}
    return stand_in


def _copies(rows: Iterable[int], profiles: Mapping[int, Profile]) -> Iterator[list[int]]:
    """Rows with equal profiles. Those too bare to match under other ids must have one id too."""
    for alike in blocking.piles(rows, profiles.__getitem__):
        alike.sort(key=lambda row: profiles[row].id)
        first, last = profiles[alike[0]], profiles[alike[-1]]
        if first.id == last.id or compare(first, last).is_same:
            yield alike
        else:
            yield from blocking.piles(alike, lambda row: profiles[row].id)


@dataclass
class _Judge:
    """Tells whether two clusters are at odds."""

    profiles: Mapping[int, Profile]
    copies: Collection[int]
    verdicts: dict[tuple[int, int], Verdict]

    def conflict(self, one: Cluster, other: Cluster) -> bool:
        if one.paper is not None and other.paper is not None:
            return True
        verdicts = [self._verdict(a, b) for a, b in product(self._rows(one), self._rows(other))]
        against = [verdict for verdict in verdicts if verdict.is_conflict]
        links = [verdict for verdict in verdicts if verdict.is_same]
        if not (against and links):
            return bool(against)
        if one.by_user or other.by_user or any(_BY_PMID & {*link.findings} for link in links):
            return False
        # A record from before print has another year, which a sure link to the printed one excuses.
        surest = max(link.versions for link in links)
        return any(
            v.neighbours < 0 or v.versions + surest < 0 or Observation.OTHER_PMID in v.findings
            for v in against
        )

    def _rows(self, cluster: Cluster) -> list[int]:
        return [row for row in cluster.rows if row not in self.copies]

    def _verdict(self, a: int, b: int) -> Verdict:
        pair = (a, b) if a < b else (b, a)
        if pair not in self.verdicts:
            self.verdicts[pair] = compare(self.profiles[a], self.profiles[b])
        return self.verdicts[pair]


_Links = dict[Cluster, set[Cluster]]


def _unambiguous(links: Iterable[tuple[Cluster, Cluster]], judge: _Judge) -> _Links:
    """The links of which neither end also matches a rival of the other end."""
    near: _Links = defaultdict(set)
    for a, b in {(a, b) for a, b in links if a is not b}:
        if not judge.conflict(a, b):
            near[a].add(b)
            near[b].add(a)
    return {
        a: {
            b
            for b in others
            if not any(judge.conflict(b, c) for c in others - near[b] - {b})
            and not any(judge.conflict(a, c) for c in near[b] - others - {a})
        }
        for a, others in near.items()
    }


def _families(links: _Links) -> Iterator[list[Cluster]]:
    """The connected components."""
    seen: set[Cluster] = set()
    for start in links:
        if start not in seen and links[start]:
            family = [start]
            seen.add(start)
            for cluster in family:
                family += links[cluster] - seen
                seen |= links[cluster]
            yield family


def _is_consistent(family: Sequence[Cluster], judge: _Judge) -> bool:
    """A chain of matches can lead from one paper to another."""
    return len(family) <= blocking.CROWD and not any(
        judge.conflict(a, b) for a, b in combinations(family, 2)
    )


def _join(family: Sequence[Cluster], cluster_of: dict[int, Cluster]) -> None:
    host = max(family, key=lambda cluster: cluster.paper is not None)
    for cluster in family:
        if cluster is not host:
            host.rows += cluster.rows
            cluster_of |= dict.fromkeys(cluster.rows, host)
