"""A fitted model: described themes and disease clusters, and all that places a paper in them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.subthemes import Division, divide
from pubthemes.describe.themes import Earlier, Members, describe, titled
from pubthemes.describe.titles import Titler
from pubthemes.diseases.types import DiseaseClusters
from pubthemes.errors import TooFewPapersError
from pubthemes.intake import Intake
from pubthemes.measures.novelty import NewTerm, new_terms
from pubthemes.pipeline.diseases import find_clusters
from pubthemes.pipeline.job import Job
from pubthemes.pipeline.text_pass import workers_for
from pubthemes.result import Result, today
from pubthemes.settings import Settings
from pubthemes.themes.encoders import Encoder
from pubthemes.themes.features import Features
from pubthemes.themes.fit import Fit
from pubthemes.themes.partition import members_of
from pubthemes.themes.scorer import Scorer
from pubthemes.themes.types import Group, Theme

_UNDIVIDED = (
    "These papers do not divide into themes: no group of them is more alike than chance "
    "would make it."
)


@dataclass(frozen=True)
class Model:
    """It holds no paper, so it is cheap to send to the workers of a cluster."""

    settings: Settings
    finder: Finder
    themes: tuple[Theme, ...]
    groups: tuple[Group, ...]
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
            themes=self.themes,
            groups=self.groups,
            overview=self.overview,
            scorer=self.scorer,
            diseases=self.diseases,
            notes=self.notes,
            new_terms=self.new_terms,
        )


Clusters = tuple[DiseaseClusters | None, tuple[str, ...]]
"""The disease clusters, or a note that says why there are none."""


def start_clustering(sample: Features, job: Job) -> Callable[[], Clusters]:
    """Disease clusters owe nothing to the themes, so another process can find them meanwhile."""
    if job.settings.scheme != "ontology" or job.settings.k:
        return partial(_disease_clusters, sample, job)  # These have progress and notes to show.
    counts = replace(sample, records=())  # It reads no text, so none is sent.
    helpers = workers_for(len(sample.records), job.workers)
    return helpers.aside(_disease_clusters, counts, Job(job.settings, job.finder))


def build_model(
    features: Features,
    fit: Fit,
    clustering: Callable[[], Clusters],
    job: Job,
    *,
    sizes: np.ndarray | None = None,
    sample: Features | None = None,
) -> tuple[Model, Callable[[], Division]]:
    """Describes the themes of a fit, and adds the disease clusters.

    Sub-themes are found meanwhile in another process, and the second value waits for them.
    If `features` are only examples of each theme, `sizes` counts all of each theme's papers, and
    `sample` is a fair draw of them.
    """
    fair, helpers = sample or features, workers_for(len(features.records), job.workers)
    with job.clock("titles and subject terms"):
        job.progress.stage("Writing titles")
        titler = Titler(features, job.settings, (seed.title for seed in fit.seeds.values()))
        members = _members(fit)
        themes = titled(_untitled(fit, sizes), members, titler)
        division = helpers.aside(divide, themes, members, features, titler)
        described, groups = describe(themes, members, features, titler, Earlier())
        overview = (Titler(sample, job.settings) if sample else titler).overview()
        terms = new_terms(fair.corpus, fair.records)
    with job.clock("disease clusters"):
        diseases, notes = clustering()
    model = Model(
        job.settings,
        job.finder,
        described,
        groups,
        overview,
        fit.scorer,
        fit.encoder,
        diseases,
        (*fit.notes, *[_UNDIVIDED] * (not themes), *notes),
        terms,
    )
    return model, division


def _members(fit: Fit) -> Members:
    rows = (own[np.argsort(-fit.scores[own], kind="stable")] for own in members_of(fit.labels))
    return dict(zip(fit.scorer.themes, rows, strict=True))


def _untitled(fit: Fit, sizes: np.ndarray | None) -> list[Theme]:
    """Only a seeded theme has its title already."""
    ids = fit.scorer.themes
    sizes = np.bincount(fit.labels[fit.labels >= 0]) if sizes is None else sizes
    themes = [
        Theme(id, "", size, "", (), stability=stability)
        for id, size, stability in zip(ids, sizes.tolist(), fit.stability, strict=True)
    ]
    return [
        replace(theme, title=seed.title, title_origin="typed", seed_terms=tuple(seed.terms))
        if (seed := fit.seeds.get(theme.id))
        else theme
        for theme in themes
    ]


def _disease_clusters(sample: Features, job: Job) -> Clusters:
    parts = sample.records, sample.corpus, sample.concepts, job.settings
    try:
        found = find_clusters(*parts, finder=job.finder, vectors=job.vectors, progress=job.progress)
    except TooFewPapersError as error:
        return None, (str(error),)
    return found, ()
