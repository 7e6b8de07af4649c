"""A fitted model: described themes and disease clusters, and all that places a paper in them."""

from dataclasses import dataclass, replace

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.themes import Description, Earlier, describe
from pubthemes.describe.titles import Titler
from pubthemes.diseases.types import DiseaseClusters
from pubthemes.errors import TooFewPapersError
from pubthemes.intake import Intake
from pubthemes.measures.novelty import NewTerm, new_terms
from pubthemes.pipeline.diseases import find_clusters
from pubthemes.pipeline.job import Job
from pubthemes.result import Result, today
from pubthemes.settings import Settings
from pubthemes.themes.encoders import Encoder
from pubthemes.themes.features import Features
from pubthemes.themes.finders import Fit
from pubthemes.themes.partition import members_of
from pubthemes.themes.scorer import Scorer
from pubthemes.themes.types import Theme

_UNDIVIDED = (
    "These papers do not divide into themes: no group of them is more alike than chance "
    "would make it."
)


@dataclass(frozen=True)
class Model:
    """It holds no paper, so it is cheap to send to the workers of a cluster."""

    settings: Settings
    finder: Finder
    description: Description
    overview: str
    scorer: Scorer
    encoder: Encoder
    diseases: DiseaseClusters | None
    notes: tuple[str, ...]
    new_terms: tuple[NewTerm, ...]

    def result(self, intake: Intake) -> Result:
        """The analysis, as yet without papers."""
        return Result(
            (),
            intake,
            self.settings,
            today(),
            self.finder.table([]),
            entries=self.finder.entries,
            themes=self.description.themes,
            groups=self.description.groups,
            overview=self.overview,
            scorer=self.scorer,
            diseases=self.diseases,
            notes=self.notes,
            new_terms=self.new_terms,
        )


def build_model(
    features: Features,
    fit: Fit,
    job: Job,
    *,
    sizes: np.ndarray | None = None,
    sample: Features | None = None,
) -> Model:
    """Describes the themes of a fit, and clusters the papers by disease.

    If `features` are only examples of each theme, `sizes` counts all of each theme's papers, and
    `sample` is a fair draw of them.
    """
    fair = sample or features
    with job.clock("titles and subject terms"):
        job.progress.stage("Writing titles")
        titler = Titler(features, job.settings, (seed.title for seed in fit.seeds.values()))
        described = _described(features, fit, sizes, titler)
        overview = (Titler(sample, job.settings) if sample else titler).overview()
    with job.clock("disease clusters"):
        diseases, notes = _disease_clusters(fair, job)
    return Model(
        job.settings,
        job.finder,
        described,
        overview,
        fit.scorer,
        fit.encoder,
        diseases,
        (*fit.notes, *[_UNDIVIDED] * (not described.themes), *notes),
        new_terms(fair.corpus, fair.records),
    )


def _described(
    features: Features, fit: Fit, sizes: np.ndarray | None, titler: Titler
) -> Description:
    ids = fit.scorer.themes
    rows = [own[np.argsort(-fit.scores[own], kind="stable")] for own in members_of(fit.labels)]
    sizes = np.array(list(map(len, rows))) if sizes is None else sizes
    themes = [
        Theme(id, "", size, "", (), stability=stability)
        for id, size, stability in zip(ids, sizes.tolist(), fit.stability, strict=True)
    ]
    themes = [
        replace(theme, title=seed.title, title_origin="typed", seed_terms=tuple(seed.terms))
        if (seed := fit.seeds.get(theme.id))
        else theme
        for theme in themes
    ]
    return describe(themes, dict(zip(ids, rows, strict=True)), features, titler, Earlier())


def _disease_clusters(sample: Features, job: Job) -> tuple[DiseaseClusters | None, tuple[str, ...]]:
    """The clusters, or a note that says why there are none."""
    parts = sample.records, sample.corpus, sample.concepts, job.settings
    try:
        found = find_clusters(*parts, finder=job.finder, vectors=job.vectors, progress=job.progress)
    except TooFewPapersError as error:
        return None, (str(error),)
    return found, ()
