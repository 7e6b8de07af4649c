"""Every row reaches its group, in few steps."""

import numpy as np
import pytest

from pubthemes.parallel import SERIAL
from pubthemes.records import Record
from pubthemes.scale import shuffle
from pubthemes.scale.pool import LocalPool
from pubthemes.sources import Papers


def shuffled(sizes, groups):
    """The rows that each group got, and the number of rows that each step was given."""
    starts, steps = np.cumsum([0, *sizes]), []
    values = [
        Papers(tuple(Record(str(row)) for row in range(start, start + size)))
        for start, size in zip(starts, sizes, strict=False)
    ]

    def take(value, rows):
        steps.append(len(value))
        return Papers(tuple(value[row] for row in rows))

    def join(parts):
        steps.append(sum(map(len, parts)))
        return Papers(tuple(sorted((r for part in parts for r in part), key=lambda r: r.id)))

    made = shuffle.shuffle(LocalPool(SERIAL), values, sizes, groups, take, join)
    return [sorted(int(record.id) for record in value) for value in made], steps


@pytest.mark.parametrize("seed", range(10))
def test_each_group_gets_just_its_rows(seed, monkeypatch):
    monkeypatch.setattr(shuffle, "_MOST_ROWS", 30)
    rng = np.random.default_rng(seed)
    sizes = rng.integers(0, 20, rng.integers(1, 80)).tolist()
    count = 1 + seed**2
    owners = rng.integers(-1, count, sum(sizes))
    groups = [rng.permutation(np.flatnonzero(owners == group)) for group in range(count)]
    assert shuffled(sizes, groups)[0] == [sorted(group) for group in groups]


def test_steps_are_far_fewer_than_groups_times_values(monkeypatch):
    monkeypatch.setattr(shuffle, "_MOST_ROWS", 200)
    _, steps = shuffled([200] * 200, list(np.arange(200 * 200).reshape(200, 200).T))
    assert len(steps) < 200 * 200 / 7 and max(steps) == 200


def test_one_large_value_is_not_read_once_for_each_group():
    _, steps = shuffled([20_000], np.split(np.arange(20_000), 200))
    assert sum(steps) < 25 * 20_000
