"""A linear model of the broad kind of a paper. `scripts/train_study_kinds.py` makes its weights."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from math import exp

import numpy as np

from pubthemes.facets.scan import Scan, Span

KINDS = ("review", "case", "human", "animal", "cells", "other")
"""A review, a case report, a study of people, of animals, of cells or molecules, or none."""
BIAS = "<bias>"
_WORDS_AROUND = 2


def features(scan: Scan) -> set[str]:
    """A paper's words, and those of its title again. Pairs of words cost more than they add."""
    return {*scan.forms, *[f"title {form}" for form in scan.forms[: scan.title_end]]}


def scale(scan: Scan) -> float:
    """What each feature counts for, so that a long abstract is not surer than a short one."""
    return float(max(len(scan.forms), 30) ** -0.5)


class KindModel:
    """Multinomial logistic regression on the features that a paper has."""

    def __init__(self, names: Sequence[str], tenths: np.ndarray) -> None:
        """`tenths` is features by `KINDS`: whole numbers, whose sum is the same in any order.

        The first feature is `BIAS`.
        """
        self._row = {name: row for row, name in enumerate(names)}
        self._tenths = np.ascontiguousarray(tenths.T)
        self._bias = tenths[0].tolist()

    def chances(self, scan: Scan) -> dict[str, float]:
        """The chance of each of `KINDS`."""
        rows = filter(None, map(self._row.get, features(scan)))
        totals = np.add.reduce(self._tenths.take(np.fromiter(rows, np.intp), axis=1), 1).tolist()
        each = scale(scan)
        odds = [
            exp((bias + each * total) / 10) for bias, total in zip(self._bias, totals, strict=True)
        ]
        whole = sum(odds)
        return {kind: odd / whole for kind, odd in zip(KINDS, odds, strict=True)}

    def strongest(self, scan: Scan, kind: str) -> Span:
        """The word that speaks most for a kind, with a few of those around it."""
        forms, best_first = scan.forms, self._best_first[kind]
        position = forms.index(next(filter(set(forms).__contains__, best_first), forms[0]))
        first, end = position, position + 1
        while first > max(position - _WORDS_AROUND, 0) and forms[first - 1].isalpha():
            first -= 1
        while end < min(position + 1 + _WORDS_AROUND, len(forms)) and forms[end].isalpha():
            end += 1
        return first, end

    @cached_property
    def _best_first(self) -> dict[str, list[str]]:
        words = [name for name in self._row if name.isalpha()]
        ranks = np.argsort(-self._tenths[:, [self._row[word] for word in words]], kind="stable")
        return dict(zip(KINDS, np.array(words, object)[ranks].tolist(), strict=True))


@cache
def shipped_model() -> KindModel:
    """The model in data/study-kinds.tsv: a feature and its weights in tenths on each line."""
    text = files(__package__).joinpath("data/study-kinds.tsv").read_text("utf-8")
    names, numbers = zip(*(line.split("\t") for line in text.splitlines()), strict=True)
    tenths = np.array(" ".join(numbers).split(), np.int32).reshape(-1, len(KINDS))
    return KindModel(names, tenths)
