"""Moving rows from the values that hold them into groups, in a number of steps that is n log n.

Taking each group from each value would be groups times values. Here the groups are divided a few
ways at a time, and between divisions the small pieces are joined again.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from pubthemes.scale.pool import Handle, Pool

_WAYS = 6
_MOST_PIECES = 32
_MOST_ROWS = 5000
"""Pieces are joined up to these bounds."""

_Tagged = tuple[Any, np.ndarray]
"""A value, and the group of each of its rows."""


@dataclass(frozen=True)
class _Piece:
    """A tagged value that the pool holds, and the groups of its rows in rising order."""

    handle: Handle
    groups: np.ndarray


def shuffle(
    pool: Pool,
    handles: Sequence[Handle],
    sizes: Sequence[int],
    groups: Sequence[np.ndarray],
    take: Callable[..., object],
    join: Callable[..., object],
) -> list[Handle]:
    """A value for each group of rows. Rows count through all the values, and are in one group.

    A value has `records`. `take(value, rows)` gives some of them as a value, and `join(values)`
    gives all of them in any order.
    """
    group_of = np.full(sum(sizes), -1, np.int32)
    for number, rows in enumerate(groups):
        group_of[rows] = number
    tags = np.split(group_of, np.cumsum(sizes)[:-1])
    tagged = pool.map(_tag, [(*pair, take) for pair in zip(handles, tags, strict=True)])
    pieces = [_Piece(one, np.sort(own[own >= 0])) for one, own in zip(tagged, tags, strict=True)]

    def divide(pieces: list[_Piece], low: int, high: int) -> Iterator[list[_Piece]]:
        if high - low == 1:
            # The last step joins them anyway.
            yield pieces if len(pieces) <= _MOST_PIECES else _fewer(pool, pieces, join)
            return
        pieces = _fewer(pool, pieces, join)
        for start, end in pairwise(np.unique(np.linspace(low, high, _WAYS + 1, dtype=int))):
            yield from divide(_within(pool, pieces, start, end, take), start, end)

    gathered = divide(pieces, 0, len(groups))
    return [pool.map(_finish, [([p.handle for p in own], join)])[0] for own in gathered]


def _within(
    pool: Pool, pieces: list[_Piece], low: int, high: int, take: Callable[..., object]
) -> list[_Piece]:
    """What the pieces have of the groups from `low` up to `high`. If nothing, one empty piece."""
    cut = [(p, p.groups[slice(*np.searchsorted(p.groups, (low, high)))]) for p in pieces]
    return [
        piece
        if len(groups) == len(piece.groups)
        else _Piece(pool.map(_pick, [(piece.handle, low, high, take)])[0], groups)
        for piece, groups in [pair for pair in cut if len(pair[1])] or cut[:1]
    ]


def _fewer(pool: Pool, pieces: list[_Piece], join: Callable[..., object]) -> list[_Piece]:
    """The pieces, with small neighbours joined."""
    runs: list[list[_Piece]] = []
    rows = 0
    for piece in pieces:
        rows += len(piece.groups)
        if not runs or rows > _MOST_ROWS or len(runs[-1]) == _MOST_PIECES:
            runs.append([])
            rows = len(piece.groups)
        runs[-1].append(piece)
    if len(runs) == len(pieces):
        return pieces
    calls = [([piece.handle for piece in run], join) for run in runs if len(run) > 1]
    joined = iter(pool.map(_unite, calls))
    fewer = [
        _Piece(next(joined), np.sort(np.concatenate([piece.groups for piece in run])))
        if len(run) > 1
        else run[0]
        for run in runs
    ]
    return _fewer(pool, fewer, join)


def _tag(value: object, tags: np.ndarray, take: Callable[..., object]) -> _Tagged:
    rows = np.flatnonzero(tags >= 0)
    return take(value, rows), tags[rows]


def _pick(piece: _Tagged, low: int, high: int, take: Callable[..., object]) -> _Tagged:
    value, tags = piece
    return _tag(value, np.where((low <= tags) & (tags < high), tags, -1), take)


def _unite(pieces: list[_Tagged], join: Callable[..., Any]) -> _Tagged:
    tag_of = {
        id(record): tag
        for value, tags in pieces
        for record, tag in zip(value.records, tags.tolist(), strict=True)
    }
    joined = _finish(pieces, join)
    return joined, np.array([tag_of[id(record)] for record in joined.records], np.int32)


def _finish(pieces: list[_Tagged], join: Callable[..., Any]) -> Any:
    return join([value for value, _ in pieces])
