"""Each method's way from features to a scorer and the place of every paper."""

from dataclasses import dataclass, replace

import numpy as np

from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import Workers
from pubthemes.pipeline.features import Features
from pubthemes.progress import Progress
from pubthemes.settings import Settings
from pubthemes.themes.clues import Weighting
from pubthemes.themes.consensus import consensus, min_size, points_of
from pubthemes.themes.embedding import text_points
from pubthemes.themes.partition import members_of, without_small
from pubthemes.themes.placing import placements
from pubthemes.themes.published import pav_em
from pubthemes.themes.scorer import Choice, Scorer, fit_scorer, own_scores
from pubthemes.themes.stability import paper_agreement, theme_stability
from pubthemes.themes.types import Placement

FEWEST_PAPERS = 10


@dataclass(frozen=True)
class Fit:
    """Themes that are not yet described, numbered as in `scorer.themes`, largest first."""

    scorer: Scorer
    labels: np.ndarray
    placements: list[Placement]
    stability: list[float | None]
    points: np.ndarray
    """Unit rows for the map."""


def fit_themes(features: Features, settings: Settings, workers: Workers, progress: Progress) -> Fit:
    """Raises TooFewPapersError if there are no themes to find."""
    clues = features.clues
    worded = np.count_nonzero(clues.word_totals)
    if worded < FEWEST_PAPERS:
        raise TooFewPapersError(
            f"Too few papers for themes: {worded} with an English title or abstract, "
            f"and at least {FEWEST_PAPERS} are needed."
        )
    if not np.any((clues.papers_with > 1) & (clues.papers_with < worded)):
        raise TooFewPapersError(
            "Too few different papers for themes: no term is shared by only some of them."
        )
    method = _by_consensus if settings.method == "consensus" else _by_algorithm_1
    return method(features, settings, workers, progress)


def _by_consensus(
    features: Features, settings: Settings, workers: Workers, progress: Progress
) -> Fit:
    clues = features.clues
    points = points_of(clues, settings, workers, progress)
    progress.stage("Agreeing on themes")
    agreed = consensus(points, settings, workers)
    weighting = Weighting.fit(clues)
    weighted = weighting.apply(clues)
    scorer = fit_scorer(weighting, weighted, agreed.labels, _ids(agreed.labels.max() + 1))
    while True:
        choice = scorer.choose(weighted)
        sizes = np.bincount(choice.labels[choice.labels >= 0], minlength=len(scorer.themes))
        kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= min_size(len(clues)))]
        if np.array_equal(kept, np.arange(len(sizes))):
            break
        scorer = scorer.only(kept, _ids(len(kept)))
    _check_any(len(kept))
    placed = choice.labels >= 0
    agreement = paper_agreement(choice.labels, agreed.replicates)
    scorer = scorer.calibrated(choice.leads[placed], agreement[placed])
    return Fit(
        scorer,
        choice.labels,
        placements(scorer, weighted, choice, settings.probability),
        theme_stability(choice.labels, agreed.replicates).round(2).tolist(),
        points,
    )


def _by_algorithm_1(
    features: Features, settings: Settings, workers: Workers, progress: Progress
) -> Fit:
    corpus, clues = features.corpus, features.clues
    labels, confidences = np.full(len(corpus), -1), np.zeros(len(corpus))
    strong = pav_em(corpus.counts[:, corpus.lengths <= 2], settings, workers, progress)
    _check_any(len(strong))
    for number, theme in enumerate(strong):
        labels[theme.members], confidences[theme.members] = number, theme.confidences
    labels = without_small(labels, 1)
    weighting = Weighting.fit(clues)
    weighted = weighting.apply(clues)
    scorer = fit_scorer(weighting, weighted, labels, _ids(len(strong)))
    scores = own_scores(weighted, scorer.profiles, labels)
    # Algorithm 1 keeps only a theme's surest papers, so a later paper must be as typical as most.
    floors = [np.quantile(scores[members], 0.1) for members in members_of(labels)]
    scorer = replace(scorer, floors=np.array(floors, np.float32))
    choice = Choice(labels, scores, np.full((len(labels), 2), -1), np.zeros((len(labels), 2)))
    placed = [
        replace(placement, confidence=round(confidence, 3), tier="core")
        if placement.theme
        else placement
        for placement, confidence in zip(
            placements(scorer, weighted, choice, settings.probability),
            confidences.tolist(),
            strict=True,
        )
    ]
    points = text_points(weighted, settings.random("text axes"))
    return Fit(scorer, labels, placed, [None] * len(strong), points)


def _ids(count: int) -> list[str]:
    return [f"T{number + 1}" for number in range(count)]


def _check_any(themes: int) -> None:
    if not themes:
        raise TooFewPapersError("Too few papers share a subject to make a theme.")
