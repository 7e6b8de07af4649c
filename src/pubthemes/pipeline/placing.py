"""From a model to the place of each paper, and on to a Result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, vstack

from pubthemes.describe.subthemes import in_subthemes, subtheme_sizes, with_sizes
from pubthemes.export.tables import Assignment
from pubthemes.intake import Intake
from pubthemes.measures.layout import lay_out
from pubthemes.measures.neighbours import nearest_neighbours
from pubthemes.pipeline.annotation import Annotated, by_id
from pubthemes.pipeline.diseases import place_in_clusters, relabelled
from pubthemes.pipeline.job import Job
from pubthemes.pipeline.model import Model
from pubthemes.pipeline.summaries import summarised
from pubthemes.result import Result
from pubthemes.screening import similar_papers
from pubthemes.text.corpus import count_words
from pubthemes.themes.fit import Fit
from pubthemes.themes.placing import placements, weigh
from pubthemes.themes.types import Placement


@dataclass(frozen=True)
class Placed:
    """Papers, with the theme, the disease cluster and the point of each."""

    papers: Annotated
    placements: Sequence[Placement]
    clusters: Sequence[str]
    points: np.ndarray
    weights: csr_array
    """Their TF-IDF, by which similar papers are found."""

    @classmethod
    def join(cls, parts: "Sequence[Placed]") -> "Placed":
        """All the papers in order of id."""
        order = by_id([record for part in parts for record in part.papers.records])
        placed = [placement for part in parts for placement in part.placements]
        clusters = [cluster for part in parts for cluster in part.clusters]
        weights = vstack([part.weights for part in parts], format="csr")[order]
        points = np.empty((len(order), parts[0].points.shape[1]), parts[0].points.dtype)
        ends = np.cumsum([len(part.points) for part in parts])
        for part, rows in zip(parts, np.split(np.argsort(order), ends[:-1]), strict=True):
            points[rows] = part.points
        return cls(
            Annotated.join([part.papers for part in parts]),
            [placed[row] for row in order],
            [clusters[row] for row in order],
            points,
            weights,
        )


def place_fitted(papers: Annotated, fit: Fit, model: Model) -> Placed:
    """The papers on which the model was fitted."""
    placed = fit.placements(model.settings.probability)
    clusters = model.diseases.labels if model.diseases else ("",) * len(papers)
    return Placed(papers, placed, clusters, fit.points, fit.papers.values)


def place(papers: Annotated, model: Model) -> Placed:
    """Any papers. A paper's place depends on that paper and the model alone."""
    words = count_words(papers.words())
    weighted = weigh(model.scorer, words, papers.concepts)
    clusters = ("",) * len(papers)
    if model.diseases:
        clusters = place_in_clusters(
            model.diseases,
            papers.records,
            papers.concepts,
            finder=model.finder,
            corpus=words,
            as_fitted=True,
        )
    placed = placements(model.scorer, weighted, model.settings.probability)
    placed = in_subthemes(placed, model.themes, words.rows)
    points = model.encoder.encode(weighted, papers.embeddings)
    return Placed(replace(papers, stream=None), placed, clusters, points, weighted)


def assignments_of(
    papers: Annotated, placements: Sequence[Placement], clusters: Sequence[str]
) -> list[Assignment]:
    """The rows of a table, for papers that no Result holds."""
    spans = zip(papers.records, papers.conclusions.tolist(), strict=True)
    conclusions = (record.text[start:end] for record, (start, end) in spans)
    decisions = (record.decision for record in papers.records)
    parts = (placements, clusters, papers.studies, conclusions, decisions)
    return list(map(Assignment, papers.records, *parts))


def assemble(model: Model, placed: Placed, intake: Intake, job: Job) -> Result:
    """The analysis with its papers and their map."""
    result = replace(
        placed.papers.into(model.result(intake)),
        themes=with_sizes(model.themes, subtheme_sizes(placed.placements)),
        corrections=job.corrections,
        placements=tuple(placed.placements),
        diseases=model.diseases and relabelled(model.diseases, placed.clusters),
    )
    drawing = job.workers.beside(
        _map, placed.points, placed.weights, _regions(result), result.settings.seed
    )
    with job.clock("findings and queries"):
        job.progress.stage("Choosing findings")
        result = summarised(result, job.finder)
    result = result.identified()
    with job.clock("map"):
        job.progress.stage("Drawing the map")
        layout, neighbours = drawing()
    return replace(result, layout=layout, neighbours=neighbours, seconds=dict(job.clock.seconds))


def with_map(result: Result, points: np.ndarray, weights: csr_array) -> Result:
    """`result` with its papers' places on the map, and the papers most like each."""
    layout, neighbours = _map(points, weights, _regions(result), result.settings.seed)
    return replace(result, layout=layout, neighbours=neighbours)


def _regions(result: Result) -> np.ndarray:
    """The number of each paper's theme, and of its group."""
    groups = {group.id: number for number, group in enumerate(result.groups)}
    numbers = {theme.id: (n, groups[theme.group]) for n, theme in enumerate(result.themes)}
    return np.array([numbers.get(one.theme, (-1, -1)) for one in result.placements]).T


def _map(
    points: np.ndarray, weights: csr_array, regions: np.ndarray, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    theme, group = regions
    nearest = nearest_neighbours(points, theme)
    return lay_out(points, theme, group, seed, nearest), similar_papers(weights, nearest)
