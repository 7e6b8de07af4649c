"""How often a theme's top terms occur together: Equation 4 of the theme paper."""

from collections.abc import Sequence

import numpy as np

from pubthemes.text.corpus import Corpus, take_columns


def npmi(corpus: Corpus, term_lists: Sequence[Sequence[str]], top: int) -> float:
    """NPMI summed over the pairs of each list's `top` keys, then averaged over the lists.

    As in the paper, ε = 1/D is added to each pair's share of the D papers.
    """
    total, sums = len(corpus), []
    columns = [[corpus.column[key] for key in keys if key in corpus.column] for keys in term_lists]
    wanted = [column for kept in columns for column in kept[:top]]
    present = take_columns(corpus.counts, wanted).astype(bool).astype(float).tocsc()
    ends = np.cumsum([len(kept[:top]) for kept in columns])
    for start, end in zip([0, *ends], ends, strict=False):
        terms = present[:, start:end]
        together = (terms.T @ terms).toarray() / total
        alone = np.diag(together)
        i, j = np.nonzero(np.triu(together + 1 / total < 1, 1) & (np.outer(alone, alone) > 0))
        joint = together[i, j] + 1 / total
        sums.append(np.sum(np.log(joint / (alone[i] * alone[j])) / -np.log(joint)))
    return float(np.mean(sums)) if sums else 0.0
