"""The figures of docs/titles.md.

    python benchmarks/titles.py DATA reading [SET...] [--show]
    python benchmarks/titles.py DATA experiment [--show]

DATA has the folders themes/, diseases/ and scale/. The labels in labels/ were written by a
language model. `--show` prints what a labeller needs for whatever has no label yet; in the
experiment that leaves out the product's titles.
"""

import argparse
import csv
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from pubthemes.describe.titles import title_themes
from pubthemes.describe.titles.sentence import sentence_of
from pubthemes.pipeline.job import Job
from pubthemes.scale.analyze import analyze
from pubthemes.settings import Settings
from pubthemes.sources import Papers, collect
from pubthemes.text.corpus import build_corpus

LABELS = Path(__file__).parent / "labels"
EXPERIMENT = ("cystic-fibrosis", "calcium-blockers", "seven-cancers", "screening", "dementia")
READING_PAPERS, EXPERIMENT_PAPERS = 3500, 500


def analysed(data, name, most):
    (path,) = data.glob(f"*/{name}.jsonl.gz")
    records = sorted(collect([path], offline=True), key=lambda record: record.id)
    return analyze(
        Papers(tuple(random.Random(0).sample(records, min(most, len(records))))), Job(Settings())
    )


def labels(name):
    with (LABELS / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def rows_of(result, theme):
    """A theme's papers, most typical first."""
    rows = [row for row, placed in enumerate(result.placements) if placed.theme == theme.id]
    return np.array(sorted(rows, key=lambda row: -result.placements[row].typicality))


def terms_of(theme, count):
    return "; ".join(term.text for term in theme.terms[:count])


def reading(data, sets, show):
    """The share of titles labelled good. A title with no label counts as not good."""
    verdicts = {(r["set"], r["level"], r["title"]): r["verdict"] for r in labels("titles.tsv")}
    for name in sets or dict.fromkeys(name for name, _, _ in verdicts):
        result = analysed(data, name, READING_PAPERS)
        for level, titled in ("theme", result.themes), ("group", result.groups):
            found = Counter(verdicts.get((name, level, x.title), "unlabelled") for x in titled)
            print(f"{name}: {found.pop('good', 0)} of {len(titled)} {level}s good", dict(found))
        if show:
            show_unlabelled(result, lambda *key, name=name: (name, *key) not in verdicts)


def show_unlabelled(result, is_new):
    for group in result.groups:
        themes = [theme for theme in result.themes if theme.group == group.id]
        if is_new("group", group.title):
            print(f"{group.id} {group.title} <- {' | '.join(theme.title for theme in themes)}")
    for theme in result.themes:
        if is_new("theme", theme.title):
            rows = rows_of(result, theme)
            print(f"{theme.id} {theme.title} ({theme.size}) <- {terms_of(theme, 6)}")
            for quartile in 1, 2, 3:
                print(f"    {result.records[rows[quartile * len(rows) // 4]].title[:90]}")


def includes(title, written):
    """The paper's test: a title is right if it includes one that was written for the theme."""
    title, written = (f" {' '.join(sentence_of(text).words)} " for text in (title, written))
    return written in title


def experiment(data, show):
    """Section 3 of the paper: the five most stable themes among 500 papers of five sets."""
    written = {(r["set"], r["terms"]): r["titles"] for r in labels("title-experiment.tsv")}
    right = Counter()
    for name in EXPERIMENT:
        result = analysed(data, name, EXPERIMENT_PAPERS)
        themes = sorted(result.themes, key=lambda theme: (-theme.stability, -theme.size))[:5]
        published = title_themes(
            result.records,
            build_corpus(result.records),
            [rows_of(result, theme) for theme in themes],
            replace(result.settings, method="pav-em"),
        )
        for theme, other in zip(themes, published, strict=True):
            titles = written.get((name, terms_of(theme, 3)))
            if titles is None:
                right["unlabelled"] += 1
                if show:
                    print(f"{name}\t{terms_of(theme, 3)}\t({theme.size}) {terms_of(theme, 12)}")
                continue
            marks = []
            for method, text in ("default", theme.title), ("Equation 3", other.text):
                hit = any(includes(text, title) for title in titles.split(" | "))
                right[method] += hit
                marks.append(f"{'+' if hit else '-'} {text}")
            print(name, titles, *marks, sep="\t")
    print(f"Of {5 * len(EXPERIMENT)}:", dict(right))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=["reading", "experiment"])
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    if arguments.part == "reading":
        reading(arguments.data, arguments.sets, arguments.show)
    else:
        experiment(arguments.data, arguments.show)
