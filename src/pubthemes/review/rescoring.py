"""The scorer of an analysis whose papers have moved since it was fitted.

The archive keeps the first scorer only. Later ones follow from the papers and their places, so
corrections carry over to new papers, and undoing an edit has no model to restore.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from pubthemes.concepts.table import ConceptTable
from pubthemes.records import Record
from pubthemes.result import Result, members
from pubthemes.review.context import Context
from pubthemes.settings import Settings
from pubthemes.text.corpus import count_words
from pubthemes.text.stream import read_words
from pubthemes.themes.features import Features, feature_matrix
from pubthemes.themes.placing import placements
from pubthemes.themes.scorer import Scorer, fit_scorer
from pubthemes.themes.tfidf import Tfidf
from pubthemes.themes.types import Placement

Members = Mapping[str, np.ndarray]
"""The rows of each theme's papers, by its id."""


def current_scorer(result: Result, context: Context) -> Scorer:
    """The scorer for the themes as they now are."""
    moved = any(edit.placements for edit in result.edits) or any(u.added for u in result.updates)
    if result.scorer and not moved:
        return result.scorer
    return scorer_for(result, context.features(result), members(result.placements))


def scorer_for(result: Result, features: Features, themes: Members) -> Scorer:
    """A scorer for the given themes, which is as strict as the analysis's own."""
    first = result.scorer
    scorer = refit(first, features, themes)
    if first and result.settings.method == "pav-em":
        floors, usual = dict(zip(first.themes, first.floors, strict=True)), np.median(first.floors)
        return replace(scorer, floors=np.array([floors.get(id, usual) for id in themes]))
    return scorer


def share_out(
    result: Result, features: Features, rows: np.ndarray, themes: Members
) -> list[Placement]:
    """Places each paper at `rows` in the nearest of `themes`, however little it fits."""
    scorer = replace(refit(result.scorer, features, themes), floors=np.full(len(themes), -1.0))
    return place_rows(result, features, rows, scorer)


def place_rows(
    result: Result, features: Features, rows: np.ndarray, scorer: Scorer
) -> list[Placement]:
    """Where the scorer puts the papers at `rows`."""
    records = [features.records[row] for row in rows]
    return place(scorer, records, features.concepts.rows(rows), result.settings)


def with_rows(
    placements: Sequence[Placement], rows: np.ndarray, changed: Sequence[Placement]
) -> list[Placement]:
    """`placements`, with `changed` at `rows`."""
    new = dict(zip(rows.tolist(), changed, strict=True))
    return [new.get(row, placement) for row, placement in enumerate(placements)]


def weigh(scorer: Scorer, records: Sequence[Record], concepts: ConceptTable) -> csr_array:
    """Any papers as the scorer reads them; `scorer.scores` takes this."""
    corpus = count_words(read_words(records))
    return scorer.weighting.apply(feature_matrix(corpus, concepts))


def place(
    scorer: Scorer, records: Sequence[Record], concepts: ConceptTable, settings: Settings
) -> list[Placement]:
    """Where each paper belongs. It depends on that paper and the scorer alone."""
    return placements(scorer, weigh(scorer, records, concepts), settings.probability)


def refit(earlier: Scorer | None, features: Features, members: Mapping[str, np.ndarray]) -> Scorer:
    """A scorer for themes whose papers are given, keeping the `earlier` one's calibration."""
    labels = np.full(len(features.records), -1)
    for number, rows in enumerate(members.values()):
        labels[rows] = number
    weighting = Tfidf.fit(features.matrix)
    scorer = fit_scorer(weighting, weighting.apply(features.matrix), labels, list(members))
    return replace(scorer, calibration=earlier.calibration) if earlier else scorer
