"""The main job: papers in, a finished analysis out."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.titles import warm_up
from pubthemes.describe.titles.grammar import load_parser
from pubthemes.diseases.schemes import TRAINED, VectorSource
from pubthemes.errors import TooFewPapersError
from pubthemes.intake import Intake
from pubthemes.parallel import SERIAL, LocalPool, Workers, one_blas_thread
from pubthemes.pipeline.describing import describe
from pubthemes.pipeline.diseases import find_clusters
from pubthemes.pipeline.finishing import Model, Placed, finish, place_fitted, place_shard
from pubthemes.pipeline.shards import Shard, Shards, read_shards
from pubthemes.pipeline.survey import survey
from pubthemes.progress import SILENT, Clock, Progress
from pubthemes.records import Record
from pubthemes.result import Result
from pubthemes.settings import Settings
from pubthemes.themes.em import load_kernel
from pubthemes.themes.features import Features
from pubthemes.themes.finders import Fit, fit_themes

_PAPERS_PER_PROCESS = 1500
"""With fewer, a helper costs as much time to start as it saves."""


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
    clock, workers = Clock(), workers.with_processes(len(papers) // _PAPERS_PER_PROCESS)
    with one_blas_thread():
        with clock("terms and concepts"):
            progress.stage("Finding terms and concepts", len(papers))
            reading = read_shards(papers, finder, workers, progress)
            load_kernel(progress)
            read = list(reading)
        workers.aside(warm_up, settings)
        shards = Shards(LocalPool(workers), read, [len(shard) for shard in read])
        found = fit_model(shards, intake, settings, finder, vectors, clock, progress, workers)
        return found if isinstance(found, Result) else place_all(found, shards, clock, progress)


def check_ready(settings: Settings, vectors: VectorSource) -> None:
    """Fail now on what would fail after the work."""
    vectors.check([settings.scheme], settings.threshold)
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
    workers: Workers = SERIAL,
) -> Result | Model:
    """The whole analysis if one sample holds all the papers, or else the model to place them."""
    pool, whole = shards.pool, len(shards) <= settings.sample
    with clock("themes"):
        if whole:
            [drawn] = pool.map(Shard.join, [(shards.handles,)])
        else:
            lots = shards.lots(settings.seed)
            [drawn] = shards.draw([np.argsort(lots)[: settings.sample]])
        sample, fit, english = pool.alone(_fit_sample, (drawn, settings), progress)
    examples, sizes = sample, np.bincount(fit.labels[fit.labels >= 0])
    if not whole:
        with clock("themes within themes"):
            examples, fit, sizes = survey(shards, lots, sample, fit, settings, progress)
    with clock("titles and subject terms"):
        progress.stage("Writing titles")
        description = describe(examples, fit, sizes, settings, workers)
    outline = Result(
        (),
        intake,
        settings,
        date.today().isoformat(),
        finder.table([]),
        themes=description.untitled,
        scorer=fit.scorer,
        entries=finder.entries,
    )
    with clock("disease clusters"):
        outline = _with_diseases(outline, sample, finder, vectors, progress)
    if whole:
        with clock("placing"):
            placed = place_fitted(outline, sample, fit, english)
        outline = finish(outline, placed, clock, progress)
    with clock("titles and subject terms"):
        themes, groups = description.titled()
    outline = replace(outline, themes=themes, groups=groups, seconds=dict(clock.seconds))
    return outline if whole else Model(outline, finder, fit.axes)


def place_all(model: Model, shards: Shards, clock: Clock, progress: Progress) -> Result:
    """Place the papers shard by shard, and bring them together."""
    with clock("placing"):
        progress.stage("Placing all the papers", len(shards.handles))
        placed = Placed.join(shards.each(place_shard, model, progress=progress))
    return finish(model.outline, placed, clock, progress)


def _fit_sample(
    sample: Shard, settings: Settings, workers: Workers, progress: Progress
) -> tuple[Features, Fit, np.ndarray]:
    features = sample.features()
    return features, fit_themes(features, settings, workers, progress), sample.english


def _with_diseases(
    outline: Result, sample: Features, finder: Finder, vectors: VectorSource, progress: Progress
) -> Result:
    """With disease clusters, or with a note that says why there are none."""
    parts = sample.records, sample.corpus, sample.concepts, outline.settings
    try:
        found = find_clusters(*parts, finder=finder, vectors=vectors, progress=progress)
    except TooFewPapersError as error:
        return replace(outline, notes=(str(error),))
    return replace(outline, diseases=found)
