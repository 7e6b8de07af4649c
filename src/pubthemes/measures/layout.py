"""Map positions: similar papers lie together, and each theme and group keeps one region.

Papers are pulled towards their nearest neighbours, their theme and their group, and all push
each other away. The push is summed on a grid by FFT, so a step takes time linear in the papers.
Positions are complex numbers, which halves the array operations.
"""

import numpy as np
from scipy.fft import fft2, ifft2

from pubthemes.measures.neighbours import nearest_neighbours, principal_axis
from pubthemes.text.space import membership

_NEIGHBOURS = 8
_STEPS = 70
_GATHERING = 0.65
"""The share of the steps in which themes and groups pull harder."""
_THEME_PULL = 0.04
_GROUP_PULL = 0.004
_CENTRE_PULL = 0.0015
_PUSH = 0.24
_MOMENTUM = 0.78
_RATE = 3.5
_LANE = 0.13
_NUDGES = 12
_AXIS_PAPERS = 2000
"""So many show the principal axes well enough."""


def lay_out(
    vectors: np.ndarray,
    themes: np.ndarray,
    groups: np.ndarray,
    seed: int,
    nearest: np.ndarray | None = None,
) -> np.ndarray:
    """Positions from 0 to 1, papers by 2.

    `vectors` has unit rows. `themes` and `groups` hold each paper's number, or -1 for none.
    `nearest` is what `nearest_neighbours` gives for them, if the caller has that.
    """
    count = len(vectors)
    if count < 2:
        return np.full((count, 2), 0.5, dtype=np.float32)
    theme, group = _Sets(themes), _Sets(groups)
    vectors = np.asarray(vectors, dtype=np.float32)
    nearest = nearest_neighbours(vectors, themes) if nearest is None else nearest
    neighbours, points = _own_first(nearest, themes), _start(vectors, theme, group, seed)
    weights = (1 / np.arange(2, len(neighbours) + 2)).astype(np.float32)
    weights /= weights.sum()

    mesh = _Mesh(count)
    points *= mesh.side / 10
    mass = 1 + np.bincount(neighbours.ravel(), weights.repeat(count), count).astype(np.float32)
    speed = np.zeros_like(points)
    for step in range(_STEPS):
        # Themes and groups gather first; the detail inside them unfolds as their pull relaxes.
        early = max(0.0, 1 - step / (_GATHERING * _STEPS))
        gather = 1 + 8 * early
        force = _pull(points, neighbours, weights, 1 - 0.9 * early)
        force += gather * (
            _THEME_PULL * theme.inwards(points) + _GROUP_PULL * group.inwards(points)
        )
        # The pull to the centre is twice as strong vertically, to suit a screen.
        force += _PUSH * mesh.push(points) - _CENTRE_PULL * (points + 1j * points.imag)
        speed = _MOMENTUM * speed + force * (_RATE * min(1, 4 * (1 - step / _STEPS)) / mass)
        points += speed
    points = _parted(points)
    # Shrinking each theme a little opens a lane between it and its neighbours.
    return _framed(points + _LANE * theme.inwards(points))


def _pull(
    points: np.ndarray, neighbours: np.ndarray, weights: np.ndarray, slack: float
) -> np.ndarray:
    """The pull between each paper and its neighbours, which with `slack` fades with distance."""
    force = np.zeros_like(points)
    for others, weight in zip(neighbours, weights, strict=True):
        gap = points.take(others) - points
        gap *= weight / (1 + slack * (gap.real**2 + gap.imag**2))
        force += gap
        np.subtract.at(force, others, gap)
    return force


def _parted(points: np.ndarray) -> np.ndarray:
    """Nudge apart the points that would be drawn on top of each other, on a finer grid."""
    mesh = _Mesh(6 * len(points))
    points = points * (0.9 * mesh.side / max(np.ptp(points.real), np.ptp(points.imag), 1e-9))
    for _ in range(_NUDGES):
        push = mesh.push(points)
        points += push / (1 + abs(push))
    return points


class _Sets:
    """A division of the papers, in which -1 is no set."""

    def __init__(self, labels: np.ndarray) -> None:
        self._placed = (np.asarray(labels) >= 0).astype(np.float32)
        sets, self._labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        self._sizes = np.where(sets >= 0, sizes, np.inf).astype(np.float32)
        self._order = np.argsort(self._labels, kind="stable")
        self._starts = np.cumsum(sizes) - sizes

    def middles(self, values: np.ndarray) -> np.ndarray:
        """For each paper, the mean of `values` over its set, or zero if it has none."""
        sums = np.add.reduceat(values.take(self._order), self._starts)
        return np.asarray((sums / self._sizes).take(self._labels))

    def centres(self, vectors: np.ndarray, rows: slice) -> np.ndarray:
        """The same for some rows of a matrix, which is not copied."""
        means = membership(self._labels) @ vectors / self._sizes[:, None]
        return np.asarray(means[self._labels[rows]])

    def inwards(self, points: np.ndarray) -> np.ndarray:
        """The way from each point to the middle of its set."""
        return np.asarray(self.middles(points) - points * self._placed)


class _Mesh:
    """Sums the push d / (1 + |d|^2)^2 of all points on all others, on a grid of unit cells."""

    def __init__(self, count: int) -> None:
        self.side = 32 * (2 + int(np.sqrt(count) / 16))
        axis = np.fft.fftfreq(self.side, 1 / self.side).astype(np.float32)
        gap = axis[None, :] + 1j * axis[:, None]
        gap /= (1 + axis[None, :] ** 2 + axis[:, None] ** 2) ** 2
        self._kernel = fft2(gap, overwrite_x=True)

    def push(self, points: np.ndarray) -> np.ndarray:
        """The push on each point. The grid wraps round, so a stray point needs no special care."""
        side = self.side
        left, top = np.floor(points.real), np.floor(points.imag)
        x, y = points.real - left, points.imag - top
        columns, rows = _cells(left, side), _cells(top, side) * side
        corners = (rows[:, None] + columns).reshape(4, -1).astype(np.intp)
        shares = (np.array([1 - y, y])[:, None] * np.array([1 - x, x])).reshape(4, -1)
        density = np.zeros(side * side, np.float32)
        np.add.at(density, corners.ravel(), shares.ravel())
        # SciPy's transform takes a third of the time of NumPy's.
        spectrum = fft2(density.reshape(side, side))
        del density
        spectrum *= self._kernel
        field = ifft2(spectrum, overwrite_x=True)
        return np.asarray((field.take(corners) * shares).sum(axis=0))


def _cells(floors: np.ndarray, side: int) -> np.ndarray:
    """Along one axis, the grid line before each point and that after it."""
    lines = floors.astype(np.int32) + np.array([[0], [1]], np.int32)
    return np.asarray(lines - lines // side * side)  # NumPy's % is several times slower.


def _own_first(nearest: np.ndarray, themes: np.ndarray) -> np.ndarray:
    """A row for each rank. A paper on a border prefers neighbours from its own side."""
    own = np.asarray(themes, np.int32)
    is_foreign = (own[nearest] != own[:, None]) & (own[:, None] >= 0)
    ranks = np.argsort(is_foreign, axis=1, kind="stable")[:, :_NEIGHBOURS]
    return np.take_along_axis(nearest, ranks, axis=1).T.astype(np.intp, order="C")


def _start(vectors: np.ndarray, theme: _Sets, group: _Sets, seed: int) -> np.ndarray:
    """Two principal components of the papers, each leaning towards its theme and its group."""
    some = slice(None, None, max(1, len(vectors) // _AXIS_PAPERS))
    leanings = (theme, 0.4), (group, 1.2)
    rest = vectors[some] + sum(lean * sets.centres(vectors, some) for sets, lean in leanings)
    rest -= rest.mean(axis=0)
    # The shake lets identical papers part.
    shake = np.random.default_rng(seed).normal(scale=0.05, size=(2, len(vectors)))
    for coordinate in shake:
        axis = principal_axis(rest)
        rest -= np.outer(rest @ axis, axis)
        along = vectors @ axis
        along += sum(lean * sets.middles(along) for sets, lean in leanings)
        coordinate += (along - along.mean()) / (along.std() + 1e-6)
    return np.asarray(shake[0] + 1j * shake[1], dtype=np.complex64)


def _framed(points: np.ndarray) -> np.ndarray:
    positions = np.column_stack([points.real, points.imag])
    positions -= positions.min(axis=0)
    return np.asarray(positions / max(positions.max(), 1e-9), dtype=np.float32)
