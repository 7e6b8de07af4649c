"""Adding themes to an analysis: their ids, titles, terms and groups."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import connected_components

from pubthemes.describe.terms import subject_terms
from pubthemes.describe.titles import title_groups, title_themes
from pubthemes.pipeline.rescoring import Members, members, place_rows, scorer_for, with_rows
from pubthemes.pipeline.revision import fresh_ids, revised
from pubthemes.pipeline.theming import Found
from pubthemes.result import Result
from pubthemes.themes.consensus import min_size
from pubthemes.themes.features import Features
from pubthemes.themes.types import Group, Placement, Theme

_LOOSEST = 0.1
"""A new theme joins a group if this share of the earlier themes are further from all others."""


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
    stability = {id: candidates[name].stability for name, id in ids.items()}
    themes = described(result, features, placements, stability)
    themes, groups = _grouped(result, features, members(placements), themes)
    return revised(result, [*result.themes, *themes], placements, [*result.groups, *groups])


def renamed(placements: Sequence[Placement], ids: Mapping[str, str]) -> list[Placement]:
    """The placements, with each theme in `ids` replaced by its value there."""
    return [
        replace(
            one,
            theme=ids.get(one.theme, one.theme),
            secondary=tuple(ids.get(id, id) for id in one.secondary),
        )
        for one in placements
    ]


def described(
    result: Result,
    features: Features,
    placements: Sequence[Placement],
    stability: Mapping[str, float | None],
) -> list[Theme]:
    """The new themes that `stability` names, with titles unlike any earlier one, and no group."""
    now, corpus = members(placements), features.corpus
    rows = [now[id] for id in stability]
    taken = [theme.title for theme in result.themes]
    titles = title_themes(features.records, corpus, rows, result.settings, taken=taken)
    return [
        Theme(id, title.text, len(own), "", subject_terms(corpus, own), title.source, stability[id])
        for id, title, own in zip(stability, titles, rows, strict=True)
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


def _grouped(
    result: Result, features: Features, now: Members, themes: Sequence[Theme]
) -> tuple[list[Theme], list[Group]]:
    """Each theme joins the group of its nearest earlier one.

    Those that are near to none make new groups, with any theme whose nearest is among them.
    """
    if not themes:
        return [], []
    old = len(result.themes)
    everything = {theme.id: now[theme.id] for theme in (*result.themes, *themes)}
    profiles = scorer_for(result, features, everything).profiles
    likeness = (profiles @ profiles.T).toarray() * (1 - np.eye(len(everything)))
    near = likeness[old:] > np.quantile(likeness[:old, :old].max(axis=1), _LOOSEST)
    group = [result.themes[nearest].group for nearest in likeness[old:, :old].argmax(axis=1)]

    far = np.append(np.zeros(old, bool), ~near[:, :old].any(axis=1))
    apart = np.flatnonzero(far[old:] | far[likeness[old:].argmax(axis=1)])
    count, part_of = connected_components(near[apart][:, old + apart])
    parts = [apart[part_of == part] for part in range(count)]
    titles = title_groups(
        features.records,
        features.corpus,
        [[now[themes[n].id] for n in part] for part in parts],
        [[themes[n].title for n in part] for part in parts],
        result.settings,
        taken=[earlier.title for earlier in result.groups],
    )
    groups = list(map(Group, fresh_ids(result, "G"), titles))
    for position, part in zip(apart, part_of, strict=True):
        group[position] = groups[part].id
    return [replace(theme, group=id) for theme, id in zip(themes, group, strict=True)], groups
