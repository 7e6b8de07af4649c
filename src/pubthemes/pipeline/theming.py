"""The steps from features to themes, which analyze, assign, update and edit share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from pubthemes.concepts.table import ConceptTable
from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import SERIAL, Workers
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.text.corpus import count_words
from pubthemes.text.space import unit_rows
from pubthemes.text.stream import read_words
from pubthemes.themes.embedding import text_axes
from pubthemes.themes.features import Features, feature_matrix
from pubthemes.themes.finders import by_consensus
from pubthemes.themes.partition import members_of
from pubthemes.themes.placing import placements
from pubthemes.themes.scorer import Scorer, fit_scorer
from pubthemes.themes.tfidf import Tfidf
from pubthemes.themes.types import Placement


def weigh(scorer: Scorer, records: Sequence[Record], concepts: ConceptTable) -> csr_array:
    """Any papers as the scorer reads them; `scorer.scores` takes this."""
    corpus = count_words(read_words(records))
    return scorer.weighting.apply(feature_matrix(corpus, concepts))


def place(
    scorer: Scorer, records: Sequence[Record], concepts: ConceptTable, settings: Settings
) -> list[Placement]:
    """Where each paper belongs. It depends on that paper and the scorer alone."""
    return placements(scorer, weigh(scorer, records, concepts), settings.probability)


@dataclass(frozen=True)
class Found:
    """The papers of a theme that was found among some rows, and how stable it is."""

    members: np.ndarray
    stability: float


def find_among(
    features: Features, rows: np.ndarray, settings: Settings, workers: Workers = SERIAL
) -> list[Found]:
    """Themes among some of the papers, largest first. Papers that fit none are left out."""
    try:
        fit = by_consensus(features.matrix.rows(rows), settings, workers)
    except TooFewPapersError:
        return []
    parts = zip(members_of(fit.labels), fit.stability, strict=True)
    return [Found(rows[members], stability or 0.0) for members, stability in parts]


def refit(earlier: Scorer | None, features: Features, members: Mapping[str, np.ndarray]) -> Scorer:
    """A scorer for themes whose papers are given, keeping the `earlier` one's calibration."""
    labels = np.full(len(features.records), -1)
    for number, rows in enumerate(members.values()):
        labels[rows] = number
    weighting = Tfidf.fit(features.matrix)
    scorer = fit_scorer(weighting, weighting.apply(features.matrix), labels, list(members))
    return replace(scorer, calibration=earlier.calibration) if earlier else scorer


def vectors(features: Features, settings: Settings) -> np.ndarray:
    """Unit rows for the map."""
    weighted = Tfidf.fit(features.matrix).apply(features.matrix)
    return unit_rows(weighted @ text_axes(weighted, settings.random("text axes")))
