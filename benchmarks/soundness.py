"""Papers from other fields, and noise: the figures of docs/methods/themes.md.

    python benchmarks/soundness.py DATA PART...

DATA has themes/ and screening/. The parts are outsiders, unseen and noise.
"""

import random
import sys
from dataclasses import replace
from functools import cache

import numpy as np
from common import HERE, SETS, main, read, row
from fitting import features_of, fit, theme_set

from pubthemes.api.example import example
from pubthemes.concepts.finder import Finder
from pubthemes.review.rescoring import place
from pubthemes.settings import Settings

sys.path.append(str(HERE.parent / "tests"))
import synthetic

FIELDS = {
    "cystic-fibrosis": "lungs",
    "beta-blockers": "heart",
    "calcium-blockers": "heart",
    "opioids": "pain",
    "muscle-relaxants": "pain",
    "cancer-therapy": "cancer",
    "demo": "COVID-19",
}
UNSEEN = ("animal-depression", "estrogens", "incontinence", "nudging")
"""Searches that are not among the benchmark sets."""
FROM_EACH = 150


@cache
def papers_of(data, name):
    if name in SETS:
        return theme_set(data, name)
    return list(example()) if name == "demo" else read(data / "screening" / f"{name}.jsonl.gz")


def outsiders(data, _):
    """Each set is fitted on four fifths, then given the rest, and papers from the other fields."""
    _placing(data, FIELDS)


def unseen(data, _):
    """The same on four other searches."""
    _placing(data, UNSEEN)


def _placing(data, names):
    row("set", "placed in the fit", "core", "rest placed", "others placed", "others core")
    figures = []
    for name in names:
        rng = random.Random(1)
        records = rng.sample(papers_of(data, name), len(papers_of(data, name)))
        fifth = len(records) // 5
        others = [
            record
            for other, field in FIELDS.items()
            if field != FIELDS.get(name)
            for record in rng.sample(papers_of(data, other), FROM_EACH)
        ]
        found = fit(features_of(records[fifth:]))
        rest, strangers = (
            place(found.scorer, some, Finder().table(some), Settings())
            for some in (records[:fifth], others)
        )
        figures.append([*_shares(_placements(found)), _shares(rest)[0], *_shares(strangers)])
        row(name, *figures[-1])
    row("mean", *np.mean(figures, axis=0))


def _placements(found):
    return found.placements(Settings().probability)


def _shares(placements):
    """Placed, and core."""
    return np.mean([(bool(one.theme), one.tier == "core") for one in placements], axis=0)


def noise(data, _):
    """Random papers of each of the eleven sets, as they are and with their words dealt out."""
    row("text", "papers", "real: sets with themes", "core", "dealt: sets with themes", "core")
    for text in ("abstracts", "titles"):
        for count in (30, 100, 300, 1000):
            real, dealt = [], []
            for name in (*FIELDS, *UNSEEN):
                rng = random.Random(count + 1)
                pool = [record for record in papers_of(data, name) if record.abstract]
                if len(pool) >= count:
                    records = rng.sample(pool, count)
                    if text == "titles":
                        records = [replace(record, abstract="") for record in records]
                    real.append(_shares(_placements(fit(features_of(records)))))
                    dealt.append(
                        _shares(_placements(fit(features_of(synthetic.dealt(records, rng)))))
                    )
            row(text, count, *_summary(real), *_summary(dealt))


def _summary(shares):
    placed, core = np.array(shares).T
    return f"{np.count_nonzero(placed)} of {len(placed)}", core.mean()


if __name__ == "__main__":
    main(__doc__, outsiders, unseen, noise)
