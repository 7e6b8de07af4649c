"""The main job, on the user's papers or on the example set."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.concepts import Annotations, Vocabularies
from pubthemes.cli.console import progress_display, warn
from pubthemes.cli.diseases import Kinds, VectorFile, kinds_of
from pubthemes.cli.options import DEFAULTS, setting
from pubthemes.errors import TooFewPapersError, UsageError
from pubthemes.parallel import Workers
from pubthemes.progress import Clock, Progress
from pubthemes.settings import Settings
from pubthemes.store import PARTS_ABOVE

if TYPE_CHECKING:
    from pubthemes.sources import Papers


def analyze(
    files: options.OptionalFiles = None,
    query: options.Query = None,
    limit: options.Limit = None,
    output: options.Output = Path("pubthemes-out"),
    replace: options.Replace = False,
    detail: Annotated[float, setting("detail")] = DEFAULTS.detail,
    method: Annotated[str, setting("method")] = DEFAULTS.method,
    parser: Annotated[str | None, setting("parser")] = DEFAULTS.parser,
    start_clusters: Annotated[int, setting("start_clusters")] = DEFAULTS.start_clusters,
    runs: Annotated[int, setting("runs")] = DEFAULTS.runs,
    subject_terms: Annotated[int, setting("subject_terms")] = DEFAULTS.subject_terms,
    probability: Annotated[float, setting("probability")] = DEFAULTS.probability,
    min_size: Annotated[int, setting("min_size")] = DEFAULTS.min_size,
    sample: Annotated[int, setting("sample")] = DEFAULTS.sample,
    k: Annotated[int | None, setting("k", "-k")] = DEFAULTS.k,
    scheme: Annotated[str, setting("scheme")] = DEFAULTS.scheme,
    by: Kinds = None,
    vectors: VectorFile = None,
    vocabulary: Vocabularies = None,
    annotations: Annotations = None,
    column: options.Columns = None,
    seed: options.Seed = DEFAULTS.seed,
    jobs: options.Jobs = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Do the work on the Dask cluster at this address."),
    ] = None,
    parts_above: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="With --scheduler: for more papers than this and than --sample, write Parquet "
            f"parts in place of papers.csv. {PARTS_ABOVE:,} if left out.",
        ),
    ] = None,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
) -> None:
    """Find the themes and disease clusters of a set of papers, and write a report.

    \b
    pubthemes analyze refs.nbib scopus.ris -o review
    pubthemes analyze --query "cystic fibrosis AND 2024[dp]" -o review
    """
    if not files and query is None:
        raise UsageError("Name a FILE or a --query to analyse. For an example: pubthemes demo")
    settings = options.settings_among({**locals(), "kinds": kinds_of(by)})
    columns = options.column_names(column)
    if scheduler is not None:
        local = {"query": query, "limit": limit, "annotations": annotations, "vectors": vectors}
        for option, value in local.items():
            if value not in (None, []):
                raise UsageError(f"--{option} does not go with --scheduler.")
        from pubthemes.api.cluster import analyze_on
        from pubthemes.cli.summary import show

        with progress_display(quiet) as progress:
            analysis = analyze_on(
                scheduler,
                files or [],
                output,
                parts_above=PARTS_ABOVE if parts_above is None else parts_above,
                replace=replace,
                columns=columns,
                vocabulary=vocabulary or (),
                jobs=jobs,
                progress=progress,
                **vars(settings),
            )
        show(analysis.result, output)
        return
    if parts_above is not None:
        raise UsageError("--parts-above goes only with --scheduler.")

    def papers(progress: Progress) -> "Papers":
        from pubthemes.sources import collect

        return collect(
            files or [],
            query=query,
            limit=limit,
            offline=offline,
            columns=columns,
            progress=progress,
        )

    _run(papers, settings, output, replace, Workers(jobs), quiet, vocabulary, annotations, vectors)


def demo(
    output: options.Output = Path("pubthemes-demo"),
    replace: options.Replace = False,
    seed: options.Seed = DEFAULTS.seed,
    jobs: options.Jobs = None,
    offline: Annotated[bool, typer.Option("--offline", hidden=True)] = True,
    quiet: options.Quiet = False,
) -> None:
    """Analyse some 1,200 real papers on COVID-19, with no network."""
    from pubthemes.api.example import example

    settings = Settings(seed=seed)
    _run(lambda shown: example(progress=shown), settings, output, replace, Workers(jobs), quiet)


def _run(
    papers: Callable[[Progress], "Papers"],
    settings: Settings,
    output: Path,
    replace: bool,
    workers: Workers,
    quiet: bool,
    vocabulary: list[Path] | None = None,
    annotations: list[Path] | None = None,
    vectors: Path | None = None,
) -> None:
    from pubthemes import folder
    from pubthemes.cli.summary import show, warn_of_losses
    from pubthemes.concepts.loading import load_finder
    from pubthemes.diseases.schemes import VectorSource
    from pubthemes.export.run import counted
    from pubthemes.pipeline.job import Job
    from pubthemes.scale.analyze import analyze
    from pubthemes.workspace import Workspace

    folder.check_writable(output, replace)
    with progress_display(quiet) as progress:
        clock = Clock()
        with clock("reading"):
            found = papers(progress)
        finder = load_finder(
            found, vocabularies=vocabulary or (), annotations=annotations or (), progress=progress
        )
        try:
            result = analyze(
                found, Job(settings, finder, VectorSource(vectors), workers, progress, clock)
            )
        except TooFewPapersError:
            # These may be the reason.
            if merged := len(found.intake.merges):
                left = counted(len(found), "paper")
                warn(f"Merged {counted(merged, 'duplicate')}, which left {left}.")
            warn_of_losses(found.intake)
            raise
        Workspace(result, workers=workers).save(output, replace=replace, progress=progress)
    show(result, output)
