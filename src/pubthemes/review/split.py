"""Splitting a theme, and finding themes among the papers that have none."""

import numpy as np

from pubthemes.errors import TooFewPapersError
from pubthemes.result import Result, members
from pubthemes.review.context import Context
from pubthemes.review.new_themes import grow, renamed
from pubthemes.review.novelty import find_among, parts_of
from pubthemes.review.rescoring import share_out, with_rows
from pubthemes.review.revision import fresh_ids, revised, with_described
from pubthemes.themes.types import Theme


def split_theme(result: Result, parent: Theme, into: int | None, context: Context) -> Result:
    """`parent` gives way to its parts, which share out all of its papers."""
    features = context.features(result)
    rows = np.sort(members(result.placements)[parent.id])
    found = parts_of(features, rows, into, result.settings, context.workers)
    parts = {f"part {number}": one for number, one in enumerate(found)}
    seeds = {name: one.members for name, one in parts.items()}
    placed = share_out(result, features, rows, seeds) if parts else []
    sizes = {name: len(own) for name, own in members(placed).items()}
    if len(sizes) < (into or 2):
        raise TooFewPapersError(
            f"The {len(rows):,} papers of {parent.id} are too few, or too alike, "
            f"to make {into or 2} themes."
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
