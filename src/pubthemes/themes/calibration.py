"""PAV: the best non-decreasing map from a score to a chance of membership."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Calibration:
    """A curve through points, level beyond its ends."""

    scores: np.ndarray
    chances: np.ndarray

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        """The chance of membership at each score."""
        return np.asarray(np.interp(scores, self.scores, self.chances))


@dataclass(frozen=True)
class Bins:
    """Equal bins of scores, so that PAV sees a few hundred points in place of millions."""

    low: float
    high: float
    count: int

    def tally(self, scores: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """The scores in each bin. Those out of range go to the first or the last."""
        position = (scores.ravel() - self.low) * (self.count / (self.high - self.low))
        index = position.clip(0, self.count - 1, out=position).astype(np.intp)
        return np.bincount(index, weights, self.count)

    def calibrate(self, members: np.ndarray, everyone: np.ndarray) -> Calibration:
        """Pool adjacent violators, given the tallies of the members and of all."""
        used = np.flatnonzero(everyone)
        centres = self.low + (used + 0.5) * (self.high - self.low) / self.count
        return Calibration(centres, _pooled(members[used].tolist(), everyone[used].tolist()))


def _pooled(members: list[float], everyone: list[float]) -> np.ndarray:
    """As SciPy's `isotonic_regression`, whose import would be 3% of a small analysis."""
    pools: list[tuple[float, float, int]] = []
    for inside, total in zip(members, everyone, strict=True):
        pool = inside, total, 1
        while pools and pools[-1][0] * pool[1] >= pool[0] * pools[-1][1]:
            earlier = pools.pop()
            pool = pool[0] + earlier[0], pool[1] + earlier[1], pool[2] + earlier[2]
        pools.append(pool)
    return np.array([inside / total for inside, total, bins in pools for _ in range(bins)])
