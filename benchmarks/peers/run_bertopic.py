"""BERTopic as its users run it: all-MiniLM-L6-v2, with stop words left out of the topic words.

    python run_bertopic.py SET.jsonl.gz OUT SEED [SEED ...]

Run it with the Python of an environment that has `bertopic`. It writes OUT/SEED.json for each seed.
"""

import gzip
import json
import sys
from pathlib import Path

from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
from sklearn.feature_extraction.text import CountVectorizer
from umap import UMAP


def main(source, folder, *seeds):
    with gzip.open(source, "rt", encoding="utf-8") as lines:
        records = [record for record in map(json.loads, lines) if record["abstract"]]
    texts = [f"{record['title']} {record['abstract']}" for record in records]
    embeddings = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode(texts)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        # BERTopic's own UMAP settings, with a seed.
        umap = UMAP(15, n_components=5, min_dist=0.0, metric="cosine", random_state=int(seed))
        words = CountVectorizer(stop_words="english")
        model = BERTopic(umap_model=umap, vectorizer_model=words, top_n_words=20)
        topics, _ = model.fit_transform(texts, embeddings)
        found = {
            "theme_of": {r["id"]: str(t) for r, t in zip(records, topics, strict=True) if t >= 0},
            "terms": {str(t): [w for w, _ in model.get_topic(t)] for t in set(topics) - {-1}},
        }
        Path(folder, f"{seed}.json").write_text(json.dumps(found), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
