"""The main job: papers in, a finished analysis out."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date

import numpy as np
from threadpoolctl import threadpool_limits

from pubthemes.concepts.finder import Finder
from pubthemes.diseases.schemes import TRAINED, VectorSource
from pubthemes.errors import TooFewPapersError
from pubthemes.measures.layout import lay_out
from pubthemes.parallel import SERIAL, Workers
from pubthemes.pipeline.describing import describe
from pubthemes.pipeline.diseases import find_clusters
from pubthemes.pipeline.features import extract
from pubthemes.pipeline.fitting import fit_themes
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Intake, Record
from pubthemes.result import Result
from pubthemes.settings import Settings
from pubthemes.text.language import is_english
from pubthemes.themes.groups import group_themes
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
    vectors.check([settings.scheme])
    if settings.parser:
        load_parser(settings.parser)
    seconds: dict[str, float] = {}
    notes = []

    @contextmanager
    def timed(stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        seconds[stage] = round(time.perf_counter() - start, 3)

    # BLAS rounds differently with more threads, and results must not depend on their number.
    with threadpool_limits(1, "blas"):
        with timed("terms and concepts"):
            features = extract(papers, finder, workers, progress)
        with timed("themes"):
            fit = fit_themes(features, settings, workers, progress)
            group_of = group_themes(fit.scorer.profiles, np.bincount(fit.labels[fit.labels >= 0]))
        with timed("titles"):
            progress.stage("Writing titles")
            themes, groups = describe(features, fit, group_of, settings, workers)
        with timed("diseases"):
            try:
                diseases = find_clusters(
                    papers,
                    features.corpus,
                    features.concepts,
                    settings,
                    finder=finder,
                    vectors=vectors,
                    progress=progress,
                )
            except TooFewPapersError as error:
                diseases = None
                notes.append(str(error))
        with timed("map"):
            progress.stage("Drawing the map")
            in_group = np.append(group_of, -1)[fit.labels]
            layout = lay_out(fit.points, fit.labels, in_group, settings.seed)
    return Result(
        tuple(papers),
        intake,
        settings,
        date.today().isoformat(),
        features.concepts,
        themes=themes,
        groups=groups,
        placements=tuple(fit.placements),
        scorer=fit.scorer,
        layout=layout,
        diseases=diseases,
        not_english=tuple(paper.id for paper in papers if not is_english(paper)),
        entries=finder.entries,
        notes=tuple(notes),
        seconds=seconds,
    )
