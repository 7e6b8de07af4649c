"""Seeds, a set number of themes, and embeddings: the figures of docs/methods/themes.md.

    python benchmarks/steering.py DATA PART...

DATA has themes/. The parts are seeds, count and embeddings. The last needs onnxruntime,
tokenizers<1 and huggingface_hub, and downloads all-MiniLM-L6-v2.
"""

import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
from common import SETS, main, row
from fitting import features_of, fit, mesh_scores, theme_set
from sklearn.metrics import adjusted_rand_score, f1_score

HEADINGS = 20
MODEL = "Xenova/all-MiniLM-L6-v2"


def seeds(data, _):
    """Random MeSH headings of 20 to 200 papers, each seeded alone by its name."""
    row("set", "seeded", "word search", "best unseeded theme", "seeds refused")
    figures = []
    for name in SETS:
        records = theme_set(data, name)
        features = features_of(records)
        scored = np.flatnonzero([bool(record.abstract and record.mesh) for record in records])
        counts = Counter(heading for row in scored for heading in set(records[row].mesh))
        usable = sorted(heading for heading, count in counts.items() if 20 <= count <= 200)
        free, own = fit(features).labels[scored], []
        texts = [records[row].text.lower() for row in scored]
        for heading in random.Random(0).sample(usable, HEADINGS):
            truth = np.array([heading in records[row].mesh for row in scored])
            # The collection on cystic fibrosis writes BLOOD-PROTEINS.
            words = heading.replace("-", " ").lower() if heading.isupper() else heading
            # A seeded theme takes its papers first, so one more theme spares the search for others.
            found = fit(features, seed_themes=[(heading, [words])], n_themes=2, runs=2)
            gathered = np.append(found.scorer.is_seeded, False)[found.labels[scored]]
            best = max(f1_score(truth, free == theme) for theme in range(free.max() + 1))
            searched = f1_score(truth, _search(words, texts))
            own.append([f1_score(truth, gathered), searched, best, not found.seeds])
        figures.append(np.mean(own, axis=0))
        row(name, *figures[-1])
    row("mean", *np.mean(figures, axis=0))


def _search(name, texts):
    """The texts in which each word of the name, less a plural s, starts a word."""
    words = [word.removesuffix("s") for word in re.findall(r"\w+", name.lower())]
    return [all(w in text and re.search(rf"\b{w}", text) for w in words) for text in texts]


def count(data, _):
    """The themes given for each number asked for, and their paper_f1."""
    asked = (2, 5, 10, 20, 50, 100)
    row("set", *asked)
    for name in SETS[:5]:
        records = theme_set(data, name)
        features = features_of(records)
        found = (fit(features, n_themes=number).labels for number in asked)
        row(name, *(f"{f.max() + 1} ({mesh_scores(records, f)['paper_f1']:.2f})" for f in found))


def embeddings(data, _):
    """Two seeds, with and without all-MiniLM-L6-v2."""
    measures = ("theme_f1", "paper_f1", "subject_f1")
    row("set", "embeddings", "themes", *measures, "stability")
    for name in ("cystic-fibrosis", "calcium-blockers", "muscle-relaxants"):
        records = theme_set(data, name)
        plain = features_of(records)
        embedded = replace(plain, embeddings=_embed([record.text for record in records]))
        for way, features in (("none", plain), ("MiniLM", embedded)):
            both = [fit(features, seed=seed).labels for seed in (0, 1)]
            scores = [mesh_scores(records, labels) for labels in both]
            alone = (np.where(one < 0, -1 - np.arange(len(one)), one) for one in both)
            means = (np.mean([one[measure] for one in scores]) for measure in measures)
            themes = np.mean([one.max() + 1 for one in both])
            row(name, way, themes, *means, adjusted_rand_score(*alone))


def _embed(texts):
    """The mean of the first 256 tokens' vectors, as the model's authors pool them."""
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_truncation(256)
    tokenizer.no_padding()
    session = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))

    def embed(text):
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return session.run(None, inputs)[0][0].mean(axis=0)

    return np.array([embed(text) for text in texts])


if __name__ == "__main__":
    main(__doc__, seeds, count, embeddings)
