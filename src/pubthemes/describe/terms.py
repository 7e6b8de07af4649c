"""The terms that describe a theme."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from pubthemes.describe.repeats import without_repeats
from pubthemes.text.corpus import Corpus
from pubthemes.text.space import column_sizes
from pubthemes.themes.types import SubjectTerm

_CANDIDATES, _SHORTLIST, _SHOWN = 150, 40, 15
_CONTRASTING = 10
_BY_ALPHA_ALONE = 2
_COHERENCE = 6.0
"""What a mean NPMI of 1 with the terms before it adds to a term's log alpha."""


def subject_terms(corpus: Corpus, members: np.ndarray) -> tuple[SubjectTerm, ...]:
    """Terms of large alpha that occur together, each as its usual phrase, with no repeats."""
    inside = column_sizes(corpus.counts[members])
    terms = _by_alpha(corpus, inside, len(members), corpus.papers_with, len(corpus), _SHORTLIST)
    return _coherent(terms, corpus) if len(terms) > _BY_ALPHA_ALONE else tuple(terms)


def _by_alpha(
    corpus: Corpus, inside: np.ndarray, size: int, in_all: np.ndarray, total: int, most: int
) -> list[SubjectTerm]:
    """Each term is in `inside` of `size` papers, and in `in_all` of the `total` around them."""
    found = np.flatnonzero(inside >= min(2, max(1, size)))
    alpha = alpha_of(inside[found], in_all[found], size, total)
    # Frequency breaks ties, so a theme that is the whole set still gets terms.
    best = np.lexsort((-inside[found], -alpha))[: round(most * _CANDIDATES / _SHORTLIST)]
    keys = [corpus.terms[column] for column in found[best]]
    weight = dict(zip(keys, alpha[best].round(2).tolist(), strict=True))
    papers = dict(zip(keys, inside[found[best]].tolist(), strict=True))
    return [
        SubjectTerm(full, corpus.labels[corpus.column[full]], weight[key])
        for key, full in islice(without_repeats(papers, corpus.long_forms), most)
    ]


def _coherent(terms: list[SubjectTerm], corpus: Corpus) -> tuple[SubjectTerm, ...]:
    """Choose term after term, favouring those whose words go with the words so far.

    In a small or mixed theme, alpha alone lets in words that a few of its papers share by chance.
    """
    words = sorted({word for term in terms for word in term.key.split() if word in corpus.column})
    has = np.array([[word in own for word in words] for own in (t.key.split() for t in terms)])
    present = corpus.by_term[:, [corpus.column[word] for word in words]]
    joint = (present.T @ present).toarray() / (len(corpus) + 1)
    alone, some = np.diag(joint), np.maximum(joint, 1e-9)
    npmi = np.where(joint > 0, np.log(some / np.outer(alone, alone).clip(1e-9)) / -np.log(some), 0)
    strength = np.log([term.weight + 0.01 for term in terms])
    chosen = list(range(_BY_ALPHA_ALONE))
    while len(chosen) < min(_SHOWN, len(terms)):
        seen = has[chosen].any(axis=0)
        new = has & ~seen
        fit = new @ (npmi @ seen) / np.maximum(new.sum(axis=1) * seen.sum(), 1)
        scores = strength + _COHERENCE * fit
        scores[chosen] = -np.inf
        chosen.append(int(scores.argmax()))
    return tuple(terms[index] for index in chosen)


def alphas(corpus: Corpus, members: np.ndarray) -> np.ndarray:
    """Each term's alpha for a theme of the given papers; 0 unless they have it more than most."""
    inside = column_sizes(corpus.counts[members])
    alpha = np.zeros(len(corpus.terms))
    found = np.flatnonzero(inside)
    alpha[found] = alpha_of(inside[found], corpus.papers_with[found], len(members), len(corpus))
    return alpha


def alpha_of(s: np.ndarray, n_t: np.ndarray, n: int, total: int) -> np.ndarray:
    """The log-likelihood gained by tying a term to a theme.

    The term is in `n_t` of `total` papers, and in `s` of the theme's `n`.
    """
    s = s - ((s == n_t) | (s == n))
    cells = (s, n_t - s, n - s, np.maximum(total - n - n_t + s, 0), total)
    margins = (n_t, n, total - n, total - n_t)
    gain = sum(x * np.log(np.maximum(x, 1)) for x in cells) - sum(
        x * np.log(np.maximum(x, 1)) for x in margins
    )
    return np.where(s * total > n_t * n, gain, 0.0)


def contrasting_terms(
    corpus: Corpus, parts: Sequence[np.ndarray]
) -> Iterator[tuple[SubjectTerm, ...]]:
    """For each part of a theme, a few terms that tell it from the other parts."""
    having = [column_sizes(corpus.counts[rows]) for rows in parts]
    in_all, total = np.sum(having, axis=0), sum(map(len, parts))
    for rows, inside in zip(parts, having, strict=True):
        yield tuple(_by_alpha(corpus, inside, len(rows), in_all, total, _CONTRASTING))
