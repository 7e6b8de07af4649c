"""Running the peers. Their slow results are kept in .cache, under a hash of their input.

MALLET names the `mallet` command, and BERTOPIC_PYTHON a Python that has `bertopic`.
"""

import gzip
import hashlib
import json
import os
import subprocess
import time

import numpy as np
from common import CACHE, HERE, write_output

TOPICS = 50


def same_tokens(corpus):
    """Each paper's words and word pairs, as PAV-EM gets them, with their repeats."""
    columns = np.flatnonzero(corpus.lengths <= 2)
    counts = corpus.counts[:, columns]
    names = np.array([corpus.terms[column].replace(" ", "_") for column in columns], object)
    tokens = names[np.repeat(counts.indices, counts.data)]
    return [list(paper) for paper in np.split(tokens, np.cumsum(counts.sum(axis=1))[:-1])]


def mallet(corpus, seed, *, threads=1, again=False):
    """Each paper's top topic, each topic's top term keys, and the seconds of training."""
    text = "".join(f"{n}\tx\t{' '.join(paper)}\n" for n, paper in enumerate(same_tokens(corpus)))
    home = CACHE / "mallet" / hashlib.sha256(text.encode()).hexdigest()[:16]
    saved = home / f"{seed}-{threads}.json"
    if again or not saved.exists():
        home.mkdir(parents=True, exist_ok=True)
        if not (home / "papers").exists():
            (home / "papers.txt").write_text(text, "utf-8")
            _mallet(
                home,
                r"import-file --input papers.txt --keep-sequence --token-regex \S+ --output papers",
            )
        start = time.perf_counter()
        _mallet(
            home,
            f"train-topics --input papers --num-topics {TOPICS} --optimize-interval 10 "
            f"--num-iterations 1000 --num-threads {threads} --random-seed {seed + 1} "
            "--show-topics-interval 0 --output-doc-topics topics.txt --output-topic-keys keys.txt",
        )
        seconds = time.perf_counter() - start
        shares = np.loadtxt(home / "topics.txt", usecols=range(2, 2 + TOPICS))
        lines = (home / "keys.txt").read_text("utf-8").splitlines()
        keys = [[key.replace("_", " ") for key in line.split()[2:]] for line in lines]
        saved.write_text(json.dumps([shares.argmax(axis=1).tolist(), keys, seconds]), "utf-8")
    return json.loads(saved.read_text("utf-8"))


def _mallet(home, arguments):
    command = [os.environ.get("MALLET", "mallet"), *arguments.split()]
    subprocess.run(command, cwd=home, check=True, capture_output=True)


def mallet_output(records, corpus, seed, folder):
    topics, keys, _ = mallet(corpus, seed)
    terms = {t: [corpus.labels[corpus.column[key]] for key in top] for t, top in enumerate(keys)}
    return write_output(folder, {r.id: t for r, t in zip(records, topics, strict=True)}, terms)


def bertopic_command(source, home, *seeds):
    return [os.environ["BERTOPIC_PYTHON"], HERE / "peers" / "run_bertopic.py", source, home, *seeds]


def bertopic_output(source, seed, folder):
    home = (
        CACHE / "bertopic" / hashlib.sha256(gzip.decompress(source.read_bytes())).hexdigest()[:16]
    )
    if not (home / f"{seed}.json").exists():
        subprocess.run(bertopic_command(source, home, "0", "1"), check=True, capture_output=True)
    return write_output(folder, **json.loads((home / f"{seed}.json").read_text("utf-8")))


def tfidf_output(records, seed, folder):
    """TF-IDF, SVD to 100 dimensions, and average linkage into 50 clusters."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer

    records = [record for record in records if record.abstract]
    vectorizer = TfidfVectorizer(stop_words="english", min_df=3, sublinear_tf=True)
    weights = vectorizer.fit_transform(record.text for record in records)
    points = TruncatedSVD(100, random_state=seed).fit_transform(weights)
    labels = fcluster(linkage(points, "average", "cosine"), TOPICS, "maxclust")
    words, overall = vectorizer.get_feature_names_out(), weights.mean(axis=0)
    terms = {
        label: list(
            words[np.argsort(np.ravel(overall - weights[labels == label].mean(axis=0)))[:20]]
        )
        for label in np.unique(labels)
    }
    return write_output(folder, {r.id: t for r, t in zip(records, labels, strict=True)}, terms)
