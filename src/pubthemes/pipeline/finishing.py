"""From fitted themes to the place of each paper, and on to a Result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.measures.layout import lay_out
from pubthemes.pipeline.diseases import place_in_clusters, relabelled
from pubthemes.pipeline.shards import Shard
from pubthemes.progress import Clock, Progress
from pubthemes.records import Record
from pubthemes.result import Result
from pubthemes.text.corpus import count_words
from pubthemes.text.space import unit_rows
from pubthemes.themes.features import Features, feature_matrix
from pubthemes.themes.finders import Fit
from pubthemes.themes.placing import given_placements, placements
from pubthemes.themes.types import Placement


@dataclass(frozen=True)
class Model:
    """All that is needed to place a shard."""

    outline: Result
    """The analysis, as yet without papers."""
    finder: Finder
    axes: np.ndarray
    """From a paper's weights to its point for the map."""


@dataclass(frozen=True)
class Placed:
    """Papers, with all that a Result says of each."""

    records: Sequence[Record]
    concepts: ConceptTable
    english: np.ndarray
    placements: Sequence[Placement]
    clusters: Sequence[str]
    points: np.ndarray

    @classmethod
    def join(cls, parts: "Sequence[Placed]") -> "Placed":
        """All the papers in order of id."""
        records = [record for part in parts for record in part.records]
        order = sorted(range(len(records)), key=lambda row: records[row].id)
        placed = list(chain.from_iterable(part.placements for part in parts))
        clusters = list(chain.from_iterable(part.clusters for part in parts))
        return cls(
            [records[row] for row in order],
            ConceptTable.stack(part.concepts for part in parts).rows(order),
            np.concatenate([part.english for part in parts])[order],
            [placed[row] for row in order],
            [clusters[row] for row in order],
            np.concatenate([part.points for part in parts])[order],
        )


def place_fitted(outline: Result, features: Features, fit: Fit, english: np.ndarray) -> Placed:
    """The papers on which the themes and disease clusters were fitted."""
    scorer, settings = fit.scorer, outline.settings
    weighted = scorer.weighting.apply(features.matrix)
    if fit.confidences is None:
        placed = placements(scorer, weighted, settings.probability)
    else:
        placed = given_placements(scorer, weighted, fit.labels, fit.confidences)
    clusters = outline.diseases.labels if outline.diseases else ("",) * len(placed)
    return Placed(features.records, features.concepts, english, placed, clusters, fit.points)


def place_shard(shard: Shard, model: Model) -> Placed:
    """Any papers. A paper's place depends on that paper and the model alone."""
    outline = model.outline
    assert outline.scorer is not None
    words = count_words(shard.stream)
    weighted = outline.scorer.weighting.apply(feature_matrix(words, shard.concepts))
    clusters = ("",) * len(shard)
    if outline.diseases:
        clusters = place_in_clusters(
            outline.diseases, shard.records, shard.concepts, finder=model.finder, corpus=words
        )
    placed = placements(outline.scorer, weighted, outline.settings.probability)
    points = unit_rows(weighted @ model.axes)
    return Placed(shard.records, shard.concepts, shard.english, placed, clusters, points)


def finish(outline: Result, placed: Placed, clock: Clock, progress: Progress) -> Result:
    """The analysis with its papers and their map."""
    with clock("map"):
        progress.stage("Drawing the map")
        number = {theme.id: index for index, theme in enumerate(outline.themes)}
        themes = np.array([number.get(placement.theme, -1) for placement in placed.placements])
        groups = sorted({theme.group for theme in outline.themes})
        group_of = np.array([*(groups.index(theme.group) for theme in outline.themes), -1])
        layout = lay_out(placed.points, themes, group_of[themes], outline.settings.seed)
    return replace(
        outline,
        records=tuple(placed.records),
        concepts=placed.concepts,
        placements=tuple(placed.placements),
        layout=layout,
        diseases=outline.diseases and relabelled(outline.diseases, placed.clusters),
        not_english=tuple(record.id for record in compress(placed.records, ~placed.english)),
        seconds=dict(clock.seconds),
    )
