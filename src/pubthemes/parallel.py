"""The one seam through which work reaches more than one core."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from pubthemes.errors import UsageError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Workers:
    """Maps a function over items and keeps their order, so the count never shows in a result."""

    jobs: int | None = None
    """None means every core."""

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise UsageError(f"jobs must be 1 or more, not {self.jobs}.")

    def threads(self, work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        """For work that releases the GIL."""
        tasks = list(items)
        if self.jobs == 1 or len(tasks) < 2:
            yield from map(work, tasks)
            return
        # joblib polls for results every 10 ms, which is longer than most of these tasks take.
        with ThreadPoolExecutor(self.jobs or os.cpu_count()) as pool:
            yield from pool.map(work, tasks)

    def processes(
        self, work: Callable[[Item], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """For work in Python. Starting the processes costs about half a second, once."""
        tasks = list(items)
        if self.jobs == 1 or len(tasks) < 2:
            return map(work, tasks)
        from joblib import Parallel, delayed

        pool = Parallel(self.jobs or -1, return_as="generator", batch_size=1)
        return pool(delayed(work)(task) for task in tasks)


SERIAL = Workers(1)
