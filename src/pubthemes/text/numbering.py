"""Strings as numbers, so that Python handles each distinct one once, and NumPy all its uses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count, islice
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import DTypeLike

Cut = Callable[[str], Sequence[str]]
"""Gives the pieces of a string."""


class Numbering:
    """Distinct strings in order of first sight, with what has been worked out for each.

    The numbers depend on what was read before, so they must never show in a result.
    """

    def __init__(self) -> None:
        self._number: dict[str, int] = defaultdict(count().__next__)
        self._strings = _Growing(object)
        self._columns: WeakKeyDictionary[Callable[[str], Any], _Growing] = WeakKeyDictionary()
        self._cuts: dict[Cut, tuple[Numbering, _Growing, _Growing]] = {}
        self._lock = RLock()

    def __len__(self) -> int:
        return len(self._number)

    @property
    def strings(self) -> np.ndarray:
        """The string of each number."""
        return self._strings.values

    def numbers(self, strings: Iterable[str]) -> np.ndarray:
        """The number of each string."""
        with self._lock:
            numbers = np.fromiter(map(self._number.__getitem__, strings), np.intp)
            new = len(self) - len(self.strings)
            self._strings.extend(np.fromiter(islice(reversed(self._number), new), object)[::-1])
            return numbers

    def column(self, function: Callable[[str], Any], dtype: DTypeLike = object) -> np.ndarray:
        """A function's value for each number. It is kept for as long as the function is."""
        with self._lock:
            if (column := self._columns.get(function)) is None:
                column = self._columns[function] = _Growing(dtype)
            if new := self.strings[len(column.values) :].tolist():
                column.extend(np.fromiter(map(function, new), dtype, len(new)))
            return column.values

    def cut(self, function: Cut) -> "tuple[Numbering, np.ndarray, np.ndarray]":
        """The pieces of all the strings: their numbering, and the runs and edges of each."""
        with self._lock:
            if function not in self._cuts:
                self._cuts[function] = Numbering(), _Growing(np.intp), _Growing(np.intp, [0])
            pieces, runs, edges = self._cuts[function]
            if new := list(map(function, self.strings[len(edges.values) - 1 :].tolist())):
                edges.extend(len(runs.values) + np.cumsum(lengths(new)))
                runs.extend(pieces.numbers(chain.from_iterable(new)))
            return pieces, runs.values, edges.values


class _Growing:
    """An array that is cheap to add to."""

    def __init__(self, dtype: DTypeLike, values: Sequence[int] = ()) -> None:
        self.values = self._room = np.array(values, dtype)

    def extend(self, more: np.ndarray) -> None:
        old, size = len(self.values), len(self.values) + len(more)
        if size > len(self._room):
            self._room = np.empty(2 * size, self.values.dtype)
            self._room[:old] = self.values
        self._room[old:size] = more
        self.values = self._room[:size]


def substitute(
    items: np.ndarray, runs: np.ndarray, edges: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each item n replaced by `runs[edges[n] : edges[n + 1]]`, and the edges of those runs."""
    firsts = edges[items]
    sizes = edges[1:][items] - firsts
    new_edges = running(sizes)
    places = np.repeat(firsts - new_edges[:-1], sizes)
    places += np.arange(len(places))
    return runs[places], new_edges


def lengths(items: Sequence[Sequence[object]]) -> np.ndarray:
    """The length of each."""
    return np.fromiter(map(len, items), np.intp, len(items))


def running(sizes: np.ndarray) -> np.ndarray:
    """The sum of the sizes before each, and then of all."""
    sums = np.zeros(len(sizes) + 1, np.intp)
    np.cumsum(sizes, out=sums[1:])
    return sums
