"""Getting papers, and analysing them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from pubthemes import sources
from pubthemes.api import arguments
from pubthemes.api.analysis import Analysis
from pubthemes.api.arguments import Columns, Options, PapersLike, PathLike, Paths, Vectors
from pubthemes.api.base import WARNINGS
from pubthemes.api.frames import has_integer_ids
from pubthemes.diseases.schemes import TRAINED
from pubthemes.parallel import Workers
from pubthemes.pipeline.diseases import analyze_diseases
from pubthemes.pipeline.embeddings import tie_embeddings
from pubthemes.pipeline.job import Job
from pubthemes.progress import SILENT, Progress
from pubthemes.scale.analyze import analyze as analyze_papers
from pubthemes.sources import Papers
from pubthemes.workspace import Workspace

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def read(
    *paths: Paths,
    columns: Columns | None = None,
    offline: bool = False,
    keep_duplicates: bool = False,
    progress: Progress = SILENT,
) -> Papers:
    """The papers in export files or folders of them. `.intake` accounts for every record."""
    files = [file for given in paths for file in arguments.paths(given)]
    reader = sources.read_all if keep_duplicates else sources.collect
    return reader(files, offline=offline, columns=columns, progress=progress)


def search(query: str, *, limit: int | None = None, progress: Progress = SILENT) -> Papers:
    """The papers of a PubMed search, or its `limit` best matches."""
    return sources.collect(query=query, limit=limit, progress=progress)


def analyze(
    papers: PapersLike,
    *,
    columns: Columns | None = None,
    vocabulary: Paths = (),
    annotations: Paths = (),
    vectors: Vectors = TRAINED,
    embeddings: "ArrayLike | None" = None,
    jobs: int | None = None,
    progress: Progress = SILENT,
    **settings: Unpack[Options],
) -> Analysis:
    """Themes and disease clusters for records, dicts, strings, or a pandas or Polars frame.

    `embeddings` has one row for each of those items.
    """
    papers = list(papers) if isinstance(papers, Iterator) else papers
    chosen, workers = arguments.settings_of(settings), Workers(jobs)
    found, finder = arguments.prepared(papers, columns, vocabulary, annotations, progress)
    tied = None
    if embeddings is not None:
        tied = tie_embeddings(embeddings, sources.as_records(papers, columns=columns), found)
    job = Job(
        chosen, finder, arguments.vector_source(vectors), tied, workers=workers, progress=progress
    )
    result = replace(analyze_papers(found, job), integer_ids=has_integer_ids(papers, columns))
    for note in result.notes if chosen.seed_themes or chosen.n_themes else ():
        (WARNINGS if progress is SILENT else progress).note(note)
    return Analysis(Workspace(result, workers=workers))


def cluster_diseases(
    papers: PapersLike,
    *,
    columns: Columns | None = None,
    vocabulary: Paths = (),
    annotations: Paths = (),
    vectors: Vectors = TRAINED,
    progress: Progress = SILENT,
    **settings: Unpack[Options],
) -> Analysis:
    """An analysis that has disease clusters and no themes."""
    chosen = arguments.settings_of(settings)
    found, finder = arguments.prepared(papers, columns, vocabulary, annotations, progress)
    source = arguments.vector_source(vectors)
    result = analyze_diseases(
        found, found.intake, chosen, finder=finder, vectors=source, progress=progress
    )
    return Analysis(Workspace(replace(result, integer_ids=has_integer_ids(papers, columns))))


def load(path: PathLike, *, jobs: int | None = None) -> Analysis:
    """A saved analysis, given its folder or its archive."""
    return Analysis(Workspace.open(arguments.path(path).absolute(), Workers(jobs)))
