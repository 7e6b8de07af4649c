"""The terms that describe a theme."""

from collections import Counter

import numpy as np

from pubthemes.text.corpus import Corpus
from pubthemes.themes.types import SubjectTerm

_SHOWN = 15
_CANDIDATES = 150
_FRAGMENT_SHARE = 0.95
_USUAL_SHARE = 0.7
"""A phrase stands for one of its parts when it has this share of the part's papers."""


def subject_terms(corpus: Corpus, members: np.ndarray) -> tuple[SubjectTerm, ...]:
    """The terms of largest alpha, each as the phrase it usually occurs in, with no repeats."""
    inside = np.bincount(corpus.counts[members].indices, minlength=len(corpus.terms))
    found = np.flatnonzero(inside >= min(2, len(members)))
    alpha = alpha_of(inside[found], corpus.papers_with[found], len(members), len(corpus))
    # Frequency breaks ties, so a theme that is the whole set still gets terms.
    best = np.lexsort((-inside[found], -alpha))[:_CANDIDATES]
    papers = {corpus.terms[column]: int(inside[column]) for column in found[best]}
    before, after = Counter[str](), Counter[str]()
    for key, count in papers.items():
        before[key.partition(" ")[2]] += count
        after[key.rpartition(" ")[0]] += count
    chosen: list[SubjectTerm] = []
    said: list[str] = []
    for key, weight in zip(papers, alpha[best].tolist(), strict=True):
        key = _in_full(key, papers, corpus)
        # "Density lipoprotein" is nearly always the end of a longer phrase.
        if " " in key and max(before[key], after[key]) >= _FRAGMENT_SHARE * papers[key]:
            continue
        forms = [key, *filter(None, [corpus.long_forms.get(key)])]
        if not any(_repeats(form, said) for form in forms):
            chosen.append(SubjectTerm(key, corpus.labels[corpus.column[key]], round(weight, 2)))
            said += forms
            if len(chosen) == _SHOWN:
                break
    return tuple(chosen)


def _in_full(key: str, papers: dict[str, int], corpus: Corpus) -> str:
    """The longest phrase, or long form, that stands for `key`."""
    enough, part, long_form = _USUAL_SHARE * papers[key], f" {key} ", corpus.long_forms.get(key)
    if long_form in papers and papers[long_form] >= enough and long_form.count(" ") < 4:
        return long_form
    usual = (other for other, count in papers.items() if count >= enough and part in f" {other} ")
    return max(usual, key=lambda other: other.count(" "))


def _repeats(key: str, said: list[str]) -> bool:
    """Whether the term is part of an earlier one, holds one, or only continues one."""
    words = key.split()
    for other in said:
        earlier = other.split()
        if set(words) <= set(earlier) or set(earlier) <= set(words):
            return True
        if words[0] == earlier[-1] or words[-1] == earlier[0]:
            return True
    return False


def alphas(corpus: Corpus, members: np.ndarray) -> np.ndarray:
    """Each term's alpha for a theme of the given papers; 0 unless they have it more than most."""
    inside = np.bincount(corpus.counts[members].indices, minlength=len(corpus.terms))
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
