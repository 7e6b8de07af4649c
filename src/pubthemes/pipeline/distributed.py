"""The main job on a Dask cluster. The stages are those of `analyze`, on another pool."""

import os
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from pubthemes.concepts.finder import Finder
from pubthemes.diseases.schemes import TRAINED
from pubthemes.errors import MissingExtraError, UsageError
from pubthemes.intake import Intake
from pubthemes.parallel import one_blas_thread
from pubthemes.pipeline.analyze import check_ready, fit_model, place_all
from pubthemes.pipeline.parts import finish_in_parts
from pubthemes.pipeline.spread import read_spread
from pubthemes.progress import Clock, Progress
from pubthemes.result import Result
from pubthemes.settings import Settings
from pubthemes.sources.content import STANDARD_INPUT
from pubthemes.sources.paths import files
from pubthemes.sources.readers.columns import Columns
from pubthemes.store.files import storage_errors


def analyze_on(
    scheduler: str,
    paths: Sequence[Path],
    settings: Settings,
    parts: Path,
    parts_above: int,
    *,
    columns: Columns | None,
    finder: Finder,
    progress: Progress,
) -> Result:
    """Analyse files that every worker can reach under the same paths.

    With more papers than `parts_above` and than one sample, the workers write their rows to the
    new folder `parts`, and the Result holds only each theme's typical papers.
    """
    _check(scheduler, paths)
    from pubthemes.pipeline.dask_pool import connected

    check_ready(settings, TRAINED)
    found, clock = files(paths), Clock()
    with connected(scheduler) as pool, one_blas_thread():
        if os.access(found[0].path, os.R_OK):
            pool.check_shared(found[0].path.absolute(), os.R_OK)
        with clock("reading, terms and concepts"):
            shards, intake = read_spread(pool, found, columns, finder, progress)
        in_parts = len(shards) > max(parts_above, settings.sample)
        if in_parts:
            with storage_errors(f"Could not write to {parts.parent}"):
                parts.mkdir(parents=True)
            pool.check_shared(parts, os.W_OK)
        # The workers need none of the account, which can list millions of duplicates.
        deleted = Intake(deleted=intake.deleted)
        model = fit_model(shards, deleted, settings, finder, TRAINED, clock, progress)
        if isinstance(model, Result):
            return replace(model, intake=intake)
        if in_parts:
            return finish_in_parts(model, shards, intake, parts, clock, progress)
        return replace(place_all(model, shards, clock, progress), intake=intake)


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
