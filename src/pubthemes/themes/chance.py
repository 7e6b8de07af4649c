"""What chance would give: the same papers, with all their words dealt out again at random.

Each paper keeps its length and each word its count, so only the company that words keep is lost.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.space import column_sizes, dot_products, membership, unit_sparse_rows

_COMPARED, _AMONG = 250, 1000
"""The test of a whole set compares this many papers with that many."""
_DEALS = 8
_BEYOND = np.array([1.25, 1.2])
"""Dealt-out text reaches up to 1.1 in either measure, since a hyphen keeps two words together."""
_NEIGHBOURS, _CLOSEST = 5, 2
_SIZES, _STARTS, _ROUNDS = 8, 7, 3
_WHOLE_SET = 0.9
"""A theme with more than this share of the papers is only the set again."""


class Chance:
    """Takes counts, papers by words. Its draws are fixed, so no verdict depends on the seed."""

    def __init__(self, counts: csr_array) -> None:
        self._counts = counts

    @cached_property
    def divides(self) -> bool:
        """Whether words keep company here beyond chance, so that there are themes to find."""
        rng = np.random.default_rng(0)
        counts = self._counts[rng.permutation(self._counts.shape[0])[:_AMONG]]
        if counts.shape[0] < 2 or not counts.nnz:
            return False
        # The more papers, the less one deal differs from the next.
        deals = int(np.clip(_AMONG // counts.shape[0], 1, _DEALS))
        dealt = np.array([_closeness(_vectors(_dealt(counts, rng))) for _ in range(deals)])
        bar = _BEYOND * dealt.mean(axis=0) + 2 * dealt.std(axis=0)
        return bool(np.any(_closeness(_vectors(counts)) > bar))

    def ratios(self, labels: np.ndarray, themes: int) -> np.ndarray:
        """Each theme's cohesion, over that of a theme of its size among the dealt-out papers."""
        members = membership(labels, themes)
        sizes = members.sum(axis=1)
        judged = (sizes >= 2) & (sizes <= _WHOLE_SET * len(labels))
        if not judged.any() or not self._counts.nnz:
            return np.zeros(themes)
        expected = np.exp(np.interp(np.log(sizes.clip(1)), *self.curve))
        return np.where(judged, _cohesion(self._papers, members).clip(0) / expected, 0.0)

    @cached_property
    def _papers(self) -> csr_array:
        return _vectors(self._counts)

    @cached_property
    def curve(self) -> tuple[np.ndarray, np.ndarray]:
        """Log sizes, and the log cohesion of the typical theme that a search finds in noise."""
        rng, total = np.random.default_rng(0), self._counts.shape[0]
        papers = _vectors(_dealt(self._counts, rng))
        sizes = np.unique(np.geomspace(2, _WHOLE_SET * total, _SIZES).astype(int).clip(2))
        found = _cohesion(papers, _searched(papers, np.tile(sizes, _STARTS), rng))
        return np.log(sizes), np.log(np.median(found.reshape(_STARTS, -1), axis=0).clip(1e-6))


def _dealt(counts: csr_array, rng: np.random.Generator) -> csr_array:
    words = rng.permutation(np.repeat(counts.indices, counts.data))
    starts = np.append(0, np.cumsum(counts.sum(axis=1)))
    # By way of columns, which puts the repeats side by side with no sorting.
    dealt = csr_array((np.ones(len(words), np.int32), words, starts), counts.shape).tocsc()
    dealt.sum_duplicates()
    return dealt.tocsr()


def _vectors(counts: csr_array) -> csr_array:
    """Unit rows of IDF. A word counts once in a paper, as repeats say nothing of its company."""
    papers_with = column_sizes(counts)
    idf = np.log((counts.shape[0] + 1) / (papers_with + 0.5)).astype(np.float32)
    return unit_sparse_rows(
        csr_array((idf[counts.indices], counts.indices, counts.indptr), counts.shape)
    )


def _along_mean(papers: csr_array) -> np.ndarray:
    """Each paper's part along the mean paper. Long papers are alike by this alone."""
    mean = papers.sum(axis=0)
    return np.asarray(papers @ (mean / max(np.linalg.norm(mean), 1e-12)))


def _closeness(papers: csr_array) -> np.ndarray:
    """How like its nearest neighbours a paper is: in all, and by sharing two words or more.

    The first shows the subjects of abstracts. Titles are so short that only the second does.
    """
    along, some = _along_mean(papers), papers[:_COMPARED]
    cosines = dot_products(papers, some).T
    beyond_mean = cosines - np.outer(along[:_COMPARED], along)
    by_pairs = cosines**2 - dot_products(papers.power(2), some.power(2)).T
    np.fill_diagonal(beyond_mean, 0)
    np.fill_diagonal(by_pairs, 0)
    nearest = np.sort(beyond_mean)[:, -_NEIGHBOURS:]
    closest = np.sort(by_pairs)[:, -_CLOSEST:].clip(0)
    return np.array([np.mean(nearest**2), np.mean(np.sqrt(closest))])


def _cohesion(papers: csr_array, members: csr_array) -> np.ndarray:
    """The mean cosine of two papers in each set of `members`, less that of any two papers."""
    along = _along_mean(papers).astype(float)
    alone = papers.power(2).sum(axis=1) - along**2

    def mean_cosine(sets: csr_array) -> np.ndarray:
        sizes = sets.sum(axis=1).astype(float)
        squares = (sets @ papers).astype(float).power(2).sum(axis=1) - (sets @ along) ** 2
        return np.asarray((squares - sets @ alone) / (sizes * (sizes - 1)).clip(1))

    return np.asarray(mean_cosine(members) - mean_cosine(membership(np.zeros(len(along), int))))


def _searched(papers: csr_array, sizes: np.ndarray, rng: np.random.Generator) -> csr_array:
    """A set of each size, grown from a random paper by taking those nearest to its centre."""
    total, mean = papers.shape[0], papers.mean(axis=0)
    members = np.zeros((len(sizes), total), np.float32)
    members[np.arange(len(sizes)), rng.integers(total, size=len(sizes))] = 1
    for _ in range(_ROUNDS):
        centres = papers.T @ (members.T / members.sum(axis=1)) - mean[:, None]
        members[:] = 0
        for row, scores, size in zip(members, (papers @ centres).T, sizes, strict=True):
            row[np.argpartition(scores, -size)[-size:]] = 1
    return csr_array(members)
