"""Every way to divide an analysis's papers, themes too, and choosing papers by them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pubthemes.errors import UsageError
from pubthemes.export.outline import outline
from pubthemes.facets.facet import Facet, categorical, facet_key
from pubthemes.facets.filters import matching
from pubthemes.result import UNPLACED, Result

_PARTS = ("theme", "group")


def papers_where(result: Result, conditions: Sequence[str]) -> np.ndarray:
    """The rows of the papers that meet conditions such as "design=randomised trial"."""
    if not conditions:
        return np.arange(len(result.records))
    conditions = [conditions] if isinstance(conditions, str) else conditions
    rows = np.flatnonzero(matching(conditions, partial(facet_named, result)))
    if not len(rows):
        raise UsageError(f"No paper has {' and '.join(conditions)}.")
    return rows


def facet_named(result: Result, name: str) -> Facet:
    """One of the papers' facets, or their theme, group or disease cluster."""
    key = facet_key(name).removesuffix("s")
    if key == "disease_cluster" and result.diseases:
        titles = {cluster.id: cluster.name for cluster in result.diseases.clusters}
        return _titled(key, result.diseases.labels, titles)
    if key not in _PARTS:
        return result.facets.named(name)
    result.check_themes()
    shown = outline(result)
    ids = [placement.theme for placement in result.placements]
    if key == "group":
        group_of = {theme.id: theme.group for theme in result.themes}
        ids = [group_of.get(id, "") for id in ids]
        titles = {group.id: group.title for group in shown.groups}
        return _titled(key, ids, titles | {group.id: group.title for group in result.groups})
    return _titled(key, ids, {theme.id: theme.title for theme in (*shown.themes, *result.themes)})


def _titled(name: str, ids: Sequence[str], titles: dict[str, str]) -> Facet:
    label = name.replace("_", " ").capitalize()
    papers = [(id or UNPLACED,) for id in ids]
    facet = categorical(name, label, "analysis", papers, [*titles, UNPLACED])
    return replace(facet, titles=tuple(titles.get(id, "") for id in facet.values))
