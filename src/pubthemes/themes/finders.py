"""Each method's way from weighted papers to themes and a scorer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import Workers
from pubthemes.progress import Progress
from pubthemes.settings import Settings
from pubthemes.themes.consensus_finder import ConsensusFinder
from pubthemes.themes.features import Features
from pubthemes.themes.fit import Fit
from pubthemes.themes.published_finder import PublishedFinder
from pubthemes.themes.seeds import Seed, no_theme, plant_seeds
from pubthemes.themes.weighted import WeightedPapers

FEWEST_PAPERS = 10


class ThemeFinder(Protocol):
    """A method of finding themes."""

    places_all: bool
    """False if it keeps only each theme's surest papers, and so leaves most papers in none."""

    def find(
        self,
        papers: WeightedPapers,
        seeds: Sequence[Seed],
        settings: Settings,
        workers: Workers,
        progress: Progress,
    ) -> Fit:
        """A theme for each seed, and others among the remaining papers."""


_FINDERS: dict[str, ThemeFinder] = {"consensus": ConsensusFinder(), "pav-em": PublishedFinder()}


def finder_for(settings: Settings) -> ThemeFinder:
    """The finder of the chosen method."""
    return _FINDERS[settings.method]


def fit_themes(features: Features, settings: Settings, workers: Workers, progress: Progress) -> Fit:
    """The fit has no themes if none beats chance. Raises TooFewPapersError if none could."""
    if fault := _too_few(features.weighted):
        raise TooFewPapersError(fault)
    seeds, notes = plant_seeds(features, settings.seed_themes)
    fit = finder_for(settings).find(features.weighted, seeds, settings, workers, progress)
    grown = {seed.title for seed in fit.seeds.values()}
    notes += [
        no_theme(seed.title, "too few of the papers that mention its terms are alike")
        for seed in seeds
        if seed.title not in grown
    ]
    count, wanted = len(fit.scorer.themes), settings.n_themes
    if wanted and count != wanted:
        notes.append(f"You asked for {wanted:,} themes, but these papers gave {count:,}.")
    return replace(fit, notes=tuple(notes))


def fit_within(
    papers: WeightedPapers,
    settings: Settings,
    workers: Workers,
    least: int = 0,
    axes: int | None = None,
) -> Fit | None:
    """Themes of `least` papers or more in a part of a set, by consensus; None if it is too small.

    Algorithm 1 would not do, as it leaves most papers out.
    """
    if _too_few(papers):
        return None
    return ConsensusFinder(least, axes).find(papers, (), settings, workers)


def _too_few(papers: WeightedPapers) -> str:
    matrix = papers.matrix
    worded = np.count_nonzero(matrix.word_totals)
    if worded < FEWEST_PAPERS:
        return (
            f"Too few papers for themes: {worded} with an English title or abstract, "
            f"and at least {FEWEST_PAPERS} are needed."
        )
    if not np.any((matrix.papers_with > 1) & (matrix.papers_with < worded)):
        return "Too few different papers for themes: no term is shared by only some of them."
    return ""
