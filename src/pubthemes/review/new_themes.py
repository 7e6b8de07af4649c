"""Adding themes to an analysis: their ids, titles, terms and groups."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pubthemes.describe.themes import Members
from pubthemes.result import Result, members
from pubthemes.review.novelty import Found
from pubthemes.review.rescoring import place_rows, scorer_for, with_rows
from pubthemes.review.revision import fresh_ids, with_described
from pubthemes.themes.consensus import min_size
from pubthemes.themes.features import Features
from pubthemes.themes.types import Placement, Theme


def grow(result: Result, features: Features, rows: np.ndarray, found: Sequence[Found]) -> Result:
    """Places the papers at `rows`, which have no theme yet, in the earlier themes or `found`."""
    candidates = {f"candidate {number}": one for number, one in enumerate(found)}
    earlier = members(result.placements)
    while True:
        seeds = {name: one.members for name, one in candidates.items()}
        placements = _settled(result, features, rows, {**earlier, **seeds})
        now = members(placements)
        weak = [name for name in candidates if len(now.get(name, ())) < min_size(len(placements))]
        if not weak:
            break
        candidates = {name: one for name, one in candidates.items() if name not in weak}

    names = sorted(candidates, key=lambda name: -len(now[name]))
    ids = dict(zip(names, fresh_ids(result, "T"), strict=False))
    placements = renamed(placements, ids)
    untitled = [
        Theme(id, "", 0, "", (), stability=candidates[name].stability) for name, id in ids.items()
    ]
    return with_described(result, untitled, placements, features)


def renamed(placements: Sequence[Placement], ids: Mapping[str, str]) -> list[Placement]:
    """The placements, with each theme in `ids` replaced by its value there."""
    return [
        one
        if ids.keys().isdisjoint((one.theme, *one.secondary))
        else replace(
            one,
            theme=ids.get(one.theme, one.theme),
            secondary=tuple(ids.get(id, id) for id in one.secondary),
        )
        for one in placements
    ]


def _settled(
    result: Result, features: Features, rows: np.ndarray, themes: Members
) -> list[Placement]:
    """The second pass knows the words that the papers at `rows` brought to each theme."""
    for _ in range(2):
        placed = place_rows(result, features, rows, scorer_for(result, features, themes))
        placements = with_rows(result.placements, rows, placed)
        themes = members(placements)
    return placements
