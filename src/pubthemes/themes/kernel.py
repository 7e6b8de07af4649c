"""One run of the EM theme clustering, compiled. `tests/themes/literal.py` has the plain equations.

With N papers, a theme of n papers, and a term in n_t papers of which s are in the theme, alpha is a
signed sum of x ln x over those counts, so the table `xlx` replaces every logarithm.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

BLOCK = 32
"""Terms are tested against a bound this many at a time."""
_BIT_NUMBERS = np.zeros(37, np.uint64)
"""The number of a bit, by its value modulo 37, which differs for all 32."""
_BIT_NUMBERS[2 ** np.arange(BLOCK) % len(_BIT_NUMBERS)] = np.arange(BLOCK)


def _compiled(function: Callable[..., Any]) -> Any:
    try:
        return numba.njit(function, cache=True, nogil=True, error_model="numpy")
    except RuntimeError:  # Neither the install nor the user's cache folder can be written to.
        return numba.njit(function, nogil=True, error_model="numpy")


@numba.njit(inline="always")
def _gain(s: int, n_t: int, n: int, total: int, xlx: np.ndarray) -> float:
    if s * total <= n_t * n:
        return 0.0
    cells = xlx[s] + xlx[n_t - s] + xlx[n - s] + xlx[total - n - n_t + s] + xlx[total]
    return float(cells - (xlx[n_t] + xlx[n] + xlx[total - n] + xlx[total - n_t]))


@numba.njit(inline="always")
def _finite(s: int, n_t: int, n: int) -> int:
    """One less than a count that would make a probability 0 or 1."""
    return s - 1 if s == n_t or s == n else s  # noqa: SIM109


@_compiled
def _choose_terms(
    inside: np.ndarray,
    papers_with: np.ndarray,
    n: int,
    xlx: np.ndarray,
    chosen: np.ndarray,
    alpha: np.ndarray,
) -> None:
    """The M-step: replace `chosen` by the terms of largest alpha, padded with -1.

    The last step's terms give a floor that the new ones must reach. Terms come rarest first, so
    a count that falls short for one term falls short for all later ones, and most are skipped.
    """
    total, size = len(xlx) - 1, len(chosen)
    floor = np.inf
    for slot in range(size):
        term, gain = chosen[slot], 0.0
        if term >= 0:
            n_t = papers_with[term]
            gain = _gain(_finite(inside[term], n_t, n), n_t, n, total, xlx)
        floor = min(floor, gain)
        chosen[slot], alpha[slot] = -1, 0.0
    floor = max(floor - 1e-6, 1e-6)

    too_few = 0
    for start in range(0, len(inside), BLOCK):
        # A bit for each term, in a form that compiles to one comparison of the whole block.
        bound, enough = inside.dtype.type(too_few), np.uint32(0)
        for offset in range(BLOCK):
            enough |= np.uint32(inside[np.uint64(start + offset)] > bound) << np.uint32(offset)
        while enough:
            lowest = np.uint32(enough & -enough)
            enough ^= lowest
            term = np.uint64(start) + _BIT_NUMBERS[lowest % np.uint32(len(_BIT_NUMBERS))]
            s, n_t = inside[term], papers_with[term]
            if s <= too_few:
                continue
            gain = _gain(s, n_t, n, total, xlx)
            if gain < floor:
                too_few = s
                continue
            if _finite(s, n_t, n) < s:
                gain = _gain(s - 1, n_t, n, total, xlx)
            if gain < floor or gain < alpha[size - 1]:
                continue
            slot = size - 1
            while slot > 0 and gain >= alpha[slot - 1]:
                chosen[slot], alpha[slot] = chosen[slot - 1], alpha[slot - 1]
                slot -= 1
            chosen[slot], alpha[slot] = term, gain
            floor = max(floor, alpha[size - 1] - 1e-6)


@_compiled
def cluster(
    row_starts: np.ndarray,
    row_terms: np.ndarray,
    column_starts: np.ndarray,
    column_papers: np.ndarray,
    papers_with: np.ndarray,
    xlx: np.ndarray,
    labels: np.ndarray,
    subject_terms: int,
    settled: int,
    passes: int,
    scores: np.ndarray,
    inside: np.ndarray,
) -> None:
    """Move each paper to its best theme until `settled` or fewer move.

    Updates `labels` (N) and fills `scores` (themes by N) with the log odds pz. `inside`
    (themes by terms, zeros) takes the counts. They follow the papers that moved, and only changed
    themes are refitted, so late passes cost almost nothing.
    """
    themes, total = scores.shape
    sizes = np.zeros(themes, np.int64)
    changed = np.ones(themes, np.int64)
    chosen = np.zeros((themes, subject_terms), np.int64)
    alpha = np.zeros(subject_terms, np.float64)
    best, winner = np.zeros(total, np.float32), np.zeros(total, np.int32)
    for paper in range(total):
        counts = inside[labels[paper]]
        sizes[labels[paper]] += 1
        for term in row_terms[row_starts[paper] : row_starts[paper + 1]]:
            counts[term] += 1

    for _ in range(passes):
        for theme in range(themes):
            if not changed[theme]:
                continue
            changed[theme] = 0
            n, row, counts = sizes[theme], scores[theme], inside[theme]
            row[:] = 0
            prior = -np.inf
            if n == total:
                prior = 0.0
            elif n > 0:
                _choose_terms(counts, papers_with, n, xlx, chosen[theme], alpha)
                prior = np.log(n / (total - n))
                for term in chosen[theme]:
                    if term < 0:
                        break
                    n_t = papers_with[term]
                    s = _finite(counts[term], n_t, n)
                    p, q = s / n, (n_t - s) / (total - n)
                    absent = np.log((1 - p) / (1 - q))
                    prior += absent
                    weight = np.float32(np.log(p / q) - absent)
                    for paper in column_papers[column_starts[term] : column_starts[term + 1]]:
                        row[paper] += weight
            constant = np.float32(prior)
            for paper in range(total):
                row[paper] += constant

        best[:] = -np.inf
        for theme in range(themes):
            if sizes[theme]:
                row = scores[theme]
                for paper in range(total):
                    better = row[paper] > best[paper]
                    best[paper] = row[paper] if better else best[paper]
                    winner[paper] = np.int32(theme) if better else winner[paper]

        moved = 0
        for paper in range(total):
            old, new = labels[paper], winner[paper]
            if old != new:
                moved += 1
                labels[paper] = new
                sizes[old] -= 1
                sizes[new] += 1
                changed[old] = changed[new] = 1
                left, joined = inside[old], inside[new]
                for term in row_terms[row_starts[paper] : row_starts[paper + 1]]:
                    left[term] -= 1
                    joined[term] += 1
        if moved <= settled:
            break
