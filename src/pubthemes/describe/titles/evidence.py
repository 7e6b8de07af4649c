"""How well each term tells some papers from the rest."""

import numpy as np
from scipy.sparse import csr_array

from pubthemes.text.corpus import Corpus

MOST_PAPERS = 400
"""A larger theme is judged by an even sample, so its title costs no more time."""
_ONCE, _REPEATED = 0.25, 0.55
_SEARCH_SHARE, _SEARCH_REACH = 0.2, 0.28
_ENRICHED = 1.7
_BLOCK = 10_000


def aboutness(counts: csr_array, in_title: csr_array) -> csr_array:
    """How far each paper is about each term: 1 in the title, less in the abstract."""
    weights = np.where(counts.data > 1, np.float32(_REPEATED), np.float32(_ONCE))
    # With no title, repeating a term is the most that a paper can do.
    untitled = np.repeat(np.diff(in_title.indptr) == 0, np.diff(counts.indptr))
    weights[untitled & (counts.data > 2)] = 1
    in_text = csr_array((weights, counts.indices, counts.indptr), shape=counts.shape)
    return in_text.maximum((in_title > 0).astype(np.float32))


def total_aboutness(corpus: Corpus) -> np.ndarray:
    """Each term's aboutness, summed over all the papers."""
    totals = np.zeros(len(corpus.terms))
    for start in range(0, len(corpus), _BLOCK):
        block = slice(start, start + _BLOCK)
        rows = aboutness(corpus.counts[block], corpus.in_title[block])
        totals += np.bincount(rows.indices, rows.data, len(totals))
    return totals


def even_sample(papers: np.ndarray, size: int) -> np.ndarray:
    """At most `size` of the papers, evenly spaced and in order."""
    return papers if len(papers) <= size else papers[np.arange(size) * len(papers) // size]


class Evidence:
    """The terms of one theme or group. Arrays run over `columns`, the terms that it has."""

    def __init__(self, corpus: Corpus, totals: np.ndarray, members: np.ndarray) -> None:
        self.papers = even_sample(members, MOST_PAPERS)
        rows = aboutness(corpus.counts[self.papers], corpus.in_title[self.papers])
        self.columns, places = np.unique(rows.indices, return_inverse=True)
        shape = (len(self.papers), len(self.columns))
        self._terms = csr_array((rows.data, places, rows.indptr), shape=shape).T.tocsr()
        self.share = self.shares(np.ones(shape[0]))
        """The mean aboutness of the papers."""
        self.reach = np.diff(self._terms.indptr) / max(shape[0], 1)
        self.headline_share = np.bincount(places, rows.data == 1, shape[1]) / max(shape[0], 1)
        inside = self.share * len(members)
        outside = np.maximum(totals[self.columns] - inside, 0)
        self.precision = inside / (inside + outside)
        self.f1 = 2 * inside / (len(members) + inside + outside)
        """Taking the term as a search for these papers."""
        rest = len(corpus) - len(members)
        mentions = corpus.papers_with[self.columns] - self.reach * len(members)
        widespread = (outside > _SEARCH_SHARE * rest) | (mentions > _SEARCH_REACH * rest)
        self.everywhere = widespread & (outside > 1)
        """Marks the subjects of the whole search."""
        self.enriched = self.share * rest > _ENRICHED * outside
        """Marks the terms that these papers are clearly more about than the rest are."""

    def shares(self, weights: np.ndarray) -> np.ndarray:
        """The weighted mean aboutness of the papers."""
        return self._terms @ weights / max(weights.sum(), 1e-9)

    def aboutness(self, index: int) -> np.ndarray:
        """How far each of `papers` is about one term."""
        held = slice(*self._terms.indptr[index : index + 2])
        values = np.zeros(len(self.papers))
        values[self._terms.indices[held]] = self._terms.data[held]
        return values
