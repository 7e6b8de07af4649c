"""Runs of the EM theme clustering over a binary matrix of papers by terms."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from pubthemes.progress import Progress
from pubthemes.settings import Settings
from pubthemes.text.space import column_sizes

MOST_PASSES = 40
SETTLED_SHARE = 0.002
"""A run ends once no more than this share of the papers moves."""


@dataclass(frozen=True)
class Run:
    """The outcome of one run."""

    labels: np.ndarray
    """Each paper's theme."""
    scores: np.ndarray
    """The log odds pz, themes by papers; minus infinity for an emptied theme."""

    @property
    def own_scores(self) -> np.ndarray:
        """Each paper's log odds for its own theme."""
        return np.asarray(self.scores[self.labels, np.arange(len(self.labels))])


def start_clusters(settings: Settings, papers: int) -> int:
    """q, scaled down so that a random cluster has at least 15 papers."""
    return max(2, min(settings.start_clusters, papers // 15))


def load_kernel(progress: Progress) -> None:
    """Load the compiled kernel, and say so if it has to be compiled first."""
    import numba  # noqa: F401, and first, so that another thread that imports it is waited for
    from numba.core import event

    class Announcer(event.Listener):
        said = False

        def on_start(self, _: object) -> None:
            if not self.said:
                self.said = True
                progress.note(
                    "Compiling the theme finder for this machine, which takes a few seconds. "
                    "Later runs skip this, if it can be cached."
                )

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        ThemeEM(csr_array(np.ones((2, 1))), 2).run_from(np.arange(2))


class ThemeEM:
    """Holds the matrix in the two orders that the kernel reads; any number of threads may run."""

    def __init__(
        self, matrix: csr_array, subject_terms: int, settled: float = SETTLED_SHARE
    ) -> None:
        from pubthemes.themes.kernel import BLOCK

        self.papers = matrix.shape[0]
        self._subject_terms, self._settled = subject_terms, int(settled * self.papers)
        papers_with = column_sizes(matrix)
        order = np.argsort(papers_with, kind="stable")
        order = order[papers_with[order] > 1]
        rows = matrix[:, order]
        columns = rows.tocsc()
        counts = np.arange(self.papers + 1)
        self._arrays = (
            rows.indptr.astype(np.int64),
            rows.indices.astype(np.uint32),
            columns.indptr.astype(np.int64),
            columns.indices.astype(np.uint32),
            np.pad(papers_with[order], (0, BLOCK - len(order) % BLOCK), constant_values=1),
            counts * np.log(np.maximum(counts, 1)),
        )

    def run(self, clusters: int, rng: np.random.Generator) -> Run:
        """Start from `clusters` random clusters of equal size."""
        return self.run_from(rng.permutation(self.papers) % clusters)

    def run_from(self, start: np.ndarray, passes: int = MOST_PASSES) -> Run:
        """Start from the given cluster of each paper."""
        from pubthemes.themes.kernel import cluster

        labels = start.astype(np.int32)
        scores = np.empty((labels.max() + 1, self.papers), np.float32)
        # Narrow counts stay in a core's cache, which saves a sixth of the time.
        narrowest = np.int16 if self.papers < 2**15 else np.int32
        inside = np.zeros((len(scores), len(self._arrays[4])), narrowest)
        cluster(*self._arrays, labels, self._subject_terms, self._settled, passes, scores, inside)
        return Run(labels, scores)
