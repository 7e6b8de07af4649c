"""The scorer of an analysis whose papers have moved since it was fitted.

The archive keeps the first scorer only. Later ones follow from the papers and their places, so
corrections carry over to new papers, and undoing an edit has no model to restore.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from pubthemes.concepts.table import ConceptTable
from pubthemes.describe.themes import Members
from pubthemes.records import Record
from pubthemes.result import Result, members
from pubthemes.review.context import Context
from pubthemes.settings import Settings
from pubthemes.text.corpus import count_words
from pubthemes.text.stream import read_words
from pubthemes.themes import placing
from pubthemes.themes.features import Features
from pubthemes.themes.finders import finder_for
from pubthemes.themes.partition import labels_of
from pubthemes.themes.profiles import own_scores
from pubthemes.themes.relevance import Relevance
from pubthemes.themes.scorer import Scorer, fit_scorer
from pubthemes.themes.seeds import match_terms
from pubthemes.themes.soundness import with_soundness
from pubthemes.themes.types import Placement


def current_scorer(result: Result, context: Context) -> Scorer:
    """The scorer for the themes as they now are."""
    moved = any(edit.placements for edit in result.edits) or any(u.added for u in result.updates)
    if result.scorer and not moved:
        return result.scorer
    return scorer_for(result, context.features(result), members(result.placements))


def scorer_for(result: Result, features: Features, themes: Members) -> Scorer:
    """A scorer for the given themes, which is as strict as the analysis's own."""
    first = result.scorer
    seeds = {theme.id: theme.seed_terms for theme in result.themes if theme.seed_terms}
    scorer = refit(first, features, themes, seeds)
    if first and first.themes and not finder_for(result.settings).places_all:
        floors, usual = dict(zip(first.themes, first.floors, strict=True)), np.median(first.floors)
        strict = [floors.get(id, usual) for id in themes]
        return replace(scorer, floors=np.where(scorer.is_seeded, scorer.floors, strict))
    return scorer


def refit(
    earlier: Scorer | None,
    features: Features,
    themes: Members,
    seed_terms: Mapping[str, Sequence[str]] | None = None,
) -> Scorer:
    """A scorer for themes whose papers are given, keeping the `earlier` one's calibration."""
    labels = labels_of(themes.values(), len(features.records))
    keys = {id: match_terms(features, terms)[0] for id, terms in (seed_terms or {}).items()}
    scorer = fit_scorer(features.weighted, labels, list(themes), keys)
    return replace(scorer, calibration=earlier.calibration) if earlier else scorer


def rescored(result: Result, features: Features) -> Result:
    """An analysis of format 1, with the test of relevance and soundness. No paper moves."""
    scorer = result.scorer
    if not scorer or not result.themes:
        return result
    now = members(result.placements)
    labels = labels_of((now.get(id, np.empty(0, int)) for id in scorer.themes), len(result.records))
    weighted = scorer.weighting.apply(features.matrix)
    scores = own_scores(weighted, scorer.profiles, labels)
    relevance = Relevance.fit(scorer.weighting, weighted, labels, scores, len(scorer.themes))
    themes = with_soundness(result.themes, now, features)
    return replace(result, themes=themes, scorer=replace(scorer, relevance=relevance))


def share_out(
    result: Result, features: Features, rows: np.ndarray, themes: Members
) -> list[Placement]:
    """Places each paper at `rows` in the nearest of `themes`, however little it fits."""
    return place_rows(result, features, rows, refit(result.scorer, features, themes).lenient())


def place_rows(
    result: Result, features: Features, rows: np.ndarray, scorer: Scorer
) -> list[Placement]:
    """Where a scorer that was fitted on `features` puts the papers at `rows`."""
    return placing.placements(scorer, features.weighted.values[rows], result.settings.probability)


def with_rows(
    placements: Sequence[Placement], rows: np.ndarray, changed: Sequence[Placement]
) -> list[Placement]:
    """`placements`, with `changed` at `rows`."""
    new = dict(zip(rows.tolist(), changed, strict=True))
    return [new.get(row, placement) for row, placement in enumerate(placements)]


def weigh(scorer: Scorer, records: Sequence[Record], concepts: ConceptTable) -> csr_array:
    """Any papers as the scorer reads them; `scorer.scores` takes this."""
    return placing.weigh(scorer, count_words(read_words(records)), concepts)


def place(
    scorer: Scorer, records: Sequence[Record], concepts: ConceptTable, settings: Settings
) -> list[Placement]:
    """Where each paper belongs. It depends on that paper and the scorer alone."""
    return placing.placements(scorer, weigh(scorer, records, concepts), settings.probability)
