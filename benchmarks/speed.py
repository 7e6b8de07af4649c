"""The speed figures of docs/methods/benchmarks.md. Run it on an idle machine.

    python benchmarks/speed.py DATA PART...

The parts are released (needs tomotopy, and RELEASED naming the command of version 0.1.0), peers
(needs the two peers of `rivals.py`), start, workers and edits.
"""

import os
import time
from functools import partial
from statistics import median

import numpy as np
import rivals
from common import PUBTHEMES, main, measure, read, row

from pubthemes.concepts.finder import Finder
from pubthemes.parallel import Workers, one_blas_thread
from pubthemes.progress import SILENT
from pubthemes.review.commands import MergeThemes, Move, Rename, Split, Undo
from pubthemes.settings import Settings
from pubthemes.themes.features import Features
from pubthemes.themes.finders import fit_themes
from pubthemes.themes.published import pav_em
from pubthemes.workspace import Workspace

CORES = 2


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def analyze(path, folder, jobs=CORES, repeats=1, program=PUBTHEMES, **environment):
    """The median seconds and the peak megabytes of the whole command."""
    command = (program, "analyze", path, "-o", folder, "--jobs", jobs, "--quiet")
    runs = [measure(*command, environment=environment) for _ in range(repeats)]
    return median(time for time, _ in runs), max(memory for _, memory in runs)


def tomotopy_training(records):
    """On single words, as its users run it. Word pairs would make it slower."""
    import tomotopy
    from sklearn.feature_extraction.text import CountVectorizer

    words = CountVectorizer(stop_words="english").build_analyzer()
    model = tomotopy.LDAModel(k=rivals.TOPICS, min_df=3, seed=1)
    for record in records:
        model.add_doc(words(record.text))
    return seconds(lambda: model.train(1000, workers=CORES))


def released(data, scratch):
    """The two versions take turns, so that a drift in the machine's speed falls on both."""
    row("set", "seconds", "MB", "0.1.0: seconds", "MB", "ratio")
    programs, ours = (PUBTHEMES, os.environ["RELEASED"]), {}
    for name, repeats in ("beta-blockers", 5), ("cancer-therapy", 2):
        path = data / "themes" / f"{name}.jsonl.gz"
        runs = [
            [analyze(path, scratch / f"{name}-{n}", program=one) for n, one in enumerate(programs)]
            for _ in range(repeats)
        ]
        (ours[name], memory), (theirs, their_memory) = np.median(runs, axis=0)
        row(name, ours[name], memory, theirs, their_memory, ours[name] / theirs)
    training = tomotopy_training(read(data / "themes" / "beta-blockers.jsonl.gz"))
    row("tomotopy's training on beta-blockers", training, "ratio", ours["beta-blockers"] / training)


def edits(data, scratch):
    """In an open workspace: each command applied and committed, then taken back."""
    analyze(data / "themes" / "cancer-therapy.jsonl.gz", scratch)
    workspace = Workspace.open(scratch, Workers(CORES))
    workspace.warm_up()
    ids, paper = [theme.id for theme in workspace.result.themes], workspace.result.records[0].id
    row("command", "seconds: median", "slowest")
    for name, commands in {
        "rename": [Rename(id, "Mine") for id in ids[:5]],
        "move": [Move([paper], id) for id in ids[5:10]],
        "merge": [MergeThemes(ids[n : n + 2]) for n in (0, 5, 10, 20, 30)],
        "split": [Split(ids[n]) for n in (0, 5, 10, 20, 30)],
    }.items():
        times = []
        for command in commands:
            before = workspace.result
            times.append(seconds(partial(workspace.commit, command)))
            if workspace.result is not before:
                workspace.commit(Undo())
        row(name, median(times), max(times))


def peers(data, scratch):
    path = data / "themes" / "beta-blockers.jsonl.gz"
    records = read(path)
    features = Features.of(records, Finder().table(records))
    terms, workers = features.corpus.counts[:, features.corpus.lengths <= 2], Workers(CORES)
    with one_blas_thread():
        algorithm_1, consensus = (
            median(seconds(work) for _ in range(5))
            for work in (
                lambda: pav_em(terms, Settings(), workers),
                lambda: fit_themes(features, Settings(), workers, SILENT),
            )
        )
    whole, memory = analyze(path, scratch / "out", repeats=5)
    # On a set this small MALLET can be quicker with one thread.
    mallet = min(rivals.mallet(features.corpus, 0, threads=n, again=True)[2] for n in (1, CORES))
    bertopic, bertopic_memory = measure(*rivals.bertopic_command(path, scratch / "bertopic", 0))
    row("work", "seconds", "peer", "its seconds", "ratio")
    row("Algorithm 1", algorithm_1, "MALLET's training", mallet, algorithm_1 / mallet)
    row("Consensus themes", consensus, "MALLET's training", mallet, consensus / mallet)
    row("All of analyze", whole, "BERTopic's whole run", bertopic, whole / bertopic)
    print(f"Peak memory: pubthemes {memory:.0f} MB, BERTopic {bertopic_memory:.0f} MB")


def start(data, scratch):
    path, cache = data / "themes" / "beta-blockers.jsonl.gz", str(scratch / "kernels")
    first, later = (analyze(path, scratch / "out", NUMBA_CACHE_DIR=cache)[0] for _ in range(2))
    row("first run", first, "later run", later, "difference", first - later)
    row("--help", median(measure(PUBTHEMES, "--help")[0] for _ in range(9)))


def workers(data, scratch):
    row("papers", "one worker", "two workers", "speed-up", "same output")
    for path in (data / "themes" / "cancer-therapy.jsonl.gz", data / "scale" / "ohsumed.jsonl.gz"):
        one, two = (analyze(path, scratch / str(jobs), jobs)[0] for jobs in (1, 2))
        tables = ("papers.csv", "themes.csv", "disease_clusters.csv", "report.html")
        same = all(
            (scratch / "1" / t).read_bytes() == (scratch / "2" / t).read_bytes() for t in tables
        )
        row(path.name, one, two, one / two, same)


if __name__ == "__main__":
    main(__doc__, released, peers, start, workers, edits)
