"""A linear model of the broad kind of a paper. `scripts/train_study_kinds.py` makes its weights."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from pubthemes.facets.scan import Scan, Span
from pubthemes.facets.words import facet_words, form_of
from pubthemes.text.batch import Batch

KINDS = ("review", "case", "human", "animal", "cells", "other")
"""A review, a case report, a study of people, of animals, of cells or molecules, or none."""
BIAS = "<bias>"
_TITLE = "title "
_WORDS_AROUND = 2


def features(scan: Scan) -> set[str]:
    """A paper's words, and those of its title again. Pairs of words cost more than they add."""
    return {*scan.forms, *[_TITLE + form for form in scan.forms[: scan.title_end]]}


def scale(lengths: np.ndarray) -> np.ndarray:
    """What a feature counts for in papers of so many words, lest a long one be the surer."""
    return np.asarray(np.maximum(lengths, 30) ** -0.5)


class KindModel:
    """Multinomial logistic regression on the features that a paper has."""

    def __init__(self, names: Sequence[str], tenths: np.ndarray) -> None:
        """`tenths` is features by `KINDS`: whole numbers, whose sum is the same in any order.

        The first feature is `BIAS`.
        """
        self._row = {name: row for row, name in enumerate(names)}
        titled = (name for name in names if name.startswith(_TITLE))
        title_row = {name.removeprefix(_TITLE): self._row[name] for name in titled}
        self._row_of = lambda word: self._row.get(form_of(word), 0)
        self._title_row_of = lambda word: title_row.get(form_of(word), 0)
        self._tenths = tenths

    def chances(self, batch: Batch) -> list[dict[str, float]]:
        """Each paper's chance of each of `KINDS`, from what `features` and `scale` describe."""
        words = batch.once(facet_words)
        lengths = np.diff(words.bounds)
        paper = np.repeat(np.arange(len(lengths)), lengths)
        in_title = np.flatnonzero(words.offsets < batch.title_ends[paper])
        title_rows = words.numbering.column(self._title_row_of, np.intp)[words.numbers[in_title]]
        has = np.zeros((len(lengths), len(self._tenths)), bool)
        has[paper, words.values(self._row_of, np.intp)] = True
        has[paper[in_title], title_rows] = True
        has[:, 0] = True  # Unknown words fall on the bias, and no paper is then without a feature.
        rows = np.flatnonzero(has) % has.shape[1]
        totals = np.add.reduceat(self._tenths[rows], np.flatnonzero(rows == 0)) - self._tenths[0]
        odds = np.exp((self._tenths[0] + totals * scale(lengths)[:, None]) / 10)
        shares = odds / odds.sum(axis=1, keepdims=True)
        return [dict(zip(KINDS, paper, strict=True)) for paper in shares.tolist()]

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
        ranks = np.argsort(-self._tenths[[self._row[word] for word in words]].T, kind="stable")
        return dict(zip(KINDS, np.array(words, object)[ranks].tolist(), strict=True))


@cache
def shipped_model() -> KindModel:
    """The model in data/study-kinds.tsv: a feature and its weights in tenths on each line."""
    text = files(__package__).joinpath("data/study-kinds.tsv").read_text("utf-8")
    names, numbers = zip(*(line.split("\t") for line in text.splitlines()), strict=True)
    tenths = np.array(" ".join(numbers).split(), np.int32).reshape(-1, len(KINDS))
    return KindModel(names, tenths)
