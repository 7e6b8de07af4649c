"""The method `pav-em`: the themes of Algorithm 1, with a scorer for later papers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import Workers
from pubthemes.progress import Progress
from pubthemes.settings import Settings
from pubthemes.themes.consensus import merged
from pubthemes.themes.encoders import fit_encoder
from pubthemes.themes.fit import Fit, theme_ids
from pubthemes.themes.matrix import BROADER, CONCEPT
from pubthemes.themes.partition import members_of, without_small
from pubthemes.themes.profiles import own_scores
from pubthemes.themes.published import pav_em
from pubthemes.themes.scorer import fit_scorer
from pubthemes.themes.seeds import Seed, unseeded
from pubthemes.themes.weighted import WeightedPapers

_LEAST_TYPICAL = 0.1
"""Algorithm 1 keeps only a theme's surest papers, so a later paper must be as typical as most."""


@dataclass
class PublishedFinder:
    """Its placements are its own, and not the scorer's."""

    places_all: bool = False

    def find(
        self,
        papers: WeightedPapers,
        seeds: Sequence[Seed],
        settings: Settings,
        workers: Workers,
        progress: Progress,
    ) -> Fit:
        """It can merge themes to reach a set number, but cannot make more."""
        encoder = fit_encoder(papers, settings, workers)
        labels, confidences = np.full(len(papers), -1), np.ones(len(papers))
        wanted = settings.n_themes and settings.n_themes - len(seeds)
        if papers.chance.divides if wanted is None else wanted > 0:
            rows = unseeded(np.arange(len(papers)), seeds)
            labels[rows], confidences[rows] = _strong(papers, rows, settings, workers, progress)
            if labels.max() < 0 and not seeds:
                raise TooFewPapersError(
                    f"Too few papers have a confidence above {settings.probability} in any one "
                    "cluster. Lower --probability or --min-size, or use the default method."
                )
        if wanted:
            labels = merged(encoder.encode(papers.values, papers.embeddings), labels, wanted)
        else:
            labels[
                np.append(papers.above_chance(labels, labels.max() + 1) <= 1, False)[labels]
            ] = -1
        for seed in seeds:
            labels[seed.rows] = labels.max() + 1
        labels = without_small(labels, 1)
        ids = theme_ids(labels.max() + 1)
        seeded = {ids[labels[seed.rows[0]]]: seed for seed in seeds}
        scorer = fit_scorer(papers, labels, ids, {id: seed.keys for id, seed in seeded.items()})
        scores = own_scores(papers.values, scorer.profiles, labels)
        floors = [np.quantile(scores[own], _LEAST_TYPICAL) for own in members_of(labels)]
        floors_kept = np.where(scorer.is_seeded, scorer.floors, floors).astype(np.float32)
        scorer = replace(scorer, floors=floors_kept)
        stability = [None] * len(ids)
        return Fit(papers, scorer, encoder, labels, scores, stability, None, confidences, seeded)


def _strong(
    papers: WeightedPapers,
    rows: np.ndarray,
    settings: Settings,
    workers: Workers,
    progress: Progress,
) -> tuple[np.ndarray, np.ndarray]:
    """The theme and the PAV value of each paper at `rows`, from its words and word pairs."""
    terms = np.flatnonzero([key[0] not in (CONCEPT, BROADER) for key in papers.matrix.keys])
    labels, confidences = np.full(len(rows), -1), np.zeros(len(rows))
    if len(rows) > 1:
        found = pav_em(papers.matrix.counts[rows][:, terms], settings, workers, progress)
        for number, theme in enumerate(found):
            labels[theme.members], confidences[theme.members] = number, theme.confidences
    return labels, confidences
