"""The scorer of an analysis whose papers have moved since it was fitted.

The archive keeps the first scorer only. Later ones follow from the papers and their places, so
corrections carry over to new papers, and undoing an edit has no model to restore.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pubthemes.pipeline.theming import place, refit
from pubthemes.result import Result
from pubthemes.themes.features import Features
from pubthemes.themes.scorer import Scorer
from pubthemes.themes.types import Placement

Members = Mapping[str, np.ndarray]
"""The rows of each theme's papers, by its id."""


def members(placements: Sequence[Placement]) -> Members:
    """Each theme's rows, most typical first. The themes are in the order of their ids."""
    rows = defaultdict(list)
    for row in sorted(range(len(placements)), key=lambda row: -placements[row].typicality):
        rows[placements[row].theme].append(row)
    return {id: np.array(rows[id]) for id in sorted(rows, key=lambda id: (len(id), id)) if id}


def current_scorer(result: Result) -> Scorer:
    """The scorer for the themes as they now are."""
    moved = any(edit.placements for edit in result.edits) or any(u.added for u in result.updates)
    if result.scorer and not moved:
        return result.scorer
    features = Features.of(result.records, result.concepts)
    return scorer_for(result, features, members(result.placements))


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
