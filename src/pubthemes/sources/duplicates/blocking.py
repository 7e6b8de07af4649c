"""Which pairs of records are worth comparing. Their number grows in step with the records."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import TypeVar

from pubthemes.records import Record
from pubthemes.sources.duplicates.profile import Profile, keys

T = TypeVar("T")

CROWD = 30
"""The most records that are compared pair by pair."""
_DIVISIONS: tuple[Callable[[Profile], Hashable], ...] = (
    lambda profile: profile.title_letters,
    lambda profile: profile.names[0].surname if profile.names else "",
    lambda profile: (profile.volume[:1], profile.pages and profile.pages.first),
    lambda profile: profile.abstract[:40],
    lambda profile: (profile.year, profile.issue[:1]),
)


def blocks(records: Sequence[Record]) -> set[tuple[int, ...]]:
    """Each set of two or more rows that share a key."""
    found: set[tuple[int, ...]] = set()
    for column in zip(*map(keys, records), strict=True):
        shared = {key for key, count in Counter(column).items() if count > 1 and key}
        rows = [row for row, key in enumerate(column) if key in shared]
        found.update(map(tuple, piles(rows, column.__getitem__)))
    return found


def pairs(
    rows: Sequence[int], profiles: Mapping[int, Profile], depth: int = 0
) -> Iterator[tuple[int, int]]:
    """Thousands of papers are called "Editorial": in a crowd, only those with more in common."""
    if len(rows) <= CROWD:
        yield from combinations(rows, 2)
    elif depth < len(_DIVISIONS):
        for pile in piles(rows, lambda row: _DIVISIONS[depth](profiles[row])):
            yield from pairs(pile, profiles, depth + 1)


def piles(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterable[list[T]]:
    """The items sorted into lists with one key each."""
    found = defaultdict(list)
    for item in items:
        found[key(item)].append(item)
    return found.values()
