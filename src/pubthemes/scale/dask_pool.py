"""A pool whose values stay on the workers of a Dask cluster.

Every value is the outcome of a task, so the scheduler can make again whatever a lost worker held.
Between tasks it is one string of bytes. A worker then knows its true size and gets that memory
back by spilling it, which millions of small objects would not allow.
"""

import asyncio
import os
import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from uuid import uuid4

import dask
from distributed import Client, Future, KilledWorker, get_worker
from distributed.client import ClosedClientError
from distributed.comm import CommClosedError

from pubthemes import __version__
from pubthemes.errors import ClusterError
from pubthemes.parallel import Outcome, Workers, one_blas_thread, tune_interpreter
from pubthemes.progress import SILENT, KeptNotes, Progress
from pubthemes.scale.pool import Call, Handle

_CONNECTING = 10
"""Seconds to wait for the scheduler."""
_PATIENCE = 60
"""Seconds to wait for a worker that can work."""
_POLL = 1


@dataclass(frozen=True)
class DaskPool:
    """See `pool.Pool`."""

    client: Client

    def map(self, work: Callable[..., object], calls: Sequence[Call]) -> list[Handle]:
        name = work.__name__.strip("_")
        return [
            self.client.submit(_perform, *map(_packed, (work, *call)), key=f"{name}-{uuid4().hex}")
            for call in calls
        ]

    def run(
        self,
        work: Callable[..., Outcome],
        calls: Sequence[Call],
        progress: Progress = SILENT,
    ) -> list[Outcome]:
        # Dask's own ways to wait have no end if the workers go while an outcome is being fetched.
        loop = self.client.loop.asyncio_loop  # type: ignore[union-attr]
        pending = {
            asyncio.run_coroutine_threadsafe(_fetch(future), loop): number
            for number, future in enumerate(self.map(work, calls))
        }
        outcomes, well = {}, time.monotonic()
        # After an error the fetches end with the client. Cancelled, each would log a traceback.
        while pending:
            done = wait(pending, _POLL, FIRST_EXCEPTION).done
            for fetch in done:
                outcomes[pending.pop(fetch)] = pickle.loads(fetch.result())
                progress.advance()
            if done or not (trouble := self._trouble()):
                well = time.monotonic()
            elif time.monotonic() - well > _PATIENCE:
                raise ClusterError(trouble)
        return [outcomes[number] for number in range(len(calls))]

    spread = run

    def alone(self, work: Callable[..., Outcome], call: Call, progress: Progress) -> Outcome:
        progress.stage("Finding themes on a worker")
        outcome: Outcome
        [(outcome, notes)] = self.run(_with_threads, [(work, *call)])
        for note in notes:
            progress.note(note)
        return outcome

    def check_shared(self, path: Path, mode: int) -> None:
        """Refuses a path that some worker cannot use in a `mode` of `os.access`."""
        for worker, can in self.client.run(os.access, path, mode, on_error="ignore").items():
            if not can:
                raise ClusterError(
                    f"The Dask worker {worker} cannot {'write to' if mode & os.W_OK else 'read'} "
                    f"{path}. Every worker must reach the files under the same paths."
                )

    def _trouble(self) -> str:
        """Why no work is being done, or "" if there is no reason to think so."""
        if self.client.status != "running":
            raise ClosedClientError
        workers = self.client.scheduler_info(n_workers=-1)["workers"].values()
        if not workers:
            return "All the Dask workers are gone. If they ran out of memory, give them more."
        busy = any(w["metrics"].get("task_counts", {}).get("executing") for w in workers)
        if not busy and any(worker["status"] == "paused" for worker in workers):
            return "A Dask worker stays paused for lack of memory. Give it more, or disk to spill."
        return ""


@contextmanager
def connected(address: str) -> Iterator[DaskPool]:
    """The pool of the scheduler at `address`."""
    try:
        client = Client(address, timeout=_CONNECTING, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"No Dask scheduler answers at {address}.") from error
    # The model is sent inside a task on purpose: what is scattered dies with its worker.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}):
        try:
            _check_cluster(client, address)
            yield DaskPool(client)
        except KilledWorker as error:
            raise ClusterError(
                "Dask workers kept dying on one task. Give them more memory, or split the "
                "largest files."
            ) from error
        except (CancelledError, ClosedClientError, CommClosedError) as error:
            raise ClusterError(f"Lost the Dask scheduler at {address}.") from error


def _check_cluster(client: Client, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
    except TimeoutError:
        raise ClusterError(f"The Dask scheduler at {address} has no workers.") from None
    # They may lack pubthemes, so only a function that Python itself has can be sent.
    try:
        found = {client.run_on_scheduler(version, "pubthemes")}
        found.update(client.run(version, "pubthemes").values())
    except PackageNotFoundError:
        found = set()
    if found != {__version__}:
        raise ClusterError(f"The Dask scheduler and every worker need pubthemes {__version__}.")


async def _fetch(future: Future) -> bytes:
    return await future.client.gather(future, asynchronous=True)


def _packed(argument: object) -> object:
    """Dask puts bytes in place of each handle; any other argument is made bytes here."""
    handles = argument if isinstance(argument, list) and argument else [argument]
    return argument if isinstance(handles[0], Future) else pickle.dumps(argument)


def _perform(*packed: bytes | list[bytes]) -> bytes:
    _prepare_worker()
    work, *call = (
        list(map(pickle.loads, part)) if isinstance(part, list) else pickle.loads(part)
        for part in packed
    )
    return pickle.dumps(work(*call))  # type: ignore[operator]


@cache
def _prepare_worker() -> None:
    one_blas_thread()
    tune_interpreter()


def _with_threads(work: Callable[..., Outcome], *call: object) -> tuple[Outcome, list[str]]:
    progress = KeptNotes()
    return work(*call, Workers(get_worker().state.nthreads), progress), progress.notes
