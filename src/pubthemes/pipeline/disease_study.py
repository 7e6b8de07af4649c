"""Shah and Luo's experiments: closest concepts (Table I) and the sweep over k (Figures 1-3)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.diseases.clusterer import check_enough
from pubthemes.diseases.phrases import length_counts, phrase, phrase_table
from pubthemes.diseases.schemes import TRAINED, WITH_VECTORS, VectorSource, phrase_vectors
from pubthemes.errors import InputError, UsageError
from pubthemes.measures.purity import Agreement, agreement, check_labelled
from pubthemes.pipeline.diseases import clusterer
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.text.space import unit_rows
from pubthemes.themes.features import Features


@dataclass(frozen=True)
class Neighbour:
    """A concept's association with one of its closest."""

    concept: str
    neighbour: str
    score: float
    papers: int
    """How many papers mention the neighbour."""


@dataclass(frozen=True)
class Sweep:
    """Agreement with the labels by scheme and k, and the count of phrases by their length."""

    scores: Mapping[str, Mapping[int, Agreement]]
    lengths: Mapping[int, int]


def closest_concepts(
    asked: Sequence[str],
    records: Sequence[Record],
    settings: Settings,
    *,
    top: int = 10,
    finder: Finder,
    vectors: VectorSource = TRAINED,
    progress: Progress = SILENT,
) -> list[Neighbour]:
    """For each phrase asked, the `top` phrases of the papers with the greatest cosine."""
    if settings.scheme not in WITH_VECTORS:
        raise UsageError(f"Closest concepts need the word or term scheme, not {settings.scheme}.")
    vectors.check([settings.scheme])
    table = phrase_table(records, finder, settings.kinds)
    check_enough(table, settings.kinds, None)
    phrases = [concept.id for concept in table.concepts]
    wanted = [_position(text, phrases, settings.kinds) for text in asked]
    unit = unit_rows(phrase_vectors(phrases, records, settings, vectors, finder, progress)[0])
    papers, having = (table.counts > 0).sum(axis=0), np.flatnonzero(unit.any(axis=1))
    found = []
    for own in dict.fromkeys(wanted):
        if own not in having:
            cause = f"is not in {vectors.file}" if vectors.file else "needs more text to train on"
            raise InputError(f"The vector of {phrases[own]!r} {cause}.")
        cosines, others = unit @ unit[own], having[having != own]
        found += [
            Neighbour(phrases[own], phrases[other], float(cosines[other]), int(papers[other]))
            for other in others[np.argsort(-cosines[others], kind="stable")[:top]]
        ]
    return found


def _position(text: str, phrases: list[str], kinds: tuple[str, ...]) -> int:
    if (key := phrase(text)) in phrases:
        return phrases.index(key)
    alike = " or ".join(map(repr, get_close_matches(key, phrases)))
    hint = f" Did you mean {alike}?" if alike else ""
    raise InputError(f"No paper mentions {text!r} as a {' or '.join(kinds)}.{hint}")


def sweep(
    records: Iterable[Record],
    settings: Settings,
    schemes: Sequence[str],
    most: int = 30,
    *,
    finder: Finder,
    vectors: VectorSource = TRAINED,
    progress: Progress = SILENT,
) -> Sweep:
    """Score each scheme against the papers' labels for k from 2 to `most`."""
    each = {scheme: replace(settings, scheme=scheme) for scheme in schemes}
    vectors.check(list(each), settings.threshold)
    papers = sorted(records, key=lambda record: record.id)
    labels = [paper.label for paper in papers]
    check_labelled(labels)
    progress.stage("Finding concepts")
    concepts = finder.table(papers)
    corpus = Features.of(papers, concepts).corpus
    check_enough(concepts, settings.kinds, most)
    scores: dict[str, dict[int, Agreement]] = {}
    for scheme, own in each.items():
        fitted = clusterer(papers, corpus, concepts, own, finder, vectors, progress)
        progress.stage(f"Clustering with the {scheme} scheme", most - 1)
        scores[scheme] = {}
        for k in range(2, most + 1):
            scores[scheme][k] = agreement(labels, fitted.clusters(k).labels)
            progress.advance()
    return Sweep(scores, length_counts(phrase_table(papers, finder, settings.kinds)))
