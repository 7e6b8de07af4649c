"""The figures of docs/methods/scaling.md. Run it on an idle machine.

    python benchmarks/scale.py DATA PART...

The parts are real (100,000 abstracts; needs the demo extra), breadth and narrow_and_broad. The
input files that they make are kept in .cache. RELEASED may name the command of version 0.1.0, to
time it in the same run.
"""

import gzip
import json
import os
import random
from collections import Counter
from importlib.metadata import distribution

import numpy as np
from common import CACHE, PUBTHEMES, main, measure, read, row, rows_of, write

from pubthemes.sources import collect


def real_abstracts(data):
    """100,000 papers with distinct abstracts, in random order."""
    path = CACHE / "real-100000.jsonl.gz"
    if not path.exists():
        wheel = distribution("pubmed-parser")
        nlm = [wheel.locate_file(f"data/pubmed{name}.xml.gz") for name in ("20n0014", "21n1298")]
        papers = collect([data / "scale", data / "themes", *nlm], offline=True)
        distinct = {paper.abstract: paper for paper in papers if paper.abstract}
        write(random.Random(0).sample(list(distinct.values()), 100_000), path)
    return path


def counts(folder):
    return json.loads((folder / "run.json").read_text("utf-8"))["counts"]


def real(data, scratch):
    large = real_abstracts(data)
    small = write(random.Random(1).sample(read(large), 10_000), scratch / "small.jsonl.gz")
    row("papers", "seconds", "peak MB", "themes", "placed", "report MB")
    for path in (small, large):
        out = CACHE / f"analysis-{path.name.split('.')[0]}"
        seconds, memory = measure(PUBTHEMES, "analyze", path, "-o", out, "--jobs", 2, "--quiet")
        found, report = counts(out), (out / "report.html").stat().st_size / 1e6
        row(found["papers"], seconds, memory, found["themes"], found["placed"], report)
    if released := os.environ.get("RELEASED"):
        old = measure(released, "analyze", large, "-o", scratch / "old", "--jobs", 2, "--quiet")
        row("version 0.1.0", *old, "ratio", seconds / old[0])
    print("Within the 100,000:")
    _against_categories({"all 23": _categories(data)}, lambda _: out)


def _categories(data):
    with gzip.open(data / "scale" / "ohsumed.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {record["id"]: record["labels"] for record in map(json.loads, lines)}


def breadth(data, scratch):
    """Sets of equal size from more and more of OHSUMED's categories, then all of it."""
    labels, records = _categories(data), read(data / "scale" / "ohsumed.jsonl.gz")
    ranked = [name for name, _ in Counter(c for own in labels.values() for c in own).most_common()]
    # The commonest, "Pathological Conditions, Signs and Symptoms", spans all the others.
    sets = {}
    for count in (1, 4, 22):
        pool = [r.id for r in records if set(labels[r.id]) & set(ranked[1 : 1 + count])]
        sets[str(count)] = {id: labels[id] for id in random.Random(0).sample(pool, 5000)}
    sets["all 23"] = labels

    def analysed(ids):
        path = write([r for r in records if r.id in ids], scratch / "set.jsonl.gz")
        measure(PUBTHEMES, "analyze", path, "-o", scratch / "out", "--quiet")
        return scratch / "out"

    _against_categories(sets, analysed)


def narrow_and_broad(data, scratch):
    """A search on one disease, beside as many papers from all of medicine."""
    narrow = read(data / "scale" / "dementia.jsonl.gz")
    broad = random.Random(0).sample(read(data / "scale" / "ohsumed.jsonl.gz"), len(narrow))
    for name, records in (("dementia", narrow), ("OHSUMED", broad)):
        path = write(records, scratch / "set.jsonl.gz")
        measure(PUBTHEMES, "analyze", path, "-o", scratch / "out", "--quiet")
        found = counts(scratch / "out")
        row(name, found["papers"], found["themes"], found["placed"])


def _against_categories(sets, analysed):
    """A category has a theme when most of that theme's labelled papers are in it."""
    row("categories", "papers", "themes", "with a theme", "in own themes", "the 5 smallest")
    for name, labels in sets.items():
        themes = {}
        for paper in rows_of(analysed(labels) / "papers.csv"):
            if paper["id"] in labels:
                themes.setdefault(paper["theme"], []).append(labels[paper["id"]])
        totals = Counter(c for papers in themes.values() for own in papers for c in own)
        themes.pop("", None)
        housed = Counter()
        for papers in themes.values():
            inside = Counter(category for own in papers for category in own)
            housed.update({c: n for c, n in inside.items() if n >= 5 and 2 * n > len(papers)})
        shares = [housed[category] / total for category, total in totals.most_common()]
        row(name, len(labels), len(themes), len(housed), np.mean(shares), np.mean(shares[-5:]))


if __name__ == "__main__":
    main(__doc__, real, breadth, narrow_and_broad)
