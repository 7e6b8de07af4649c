"""Clusters for the diseases that an update brings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import vstack

from pubthemes.concepts.mentions import Concept
from pubthemes.diseases import naming
from pubthemes.diseases.aboutness import Aboutness
from pubthemes.diseases.placing import fit_centres
from pubthemes.diseases.types import Centres, DiseaseCluster, DiseaseClusters
from pubthemes.diseases.weighting import Weights

_MAIN = 0.5
"""A paper counts towards a new cluster if it dwells on the disease at least this much."""


def with_arrivals(
    diseases: DiseaseClusters,
    weights: Weights,
    aboutness: Aboutness,
    strays: np.ndarray,
    smallest: float,
) -> DiseaseClusters:
    """With a cluster, as yet empty, for each disease that `smallest` of the `strays` are about.

    `strays` marks the papers that are in no named cluster. The earlier centres stay as they are.
    """
    model = diseases.model
    assert model is not None
    concepts, labels = _common_diseases(aboutness, strays, smallest)
    if not concepts:
        return diseases
    last = max(int(cluster.id[1:]) for cluster in diseases.clusters)
    leading = naming.leading_concepts(aboutness, labels)
    new = [
        DiseaseCluster(f"D{last + 1 + number}", concept.name, 0, leading[number])
        for number, concept in enumerate(concepts)
    ]
    old = model.centres
    centres = fit_centres(weights, labels, old.word_weight, selective=old.selective)
    model = replace(
        model,
        centres=_joined(old, centres),
        ids=(*model.ids, *(cluster.id for cluster in new)),
        diseases=(*model.diseases, *((concept.id,) for concept in concepts)),
    )
    clusters = sorted([*diseases.clusters, *new], key=lambda cluster: cluster.id == model.other)
    return replace(diseases, clusters=tuple(clusters), model=model)


def _common_diseases(
    aboutness: Aboutness, strays: np.ndarray, smallest: float
) -> tuple[Sequence[Concept], np.ndarray]:
    """The diseases with enough strays, and which of them each paper has; -1 for none."""
    main = (aboutness.inherited >= _MAIN).astype(np.float32)
    written = (aboutness.direct > 0) * main
    specific = np.array([not concept.general for concept in aboutness.concepts], bool)
    labels = np.full(len(strays), -1)
    found: list[Concept] = []
    while True:
        free = np.flatnonzero(strays & (labels < 0))
        papers, writing = main[free].sum(axis=0), written[free].sum(axis=0)
        # A heading that the papers only reach through its subtypes is no one disease.
        enough = (papers >= smallest) & (3 * writing >= papers)
        if not enough.any():
            return found, labels
        # "Neoplasms" takes what is left when no one cancer has enough papers.
        enough = enough & specific if (enough & specific).any() else enough
        best = (writing * enough).argmax()
        labels[free[main[free][:, [best]].sum(axis=1) > 0]] = len(found)
        found.append(aboutness.concepts[best])


def _joined(first: Centres, second: Centres) -> Centres:
    return replace(
        first,
        concepts=vstack([first.concepts, second.concepts], format="csr"),
        words=vstack([first.words, second.words], format="csr"),
        shares=np.vstack([first.shares, second.shares]),
        typical=np.append(first.typical, second.typical),
    )
