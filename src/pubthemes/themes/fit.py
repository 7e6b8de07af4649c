"""Themes that are found but not yet described, and the scorer that goes with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pubthemes.themes.encoders import Encoder
from pubthemes.themes.placing import given_placements, placements
from pubthemes.themes.scorer import Choice, Scorer, fit_scorer
from pubthemes.themes.seeds import Seed
from pubthemes.themes.types import Placement
from pubthemes.themes.weighted import WeightedPapers


@dataclass(frozen=True)
class Fit:
    """Themes numbered as in `scorer.themes`, largest first. There may be none."""

    papers: WeightedPapers
    scorer: Scorer
    encoder: Encoder
    labels: np.ndarray
    scores: np.ndarray
    """How typical of its theme each paper is."""
    stability: Sequence[float | None]
    agreement: np.ndarray | None = None
    """Of a consensus: the share of resamples that keep each paper in its theme; NaN if unknown."""
    confidences: np.ndarray | None = None
    """Of Algorithm 1, whose placements are its own and not the scorer's: each paper's PAV value."""
    seeds: Mapping[str, Seed] = field(default_factory=dict)
    """The seed of each seeded theme, by its id."""
    notes: tuple[str, ...] = ()
    """What the user asked for and could not have."""

    @cached_property
    def points(self) -> np.ndarray:
        """Unit rows, for the map."""
        return self.encoder.encode(self.papers.values, self.papers.embeddings)

    def placements(self, core: float) -> list[Placement]:
        """The place of each fitted paper. It is core when its confidence is above `core`."""
        if self.confidences is None:
            return placements(self.scorer, self.papers.values, core)
        return given_placements(self.scorer, self.papers.values, self.labels, self.confidences)


@dataclass(frozen=True)
class Scored:
    """A scorer, where it puts the papers that it was fitted on, and the seeds of its themes."""

    scorer: Scorer
    choice: Choice
    seeds: Mapping[str, Seed]

    @property
    def free_labels(self) -> np.ndarray:
        """The papers' themes, with -1 for the seeded ones."""
        labels = self.choice.labels
        return np.where(np.append(self.scorer.is_seeded, False)[labels], -1, labels)


def score_themes(
    papers: WeightedPapers,
    labels: np.ndarray,
    smallest: int,
    seeds: Sequence[Seed] = (),
    *,
    tested: bool = False,
) -> Scored:
    """A scorer for the seeds and the given themes, less those that it makes no theme of.

    It may give one too few papers, or so many that no word marks them. If `tested`, a theme's
    papers must also beat chance.
    """
    labels = np.where(labels >= 0, labels + len(seeds), -1)
    for number, seed in enumerate(seeds):
        labels[seed.rows] = number
    ids = theme_ids(labels.max() + 1)
    keys = {id: seed.keys for id, seed in zip(ids, seeds, strict=False)}
    scorer, origins = fit_scorer(papers, labels, ids, keys), np.arange(len(ids))
    while True:
        choice = scorer.choose(papers.values)
        sizes = np.bincount(choice.labels[choice.labels >= 0], minlength=len(origins))
        good = (sizes >= smallest) & papers.are_marked(choice.labels, len(sizes))
        if tested:
            good &= scorer.is_seeded | (papers.above_chance(choice.labels, len(sizes)) > 1)
        order = np.argsort(-sizes, kind="stable")
        kept = order[good[order]]
        if np.array_equal(kept, np.arange(len(sizes))):
            named = zip(scorer.themes, origins.tolist(), strict=True)
            return Scored(scorer, choice, {id: seeds[n] for id, n in named if n < len(seeds)})
        scorer, origins = scorer.only(kept, theme_ids(len(kept))), origins[kept]


def theme_ids(count: int) -> list[str]:
    """The ids of a new analysis's themes."""
    return [f"T{number + 1}" for number in range(count)]
