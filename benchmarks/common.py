"""What the theme, speed and scale benchmarks share."""

import argparse
import csv
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from pubthemes.sources import collect

HERE = Path(__file__).parent
CACHE = HERE / ".cache"
SETS = (
    *("cystic-fibrosis", "beta-blockers", "calcium-blockers"),
    *("opioids", "muscle-relaxants", "cancer-therapy"),
)
PUBTHEMES = str(Path(sys.executable).with_name("pubthemes"))


def read(path):
    """The papers of a file, in the order in which pubthemes takes them."""
    return sorted(collect([path], offline=True), key=lambda record: record.id)


def write(records, path):
    """JSON lines."""
    path.parent.mkdir(parents=True, exist_ok=True)
    names = ("id", "title", "abstract", "year", "journal", "mesh")
    with gzip.open(path, "wt", 1, encoding="utf-8") as file:
        for record in records:
            print(json.dumps({name: getattr(record, name) for name in names}), file=file)
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_output(folder, theme_of, terms):
    """A peer's result as the two tables that the scorer reads. A title is the top four words."""
    folder.mkdir(parents=True, exist_ok=True)
    tables = {
        "papers.csv": [("id", "theme"), *theme_of.items()],
        "themes.csv": [
            ("theme", "title", "terms"),
            *((theme, " ".join(words[:4]), "; ".join(words)) for theme, words in terms.items()),
        ],
    }
    for name, rows in tables.items():
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    return folder


def measure(*command, environment=None):
    """The seconds that a command takes, and the peak megabytes of it and its children together."""
    start, peak = time.perf_counter(), 0
    arguments = list(map(str, command))
    env = os.environ | (environment or {})
    with psutil.Popen(arguments, stdout=subprocess.DEVNULL, env=env) as process:
        while True:
            peak = max(peak, megabytes(process))
            try:
                status = process.wait(0.2 if time.perf_counter() - start < 30 else 0.5)
                break
            except psutil.TimeoutExpired:
                continue
    if status:
        sys.exit(f"Failed: {' '.join(arguments)}")
    return time.perf_counter() - start, peak


def megabytes(process):
    try:
        return sum(p.memory_info().rss for p in (process, *process.children(recursive=True))) / 1e6
    except psutil.Error:
        return 0


def row(*cells):
    """A line of a Markdown table."""
    floats = (float, np.floating)
    shown = (f"{c:.3f}" if isinstance(c, floats) and c < 2 else c for c in cells)
    print("|", " | ".join(f"{c:.1f}" if isinstance(c, floats) else str(c) for c in shown), "|")
    sys.stdout.flush()


def main(description, *parts):
    """Run the parts that the command line names, each with the data and a scratch folder."""
    named = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(usage=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=named)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in arguments.parts:
            named[part](arguments.data, Path(scratch))
