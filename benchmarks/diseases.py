"""The figures of docs/methods/diseases.md.

    python benchmarks/diseases.py DATA PART... [--keep FOLDER]

DATA has diseases/ (labelled sets), themes/ and scale/ (background text). The parts are ontology,
schemes, associations, new_papers, speed, kmeans and axes. Trained vectors are kept in FOLDER.
Run kmeans and axes each alone, as they count the time of an import.
"""

import argparse
import pickle
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from pubthemes import example
from pubthemes.concepts.finder import Finder
from pubthemes.diseases.associations import associate
from pubthemes.diseases.clusterer import ClusterFinder
from pubthemes.diseases.kmeans import kmeans as spherical_kmeans
from pubthemes.diseases.phrases import phrase, phrase_table
from pubthemes.diseases.schemes import TRAINED, VectorSource, phrase_vectors
from pubthemes.diseases.weighting import fit_weighting, weigh
from pubthemes.measures.purity import agreement
from pubthemes.parallel import SERIAL
from pubthemes.pipeline.diseases import clusterer, find_clusters, place_in_clusters
from pubthemes.progress import SILENT
from pubthemes.settings import Settings
from pubthemes.sources import collect
from pubthemes.text.corpus import build_corpus
from pubthemes.text.space import main_axes, sums, unit_sparse_rows

SETS = {"seven-cancers": 7, "five-diseases": 5, "rare-diseases": 24}
FIELDS = {
    "cystic-fibrosis": "lung", "beta-blockers": "heart", "calcium-blockers": "heart",
    "opioids": "pain", "muscle-relaxants": "pain", "cancer-therapy": "cancer",
}  # fmt: skip
MOST_PAPERS = 4000
DIMENSIONS, SWEEPS = 150, 6
SEEDS = range(3)
FINDER = Finder()


def read(*paths):
    return sorted(collect(list(paths), offline=True), key=lambda record: record.id)


def counted(records):
    return records, build_corpus(records), FINDER.table(records)


@cache
def labelled(data, name):
    return counted(read(data / "diseases" / f"{name}.jsonl.gz"))


def scored(papers, clusters):
    return agreement([record.label for record in papers[0]], clusters.labels)


def row(*cells):
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")


def vectors(data, keep, name, scheme, background):
    """Saved vectors, which are trained first if they are not there."""
    if scheme == "tfidf":
        return TRAINED
    path = keep / f"{name}-{scheme}{'-background' * background}.bin"
    if not path.exists():
        more = read(*sorted((data / "scale").iterdir())) if background else ()
        source = VectorSource(background=more, save_to=path)
        clusterer(*labelled(data, name), Settings(scheme=scheme), FINDER, source)
    return VectorSource(path)


def ontology(data, keep):
    """The default scheme, at the true k and at the one it chooses."""
    row("set", "k", "clusters", "purity", "F1", "NMI", "placed", "other")
    for name, true_k in SETS.items():
        papers = labelled(data, name)
        for k in (true_k, None):
            found = find_clusters(*papers, Settings(k=k), finder=FINDER)
            s = scored(papers, found)
            other = sum(c.size for c in found.clusters if c.id == found.model.other) / s.papers
            row(name, k or "chosen", len(found.clusters), s.purity, s.f1, s.nmi, s.placed, other)


def schemes(data, keep):
    """The published schemes: means over the seeds of k-means, and the range of purity."""
    row("set", "scheme", "background", "k", "purity", "range", "F1", "placed")
    for name, true_k in SETS.items():
        papers = labelled(data, name)
        runs = [("tfidf", False), ("term", False), ("word", False)]
        runs += [("term", True), ("word", True)] * (name == "seven-cancers")
        for scheme, background in runs:
            source = vectors(data, keep, name, scheme, background)
            fitted = [
                clusterer(*papers, Settings(scheme=scheme, seed=seed), FINDER, source)
                for seed in SEEDS
            ]
            for k in (true_k, 29):
                scores = [scored(papers, one.clusters(k)) for one in fitted]
                purity, f1, placed = np.array([(s.purity, s.f1, s.placed) for s in scores]).T
                spread = f"{purity.min():.3f}-{purity.max():.3f}"
                row(name, scheme, background, k, purity.mean(), spread, f1.mean(), placed.mean())


def associations(data, keep):
    """The ontology scheme at the true k, with each concept lending weight to its neighbours."""
    row("set", "purity with none", "with 0.25 S", "with S")
    for name, k in SETS.items():
        records, corpus, table = papers = labelled(data, name)
        weighting = fit_weighting(table, corpus, ("disease",), None)
        written = Counter((m.concept, phrase(m.text)) for r in records for m in FINDER.mentions(r))
        commonest = dict(sorted(written, key=written.get))
        phrases = [commonest.get(id, "") for id in weighting.concepts]
        settings = Settings(scheme="term")
        source = vectors(data, keep, name, "term", background=False)
        matrix, vocabulary = phrase_vectors(phrases, records, settings, source, FINDER, SILENT)
        weights = weigh(weighting, table, corpus)
        lent = weights.concepts @ associate(matrix, "term", vocabulary)
        purities = []
        for share in (0, 0.25, 1):
            mixed = weights._replace(concepts=unit_sparse_rows(weights.concepts + share * lent))
            clusters = ClusterFinder(weighting, mixed, table, corpus, 0).clusters(k)
            purities.append(scored(papers, clusters).purity)
        row(name, *purities)


def new_papers(data, keep):
    """Fitted on four fifths of a set: the other fifth, and 300 papers of each other field."""
    row("set", "fifth: in a named cluster", "others: in one", "without mentioning its disease")
    sets = {name: read(data / "themes" / f"{name}.jsonl.gz") for name in FIELDS}
    sets["demo"] = sorted(example(), key=lambda record: record.id)
    for name, records in sets.items():
        records = records[:: -(-len(records) // MOST_PAPERS)]
        held, rest = records[::5], [record for at, record in enumerate(records) if at % 5]
        found = find_clusters(*counted(rest), Settings(), finder=FINDER)
        others = [
            paper
            for other, papers in sets.items()
            if FIELDS.get(other) != FIELDS.get(name)
            for paper in papers[:: len(papers) // 300][:300]
        ]
        names = {c.id: c.name for c in found.clusters if c.id != found.model.other}
        own, strays = (place_in_clusters(found, some, finder=FINDER) for some in (held, others))
        joined = [
            (paper, names[id]) for paper, id in zip(others, strays, strict=True) if id in names
        ]
        wrong = sum(not mentions(paper, name) for paper, name in joined)
        placed = sum(id in names for id in own) / len(held)
        row(name, placed, len(joined) / len(others), wrong / len(others))


def mentions(paper, cluster):
    """Whether a paper has a disease of this cluster's name, or a narrower one."""
    ids = {m.concept for m in FINDER.mentions(paper) if not m.negated}
    ids |= {above for id in ids for above in FINDER.concept(id).ancestors}
    return any(FINDER.concept(id).name in cluster.partition(":")[0].split(" / ") for id in ids)


def speed(data, keep):
    """CPU seconds, given the counts of terms and concepts, beside LSA with k-means."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Normalizer

    row("papers", "clusters", "seconds", "scikit-learn", "ratio", "model, MB")
    records = read(data / "scale" / "ohsumed.jsonl.gz")
    for papers in (labelled(data, "seven-cancers"), counted(records)):
        start = time.process_time()
        found = find_clusters(*papers, Settings(), finder=FINDER)
        ours = time.process_time() - start
        steps = TfidfTransformer(), TruncatedSVD(100), Normalizer(), KMeans(len(found.clusters))
        words = papers[1].counts[:, papers[1].lengths == 1]
        start = time.process_time()
        make_pipeline(*steps).fit(words)
        theirs = time.process_time() - start
        row(len(papers[0]), len(found.clusters), ours, theirs, ours / theirs, size(found.model))


def kmeans(data, keep):
    """Ten starts at k = 29 on Equation 5's rows: CPU seconds and the mean cosine with a centre."""
    records, corpus, _ = labelled(data, "seven-cancers")
    table = phrase_table(records, FINDER, ("disease",))
    none = csr_array((len(table.concepts),) * 2)
    weights = weigh(fit_weighting(table, corpus, ("disease",), none), table, corpus)
    rows = weights.concepts[np.flatnonzero(weights.mentions)]
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)

    def theirs():
        from sklearn.cluster import KMeans

        return KMeans(29, n_init=10, random_state=0).fit_predict(rows)

    row("k-means", "seconds", "cosine")
    for name, run in [
        ("pubthemes", lambda: spherical_kmeans(rows, 29, np.random.default_rng(0))),
        ("scikit-learn, with its import", theirs),
        ("scikit-learn, imported", theirs),
    ]:
        start = time.process_time()
        labels = run()
        seconds = time.process_time() - start
        row(name, seconds, float(np.linalg.norm(sums(rows, labels), axis=1).sum() / len(labels)))


def axes(data, keep):
    """The main axes of TF-IDF: CPU seconds, and the share of its squares that they hold."""
    corpus = labelled(data, "seven-cancers")[1]
    words = np.flatnonzero(corpus.lengths <= 2)
    counts = corpus.counts[:, words].astype(np.float32).log1p()
    matrix = unit_sparse_rows(csr_array(counts * np.log(len(corpus) / corpus.papers_with[words])))

    def scipys():
        from scipy.sparse.linalg import svds

        return svds(matrix, DIMENSIONS, return_singular_vectors="vh", random_state=0)[2].T

    def scikit_learns():
        from sklearn.utils.extmath import randomized_svd

        return randomized_svd(matrix, DIMENSIONS, n_iter=SWEEPS, n_oversamples=0, random_state=0)[
            2
        ].T

    row("SVD", "seconds", "share")
    for name, run in [
        (
            "pubthemes",
            lambda: main_axes(matrix, DIMENSIONS, np.random.default_rng(0), SWEEPS, SERIAL),
        ),
        ("SciPy svds", scipys),
        ("scikit-learn, with its import", scikit_learns),
        ("scikit-learn, imported", scikit_learns),
    ]:
        start = time.process_time()
        found = run()
        seconds = time.process_time() - start
        row(name, seconds, float(((matrix @ np.linalg.qr(found)[0]) ** 2).sum() / len(corpus)))


def size(model):
    return len(pickle.dumps(model)) / 1e6


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (ontology, schemes, associations, new_papers, speed, kmeans, axes)
    }
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for chosen in arguments.parts:
            print(f"\n{parts[chosen].__doc__}")
            parts[chosen](arguments.data, folder)
