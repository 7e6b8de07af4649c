"""How good the titles are to a reader: the figures of docs/methods/titles.md.

    python benchmarks/titles.py sheet SHEET.csv FILE...
    python benchmarks/titles.py summary SHEET.csv
    python benchmarks/titles.py weights

`sheet` analyses each file with the defaults, and writes a row for each theme and each group of
several themes: its title, and the titles of a random sample of its papers. It shows no terms.

Fill in `verdict`. A title is `good` if a biologist could put it in a manuscript as the heading of
those papers: it reads well, has no filler, and says what most of them are about. An apt single
word counts. Otherwise give the fault in a word or two, such as `filler`, `fragment`, `too narrow`,
`too broad` or `no one subject`. `summary` counts the verdicts.

`weights` fits the score of groups' titles to labels/titles.csv, which has the signs of
model-labelled candidates, and tests it on each search with that search left out of the fit. A
candidate's grade is 0 if it is poor, 1 if good, and 2 if it is good and adds words to a good one.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from common import HERE, row, rows_of

import pubthemes
from pubthemes.describe.titles.group_score import WEIGHTS

COLUMNS = ("set", "level", "id", "papers", "title", "verdict", "sample")
SAMPLE = {"theme": 12, "group": 20}


def sheet(path, files):
    if path.exists():
        raise SystemExit(f"{path} exists, and may hold labels.")
    rows = [line for file in files for line in _rows(file)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows])


def _rows(file):
    result = pubthemes.analyze(pubthemes.read(file)).result
    group_of = {theme.id: theme.group for theme in result.themes}
    papers = defaultdict(list)
    for record, placement in zip(result.records, result.placements, strict=True):
        if placement.theme:
            for id in placement.theme, group_of[placement.theme]:
                papers[id].append(record.title or record.abstract[:200])
    themes_in = Counter(group_of.values())
    groups = [group for group in result.groups if themes_in[group.id] > 1]
    for level, parts in ("theme", result.themes), ("group", groups):
        for part in parts:
            own = papers[part.id]
            sample = "\n".join(random.Random(0).sample(own, min(SAMPLE[level], len(own))))
            yield file.name.partition(".")[0], level, part.id, len(own), part.title, "", sample


def summary(path):
    """A title with no verdict counts as not good."""
    verdicts = defaultdict(Counter)
    for line in rows_of(path):
        for name in line["set"], "all":
            verdicts[line["level"], name][line["verdict"].strip().lower() or "unlabelled"] += 1
    row("set", "level", "titles", "good", "share", "faults")
    for level, name in sorted(verdicts, key=lambda key: (key[0], key[1] == "all")):
        found = verdicts[level, name]
        total, good = found.total(), found.pop("good", 0)
        faults = ", ".join(f"{fault} {count}" for fault, count in found.most_common())
        row(name, level, total, good, good / total, faults)


def weights():
    candidates = defaultdict(list)
    for line in rows_of(HERE / "labels/titles.csv"):
        candidates[line["set"], line["group"]].append([line[x] for x in ("grade", *WEIGHTS)])
    tables = {key: np.array(own, float) for key, own in candidates.items()}
    row("sign", "fitted", "in use")
    for name, fitted in zip(WEIGHTS, fit(tables.values()), strict=True):
        row(name, f"{fitted:.1f}", f"{WEIGHTS[name]:.1f}")
    without = {
        search: fit(table for key, table in tables.items() if key[0] != search)
        for search in {search for search, _ in tables}
    }
    best = [own[np.argmax(own[:, 1:] @ without[key[0]]), 0] > 0 for key, own in tables.items()]
    row("groups", "any labelled candidate is good", "the best is good, with its search left out")
    row(len(tables), np.mean([own[:, 0].any() for own in tables.values()]), np.mean(best))


def fit(tables):
    """A logistic regression that ranks the candidates of each group by their grades."""
    from sklearn.linear_model import LogisticRegression

    gaps, shares = [], []
    for table in tables:
        pairs = [one[1:] - other[1:] for one in table for other in table if one[0] > other[0]]
        gaps += pairs
        # A group with many candidates says more than one with few, but not in proportion.
        shares += [len(pairs) ** -0.5 / 2 for _ in pairs]
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    is_better = np.repeat([True, False], len(gaps))
    return model.fit(np.vstack([gaps, np.negative(gaps)]), is_better, shares * 2).coef_[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("command", choices=["sheet", "summary", "weights"])
    parser.add_argument("sheet", nargs="?", type=Path)
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "weights":
        weights()
    elif not arguments.sheet:
        parser.error("name a sheet")
    elif arguments.command == "sheet":
        sheet(arguments.sheet, arguments.files)
    else:
        summary(arguments.sheet)
