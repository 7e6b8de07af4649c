"""Finding sub-themes, and themes among the papers that have none."""

from dataclasses import replace

import numpy as np

from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import Workers
from pubthemes.result import Result, members
from pubthemes.review.context import Context
from pubthemes.review.new_themes import grow, renamed
from pubthemes.review.novelty import Found, find_among
from pubthemes.review.rescoring import refit, share_out, with_rows
from pubthemes.review.revision import fresh_ids, revised, with_described
from pubthemes.themes.features import Features
from pubthemes.themes.types import Theme

_DETAILS = (0.5, 1, 2, 4)
"""Tried in turn until there are enough sub-themes, so that a split gives the main ones first."""


def split_theme(result: Result, parent: Theme, into: int | None, context: Context) -> Result:
    """`parent` gives way to its sub-themes, which share out all of its papers."""
    features = context.features(result)
    rows = np.sort(members(result.placements)[parent.id])
    found = _parts(result, features, rows, into or 2, context.workers)
    while into and len(found) > into:
        found = _closest_joined(features, found)
    parts = {f"part {number}": one for number, one in enumerate(found)}
    seeds = {name: one.members for name, one in parts.items()}
    placed = share_out(result, features, rows, seeds) if parts else []
    sizes = {name: len(own) for name, own in members(placed).items()}
    if len(sizes) < (into or 2):
        raise TooFewPapersError(
            f"The {len(rows):,} papers of {parent.id} are too few, or too alike, "
            f"to make {into or 2} sub-themes."
        )
    names = sorted(sizes, key=lambda name: -sizes[name])
    ids = dict(zip(names, fresh_ids(result, "T"), strict=False))
    placements = with_rows(result.placements, rows, renamed(placed, ids))
    untitled = [
        Theme(id, "", 0, parent.group, (), stability=parts[name].stability, hidden=parent.hidden)
        for name, id in ids.items()
    ]
    return with_described(result, untitled, placements, features)


def theme_unplaced(result: Result, context: Context) -> Result:
    """New themes among the papers that have none. Those that join none stay unplaced."""
    features = context.features(result)
    rows = np.flatnonzero([not placement.theme for placement in result.placements])
    found = find_among(features, rows, result.settings, context.workers) if len(rows) else []
    grown = grow(result, features, rows, found) if found else result
    new = {theme.id for theme in grown.themes} - {theme.id for theme in result.themes}
    if not new:
        raise TooFewPapersError(f"Too few of the {len(rows):,} unplaced papers share a subject.")
    pairs = zip(result.placements, grown.placements, strict=True)
    placements = [after if after.theme in new else before for before, after in pairs]
    return revised(result, grown.themes, placements, grown.groups)


def _parts(
    result: Result, features: Features, rows: np.ndarray, fewest: int, workers: Workers
) -> list[Found]:
    for detail in _DETAILS:
        found = find_among(features, rows, replace(result.settings, detail=detail), workers)
        if len(found) >= fewest:
            return found
    return []


def _closest_joined(features: Features, found: list[Found]) -> list[Found]:
    """Ward's choice: joining two small parts costs less than joining two large ones."""
    profiles = refit(None, features, {str(n): one.members for n, one in enumerate(found)}).profiles
    sizes = np.array([len(one.members) for one in found])
    cost = (1 - (profiles @ profiles.T).toarray()) / (1 / sizes[:, None] + 1 / sizes)
    np.fill_diagonal(cost, np.inf)
    pair = list(divmod(int(cost.argmin()), len(found)))
    joined = Found(
        np.concatenate([found[n].members for n in pair]), min(found[n].stability for n in pair)
    )
    return [joined, *(one for n, one in enumerate(found) if n not in pair)]
