"""The figures of docs/methods/updates.md: an update against a full refit, and a foreign batch.

python benchmarks/update.py DATA [--seeds N]

DATA has themes/, and the independent scorer lies beside it.
"""

import argparse
import random
import statistics
import tempfile
from pathlib import Path

import numpy as np
import score
from common import read, row

import pubthemes

LAST_YEAR = {"beta-blockers": 2000, "calcium-blockers": None, "opioids": None}
"""The first analysis takes the papers up to this year, or else up to the median year."""
STRANGERS = 150


def scores(data, name, analysis):
    with tempfile.TemporaryDirectory() as folder:
        analysis.save(folder)
        return score.themes(data / "themes" / f"{name}.jsonl.gz", folder)


def later_years(data, name, seeds):
    papers = read(data / "themes" / f"{name}.jsonl.gz")
    last = LAST_YEAR[name] or statistics.median_low(p.year for p in papers if p.year)
    early = [paper for paper in papers if (paper.year or 0) <= last]
    late = [paper for paper in papers if (paper.year or 0) > last]
    runs = []
    for seed in seeds:
        analysis = pubthemes.analyze(early, seed=seed)
        news = analysis.update(late)
        updated = scores(data, name, analysis)
        refit = scores(data, name, pubthemes.analyze(papers, seed=seed))
        placed = (updated["placed"], refit["placed"])
        runs.append((updated["paper_f1"], refit["paper_f1"], *placed, len(news.new_themes)))
    updated, refit, placed, placed_by_refit, new = np.array(runs).T
    row(
        f"`{name}`, to {last}",
        f"{len(early):,} + {len(late):,}",
        f"{updated.mean():.3f} ({placed.mean():.0%})",
        f"{refit.mean():.3f} ({placed_by_refit.mean():.0%})",
        f"{(updated - refit).min():+.3f} to {(updated - refit).max():+.3f}",
        span(new),
    )


def other_field(data, seeds):
    papers = read(data / "themes" / "beta-blockers.jsonl.gz")
    others = read(data / "themes" / "cystic-fibrosis.jsonl.gz")
    runs = []
    for seed in seeds:
        analysis = pubthemes.analyze(papers, seed=seed)
        news = analysis.update(random.Random(seed).sample(others, STRANGERS))
        in_new = sum(analysis.theme(id).size for id in news.new_themes)
        in_old = sum(news.grown.values())
        runs.append((len(news.new_themes), in_new, in_old, len(news.added) - in_new - in_old))
    row(*map(span, np.array(runs).T))


def span(counts):
    low, high = int(counts.min()), int(counts.max())
    return str(low) if low == high else f"{low} to {high}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    data, seeds = arguments.data, range(arguments.seeds)
    row("Set", "Papers", "Update", "Full refit", "Difference", "New themes")
    for name in LAST_YEAR:
        later_years(data, name, seeds)
    print()
    row("New themes", "Papers in them", "In earlier themes", "Unplaced")
    other_field(data, seeds)


if __name__ == "__main__":
    main()
