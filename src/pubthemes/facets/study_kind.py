"""A linear model of the broad kind of a paper. `scripts/train_study_kinds.py` makes its weights."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, pairwise

import numpy as np

from pubthemes.facets.scan import Scan, Span

KINDS = ("review", "case", "human", "animal", "cells", "other")
"""A review, a case report, a study of people, of animals, of cells or molecules, or none."""
Feature = str | tuple[str, str]
"""A word, two words in a row, or `TITLE` and a word of the title."""
TITLE = "<title>"
BIAS = "<bias>"
_SHOWN_WORDS = 4
_MARK_WEIGHT = -100
"""Keeps punctuation out of the words that are shown as evidence."""


def features(scan: Scan) -> Iterator[Feature]:
    """Those of a paper, with repeats."""
    forms = scan.forms
    return chain(forms, pairwise(forms), [(TITLE, form) for form in forms[: scan.title_end]])


def scale(scan: Scan) -> float:
    """What each feature counts for, so that a long abstract is not surer than a short one."""
    return float(max(len(scan.forms), 30) ** -0.5)


class KindModel:
    """Multinomial logistic regression on the features that a paper has."""

    def __init__(self, names: Sequence[Feature], weights: np.ndarray) -> None:
        """`weights` is features by `KINDS`. The first feature is `BIAS`."""
        self._row = {name: row for row, name in enumerate(names)}
        self._weights = weights

    def chances(self, scan: Scan) -> dict[str, float]:
        """The chance of each of `KINDS`."""
        rows = set(map(self._row.get, features(scan))) - {None}
        total = self._weights.take(np.fromiter(rows, np.intp, len(rows)), axis=0).sum(axis=0)
        scores = self._weights[0] + total * scale(scan)
        odds = np.exp(scores - scores.max())
        return dict(zip(KINDS, (odds / odds.sum()).tolist(), strict=True))

    def strongest(self, scan: Scan, kind: str) -> Span:
        """The few words in a row that speak most for a kind."""
        words = np.array([self._row.get(form, -1) for form in scan.forms])
        weights = np.where(words < 0, 0, self._weights[words, KINDS.index(kind)])
        weights[[not form.isalnum() for form in scan.forms]] = _MARK_WEIGHT
        width = min(_SHOWN_WORDS, len(weights))
        first = int(np.convolve(weights, np.ones(width), "valid").argmax())
        return first, first + width


@cache
def shipped_model() -> KindModel:
    """The model in data/study-kinds.tsv: a feature and its weights in tenths on each line."""
    text = files(__package__).joinpath("data/study-kinds.tsv").read_text("utf-8")
    names, numbers = zip(*(line.split("\t") for line in text.splitlines()), strict=True)
    tenths = np.array(" ".join(numbers).split(), np.int32).reshape(-1, len(KINDS))
    pairs = [name.partition(" ") for name in names]
    return KindModel([(one, other) if other else one for one, _, other in pairs], tenths / 10)
