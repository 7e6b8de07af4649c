"""From weighted papers to named clusters."""

import numpy as np

from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.table import ConceptTable
from pubthemes.diseases import grouping, naming
from pubthemes.diseases.aboutness import Aboutness
from pubthemes.diseases.kmeans import kmeans, renumbered
from pubthemes.diseases.placing import NO_DISEASE, OTHER, fit_centres, nearest, place
from pubthemes.diseases.types import (
    Centres,
    ClusterModel,
    ClusterWeighting,
    DiseaseCluster,
    DiseaseClusters,
)
from pubthemes.diseases.weighting import Weights, emphasis
from pubthemes.errors import TooFewPapersError
from pubthemes.text.corpus import Corpus

MOST_FITTED = 20_000
"""The centres are fitted to a sample of this many papers, and then place all of them."""
_MOSTLY = 0.75
"""With a smaller share of its papers on its diseases, a cluster's name ends "and others"."""
_TIE_BREAK = 1e-3
"""The published schemes use no words, except for a paper whose phrases are in no centre."""


class ClusterFinder:
    """Clusters one set of papers under one weighting, for any number of clusters."""

    def __init__(
        self,
        weighting: ClusterWeighting,
        weights: Weights,
        concepts: ConceptTable,
        corpus: Corpus,
        seed: int,
    ) -> None:
        self._weighting, self._weights, self._seed = weighting, weights, seed
        self._concepts, self._corpus = concepts, corpus
        shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(weights.mentions))
        self._sample = np.sort(shuffled[:MOST_FITTED])

    def _centres(self, k: int | None) -> Centres:
        """Fit k centres; with None, one for each disease that has enough papers."""
        weights, rng = self._weights.rows(self._sample), np.random.default_rng(self._seed)
        if k is None:
            aboutness = Aboutness(self._concepts.rows(self._sample), self._weighting.kinds)
            labels = grouping.by_disease(weights, aboutness)
            return fit_centres(weights, labels, grouping.WORD_WEIGHT, selective=True)
        if self._weighting.associations is None:
            labels, word_weight = grouping.into_k(weights, k, rng), grouping.WORD_WEIGHT
        else:
            labels, word_weight = kmeans(weights.concepts, k, rng), _TIE_BREAK
        return fit_centres(weights, labels, word_weight, selective=False)

    def clusters(self, k: int | None) -> DiseaseClusters:
        """The clusters, largest first, named after the papers' concepts."""
        centres, kinds = self._centres(k), self._weighting.kinds
        aboutness, count = Aboutness(self._concepts, kinds), len(centres.typical)
        placed = nearest(centres, self._weights)
        named: list[tuple[Concept, ...]] = [()] * count
        found = naming.named_for(aboutness, renumbered(placed))
        for centre, concepts in zip(np.unique(placed[placed >= 0]), found, strict=True):
            named[centre] = concepts
        diseases = tuple(tuple(concept.id for concept in concepts) for concepts in named)
        if centres.selective:
            placed = place(centres, self._weights, aboutness.of(diseases))
        rows = np.where(placed == OTHER, count, placed)
        used, sizes = np.unique(rows[rows != NO_DISEASE], return_counts=True)
        labels = renumbered(rows)
        names = [
            _name(named[centre], aboutness, np.flatnonzero(rows == centre))
            if centre < count
            else "Other " + " and ".join(f"{kind}s" for kind in kinds)
            for centre in used
        ]
        names = naming.distinct(names, labels, self._corpus)
        leading = naming.leading_concepts(aboutness, labels)
        ids, clusters = [""] * (count + 1), []
        for number, at in enumerate(np.lexsort((-sizes, used == count)), 1):
            ids[used[at]] = f"D{number}"
            clusters.append(DiseaseCluster(f"D{number}", names[at], int(sizes[at]), leading[at]))
        model = ClusterModel(self._weighting, centres, tuple(ids[:count]), ids[count], diseases)
        return DiseaseClusters(tuple(clusters), ids_of(model, placed), model)


def _name(concepts: tuple[Concept, ...], aboutness: Aboutness, members: np.ndarray) -> str:
    """A cluster that was made to take papers on other diseases says so."""
    about = aboutness.of([[concept.id for concept in concepts]], members)
    is_mixed = about.count_nonzero() < _MOSTLY * len(members)
    return naming.name_of(concepts) + naming.MIXED * bool(is_mixed)


def ids_of(model: ClusterModel, placed: np.ndarray) -> tuple[str, ...]:
    """The cluster id for each outcome of `place`, or an empty string."""
    ids = {**dict(enumerate(model.ids)), OTHER: model.other, NO_DISEASE: ""}
    return tuple(map(ids.__getitem__, placed.tolist()))


def check_enough(concepts: ConceptTable, kinds: tuple[str, ...], k: int | None) -> None:
    """Raise TooFewPapersError unless k papers, or with no k at least one, mention a concept."""
    total, kind = concepts.counts.shape[0], " or ".join(kinds)
    having = np.count_nonzero(np.diff(emphasis(concepts, kinds).indptr))
    if not having:
        raise TooFewPapersError(
            f"There are no {kind} clusters: no title or abstract mentions a {kind}."
        )
    if k and k > having:
        cause = (
            f"the number of papers is {total:,}"
            if k > total
            else f"a {kind} is mentioned in only {having:,} of the {total:,} papers"
        )
        raise TooFewPapersError(
            f"Cannot make {k:,} {kind} clusters: {cause}. Choose a smaller k, or leave it out."
        )
