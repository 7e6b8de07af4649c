"""The main job at any size: a model is fitted on samples, and then places every shard."""

import gc
from dataclasses import replace

import numpy as np

from pubthemes.parallel import Workers, one_blas_thread
from pubthemes.pipeline import analyze as small
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.job import Job
from pubthemes.pipeline.model import Model, build_model, start_clustering
from pubthemes.pipeline.placing import Placed, assemble, place
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Result
from pubthemes.scale.pool import LocalPool
from pubthemes.scale.shards import Shards
from pubthemes.scale.staged import staged_fit
from pubthemes.settings import Settings
from pubthemes.sources import Papers
from pubthemes.text.batch import forget_words
from pubthemes.themes.em import load_kernel
from pubthemes.themes.features import Features
from pubthemes.themes.finders import fit_themes
from pubthemes.themes.fit import Fit


def analyze(papers: Papers, job: Job) -> Result:
    """In one search if the setting `sample` allows, or else in stages."""
    if len(papers) <= job.settings.sample:
        return small.analyze(papers, job)
    with job.clock("terms and concepts"):
        batches = job.annotate(papers)
        load_kernel(job.progress)
        shards = Shards.of(LocalPool(job.workers), batches)
    forget_words()
    job.workers.dismiss()
    job.workers.aside(load_kernel, SILENT)  # A fresh helper, ready to search inside themes.
    with one_blas_thread():
        model = fit_model(shards, job)
        job.workers.dismiss()
        gc.collect()  # The titler is a cycle, and holds the samples.
        placed = place_all(model, shards, job)
        del shards
        return assemble(model, placed, papers.intake, job)


def fit_model(shards: Shards, job: Job) -> Model:
    """The model of more papers than one sample holds."""
    with job.clock("themes"):
        hashes = shards.hashes(job.settings.seed)
        [drawn] = shards.draw([np.argsort(hashes)[: job.settings.sample]])
        sample, first = shards.pool.alone(_fit_sample, (drawn, job.settings), job.progress)
    clustering = start_clustering(sample, job)
    with job.clock("themes within themes"):
        examples, fit, sizes = staged_fit(shards, hashes, sample, first, job.settings, job.progress)
    model, dividing = build_model(examples, fit, clustering, job, sizes=sizes, sample=sample)
    with job.clock("sub-themes"):
        return replace(model, themes=dividing().themes(model.themes))


def place_all(model: Model, shards: Shards, job: Job) -> Placed:
    """Places the papers shard by shard, and brings them together."""
    with job.clock("placing"):
        job.progress.stage("Placing all the papers", len(shards.handles))
        return Placed.join(shards.each(place, model, job.progress))


def _fit_sample(
    sample: Annotated, settings: Settings, workers: Workers, progress: Progress
) -> tuple[Features, Fit]:
    features = sample.features(settings, workers)
    return features, fit_themes(features, settings, workers, progress)
