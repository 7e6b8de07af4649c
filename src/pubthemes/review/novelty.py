"""Themes among some of the papers, and which of those in an update are new subjects."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import SERIAL, Workers
from pubthemes.result import Result
from pubthemes.settings import Settings
from pubthemes.themes.consensus import min_size
from pubthemes.themes.features import Features
from pubthemes.themes.finders import by_consensus
from pubthemes.themes.partition import members_of

_EARLIER_SHARE = 0.5
"""A cluster is a new subject if it has under this share of the earlier papers to be expected."""
_BROAD = 2
"""A new subject is divided if it is this many times the mean size of the clusters."""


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
    earlier = ~is_new if result.settings.method == "pav-em" else themes != ""
    sample = _sample(is_new, result.settings)
    sizes, expected = Counter(themes[sample].tolist()), earlier[sample].mean()
    clusters, subjects = find_among(features, sample, result.settings, workers), []
    for found in clusters:
        own = found.members
        held = Counter(filter(None, themes[own].tolist()))
        continues = any(2 * count >= sizes[id] for id, count in held.items())
        scarce = earlier[own].mean() < _EARLIER_SHARE * expected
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
    coarse = replace(settings, detail=min(settings.detail, 0.5))
    return find_among(features, subject.members, coarse, workers) or [subject]


def _sample(is_new: np.ndarray, settings: Settings) -> np.ndarray:
    """All the rows or, of too many, as even a draw of new and earlier papers as they allow."""
    shuffled = settings.random("update").permutation(len(is_new))
    new = is_new[shuffled]
    turn = np.where(new, np.cumsum(new), np.cumsum(~new))
    return np.sort(shuffled[np.argsort(turn, kind="stable")[: settings.sample]])
