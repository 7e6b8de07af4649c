"""Each method's way from the features of some papers to themes and a scorer."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import Workers
from pubthemes.progress import SILENT, Progress
from pubthemes.settings import Settings
from pubthemes.text.space import unit_rows
from pubthemes.themes.consensus import consensus, embed, min_size
from pubthemes.themes.embedding import text_axes
from pubthemes.themes.features import FeatureMatrix, Features
from pubthemes.themes.partition import members_of, without_small
from pubthemes.themes.published import pav_em
from pubthemes.themes.scorer import Choice, Scorer, fit_scorer, own_scores
from pubthemes.themes.stability import paper_agreement, theme_stability
from pubthemes.themes.strays import without_strays
from pubthemes.themes.tfidf import Tfidf

FEWEST_PAPERS = 10
_ENOUGH_ABSTRACTS = 50


@dataclass(frozen=True)
class Fit:
    """Themes that are not yet described, numbered as in `scorer.themes`, largest first."""

    scorer: Scorer
    labels: np.ndarray
    scores: np.ndarray
    """How typical of its theme each paper is."""
    stability: list[float | None]
    axes: np.ndarray
    """From a paper's weights to its point."""
    points: np.ndarray
    """Unit rows, for the groups and the map."""
    agreement: np.ndarray | None = None
    """Of a consensus: the share of resamples that keep each paper in its theme; NaN if unknown."""
    confidences: np.ndarray | None = None
    """Of Algorithm 1, whose placements are its own and not the scorer's: each paper's PAV value."""


def fit_themes(features: Features, settings: Settings, workers: Workers, progress: Progress) -> Fit:
    """Raises TooFewPapersError if there are no themes to find."""
    if settings.method == "consensus":
        fit = by_consensus(features.matrix, settings, workers, progress)
    else:
        fit = _by_algorithm_1(features, settings, workers, progress)
    if not fit.scorer.themes:
        raise TooFewPapersError("Too few papers share a subject to make a theme.")
    return fit


def by_consensus(
    matrix: FeatureMatrix,
    settings: Settings,
    workers: Workers,
    progress: Progress = SILENT,
    least: int = 0,
) -> Fit:
    """Themes of `least` papers or more, and never fewer than suits the size of the set."""
    _check_enough(matrix)
    weighting = Tfidf.fit(matrix)
    weighted = weighting.apply(matrix)
    voters = _voters(matrix)
    smallest = max(least, min_size(len(voters)))
    points, axes = embed(matrix.rows(voters), weighted[voters], settings, workers, progress)
    progress.stage("Agreeing on themes")
    agreed = consensus(points, smallest, settings, workers)
    given, agreement = np.full(len(matrix), -1), np.full(len(matrix), np.nan)
    given[voters] = agreed.labels
    scorer, choice = fit_given(
        weighting, weighted, without_strays(weighted, given, smallest), smallest
    )
    agreement[voters] = paper_agreement(choice.labels[voters], agreed.replicates)
    stability = theme_stability(choice.labels[voters], agreed.replicates, len(scorer.themes))
    return Fit(
        scorer.calibrated(choice, agreement),
        choice.labels,
        choice.scores,
        stability.round(2).tolist(),
        axes,
        unit_rows(weighted @ axes),
        agreement,
    )


def _voters(matrix: FeatureMatrix) -> np.ndarray:
    """The papers that shape the themes: those with an abstract, unless they are the fewer.

    Titles alone are like each other only in being short, and would make themes of that.
    """
    full = np.flatnonzero((matrix.counts - matrix.in_title).sum(axis=1))
    enough = 2 * len(full) >= len(matrix) and len(full) >= _ENOUGH_ABSTRACTS
    return full if enough else np.arange(len(matrix))


def fit_given(
    weighting: Tfidf, weighted: csr_array, labels: np.ndarray, smallest: int
) -> tuple[Scorer, Choice]:
    """A scorer for the given themes, without those in which it then places too few papers."""
    scorer = fit_scorer(weighting, weighted, labels, theme_ids(labels.max() + 1))
    while True:
        choice = scorer.choose(weighted)
        sizes = np.bincount(choice.labels[choice.labels >= 0], minlength=len(scorer.themes))
        kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= smallest)]
        if np.array_equal(kept, np.arange(len(sizes))):
            return scorer, choice
        scorer = scorer.only(kept, theme_ids(len(kept)))


def _by_algorithm_1(
    features: Features, settings: Settings, workers: Workers, progress: Progress
) -> Fit:
    corpus, matrix = features.corpus, features.matrix
    _check_enough(matrix)
    labels, confidences = np.full(len(corpus), -1), np.zeros(len(corpus))
    strong = pav_em(corpus.counts[:, corpus.lengths <= 2], settings, workers, progress)
    if not strong:
        raise TooFewPapersError(
            f"Too few papers have a confidence above {settings.probability} in any one cluster. "
            "Lower --probability or --min-size, or use the default method."
        )
    for number, theme in enumerate(strong):
        labels[theme.members], confidences[theme.members] = number, theme.confidences
    labels = without_small(labels, 1)
    weighting = Tfidf.fit(matrix)
    weighted = weighting.apply(matrix)
    scorer = fit_scorer(weighting, weighted, labels, theme_ids(len(strong)))
    scores = own_scores(weighted, scorer.profiles, labels)
    # Algorithm 1 keeps only a theme's surest papers, so a later paper must be as typical as most.
    floors = [np.quantile(scores[members], 0.1) for members in members_of(labels)]
    scorer = replace(scorer, floors=np.array(floors, np.float32))
    axes = text_axes(weighted, settings.random("text axes"), workers)
    points = unit_rows(weighted @ axes)
    return Fit(scorer, labels, scores, [None] * len(strong), axes, points, confidences=confidences)


def theme_ids(count: int) -> list[str]:
    """The ids of a new analysis's themes."""
    return [f"T{number + 1}" for number in range(count)]


def _check_enough(matrix: FeatureMatrix) -> None:
    worded = np.count_nonzero(matrix.word_totals)
    if worded < FEWEST_PAPERS:
        raise TooFewPapersError(
            f"Too few papers for themes: {worded} with an English title or abstract, "
            f"and at least {FEWEST_PAPERS} are needed."
        )
    if not np.any((matrix.papers_with > 1) & (matrix.papers_with < worded)):
        raise TooFewPapersError(
            "Too few different papers for themes: no term is shared by only some of them."
        )
