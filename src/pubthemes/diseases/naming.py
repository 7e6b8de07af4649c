"""A name for each cluster, from its diseases."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pubthemes.diseases.subjects import Subjects
from pubthemes.text.corpus import Corpus
from pubthemes.text.space import sums

SECOND_NAME = 0.7
"""An unrelated concept joins the name if it fits this well, compared with the best."""
LISTED = 10


def names(subjects: Subjects, labels: np.ndarray) -> list[str]:
    """The concept that best tells each cluster from the rest, or two that do about equally."""
    return [_name(subjects, fit) for fit in subjects.fit(labels)[0]]


def _name(subjects: Subjects, fit: np.ndarray) -> str:
    best = np.argsort(-fit, kind="stable")[:LISTED]
    related = subjects.related(best)
    rivals = best[~(related[0] | related[:, 0]) & (fit[best] > SECOND_NAME * fit[best[0]])]
    return " / ".join(subjects.concepts[column].name for column in (best[0], *rivals[:1]))


def leading_concepts(subjects: Subjects, labels: np.ndarray) -> list[tuple[str, ...]]:
    """The names of the concepts that each cluster's papers are most about."""
    listed = []
    for weight in sums(subjects.direct, labels):
        found = [
            subjects.concepts[c]
            for c in np.argsort(-weight, kind="stable")[: 3 * LISTED]
            if weight[c]
        ]
        specific = [concept for concept in found if not concept.general] or found
        listed.append(tuple(dict.fromkeys(concept.name for concept in specific))[:LISTED])
    return listed


def distinct(given: Sequence[str], labels: np.ndarray, corpus: Corpus) -> list[str]:
    """Clusters that share a name each get the term that best tells them from their namesakes."""
    result = list(given)
    if len(set(given)) == len(given):
        return result
    papers = sums((corpus.counts > 0).astype(np.float32), labels)
    sizes = np.bincount(labels[labels >= 0])
    for cluster, name in enumerate(given):
        others = [row for row, other in enumerate(given) if other == name and row != cluster]
        if not others or not corpus.terms:
            continue
        inside, outside = papers[cluster], papers[others].sum(axis=0)
        # The share of a term's papers that are here keeps everyday words out.
        lead = (inside / sizes[cluster] - outside / sizes[others].sum()) * np.sqrt(
            inside / np.maximum(corpus.papers_with, 1)
        )
        # A phrase says more than a word of it that does as well.
        lead *= 1 + 0.1 * corpus.lengths
        fresh = (
            corpus.labels[column]
            for column in np.argsort(-lead, kind="stable")[:LISTED]
            if lead[column] > 0 and corpus.labels[column].lower() not in name.lower()
        )
        if term := next(fresh, ""):
            result[cluster] = f"{name}: {term}"
    seen: Counter[str] = Counter()
    for cluster, name in enumerate(result):
        seen[name] += 1
        result[cluster] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return result
