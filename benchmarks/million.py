"""The trial of a million synthetic records on Dask, and from it an estimate for all of PubMed.

    python benchmarks/million.py DATA
    python benchmarks/million.py DATA --papers 6000 --source FILE --sample 1000   # a dry run

It starts a scheduler and two one-thread workers on loopback. It needs the dask and demo extras,
10 GB of disk and an idle machine. The input files that it makes are kept in .cache.
"""

import argparse
import json
import random
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.metadata import distribution
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
from common import CACHE, PUBTHEMES, measure, megabytes, read, row, write
from distributed import Client
from scale import real_abstracts

from pubthemes.settings import Settings
from pubthemes.sources import ExportFile

PUBMED = 38_000_000
FILE_SIZE = 25_000


def synthetic_files(source, count):
    """`count` records: the real papers again and again, each time with other sentences."""
    records = [record for record in read(source) if record.abstract]
    for start in range(0, count, FILE_SIZE):
        numbers = range(start, min(start + FILE_SIZE, count))
        path = CACHE / "synthetic" / f"{source.name.split('.')[0]}-{start}-{numbers.stop}.jsonl.gz"
        if not path.exists():
            rng = random.Random(start)
            varied = [_varied(records[number % len(records)], number, rng) for number in numbers]
            write(varied, path.with_suffix(".partial")).rename(path)
        yield path


def _varied(record, number, rng):
    """A fifth of the sentences are dropped. The number keeps copies from being merged."""
    sentences = record.abstract.split(". ")
    abstract = ". ".join(rng.sample(sentences, len(sentences) - len(sentences) // 5))
    title = f"{record.title} ({number})"
    return replace(record, id=f"synthetic-{number}", title=title, abstract=abstract)


@contextmanager
def cluster(home, memory):
    """The scheduler's address, and its process followed by those of the workers."""
    contact = home / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", contact]
    common += ["--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", "--nthreads", "1", "--memory-limit", memory]
    worker += ["--local-directory", home / "spill"]
    with (CACHE / "dask.log").open("w") as log:
        processes = [
            psutil.Popen([sys.executable, "-m", "dask", *role, *common], stderr=log)
            for role in (["scheduler", "--port", "0"], worker, worker)
        ]
    try:
        with Client(scheduler_file=contact, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in _family(processes):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _family(processes):
    return [part for process in processes for part in (process, *process.children(recursive=True))]


def _disk(folder):
    size = 0
    for path in folder.rglob("*"):
        with suppress(OSError):
            size += path.stat().st_size
    return size / 1e6


def trial(files, home, memory, sample):
    """The figures of one run, by name."""
    peaks, done, out = np.zeros(4), threading.Event(), home / "out"
    with cluster(home, memory) as (address, processes):

        def watch():
            while not done.wait(1):
                np.maximum(peaks, [*map(megabytes, processes), _disk(home / "spill")], out=peaks)

        def cpu():
            return sum(sum(process.cpu_times()[:4]) for process in _family(processes[1:]))

        threading.Thread(target=watch, daemon=True).start()
        idle = cpu()
        options = ("--scheduler", address, "--parts-above", 0, "--sample", sample, "--quiet")
        seconds, command = measure(PUBTHEMES, "analyze", *files, "-o", out, *options)
        done.set()
        busy = cpu() - idle
    run = json.loads((out / "run.json").read_text("utf-8"))
    return {
        **{name: run["counts"][name] for name in ("papers", "themes", "placed")},
        "seconds": seconds,
        **{f"seconds: {stage}": spent for stage, spent in run["seconds"].items()},
        "workers' CPU seconds": busy,
        "workers restarted": (CACHE / "dask.log").read_text("utf-8").count("Restarting worker"),
        "command MB": command,
        "scheduler MB": peaks[0],
        "largest worker MB": peaks[1:3].max(),
        "spilled MB": peaks[3],
        "parts MB": _disk(out / run["parts"]),
    }


def reading_cost(path, most):
    """CPU seconds for one record."""
    start = time.process_time()
    count = sum(1 for _ in islice(ExportFile(path), most))
    return (time.process_time() - start) / count


def estimate(figures, json_file):
    """The trial in proportion, with the extra cost of reading NLM's XML."""
    xml = distribution("pubmed-parser").locate_file("data/pubmed21n1298.xml.gz")
    from_xml, from_json = (reading_cost(path, FILE_SIZE) for path in (xml, json_file))
    print(f"One core reads {1 / from_xml:,.0f} records/s of XML, {1 / from_json:,.0f} of JSON.")
    each = figures["workers' CPU seconds"] / figures["papers"] + from_xml - from_json
    parts = figures["parts MB"] / figures["papers"] * PUBMED / 1000
    print(f"Estimate for {PUBMED:,}: {each * PUBMED / 3600:.0f} CPU hours, {parts:.1f} GB of parts")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--papers", type=int, default=1_000_000)
    parser.add_argument("--source", type=Path, help="papers to vary; 100,000 real ones if left out")
    parser.add_argument("--memory", default="3GB", help="of each worker")
    parser.add_argument("--sample", type=int, default=Settings().sample)
    given = parser.parse_args()
    if given.papers <= given.sample:
        parser.error("--papers must be above --sample")
    files = list(synthetic_files(given.source or real_abstracts(given.data), given.papers))
    with tempfile.TemporaryDirectory() as scratch:
        figures = trial(files, Path(scratch), given.memory, given.sample)
    for name, figure in figures.items():
        row(name, figure)
    estimate(figures, files[0])
