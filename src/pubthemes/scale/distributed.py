"""The main job on a Dask cluster."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from pubthemes.errors import MissingExtraError, UsageError
from pubthemes.parallel import one_blas_thread
from pubthemes.pipeline.analyze import analyze_annotated
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.job import Job
from pubthemes.pipeline.placing import assemble
from pubthemes.result import Result
from pubthemes.scale.analyze import fit_model, place_all
from pubthemes.scale.parts import place_in_parts
from pubthemes.scale.reading import read_shards
from pubthemes.sources.content import STANDARD_INPUT
from pubthemes.sources.paths import files
from pubthemes.sources.readers.columns import Columns
from pubthemes.store.files import storage_errors


def analyze_on(
    scheduler: str,
    paths: Sequence[Path],
    job: Job,
    *,
    parts: Path,
    parts_above: int,
    columns: Columns | None,
) -> Result:
    """Analyses files that every worker can reach under the same paths.

    With more papers than `parts_above` and than one sample, the workers write their rows to the
    new folder `parts`, and the Result holds only each theme's typical papers.
    """
    _check(scheduler, paths)
    from pubthemes.scale.dask_pool import connected

    found = files(paths)
    with connected(scheduler) as pool, one_blas_thread():
        if os.access(found[0].path, os.R_OK):
            pool.check_shared(found[0].path.absolute(), os.R_OK)
        with job.clock("reading, terms and concepts"):
            shards, intake = read_shards(pool, found, columns, job.finder, job.progress)
        if len(shards) <= job.settings.sample:
            [papers] = pool.run(Annotated.join, [(shards.handles,)])
            return analyze_annotated(papers, intake, job)
        if len(shards) <= parts_above:
            model = fit_model(shards, job)
            return assemble(model, place_all(model, shards, job), intake, job)
        with storage_errors(f"Could not write to {parts.parent}"):
            parts.mkdir(parents=True)
        pool.check_shared(parts, os.W_OK)
        return place_in_parts(fit_model(shards, job), shards, intake, parts, job)


def _check(scheduler: str, paths: Sequence[Path]) -> None:
    if not (find_spec("distributed") and find_spec("pyarrow")):
        raise MissingExtraError("--scheduler", "dask")
    if not scheduler.strip():
        raise UsageError("--scheduler needs an address, such as tcp://HOST:8786.")
    if not paths:
        raise UsageError("Give at least one file.")
    for path in paths:
        if path == STANDARD_INPUT or path.is_fifo():
            raise UsageError("Workers cannot read standard input or a pipe. Save it to a file.")
