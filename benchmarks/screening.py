"""python benchmarks/screening.py DATA PART...

ranking   loss and work saved against ASReview's ELAS u4
like      recall in the top fifth from three known papers, against TF-IDF cosine
stopping  whether the stopping test keeps its recall, and agrees with buscarpy
similar   the MeSH headings that each paper shares with its similar papers
speed     learning one more decision at 10,000 papers, and searching 10,000 and 100,000

`ranking` and `stopping` need ASREVIEW_PYTHON: a Python that has asreview and buscarpy.
"""

import gzip
import json
import os
import subprocess
import time
from functools import cache

import numpy as np
from common import HERE, main, read, row
from sklearn.feature_extraction.text import TfidfVectorizer

import pubthemes
from pubthemes.records import Record
from pubthemes.screening import Decision, Ranker
from pubthemes.screening.stopping import p_value
from pubthemes.searching import Index

GROUPS = {
    "used to choose": ("animal-depression", "beta-blockers", "estrogens", "nsaids", "opioids"),
    "unseen": ("antihistamines", "calcium-blockers", "incontinence", "nudging"),
}
SETS = [name for names in GROUPS.values() for name in names]
SEEDS = range(100, 110)
GROWTH = 10
"""A batch is one paper, and one more for each ten that have been screened."""
SEARCHES = (
    "cancer",
    '"immune checkpoint inhibitors" AND (PD1 OR PD-L1) NOT mice',
    '"of the"[tiab:~3]',
    "a* OR c*",
    "tumo*[ti] 2020:2022[dp] Humans[mh]",
)


@cache
def review(data, name):
    """Records with nothing but text, which of them were included, and their ranker."""
    with gzip.open(data / "screening" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        papers = list(map(json.loads, lines))
    # Ties keep the order of the rows, and a file may list its included papers first.
    papers = [papers[n] for n in np.random.default_rng(0).permutation(len(papers))]
    records = [Record(p["id"], p["title"] or "", p["abstract"] or "") for p in papers]
    return records, np.array([p["included"] for p in papers], bool), Ranker(records)


def peer(name, *arguments):
    command = [os.environ["ASREVIEW_PYTHON"], HERE / "peers" / "run_asreview.py"]
    task = json.dumps([name, arguments]).encode()
    return json.loads(
        subprocess.run(command, input=task, stdout=subprocess.PIPE, check=True).stdout
    )


def start_of(included, seed):
    rng = np.random.default_rng(seed)
    return [int(rng.choice(np.flatnonzero(kind))) for kind in (included, ~included)]


@cache
def screened(data, name, seed):
    """The other rows in the order of screening, from one included and one excluded paper."""
    _, included, ranker = review(data, name)
    labels, order = np.zeros(len(included), int), []
    labels[start_of(included, seed)] = 1, -1
    while not labels.all():
        batch = ranker.order(labels)[0][: 1 + len(order) // GROWTH]
        labels[batch] = 2 * included[batch] - 1
        order += batch.tolist()
    return order


def loss_and_saving(order, included):
    """ASReview's loss, and the work saved over sampling at 95% recall."""
    places = np.flatnonzero(included[order])
    relevant, papers = len(places), len(included) - 2
    loss = (places - np.arange(relevant)).sum() / (relevant * (papers - relevant))
    return loss, 0.95 - (places[int(np.ceil(0.95 * relevant)) - 1] + 1) / papers


def table(header, figures):
    """A line for each set, and the means."""
    row("Set", *header)
    for name, its in figures.items():
        row(name, *its)
    for group, names in (GROUPS | {"all nine": SETS}).items():
        row(f"Mean, {group}", *np.mean([figures[name] for name in names], axis=0))


def ranking(data, scratch):
    figures = {}
    for name in SETS:
        records, included, _ = review(data, name)
        texts = [(record.title, record.abstract) for record in records]
        starts = [start_of(included, seed) for seed in SEEDS]
        theirs = peer("simulate", texts, included.astype(int).tolist(), starts, GROWTH)
        ours = [screened(data, name, seed) for seed in SEEDS]
        scores = [[loss_and_saving(order, included) for order in both] for both in (ours, theirs)]
        figures[name] = np.mean(scores, axis=1).T.ravel()
    table(("Loss", "ELAS u4", "WSS@95", "ELAS u4"), figures)


def like(data, scratch):
    figures = {}
    for name in SETS:
        records, included, ranker = review(data, name)
        texts = [record.text for record in records]
        plain = TfidfVectorizer().fit_transform(texts)
        tuned = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
        rng, recalls = np.random.default_rng(100), []
        for _ in range(50):
            known = rng.choice(np.flatnonzero(included), 3, replace=False)
            labels = np.isin(np.arange(len(records)), known).astype(int)
            cosines = ((tfidf @ tfidf[known].T).toarray().mean(axis=1) for tfidf in (tuned, plain))
            orders = (np.argsort(9 * labels - one) for one in (ranker.scores(labels), *cosines))
            top = (len(records) - 3) // 5
            recalls.append([included[order[:top]].sum() / (included.sum() - 3) for order in orders])
        figures[name] = np.mean(recalls, axis=0)
    table(("pubthemes", "TF-IDF, sublinear, stop list", "TF-IDF, defaults"), figures)


def stop_of(found, recall=0.95):
    """The recall and the share screened when the test first says stop. `found` is in order."""
    log = [Decision("", bool(one), ranked=True) for one in found]
    # A stop comes soonest just before a relevant paper, so only there can it come too soon.
    for end in [*np.flatnonzero(found)[1:], len(found)]:

        def stops(done):
            return p_value(log[2:done], found[:done].sum(), len(found) - done, recall) < 0.05

        if stops(end):
            while stops(end - 1):
                end -= 1
            return found[:end].sum() / found.sum(), end / len(found)


def stopping(data, scratch):
    figures, screenings = {}, []
    for name in SETS:
        _, included, _ = review(data, name)
        runs = [included[start_of(included, seed) + screened(data, name, seed)] for seed in SEEDS]
        recall, share = np.array([stop_of(found) for found in runs]).T
        rng = np.random.default_rng(0)
        by_chance = [stop_of(rng.permutation(included))[0] < 0.95 for _ in range(40)]
        figures[name] = share.mean(), recall.min(), (recall < 0.95).mean(), np.mean(by_chance)
        ends = np.linspace(0.1, 0.8, 8) * len(included)
        screenings += [(runs[0][: int(end)].tolist(), len(included), 0.95) for end in ends]
    table(("Share screened", "Least recall", "Under 95%", "Under 95%, random order"), figures)
    ours = [
        p_value([Decision("", one, True) for one in found], sum(found), papers - len(found), recall)
        for found, papers, recall in screenings
    ]
    gap = np.abs(np.subtract(ours, peer("p_values", screenings))).max()
    print(f"Largest difference from buscarpy in {len(ours)} values of p: {gap:.1e}")


def similar(data, scratch):
    row("Set", "Similar papers", "Exact TF-IDF neighbours", "Any two papers")
    for name in ("beta-blockers", "cystic-fibrosis", "opioids", "cancer-therapy"):
        result = pubthemes.analyze(read(data / "themes" / f"{name}.jsonl.gz"), jobs=1).result
        mesh = TfidfVectorizer(analyzer=list).fit_transform(r.mesh for r in result.records)
        texts = [record.text for record in result.records]
        tfidf = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
        indexed, rng = np.diff(mesh.indptr) > 0, np.random.default_rng(0)
        rows = rng.choice(np.flatnonzero(indexed), 1000, replace=False)
        cosines = (tfidf[rows] @ tfidf.T).toarray()
        cosines[np.arange(len(rows)), rows] = -1
        shared = (mesh[rows] @ mesh.T).toarray()
        exact, chance = np.argsort(-cosines)[:, :5], rng.integers(len(texts), size=(len(rows), 5))
        lists = result.neighbours[rows, :5], exact, chance
        row(name, *(np.take_along_axis(shared, o, 1)[indexed[o] & (o >= 0)].mean() for o in lists))


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def speed(data, scratch):
    records = read(data / "themes" / "cancer-therapy.jsonl.gz")
    row(f"{len(records):,} papers", "CPU seconds")
    start = time.process_time()
    ranker = Ranker(records)
    row("Features, once", time.process_time() - start)
    truth = np.array([1 if "melanoma" in record.text else -1 for record in records])
    rng = np.random.default_rng(0)
    for decided in (10, 100, 1000, 5000, 10_000):
        labels = np.where(rng.permutation(len(records)) < decided, truth, 0)
        labels[truth.argmax()] = 1
        row(
            f"Ranking after {decided:,} decisions",
            np.median([seconds(ranker.order, labels) for _ in range(5)]),
        )
    for papers in (records, records * 10):
        index = Index(papers)
        row(f"First search of {len(papers):,}", seconds(index.search, SEARCHES[0]))
        row("Slowest later search", max(seconds(index.search, text) for text in SEARCHES))


if __name__ == "__main__":
    main(__doc__, ranking, like, stopping, similar, speed)
