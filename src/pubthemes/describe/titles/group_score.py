"""The score by which a group's title is chosen: a weighted sum of its signs."""

from collections.abc import Sequence
from functools import reduce
from math import exp, log
from operator import mul

import numpy as np

from pubthemes.describe.titles.subjects import Subject

WEIGHTS = {
    "fit": 1.1,
    "share": 1.8,
    "titled": 1.0,
    "worded": 1.0,
    "common": -0.9,
    "concept": 0.5,
    "one_word": -1.8,
    "no_name": -1.7,
    "cover": 1.5,
    "precision": 0.4,
    "general": -1.7,
    "unlike": -0.9,
    "three": -1.1,
    "reach": 0.7,
    "from_titles": 1.8,
}
"""Fitted to model-labelled titles by benchmarks/titles.py. docs/methods/titles.md explains each."""
_FLOOR = 0.02
"""Added to a share before its logarithm is taken, as it can be 0."""


def score(signs: Sequence[float]) -> float:
    """The odds that a title is good, against others for the same group."""
    return exp(sum(map(mul, WEIGHTS.values(), signs)))


def subject_signs(one: Subject) -> list[float]:
    """The first of `WEIGHTS`, which are averaged over a title's subjects."""
    return [
        log(one.score + _FLOOR),
        one.fit.share,
        log(one.fit.titled + _FLOOR),
        one.scope.fit(one.scope.evidence.of_phrase(one.keys)).share if one.name else 1,
        one.fit.background,
        one.concept is not None,
        len(one.keys) == 1 and not one.name,
        not one.is_a_name,
    ]


def title_signs(listed: Sequence[Subject], reach: float, from_titles: float) -> list[float]:
    """The rest, which are those of the title as a whole."""
    first, *others = listed
    weights = (one.weights for one in listed)
    either = first.scope.fit(reduce(np.maximum, weights)) if others else first.fit
    return [
        either.share,
        log(either.precision + _FLOOR),
        first.is_everywhere,
        any(one.role != first.role for one in others),
        len(others) > 1,
        reach,
        from_titles,
    ]
