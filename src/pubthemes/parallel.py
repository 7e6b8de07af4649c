"""The one seam through which work reaches more than one core of this machine."""

import gc
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, TypeVar

from pubthemes.errors import UsageError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Workers:
    """Maps a function over items and keeps their order, so the count never shows in a result.

    With more than one job, the work starts at once.
    """

    jobs: int | None = None
    """None means every core."""

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise UsageError(f"jobs must be 1 or more, not {self.jobs}.")

    @property
    def count(self) -> int:
        """The number of jobs."""
        return self.jobs or _cores()

    def at_most(self, worthwhile: int) -> "Workers":
        """No more than the work is worth: a process takes a second to start, and 200 MB."""
        return SERIAL if worthwhile < 2 else Workers(min(worthwhile, self.count))

    def threads(self, work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        """For work that releases the GIL."""
        items = list(items)
        if len(items) < 2 or self.count == 1:
            return map(work, items)
        pool = ThreadPoolExecutor(self.count)
        outcomes = pool.map(work, items)
        pool.shutdown(wait=False)
        return outcomes

    def beside(self, work: Callable[..., Outcome], *arguments: object) -> Callable[[], Outcome]:
        """Starts the work in a thread, or else puts it off. Call the result once to get it.

        For work that releases the GIL, and so fills a core that the caller leaves idle.
        """
        if self.count == 1:
            return partial(work, *arguments)
        pool = ThreadPoolExecutor(1)
        outcome = pool.submit(work, *arguments)
        pool.shutdown(wait=False)
        return outcome.result

    def processes(
        self, work: Callable[[Item], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """For work in Python. Each item goes to the first process that is free, this one too."""
        # Helpers that a thread starts while Ctrl-C ends the program would be waited for in vain.
        self.aside(int)
        free: SimpleQueue[Workers] = SimpleQueue()
        for workers in [SERIAL, *[self] * (self.count - 1)]:
            free.put(workers)

        def somewhere(item: Item) -> Outcome:
            workers = free.get()
            try:
                return workers.aside(work, item)()
            finally:
                free.put(workers)

        return self.threads(somewhere, items)

    def aside(self, work: Callable[..., Outcome], *arguments: object) -> Callable[[], Outcome]:
        """As `beside`, in a helper process, for work in Python."""
        if self.count == 1:
            return partial(work, *arguments)
        # Unlike the standard library's pools, loky needs no guard in the user's script.
        from loky import get_reusable_executor

        # It replaces a helper that has grown, which loses no work, and warns from another thread.
        warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while some jobs")
        one_thread = dict.fromkeys(_BLAS_THREADS, "1")
        with _ctrl_c_held():
            pool = get_reusable_executor(
                self.count - 1, timeout=60, env=one_thread, initializer=collect_rarely
            )
            return pool.submit(work, *arguments).result


SERIAL = Workers(1)
_BLAS_THREADS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def collect_rarely() -> None:
    """For our own processes: papers make millions of objects, and next to no cycles."""
    gc.set_threshold(200_000, 20, 100)


def one_blas_thread() -> AbstractContextManager[Any]:
    """BLAS rounds differently with more threads, and no result may depend on their number."""
    import numpy  # noqa: F401, as only libraries that are loaded can be limited
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")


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


@cache
def _cores() -> int:
    from loky import cpu_count

    return int(cpu_count())
