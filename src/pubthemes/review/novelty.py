"""Themes that an analysis lacks: the parts of one, those an update brings, and a seed's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import SERIAL, Workers
from pubthemes.result import Result, members
from pubthemes.review.rescoring import place_rows, refit, with_rows
from pubthemes.settings import Settings
from pubthemes.themes.consensus import min_size
from pubthemes.themes.features import Features
from pubthemes.themes.finders import finder_for, fit_within
from pubthemes.themes.partition import members_of
from pubthemes.themes.seeds import no_theme, plant_seeds
from pubthemes.themes.types import Placement

_EARLIER_SHARE = 0.5
"""A cluster is a new subject if it has under this share of the earlier papers to be expected."""
_BROAD = 2
"""A new subject is divided if it is this many times the mean size of the clusters."""
_COARSE = 0.5
"""The detail that gives the main parts of a theme."""


@dataclass(frozen=True)
class Found:
    """The papers of a theme that was found among some rows, and how stable it is."""

    members: np.ndarray
    stability: float


def find_among(
    features: Features,
    rows: np.ndarray,
    settings: Settings,
    workers: Workers = SERIAL,
    count: int | None = None,
) -> list[Found]:
    """Themes among some of the papers, largest first: `count` of them, or those that beat chance.

    Papers that fit none are left out.
    """
    fit = fit_within(features.weighted.rows(rows), replace(settings, n_themes=count), workers)
    if fit is None:
        return []
    parts = zip(members_of(fit.labels), fit.stability, strict=True)
    return [Found(rows[own], stability or 0.0) for own, stability in parts]


def parts_of(
    features: Features, rows: np.ndarray, into: int | None, settings: Settings, workers: Workers
) -> list[Found]:
    """The main parts of a theme, or `into` parts. There are fewer only if it cannot be divided."""
    coarse, wanted = replace(settings, detail=_COARSE), into or 2
    # A small part can lose its papers to a large one, so a search may give fewer than was asked.
    for count in (into, into + 1) if into else (None, 2, 3):
        if len(found := find_among(features, rows, coarse, workers, count)) >= wanted:
            break
    return found[:into]


def seeded(
    result: Result, features: Features, id: str, title: str, terms: Sequence[str]
) -> list[Placement]:
    """Every paper's place, once a new theme `id` has gathered the papers on the terms' subject.

    It takes no paper that the user has moved, or that an earlier seed gathered.
    """
    seeds, notes = plant_seeds(features, [(title, terms)])
    if not seeds:
        raise TooFewPapersError(notes[0])
    earlier = {theme.id for theme in result.themes if theme.seed_terms}
    is_free = np.array([p.tier != "moved" and p.theme not in earlier for p in result.placements])
    free, mentioning = np.flatnonzero(is_free), seeds[0].rows[is_free[seeds[0].rows]]
    others = {one: np.setdiff1d(own, mentioning) for one, own in members(result.placements).items()}
    themes = {**others, id: mentioning}
    named = {theme.id: theme.seed_terms for theme in result.themes if theme.id in earlier}
    scorer = refit(result.scorer, features, themes, {**named, id: terms})
    placed = place_rows(result, features, free, scorer)
    taken = [row for row, placement in enumerate(placed) if placement.theme == id]
    if len(mentioning) < min_size(len(is_free)) or not taken:
        reason = "its papers were moved by hand, or gathered by an earlier seed"
        raise TooFewPapersError(no_theme(title, reason))
    return with_rows(result.placements, free[taken], [placed[row] for row in taken])


def new_subjects(
    result: Result, features: Features, rows: np.ndarray, workers: Workers
) -> list[Found]:
    """The new papers at `rows` that fit no earlier theme, by subject.

    No score says whether a paper fits: one about a new drug can lie close to an old theme. So all
    the papers are clustered afresh, and a cluster is new if the earlier themes keep out of it.
    """
    total, smallest = len(result.records), min_size(len(result.records))
    if len(rows) < smallest:
        return []
    themes = np.array([placement.theme for placement in result.placements])
    is_new = np.isin(np.arange(total), rows)
    # Algorithm 1 leaves most papers unplaced, on subjects that are not new for all that.
    earlier = themes != "" if finder_for(result.settings).places_all else ~is_new
    sample = _sample(is_new, result.settings)
    sizes, expected = Counter(themes[sample].tolist()), earlier[sample].mean()
    clusters, subjects = find_among(features, sample, result.settings, workers), []
    for found in clusters:
        own = found.members
        held = Counter(filter(None, themes[own].tolist()))
        continues = any(2 * count >= sizes[id] for id, count in held.items())
        scarce = not result.themes or earlier[own].mean() < _EARLIER_SHARE * expected
        if scarce and not continues and is_new[own].sum() >= smallest:
            subject = replace(found, members=own[is_new[own]])
            broad = len(subject.members) > _BROAD * len(sample) / len(clusters)
            subjects += (
                _divided(subject, features, result.settings, workers) if broad else [subject]
            )
    return subjects


def _divided(
    subject: Found, features: Features, settings: Settings, workers: Workers
) -> list[Found]:
    """Papers from another field make one cluster among the rest, however much they differ."""
    coarse = replace(settings, detail=min(settings.detail, _COARSE))
    found = find_among(features, subject.members, coarse, workers)
    return found if len(found) > 1 else [subject]


def _sample(is_new: np.ndarray, settings: Settings) -> np.ndarray:
    """All the rows or, of too many, as even a draw of new and earlier papers as they allow."""
    shuffled = settings.random("update").permutation(len(is_new))
    new = is_new[shuffled]
    turn = np.where(new, np.cumsum(new), np.cumsum(~new))
    return np.sort(shuffled[np.argsort(turn, kind="stable")[: settings.sample]])
