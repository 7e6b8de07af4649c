"""The stopping test of Callaghan and Müller-Hansen (2020).

It supposes that the recall is below its target, and asks how likely the latest decisions would
then be to find so few relevant papers, had they been drawn at random from those left. A ranking
that is no worse than chance only makes that less likely.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pubthemes.decisions import Decision


@dataclass(frozen=True)
class Stopping:
    """The test's answer for a target of `recall`, at a level of `confidence`."""

    p: float
    can_stop: bool
    recall: float
    confidence: float
    more: int
    """How many more exclusions in a row would let screening stop."""


def stopping_test(
    latest: Sequence[Decision], found: int, remaining: int, recall: float, confidence: float
) -> Stopping:
    """`latest` are decisions on distinct papers, in order. `found` counts every included paper."""

    def p_after(more: int) -> float:
        return p_value(latest, found, remaining, recall, more)

    more = bisect_left(range(remaining), True, key=lambda more: p_after(more) < 1 - confidence)
    return Stopping(p_after(0), more == 0, recall, confidence, more)


def p_value(
    latest: Sequence[Decision], found: int, remaining: int, recall: float, more: int = 0
) -> float:
    """The least p of any run of decisions that ends with the last, and `more` exclusions.

    A decision out of ranked order never helps: if it includes, it counts as a relevant draw, and
    if it excludes, its paper counts as not drawn.
    """
    from scipy.special import gammaln

    included = np.array([entry.included for entry in reversed(latest)], bool)
    drawn = included | np.array([entry.ranked for entry in reversed(latest)], bool)
    # Of the runs with as many relevant papers, the longest has the least p.
    lengths = np.append(np.flatnonzero(included), len(latest))
    draws = np.append(0, np.cumsum(drawn))[lengths] + more
    urns = remaining + lengths
    missed = int(found / recall + 1e-9) + 1 - found
    if missed > remaining - more:
        return 0.0
    log_factorial = gammaln(np.arange(urns[-1] + 1) + 1)

    def log_choose(n: np.ndarray, k: np.ndarray | int) -> np.ndarray:
        return np.asarray(log_factorial[n] - log_factorial[k] - log_factorial[n - k])

    least = 1.0
    # The hypergeometric tail, summed by the number of relevant papers that were not drawn.
    for seen, (urn, draw) in enumerate(zip(urns, draws, strict=True)):
        relevant = seen + missed
        left = np.arange(missed, min(relevant, urn - draw) + 1)
        ways = log_choose(urn - draw, left) + log_choose(draw, relevant - left)
        least = min(least, float(np.exp(ways - log_choose(urn, relevant)).sum()))
    return least
