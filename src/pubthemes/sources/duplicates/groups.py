"""Sort records into groups that are one paper each, in linear time and whatever their order."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

from pubthemes.records import Record
from pubthemes.sources.duplicates import rules
from pubthemes.sources.duplicates.fullest import fullest
from pubthemes.sources.duplicates.profile import Profile, title_key
from pubthemes.sources.entries import content_id

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Rule = Callable[[Profile, Profile], bool]

_CROWD = 30
"""The most candidates that are compared pair by pair. This bound keeps the work linear."""
_STEPS: tuple[tuple[str, Callable[[Record], str], Rule], ...] = (
    ("same PMID", lambda record: record.pmid, rules.same_by_pmid),
    ("same DOI", lambda record: record.doi.lower(), rules.same_by_doi),
    ("same title", lambda record: title_key(record.title), rules.same_by_title),
    ("same id and text", lambda record: record.id, rules.same_by_id),
)


@dataclass(slots=True)
class Group:
    """`record` is the fullest form of the records at `members`."""

    record: Record
    members: list[int]


def keys(record: Record) -> tuple[str, ...]:
    """Two records can merge, or clash over an id, only if they share one of these four."""
    return tuple(key(record) for _, key, _ in _STEPS)


def group(records: Sequence[Record]) -> tuple[list[Group], dict[int, str]]:
    """The groups in order of first appearance, and the rule that first matched each record."""
    groups = [Group(record, [index]) for index, record in enumerate(records)]
    reasons: dict[int, str] = {}
    for reason, key, rule in _STEPS:
        shared: dict[str, list[Group]] = {}
        first: dict[str, Group] = {}
        for one in groups:
            value = key(one.record)
            if value and (earlier := first.setdefault(value, one)) is not one:
                shared.setdefault(value, [earlier]).append(one)
        for candidates in shared.values():
            for same in _same_papers(candidates, rule):
                _unite(same, records)
                for index in same[0].members:
                    reasons.setdefault(index, reason)
        groups = [one for one in groups if one.members]
    return sorted(groups, key=lambda one: one.members[0]), reasons


def _unite(same: list[Group], records: Sequence[Record]) -> None:
    members = sorted(index for one in same for index in one.members)
    for one in same:
        one.members = []
    same[0].members = members
    same[0].record = fullest([records[index] for index in members])


def _same_papers(candidates: list[Group], rule: Rule) -> Iterator[list[Group]]:
    if rule is rules.same_by_pmid and _beyond_doubt([one.record for one in candidates]):
        yield candidates
        return
    alike = _sorted_by(candidates, lambda one: Profile.of(one.record))
    for profiles in _without_crowds(list(alike)):
        for twins in _twins(profiles, rule):
            same = [one for profile in twins for one in alike[profile]]
            if len(same) > 1 and (len(twins) > 1 or _repeats(same[0].record, twins[0], rule)):
                yield same


def _beyond_doubt(records: list[Record]) -> bool:
    """Whether records of one PMID are PubMed's own versions, or have one title."""
    return all(r.revision for r in records) or len({title_key(r.title) for r in records} - {""}) < 2


def _repeats(record: Record, profile: Profile, rule: Rule) -> bool:
    """Whether records that agree in every compared field are one paper."""
    if rule is rules.same_by_id and record.id == content_id(record):
        return rules.stands_alone(profile)  # A hash is no further evidence.
    return rule(profile, profile)


def _without_crowds(profiles: list[Profile]) -> Iterator[list[Profile]]:
    """Thousands of papers are called "Editorial": compare only those with more in common."""
    if len(profiles) <= _CROWD:
        yield profiles
        return
    for few in _sorted_by(profiles, lambda p: (p.title, p.first_author, p.abstract[:40])).values():
        yield from [few] if len(few) <= _CROWD else ([profile] for profile in few)


def _twins(profiles: list[Profile], rule: Rule) -> Iterable[list[Profile]]:
    """Records merge if they match each other and just the same others.

    So a bare title that fits two different letters joins neither, and never links the two.
    """
    matches = [{index} for index in range(len(profiles))]
    for a, b in combinations(range(len(profiles)), 2):
        if rule(profiles[a], profiles[b]):
            matches[a].add(b)
            matches[b].add(a)
    sets = _sorted_by(range(len(profiles)), lambda index: frozenset(matches[index]))
    return ([profiles[index] for index in indices] for indices in sets.values())


def _sorted_by(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    piles = defaultdict(list)
    for item in items:
        piles[key(item)].append(item)
    return piles
