"""Analysing files on a Dask cluster."""

from typing import Unpack

from pubthemes import folder
from pubthemes.api import arguments
from pubthemes.api.analysis import Analysis
from pubthemes.api.arguments import Columns, Options, PathLike, Paths
from pubthemes.concepts.loading import load_finder
from pubthemes.errors import UsageError
from pubthemes.parallel import Workers
from pubthemes.pipeline.job import Job
from pubthemes.progress import SILENT, Progress
from pubthemes.scale import distributed
from pubthemes.store import PARTS_ABOVE
from pubthemes.workspace import Workspace


def analyze_on(
    scheduler: str,
    paths: Paths,
    output: PathLike,
    *,
    parts_above: int = PARTS_ABOVE,
    replace: bool = False,
    columns: Columns | None = None,
    vocabulary: Paths = (),
    jobs: int | None = None,
    progress: Progress = SILENT,
    **settings: Unpack[Options],
) -> Analysis:
    """Analyses files on the Dask cluster at the address `scheduler`, and saves in `output`.

    With more papers than `parts_above` and than the setting `sample`, their rows go to Parquet
    parts in `output`, and the analysis holds only each theme's typical papers.
    """
    chosen, workers, home = arguments.settings_of(settings), Workers(jobs), arguments.path(output)
    if parts_above < 0:
        raise UsageError(f"--parts-above must be 0 or more, not {parts_above}.")
    folder.check_writable(home, replace)
    finder = load_finder((), vocabularies=arguments.paths(vocabulary), progress=progress)
    job, files = Job(chosen, finder, workers=workers, progress=progress), arguments.paths(paths)
    with folder.new_parts(home) as parts:
        result = distributed.analyze_on(
            scheduler, files, job, parts=parts, parts_above=parts_above, columns=columns
        )
        workspace = Workspace(result, workers=workers)
        workspace.save(home.absolute(), replace=replace, progress=progress)
    return Analysis(workspace)
