"""The main job, on the user's papers or on the example set."""

import dataclasses
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from pubthemes.cli import options
from pubthemes.cli.concepts import Annotations, Vocabularies
from pubthemes.cli.console import progress_display, warn
from pubthemes.cli.diseases import Kinds, VectorFile, kinds_of
from pubthemes.cli.options import DEFAULTS, setting
from pubthemes.errors import TooFewPapersError, UsageError
from pubthemes.parallel import Workers
from pubthemes.settings import Settings
from pubthemes.store import PARTS_ABOVE

if TYPE_CHECKING:
    from pubthemes.export.selection import Selection
    from pubthemes.pipeline.job import Job
    from pubthemes.result import Result
    from pubthemes.sources import Papers

_LARGE_BYTES = 500_000


def analyze(
    files: options.OptionalFiles = None,
    query: options.Query = None,
    limit: options.Limit = None,
    output: options.Output = Path("pubthemes-out"),
    replace: options.Replace = False,
    detail: Annotated[float, setting("detail")] = DEFAULTS.detail,
    n_themes: Annotated[int | None, setting("n_themes", "--themes")] = None,
    stop_words: Annotated[list[str] | None, setting("stop_words", "--stop-word")] = None,
    seed_themes: Annotated[list[str] | None, setting("seed_themes", "--seed-theme")] = None,
    embeddings: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Vectors from your own language model, as .npy or CSV: one row for each record.",
        ),
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="DIR",
            help="Take the papers of this analysis, or those that the next four options choose.",
        ),
    ] = None,
    theme: options.Themes = None,
    where: options.Where = None,
    search: options.Search = "",
    included: options.Included = False,
    titler: Annotated[str | None, setting("titler")] = None,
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
        typer.Option(
            metavar="ADDRESS",
            help="Share the work among machines, by the Dask scheduler at this address.",
        ),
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
    pubthemes analyze --from review --included -o included

    Most analyses need only FILE or --query, and -o. The options from --titler to --annotations
    change the method, and their defaults suit most searches.
    """
    if source is None and (theme or where or search or included):
        raise UsageError(
            "--theme, --where, --search and --included choose papers --from an analysis."
        )
    if source and (files or query or annotations or scheduler):
        raise UsageError("--from goes with no FILE, --query, --annotations or --scheduler.")
    if embeddings and (query is not None or source):
        raise UsageError("--embeddings needs files, whose records give the order of its rows.")
    if not files and query is None and source is None:
        raise UsageError("Name a FILE or a --query to analyse. For an example: pubthemes demo")
    settings = options.settings_among({**locals(), "kinds": kinds_of(by)})
    columns = options.column_names(column)
    if scheduler is not None:
        local = {"query": query, "limit": limit, "annotations": annotations, "vectors": vectors}
        local["embeddings"] = embeddings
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

    if sum(file.stat().st_size for file in files or () if file.is_file()) > _LARGE_BYTES:
        # A helper process loads its libraries while this one does.
        Workers(jobs).at_most(2).aside(_load_libraries)

    from pubthemes.diseases.schemes import VectorSource
    from pubthemes.export.selection import Selection
    from pubthemes.pipeline.job import Job
    from pubthemes.pipeline.text_pass import HeadStart
    from pubthemes.sources import read_all

    job = Job(settings, vectors=VectorSource(vectors), workers=Workers(jobs))
    extras = _Extras(vocabulary or [], annotations or [], embeddings)
    if source:
        chosen = Selection(tuple(theme or ()), tuple(where or ()), search, included)
        work = partial(_of_selection, source, chosen, extras)
    else:
        early = HeadStart(job.finder, job.workers)
        job = dataclasses.replace(job, head_start=early)
        read = partial(
            read_all, files or [], query=query, limit=limit, offline=offline, columns=columns
        )
        work = partial(_of_records, partial(read, seen=early.offer), extras)
    _run(work, job, output, replace, quiet)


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
    from pubthemes.pipeline.job import Job

    job = Job(Settings(seed=seed), workers=Workers(jobs))
    _run(partial(_of_records, example, _Extras([], [], None)), job, output, replace, quiet)


def _load_libraries() -> None:
    """Those for the later stages too, as the helper is idle while the papers are read."""
    from scipy.cluster import hierarchy  # noqa: F401

    import pubthemes.pipeline.model  # noqa: F401
    from pubthemes.concepts.finder import Finder
    from pubthemes.pipeline.annotation import Annotated
    from pubthemes.records import Record

    Annotated.read([Record("", "Vocabularies load when first used")], Finder())


class _Extras(NamedTuple):
    """The user's files besides the papers."""

    vocabularies: list[Path]
    annotations: list[Path]
    embeddings: Path | None


def _run(
    work: "Callable[[Job], Result]", job: "Job", output: Path, replace: bool, quiet: bool
) -> None:
    from pubthemes import folder
    from pubthemes.cli.summary import show
    from pubthemes.workspace import Workspace

    folder.check_writable(output, replace)
    with progress_display(quiet) as progress:
        result = work(dataclasses.replace(job, progress=progress))
        job.workers.dismiss()
        Workspace(result, workers=job.workers).save(output, replace=replace, progress=progress)
    show(result, output)


def _of_records(read: "Callable[..., Papers]", extras: _Extras, job: "Job") -> "Result":
    from pubthemes.cli.summary import warn_of_losses
    from pubthemes.concepts.loading import load_finder
    from pubthemes.export.run import counted
    from pubthemes.pipeline.embeddings import read_embeddings, tie_embeddings
    from pubthemes.scale.analyze import analyze
    from pubthemes.sources import distinct_papers

    with job.clock("reading"):
        records = read(progress=job.progress)
        papers = distinct_papers(records, job.progress)
    tied = None
    if extras.embeddings:
        tied = tie_embeddings(read_embeddings(extras.embeddings), records, papers)
    del records
    finder = load_finder(
        papers,
        vocabularies=extras.vocabularies,
        annotations=extras.annotations,
        progress=job.progress,
    )
    try:
        return analyze(papers, dataclasses.replace(job, finder=finder, embeddings=tied))
    except TooFewPapersError:
        # These may be the reason.
        if merged := len(papers.intake.merges):
            left = counted(len(papers), "paper")
            warn(f"Merged {counted(merged, 'duplicate')}, which left {left}.")
        warn_of_losses(papers.intake)
        raise


def _of_selection(source: Path, chosen: "Selection", extras: _Extras, job: "Job") -> "Result":
    from pubthemes.concepts.loading import load_finder
    from pubthemes.review.selection import analyze_selection
    from pubthemes.workspace import Workspace

    result = Workspace.open(source, job.workers, job.progress).result
    rows = chosen.some_rows(result, progress=job.progress)
    finder = load_finder((), vocabularies=extras.vocabularies, progress=job.progress)
    return analyze_selection(result, rows, dataclasses.replace(job, finder=finder))
