"""A pool whose values stay on the workers of a Dask cluster.

Every value is the outcome of a task, so the scheduler can make again whatever a lost worker held.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from dask.sizeof import sizeof
from distributed import Client, KilledWorker, as_completed, get_worker

from pubthemes import __version__
from pubthemes.errors import ClusterError
from pubthemes.parallel import Handle, Outcome, Workers, one_blas_thread
from pubthemes.pipeline.shards import Shard
from pubthemes.progress import SILENT, Progress
from pubthemes.sources import Papers

_PATIENCE = 20
"""Seconds to wait for the scheduler, and then for its first worker."""


@dataclass(frozen=True)
class DaskPool:
    """See `parallel.Pool`."""

    client: Client

    def share(self, value: object) -> Handle:
        [handle] = self.map(_same, [(value,)])
        return handle

    def map(self, work: Callable[..., object], calls: Sequence[tuple[Any, ...]]) -> list[Handle]:
        name = work.__name__.strip("_") if hasattr(work, "__name__") else "fit"
        task = partial(_on_worker, work)
        task.__name__ = name  # type: ignore[attr-defined]
        return [self.client.submit(task, *call, pure=False) for call in calls]

    def run(
        self,
        work: Callable[..., Outcome],
        calls: Sequence[tuple[Any, ...]],
        progress: Progress = SILENT,
    ) -> list[Outcome]:
        futures = self.map(work, calls)
        outcomes = {}
        for future in as_completed(futures):
            outcomes[future.key] = future.result()
            progress.advance()
        return [outcomes[future.key] for future in futures]

    def alone(
        self, work: Callable[..., Outcome], call: tuple[Any, ...], progress: Progress
    ) -> Outcome:
        progress.stage("Finding themes on a worker")
        [outcome] = self.run(partial(_with_threads, work), [call])
        return outcome


@contextmanager
def connected(address: str) -> Iterator[DaskPool]:
    """The pool of the scheduler at `address`."""
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"No Dask scheduler answers at {address}.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise ClusterError(f"The Dask scheduler at {address} has no workers.") from None
        # The worker may lack pubthemes, so only functions that Python itself has can be sent.
        from importlib.metadata import version

        found = client.run(version, "pubthemes", on_error="return").values()
        if any(answer != __version__ for answer in found):
            raise ClusterError(f"Every Dask worker needs pubthemes {__version__} installed.")
        try:
            yield DaskPool(client)
        except KilledWorker as error:
            raise ClusterError(
                "Workers kept dying on one task. Give them more memory, or split the largest files."
            ) from error


def _same(value: object) -> object:
    return value


def _on_worker(work: Callable[..., object], *call: object) -> object:
    _limit_blas()
    return work(*call)


_limit_blas = cache(one_blas_thread)


def _with_threads(work: Callable[..., Outcome], *call: object) -> Outcome:
    return work(*call, Workers(get_worker().state.nthreads), SILENT)


@sizeof.register(Papers)
@sizeof.register(Shard)
def _bytes_held(papers: Papers | Shard) -> int:
    """A close guess, by which a worker decides what to move to its disk."""
    text = sum(len(record.title) + len(record.abstract) for record in papers.records)
    return 1500 * len(papers) + text * (3 if isinstance(papers, Shard) else 1)
