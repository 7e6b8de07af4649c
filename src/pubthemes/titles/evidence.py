"""How well each term tells some papers from the rest."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.corpus import Corpus

_ONCE, _REPEATED, _IN_TITLE = 0.3, 0.6, 1.0
_SEARCH_SUBJECT_SHARE = 0.3


class Evidence:
    """How far each paper is about each term, from 0 to 1."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        counts = corpus.counts
        self.titled = np.diff(corpus.in_title.indptr) > 0
        weights = np.where(counts.data > 1, np.float32(_REPEATED), np.float32(_ONCE))
        # With no title, repeating a term is the most that a paper can do.
        weights[np.repeat(~self.titled, np.diff(counts.indptr))] /= _REPEATED
        in_text = csr_array((weights, counts.indices, counts.indptr), shape=counts.shape)
        self.aboutness = in_text.maximum((corpus.in_title > 0) * np.float32(_IN_TITLE))
        self.totals = self.aboutness.sum(axis=0, dtype=np.float64)


class Terms:
    """The terms of one theme or group. Arrays run over `columns`."""

    def __init__(self, evidence: Evidence, members: np.ndarray) -> None:
        corpus = evidence.corpus
        rows = evidence.aboutness[members].tocsc()
        self.columns = np.flatnonzero(np.diff(rows.indptr))
        self._rows = rows
        inside = rows.sum(axis=0, dtype=np.float64)[self.columns]
        self.share = inside / len(members)
        self.outside = evidence.totals[self.columns] - inside
        self.separation = 2 * inside / (len(members) + inside + self.outside)
        """The F1 of the term, taken as a search for these papers."""
        elsewhere = corpus.papers_with[self.columns] - np.diff(rows.indptr)[self.columns]
        self.everywhere = elsewhere > _SEARCH_SUBJECT_SHARE * (len(corpus) - len(members))
        """Marks the subjects of the whole search."""

    def aboutness(self, index: int) -> np.ndarray:
        """How far each of the papers is about one term."""
        column = self.columns[index]
        held = slice(*self._rows.indptr[column : column + 2])
        values = np.zeros(self._rows.shape[0])
        values[self._rows.indices[held]] = self._rows.data[held]
        return values
