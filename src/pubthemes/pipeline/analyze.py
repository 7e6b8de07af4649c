"""The main job: papers in, a finished analysis out."""

from dataclasses import replace

from pubthemes.intake import Intake
from pubthemes.parallel import one_blas_thread
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.job import Job
from pubthemes.pipeline.model import build_model, start_clustering
from pubthemes.pipeline.placing import assemble, place_fitted
from pubthemes.result import Result
from pubthemes.sources import Papers
from pubthemes.themes.em import load_kernel
from pubthemes.themes.finders import fit_themes


def analyze(papers: Papers, job: Job) -> Result:
    """Themes, titles, disease clusters and the map, from one search of all the papers."""
    with job.clock("terms and concepts"):
        batches = job.annotate(papers)
        load_kernel(job.progress)
        annotated = Annotated.join(list(batches))
    return analyze_annotated(annotated, papers.intake, job)


def analyze_annotated(papers: Annotated, intake: Intake, job: Job) -> Result:
    """The same for papers whose text has been read."""
    with one_blas_thread():
        with job.clock("themes"):
            features = papers.features(job.settings, job.workers)
            fit = fit_themes(features, job.settings, job.workers, job.progress)
        model, dividing = build_model(features, fit, start_clustering(features, job), job)
        with job.clock("placing"):
            placed = place_fitted(papers, fit, model)
        result = assemble(model, placed, intake, job)
        with job.clock("sub-themes"):
            division = dividing()
    themes, placements = division.themes(result.themes), division.placements(result.placements)
    return replace(result, themes=themes, placements=placements, seconds=dict(job.clock.seconds))
