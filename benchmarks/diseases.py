"""The figures of docs/diseases.md.

    python benchmarks/diseases.py DATA PART... [--keep FOLDER]

DATA has diseases/ (three labelled sets) and scale/ (background text). The parts are ontology,
schemes, associations, unnamed and speed. Trained vectors are kept in FOLDER and used again.
"""

import argparse
import pickle
import tempfile
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.diseases.associations import associate
from pubthemes.diseases.clusterer import Clusterer
from pubthemes.diseases.phrases import phrase
from pubthemes.diseases.schemes import TRAINED, VectorSource, phrase_vectors
from pubthemes.diseases.weighting import fit_weighting, weigh
from pubthemes.measures.purity import agreement
from pubthemes.pipeline.diseases import clusterer, find_clusters, place_in_clusters
from pubthemes.progress import SILENT
from pubthemes.settings import Settings
from pubthemes.sources import collect
from pubthemes.text.corpus import build_corpus
from pubthemes.text.space import unit_sparse_rows

SETS = {"seven-cancers": 7, "five-diseases": 5, "rare-diseases": 24}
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
            clusters = Clusterer(weighting, mixed, table, corpus, 0).clusters(k)
            purities.append(scored(papers, clusters).purity)
        row(name, *purities)


def without_diseases(record):
    text = record.text
    for m in FINDER.mentions(record):
        if m.kind == "disease":
            text = text[: m.start] + "." * (m.end - m.start) + text[m.end :]
    cut = len(record.title)
    return replace(record, title=text[:cut], abstract=text[cut + 1 :])


def unnamed(data, keep):
    """Every fourth paper is held out and placed, as it is and with its diseases blanked."""
    row("set", "held out: right", "blanked: placed", "of those right", "off-topic: placed")
    off_topic = list(map(without_diseases, read(data / "themes" / "opioids.jsonl.gz")))
    for name in SETS:
        records = labelled(data, name)[0]
        held, rest = records[::4], [record for at, record in enumerate(records) if at % 4]
        found = find_clusters(*counted(rest), Settings(), finder=FINDER)
        pairs = Counter(zip(found.labels, (record.label for record in rest), strict=True))
        majority = dict(sorted(pairs, key=pairs.get)) | {"": ""}
        truth = np.array([record.label for record in held])
        whole, blanked, strays = (
            np.array([majority[id] for id in place_in_clusters(found, papers, finder=FINDER)])
            for papers in (held, list(map(without_diseases, held)), off_topic)
        )
        right = (blanked == truth)[blanked != ""].mean()
        row(name, (whole == truth).mean(), (blanked != "").mean(), right, (strays != "").mean())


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


def size(model):
    return len(pickle.dumps(model)) / 1e6


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ontology, schemes, associations, unnamed, speed)}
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
