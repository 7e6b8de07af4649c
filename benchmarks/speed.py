"""The speed figures of docs/benchmarks.md. Run it on an idle machine.

    python benchmarks/speed.py DATA PART...

The parts are peers (needs tomotopy, and the two peers of `rivals.py`), start and workers.
"""

import time
from statistics import median

import rivals
from common import PUBTHEMES, main, measure, read, row

from pubthemes.concepts.finder import Finder
from pubthemes.parallel import Workers, one_blas_thread
from pubthemes.progress import SILENT
from pubthemes.settings import Settings
from pubthemes.themes.features import Features
from pubthemes.themes.finders import fit_themes
from pubthemes.themes.published import pav_em

CORES = 2


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def analyze(path, folder, jobs=CORES, repeats=1, **environment):
    """The median seconds and the peak megabytes of the whole command."""
    command = (PUBTHEMES, "analyze", path, "-o", folder, "--jobs", jobs, "--quiet")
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
    tomotopy = tomotopy_training(records)
    bertopic, bertopic_memory = measure(*rivals.bertopic_command(path, scratch / "bertopic", 0))
    row("work", "seconds", "peer", "its seconds", "ratio")
    row("Algorithm 1", algorithm_1, "MALLET's training", mallet, algorithm_1 / mallet)
    row("Consensus themes", consensus, "MALLET's training", mallet, consensus / mallet)
    row("All of analyze", whole, "tomotopy's training", tomotopy, whole / tomotopy)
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
    main(__doc__, peers, start, workers)
