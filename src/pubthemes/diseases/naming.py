"""A name for each cluster, from its diseases."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from pubthemes.concepts.mentions import Concept
from pubthemes.diseases.aboutness import Aboutness
from pubthemes.text.corpus import Corpus
from pubthemes.text.space import sums

SECOND_NAME = 0.7
"""An unrelated concept joins the name if it fits this well, compared with the best."""
LEFT_OUT = 0.05
"""A name is widened to take in this share of its cluster."""
JOINER = " / "
MIXED = " and others"
LISTED = 10


def named_for(aboutness: Aboutness, labels: np.ndarray) -> list[tuple[Concept, ...]]:
    """The concept that best tells each cluster from the rest, and one more where it is needed."""
    fit = aboutness.fit(labels)[0]
    about = (aboutness.inherited > 0).astype(np.float32)
    specific = np.array([not concept.general for concept in aboutness.concepts])
    own_share = sums(about, labels) / np.maximum(about.sum(axis=0), 1) * specific
    named = []
    for cluster in range(len(fit)):
        columns = _best_fitting(aboutness, fit[cluster])
        if len(columns) == 1:
            members = np.flatnonzero(labels == cluster)
            columns = _widened(aboutness, columns[0], members, own_share[cluster])
        named.append(tuple(aboutness.concepts[column] for column in columns))
    return named


def _best_fitting(aboutness: Aboutness, fit: np.ndarray) -> list[int]:
    """The best concept, and an unrelated one that does about as well: "Nausea / Vomiting"."""
    best = np.argsort(-fit, kind="stable")[:LISTED]
    related = aboutness.related(best)
    rivals = best[~(related[0] | related[:, 0]) & (fit[best] > SECOND_NAME * fit[best[0]])]
    return [best[0], *rivals[:1]]


def _widened(aboutness: Aboutness, first: int, members: np.ndarray, own: np.ndarray) -> list[int]:
    """With the disease of many members whom `first` leaves out.

    `own` is the share of each concept's papers that are in this cluster.
    """
    left_out = members[aboutness.inherited[members][:, [first]].sum(axis=1) == 0]
    gains = aboutness.direct[left_out].sum(axis=0) * (own >= 0.5)
    second = int(gains.argmax())
    if gains[second] < max(3, LEFT_OUT * len(members)):
        return [first]
    return [first, second]


def name_of(concepts: Sequence[Concept]) -> str:
    """The name of a cluster that is about these concepts."""
    return JOINER.join(concept.name for concept in concepts)


def ids_in(name: str, concepts: Sequence[Concept]) -> tuple[str, ...]:
    """The concepts that a cluster's name stands for, whatever `distinct` added to it."""
    padded = JOINER + re.sub(r" \(\d+\)$", "", name) + JOINER
    return tuple(
        concept.id
        for concept in concepts
        if any(JOINER + concept.name + after in padded for after in (JOINER, ": ", MIXED))
    )


def leading_concepts(aboutness: Aboutness, labels: np.ndarray) -> list[tuple[str, ...]]:
    """The names of the concepts that each cluster's papers are most about."""
    listed = []
    for weight in sums(aboutness.direct, labels):
        found = [
            aboutness.concepts[c]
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
