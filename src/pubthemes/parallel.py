"""The one seam through which work reaches more than one core."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, TypeVar

from pubthemes.errors import UsageError
from pubthemes.progress import SILENT, Progress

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


def one_blas_thread() -> AbstractContextManager[Any]:
    """BLAS rounds differently with more threads, and no result may depend on their number."""
    import scipy.linalg  # noqa: F401, as only libraries that are loaded can be limited
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")


Handle: TypeAlias = Any
"""Stands for a value that a pool holds. Work is given the value in place of the handle."""


class Pool(Protocol):
    """Runs work on values that stay where they were made: in this process, or on a cluster.

    A call is a tuple of arguments, each a plain value, a handle or a list of handles.
    """

    def share(self, value: object) -> Handle:
        """A handle for a value that many calls need."""

    def map(self, work: Callable[..., object], calls: Sequence[tuple[Any, ...]]) -> list[Handle]:
        """A handle for the outcome of each call."""

    def run(
        self,
        work: Callable[..., Outcome],
        calls: Sequence[tuple[Any, ...]],
        progress: Progress = SILENT,
    ) -> list[Outcome]:
        """The outcome of each call."""

    def alone(
        self, work: Callable[..., Outcome], call: tuple[Any, ...], progress: Progress
    ) -> Outcome:
        """One call, which also gets a machine's Workers and a Progress as its last arguments."""


@dataclass(frozen=True)
class LocalPool:
    """The pool of this process, in which a value is its own handle."""

    workers: Workers

    def share(self, value: object) -> Handle:
        return value

    def map(self, work: Callable[..., object], calls: Sequence[tuple[Any, ...]]) -> list[Handle]:
        return self.run(work, calls)

    def run(
        self,
        work: Callable[..., Outcome],
        calls: Sequence[tuple[Any, ...]],
        progress: Progress = SILENT,
    ) -> list[Outcome]:
        outcomes = []
        for outcome in self.workers.threads(lambda call: work(*call), calls):
            outcomes.append(outcome)
            progress.advance()
        return outcomes

    def alone(
        self, work: Callable[..., Outcome], call: tuple[Any, ...], progress: Progress
    ) -> Outcome:
        return work(*call, self.workers, progress)
