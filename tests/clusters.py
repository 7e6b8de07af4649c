"""A real `dask scheduler` and `dask worker` processes, on loopback."""

import os
import subprocess
import sys
from contextlib import contextmanager
from typing import Any, NamedTuple


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]
    client: Any


@contextmanager
def started(home, workers=2, **memory):
    """`memory` sets shares of a worker's 4 GB, such as `target`, above which it spills."""
    from distributed import Client

    contact, processes = home / "scheduler.json", []
    env = {f"DASK_DISTRIBUTED__WORKER__MEMORY__{k.upper()}": str(v) for k, v in memory.items()}

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", contact]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with (home / f"{len(processes)}.log").open("w") as log:
            processes.append(subprocess.Popen(command, cwd=home, stderr=log, env=os.environ | env))

    try:
        start("scheduler", "--port", "0")
        for _ in range(workers):
            limits = ("--nthreads", "1", "--memory-limit", "4GB", "--local-directory", home)
            start("worker", "--no-nanny", *limits)
        with Client(scheduler_file=contact, set_as_default=False, timeout=120) as client:
            if workers:
                client.wait_for_workers(workers, timeout=120)
            yield Cluster(client.scheduler.address, processes[0], processes[1:], client)
    finally:
        for process in processes:
            process.kill()
            process.wait()
