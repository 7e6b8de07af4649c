"""The one seam through which work reaches more than one core of this machine."""

import atexit
import ctypes
import gc
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from queue import SimpleQueue
from threading import Event, Lock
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

    @property
    def has_idle_helper(self) -> bool:
        """Whether a helper process has been started, and has nothing to do."""
        return any(helper.is_started and not helper.is_busy for helper in self._helpers)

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
        if self.count == 1:
            return map(work, items)
        free: SimpleQueue[_Helper | None] = SimpleQueue()
        free.put(None)
        for helper in self._helpers:
            # One that a thread starts while Ctrl-C ends the program would be waited for in vain.
            helper.submit(int)
            free.put(helper)
        for helper in self._helpers:  # Each has its next item at hand, and never waits for it.
            free.put(helper)

        def somewhere(item: Item) -> Outcome:
            helper = free.get()
            try:
                return helper.submit(work, item).result() if helper else work(item)
            finally:
                free.put(helper)

        return Workers(free.qsize()).threads(somewhere, items)

    def aside(self, work: Callable[..., Outcome], *arguments: object) -> Callable[[], Outcome]:
        """As `beside`, in a helper process, for work in Python."""
        if self.count == 1:
            return partial(work, *arguments)
        return min(self._helpers, key=lambda helper: helper.is_busy).submit(work, *arguments).result

    def dismiss(self) -> None:
        """Ends the helper processes once their work is done, which gives their memory back."""
        for helper in self._helpers:
            helper.dismiss()

    @property
    def _helpers(self) -> "list[_Helper]":
        return list(map(_helper, range(self.count - 1)))


class _Helper:
    """Another process, which all threads share. It ends when idle, and starts again when needed.

    Unlike the standard library's pools, loky's needs no guard in the user's script. Its reusable
    pool would not do, as each thread has its own.
    """

    def __init__(self) -> None:
        self._pool: Any = None
        self._lock = Lock()
        self._last_done = Event()
        self._last_done.set()
        atexit.register(self.dismiss)  # loky complains of a pool that outlives its modules.

    @property
    def is_started(self) -> bool:
        return self._pool is not None

    @property
    def is_busy(self) -> bool:
        return not self._last_done.is_set()

    def submit(self, work: Callable[..., Outcome], *arguments: object) -> "Future[Outcome]":
        with self._lock, _ctrl_c_held():
            self._pool = self._pool or _new_pool()
            try:
                outcome: Future[Outcome] = self._pool.submit(work, *arguments)
            except BrokenExecutor:  # It was killed, as when memory runs out.
                self._pool = _new_pool()
                outcome = self._pool.submit(work, *arguments)
            self._last_done = done = Event()
            outcome.add_done_callback(lambda _: done.set())
            return outcome

    def dismiss(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(wait=False)
            self._pool = None


@cache
def _helper(number: int) -> _Helper:
    return _Helper()


def _new_pool() -> Any:
    from loky import ProcessPoolExecutor

    # It replaces a helper that has grown, which loses no work, and warns from another thread.
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while some jobs")
    one_thread = dict.fromkeys(_BLAS_THREADS, "1")
    return ProcessPoolExecutor(
        1, timeout=_IDLE_SECONDS, env=one_thread, initializer=tune_interpreter
    )


SERIAL = Workers(1)
_IDLE_SECONDS = 60
_M_ARENA_MAX = -8
_BLAS_THREADS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def tune_interpreter() -> None:
    """For our own processes only."""
    # Papers make millions of objects, and next to no cycles, also when the process ends.
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)
    # A thread in NumPy waits this long after each call for one that runs Python.
    sys.setswitchinterval(0.0002)
    # loky's default, which can also send a script's own functions, takes twice as long.
    os.environ.setdefault("LOKY_PICKLER", "pickle")
    # With glibc, each thread would keep the memory that it frees for itself.
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(_M_ARENA_MAX, 1)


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
