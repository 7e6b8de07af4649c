"""The main job: papers in, a finished analysis out."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.diseases.schemes import TRAINED, VectorSource
from pubthemes.diseases.types import DiseaseClusters
from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import SERIAL, LocalPool, Workers, one_blas_thread
from pubthemes.pipeline.describing import describe
from pubthemes.pipeline.diseases import find_clusters
from pubthemes.pipeline.features import Features
from pubthemes.pipeline.finishing import Model, Placed, finish, place_fitted, place_shard
from pubthemes.pipeline.fitting import Fit, fit_themes
from pubthemes.pipeline.shards import Shard, Shards, read_shards
from pubthemes.pipeline.survey import survey
from pubthemes.progress import SILENT, Clock, Progress
from pubthemes.records import Intake, Record
from pubthemes.result import Result
from pubthemes.settings import Settings
from pubthemes.themes.embedding import text_axes
from pubthemes.titles.grammar import load_parser


def analyze(
    records: Iterable[Record],
    intake: Intake,
    settings: Settings,
    *,
    finder: Finder | None = None,
    vectors: VectorSource = TRAINED,
    workers: Workers = SERIAL,
    progress: Progress = SILENT,
) -> Result:
    """Themes, titles, disease clusters and the map. Raises TooFewPapersError if no theme forms."""
    papers, finder = sorted(records, key=lambda record: record.id), finder or Finder()
    check_ready(settings, vectors)
    clock = Clock()
    with one_blas_thread():
        with clock("terms and concepts"):
            read = read_shards(papers, finder, workers, progress)
        shards = Shards(LocalPool(workers), read, [len(shard) for shard in read])
        model, placed = fit_model(shards, intake, settings, finder, vectors, clock, progress)
        return finish(model, placed or place_all(model, shards, clock, progress), clock, progress)


def check_ready(settings: Settings, vectors: VectorSource) -> None:
    """Fail now on what would fail after the work."""
    vectors.check([settings.scheme])
    if settings.parser:
        load_parser(settings.parser)


def fit_model(
    shards: Shards,
    intake: Intake,
    settings: Settings,
    finder: Finder,
    vectors: VectorSource,
    clock: Clock,
    progress: Progress,
) -> tuple[Model, Placed | None]:
    """The themes and disease clusters and, if one sample holds all the papers, their places."""
    pool, whole = shards.pool, len(shards) <= settings.sample
    with clock("themes and disease clusters"):
        if whole:
            [sample] = pool.map(Shard.join, [(shards.handles,)])
        else:
            lots = shards.lots(settings.seed)
            [sample] = shards.draw([np.argsort(lots)[: settings.sample]])
        call = (sample, settings, finder, vectors)
        features, fit, diseases, english = pool.alone(_fit_sample, call, progress)
    sizes = np.bincount(fit.labels[fit.labels >= 0])
    if not whole:
        with clock("themes within themes"):
            features, fit, sizes = survey(shards, lots, features, fit, settings, progress)
    with clock("titles"):
        progress.stage("Writing titles")
        themes, groups = describe(features, fit, sizes, settings)
    outline = Result(
        (),
        intake,
        settings,
        date.today().isoformat(),
        features.concepts,
        themes=themes,
        groups=groups,
        scorer=fit.scorer,
        diseases=None if isinstance(diseases, str) else diseases,
        entries=finder.entries,
        notes=(diseases,) if isinstance(diseases, str) else (),
    )
    with clock("placing"):
        if whole:
            return Model(outline, finder), place_fitted(outline, features, fit, english)
        weighted = fit.scorer.weighting.apply(features.clues)
        axes = text_axes(weighted, settings.random("text axes"))
    return Model(replace(outline, concepts=finder.table([])), finder, axes), None


def place_all(model: Model, shards: Shards, clock: Clock, progress: Progress) -> Placed:
    """Place the papers shard by shard, and bring them together."""
    with clock("placing"):
        progress.stage("Placing all the papers", len(shards.handles))
        return Placed.join(shards.each(place_shard, model, progress=progress))


def _fit_sample(
    sample: Shard,
    settings: Settings,
    finder: Finder,
    vectors: VectorSource,
    workers: Workers,
    progress: Progress,
) -> tuple[Features, Fit, DiseaseClusters | str, np.ndarray]:
    """In place of disease clusters there may be the reason why there are none."""
    features = sample.features()
    fit = fit_themes(features, settings, workers, progress)
    diseases: DiseaseClusters | str
    try:
        diseases = find_clusters(
            features.records,
            features.corpus,
            features.concepts,
            settings,
            finder=finder,
            vectors=vectors,
            progress=progress,
        )
    except TooFewPapersError as error:
        diseases = str(error)
    return features, fit, diseases, sample.english
