"""The one seam through which work reaches more than one core."""

import gc
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from queue import SimpleQueue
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
    helpers: int = 0
    """The processes beside this one. Each takes half a second to start, and 200 MB."""

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise UsageError(f"jobs must be 1 or more, not {self.jobs}.")

    def with_processes(self, worthwhile: int) -> "Workers":
        """With as many processes in all as the work is worth, and the jobs allow."""
        return replace(self, helpers=max(0, min(worthwhile, self.jobs or _cores()) - 1))

    def threads(self, work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        """For work that releases the GIL."""
        return _in_threads(self.jobs or _cores(), work, list(items))

    def processes(
        self, work: Callable[[Item], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """For work in Python. Each item goes to the first process that is free, this one too."""
        # Helpers that a thread starts while Ctrl-C ends the program would be waited for in vain.
        self.aside(int)
        free: SimpleQueue[bool] = SimpleQueue()
        for is_helper in [False, *[True] * self.helpers]:
            free.put(is_helper)

        def somewhere(item: Item) -> Outcome:
            is_helper = free.get()
            try:
                return self.aside(work, item)() if is_helper else work(item)
            finally:
                free.put(is_helper)

        return _in_threads(self.helpers + 1, somewhere, list(items))

    def aside(self, work: Callable[..., Outcome], *arguments: object) -> Callable[[], Outcome]:
        """Starts the work in a helper, or else puts it off. Call the result for the outcome."""
        if not self.helpers:
            return partial(work, *arguments)
        from joblib.externals.loky import get_reusable_executor

        # It replaces a helper that has grown, which loses no work, and warns from another thread.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
        one_thread = dict.fromkeys(_BLAS_THREADS, "1")
        pool = get_reusable_executor(
            self.helpers, timeout=60, env=one_thread, initializer=collect_rarely
        )
        with _ctrl_c_held():
            return pool.submit(work, *arguments).result


def collect_rarely() -> None:
    """For our own processes: papers make millions of objects, and next to no cycles."""
    gc.set_threshold(200_000, 20, 100)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started meanwhile never sees Ctrl-C, so it ends with this one and in silence."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Its start would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_BLAS_THREADS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


@cache
def _cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())


def _in_threads(
    count: int, work: Callable[[Item], Outcome], items: list[Item]
) -> Iterator[Outcome]:
    """With more than one thread, the work starts at once."""
    if count == 1 or len(items) < 2:
        return map(work, items)
    # joblib polls for results every 10 ms, which is longer than most of these tasks take.
    pool = ThreadPoolExecutor(count)
    outcomes = pool.map(work, items)
    pool.shutdown(wait=False)
    return outcomes


SERIAL = Workers(1)


def one_blas_thread() -> AbstractContextManager[Any]:
    """BLAS rounds differently with more threads, and no result may depend on their number."""
    import numpy  # noqa: F401, as only libraries that are loaded can be limited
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
        return [work(*call) for call in calls]

    def run(
        self,
        work: Callable[..., Outcome],
        calls: Sequence[tuple[Any, ...]],
        progress: Progress = SILENT,
    ) -> list[Outcome]:
        outcomes = []
        for outcome in self.workers.processes(partial(_called, work), calls):
            outcomes.append(outcome)
            progress.advance()
        return outcomes

    def alone(
        self, work: Callable[..., Outcome], call: tuple[Any, ...], progress: Progress
    ) -> Outcome:
        return work(*call, self.workers, progress)


def _called(work: Callable[..., Outcome], call: tuple[Any, ...]) -> Outcome:
    return work(*call)
