"""How good the titles are to a reader: the figures of docs/methods/titles.md.

    python benchmarks/titles.py sheet SHEET.csv FILE...
    python benchmarks/titles.py summary SHEET.csv

`sheet` analyses each file with the defaults, and writes a row for each theme and each group of
several themes: its title, and the titles of a random sample of its papers. It shows no terms.

Fill in `verdict`. A title is `good` if a biologist could put it in a manuscript as the heading of
those papers: it reads well, has no filler, and says what most of them are about. An apt single
word counts. Otherwise give the fault in a word or two, such as `filler`, `fragment`, `too narrow`,
`too broad` or `no one subject`. `summary` counts the verdicts.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from pathlib import Path

from common import row, rows_of

import pubthemes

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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("command", choices=["sheet", "summary"])
    parser.add_argument("sheet", type=Path)
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "sheet":
        sheet(arguments.sheet, arguments.files)
    else:
        summary(arguments.sheet)
