"""The quality figures of docs/methods/benchmarks.md and docs/methods/themes.md.

    python benchmarks/themes.py DATA PART...

DATA has themes/ (six searches) and scale/. The parts are own, paper, peers, narrow, robust,
breadth, subthemes and layout. `rivals.py` says how the peers are found.
"""

import re
import subprocess
import time
from dataclasses import replace

import numpy as np
import rivals
import score
from common import PUBTHEMES, SETS, main, read, row, write
from fitting import features_of, fit, mesh_scores, theme_set
from sklearn.manifold import TSNE
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

from pubthemes.concepts.finder import Finder
from pubthemes.describe.terms import alphas
from pubthemes.measures.coherence import npmi
from pubthemes.measures.layout import lay_out
from pubthemes.measures.mesh import mesh_agreement
from pubthemes.parallel import Workers
from pubthemes.pipeline.job import Job
from pubthemes.progress import SILENT
from pubthemes.scale.analyze import analyze
from pubthemes.settings import Settings
from pubthemes.sources import Papers
from pubthemes.text.corpus import build_corpus
from pubthemes.themes.features import Features
from pubthemes.themes.finders import fit_themes
from pubthemes.themes.groups import find_groups
from pubthemes.themes.partition import members_of
from pubthemes.themes.subthemes import find_subthemes

COLUMNS = "themes placed theme_f1 paper_f1 subject_f1 title_hits npmi10 stability".split()
NARROW = {
    "propranolol, atenolol": "beta-blockers",
    "nifedipine, amlodipine, felodipine": "calcium-blockers",
    "morphine": "opioids",
    "fentanyl, tramadol, codeine": "opioids",
    "PD-1, PD-L1, nivolumab, pembrolizumab": "cancer-therapy",
    "chimeric antigen receptor": "cancer-therapy",
}


def source(data, name):
    return data / "themes" / f"{name}.jsonl.gz"


def paper(data, _):
    """Tables 2 and 3 of the theme paper: PAV-EM against LDA, on the same tokens."""
    row("set", "method", "placed", "NPMI 5", "NPMI 10", "P 1", "R 1", "F1 1", "F1 3")
    means = {"LDA": [], "PAV-EM": []}
    for name in SETS:
        records = read(source(data, name))
        features = Features.of(records, Finder().table(records))
        for method, run in (("LDA", _lda), ("PAV-EM", _pav_em)):
            figures = [_papers_measures(features, *run(features, seed)) for seed in (0, 1)]
            means[method].append(np.mean(figures, axis=0))
            row(name, method, *means[method][-1])
    for method, figures in means.items():
        row("mean", method, *np.mean(figures, axis=0))


def _lda(features, seed):
    topics, keys, _ = rivals.mallet(features.corpus, seed)
    return np.array(topics), keys


def _pav_em(features, seed):
    """Like LDA's, the terms are the top tokens as they come, with no repeats removed."""
    corpus = features.corpus
    labels = fit_themes(features, Settings("pav-em", seed=seed), Workers(), SILENT).labels
    ranked = (
        np.argsort(-alphas(corpus, rows) * (corpus.lengths <= 2)) for rows in members_of(labels)
    )
    return labels, [[corpus.terms[column] for column in order[:10]] for order in ranked]


def _papers_measures(features, labels, keys):
    themes = [str(label) if label >= 0 else "" for label in labels]
    top1, top3 = (mesh_agreement([r.mesh for r in features.records], themes, n) for n in (1, 3))
    coherence = (npmi(features.corpus, keys, top) for top in (5, 10))
    return np.mean(labels >= 0), *coherence, top1.precision, top1.recall, top1.f1, top3.f1


def own(data, scratch):
    """pubthemes alone on the six sets, with the measures of its titles and groups."""
    files = {name: source(data, name) for name in SETS}
    _compare(data, files, ("consensus",), scratch, [*COLUMNS, "title_cover", "groups", "misfiled"])


def peers(data, scratch):
    """Every tool on the six sets."""
    tools = ("consensus", "pav-em", "MALLET", "BERTopic", "TF-IDF")
    _compare(data, {name: source(data, name) for name in SETS}, tools, scratch)


def narrow(data, scratch):
    """Searches on one drug class, cut from the sets."""
    files = {}
    for number, (drugs, name) in enumerate(NARROW.items()):
        pattern = re.compile(drugs.replace(", ", "|"), re.IGNORECASE)
        records = [record for record in read(source(data, name)) if pattern.search(record.text)]
        files[f"{drugs} ({len(records)})"] = write(records, scratch / f"{number}.jsonl.gz")
    _compare(data, files, ("consensus", "BERTopic", "TF-IDF"), scratch)


def _compare(data, files, tools, scratch, columns=COLUMNS):
    row("tool", "set", *columns)
    for tool in tools:
        figures = []
        for name, path in files.items():
            first, second = (_output(tool, path, seed, scratch) for seed in (0, 1))
            both = [score.themes(path, a, b) for a, b in ((first, second), (second, first))]
            figures.append([np.mean([float(one[c]) for one in both]) for c in columns])
            row(tool, name, *figures[-1])
        row(tool, "mean", *np.mean(figures, axis=0))


def _output(tool, path, seed, scratch):
    folder = scratch / f"{tool}-{path.name}-{seed}"
    if tool == "BERTopic":
        return rivals.bertopic_output(path, seed, folder)
    if tool == "TF-IDF":
        return rivals.tfidf_output(read(path), seed, folder)
    if tool == "MALLET":
        records = read(path)
        return rivals.mallet_output(records, build_corpus(records), seed, folder)
    options = ["--method", tool, "--seed", str(seed), "--quiet", "-o", folder]
    subprocess.run([PUBTHEMES, "analyze", path, *options], check=True, capture_output=True)
    return folder


def robust(data, _):
    """What dropping papers, hiding abstracts and mixing in strays does to the themes."""
    row("set", "ARI without a tenth", "themes found again", "same group", "strays unplaced")
    figures = []
    for name in SETS:
        records, rng = read(source(data, name)), np.random.default_rng(0)
        before = _places(records)
        tenth = {r.id for r in records if r.abstract and rng.random() < 0.1}
        fewer = _places([r for r in records if r.id not in tenth])
        hidden = _places([replace(r, abstract="") if r.id in tenth else r for r in records])
        strays = _strays(data, rng)
        mixed = _places([*records, *strays])
        figures.append(
            [
                *_survival(before, fewer),
                _same_group(before, hidden, tenth),
                np.mean([not mixed[stray.id][0] for stray in strays]),
            ]
        )
        row(name, *figures[-1])
    row("mean", *np.mean(figures, axis=0))


def _places(records):
    """Each paper's theme and group."""
    result = analyze(Papers(tuple(records)), Job(Settings(), workers=Workers()))
    group = {theme.id: theme.group for theme in result.themes}
    pairs = zip(result.records, result.placements, strict=True)
    return {record.id: (p.theme, group.get(p.theme, "")) for record, p in pairs}


def _survival(before, after):
    """The adjusted Rand index, and the share of themes that have a match with an F1 of 0.5."""
    old, new = (np.array([places[id][0] or f" {id}" for id in after]) for places in (before, after))
    found = []
    for theme in {theme for theme, _ in before.values()} - {""}:
        names, shared = np.unique(new[old == theme], return_counts=True)
        sizes = np.array([np.sum(new == name) for name in names])
        found.append(np.any(2 * shared / (sizes + shared.sum()) >= 0.5))
    return adjusted_rand_score(old, new), np.mean(found)


def _same_group(before, after, hidden):
    """A new group stands for the old one that most of its untouched papers were in."""
    votes = {}
    for id in sorted(before.keys() - hidden):
        votes.setdefault(after[id][1], []).append(before[id][1])
    was = {group: max(sorted(set(old)), key=old.count) for group, old in votes.items() if group}
    return np.mean([was.get(after[id][1]) == before[id][1] for id in hidden])


def _strays(data, rng):
    """Four papers from each of five unrelated fields: too few of each to make a theme."""
    records = read(data / "scale" / "ohsumed.jsonl.gz")
    fields = ("leishmania", "cataract", "periodont", "cochlea", "psoria")
    pools = ([r for r in records if field in r.title.lower()] for field in fields)
    return [
        replace(pool[n], id=f"stray {pool[n].id}")
        for pool in pools
        for n in rng.permutation(len(pool))[:4]
    ]


def breadth(data, _):
    """Themes in 6,000 papers from one field, from five searches, and from all of medicine."""
    rng = np.random.default_rng(0)
    pools = {
        "cancer-therapy": theme_set(data, "cancer-therapy"),
        "five searches": [record for name in SETS[:5] for record in theme_set(data, name)],
        "ohsumed": read(data / "scale" / "ohsumed.jsonl.gz"),
    }
    row("papers from", "themes", "placed")
    for name, pool in pools.items():
        labels = fit(features_of([pool[n] for n in rng.permutation(len(pool))[:6000]])).labels
        row(name, labels.max() + 1, np.mean(labels >= 0))


def subthemes(data, _):
    """Sub-themes against random parts of the same sizes, by their best MeSH heading."""
    row("set", "themes divided", "sub-themes", "theme_f1", "at random")
    for name in SETS:
        records, rng = theme_set(data, name), np.random.default_rng(0)
        features, (real, chance) = features_of(records), np.full((2, len(records)), -1)
        divided = 0
        for rows in members_of(fit(features).labels):
            if (parts := find_subthemes(features, rows)) is not None:
                real[rows], divided = parts + real.max() + 1, divided + 1
                chance[rows] = rng.permutation(real[rows])
        scores = (mesh_scores(records, labels)["theme_f1"] for labels in (real, chance))
        row(name, divided, real.max() + 1, *scores)


def layout(data, _):
    """The map against scikit-learn's t-SNE of the same points, by ten nearest neighbours."""
    row("set", "map", "CPU seconds", "neighbours kept", "same theme", "same group")
    for name in SETS[:2]:
        features = features_of(theme_set(data, name))
        found = fit(features)
        themes, placed = found.labels, found.labels >= 0
        groups = np.append(find_groups(features, themes), -1)[themes]
        for way in ("pubthemes", "t-SNE"):
            start = time.process_time()
            if way == "t-SNE":
                points = TSNE(random_state=0).fit_transform(found.points)
            else:
                points = lay_out(found.points, themes, groups, 0)
            seconds, near = time.process_time() - start, _neighbours(points)
            kept = (near[:, :, None] == _neighbours(found.points)[:, None]).any(axis=2).mean()
            same = ((of[near] == of[:, None])[placed].mean() for of in (themes, groups))
            row(name, way, seconds, kept, *same)


def _neighbours(points):
    return NearestNeighbors(n_neighbors=10).fit(points).kneighbors(return_distance=False)


if __name__ == "__main__":
    main(__doc__, own, paper, peers, narrow, robust, breadth, subthemes, layout)
