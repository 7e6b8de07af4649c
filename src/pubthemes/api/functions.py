"""Getting papers, and analysing them."""

from dataclasses import astuple, fields
from typing import TYPE_CHECKING, Unpack

from pubthemes import folder, sources
from pubthemes.api import arguments
from pubthemes.api.analysis import Analysis
from pubthemes.api.arguments import Columns, Options, PapersLike, PathLike, Paths
from pubthemes.api.frames import frame
from pubthemes.concepts.finder import Finder
from pubthemes.concepts.loading import load_finder
from pubthemes.concepts.mentions import Mention
from pubthemes.diseases.schemes import TRAINED, VectorSource
from pubthemes.export.tables import Table
from pubthemes.parallel import Workers
from pubthemes.pipeline.analyze import analyze as analyze_themes
from pubthemes.pipeline.diseases import analyze_diseases
from pubthemes.progress import SILENT, Progress
from pubthemes.sources import Papers

if TYPE_CHECKING:
    from pandas import DataFrame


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
    vectors: VectorSource = TRAINED,
    jobs: int | None = None,
    progress: Progress = SILENT,
    **settings: Unpack[Options],
) -> Analysis:
    """Themes and disease clusters for records, dicts, strings, or a pandas or Polars frame."""
    chosen, workers = arguments.settings_of(settings), Workers(jobs)
    found = sources.from_objects(papers, columns=columns)
    finder = _finder(found, vocabulary, annotations, progress)
    result = analyze_themes(
        found,
        found.intake,
        chosen,
        finder=finder,
        vectors=vectors,
        workers=workers,
        progress=progress,
    )
    return Analysis(result, jobs=jobs)


def cluster_diseases(
    papers: PapersLike,
    *,
    columns: Columns | None = None,
    vocabulary: Paths = (),
    annotations: Paths = (),
    vectors: VectorSource = TRAINED,
    progress: Progress = SILENT,
    **settings: Unpack[Options],
) -> Analysis:
    """An analysis that has disease clusters and no themes."""
    chosen = arguments.settings_of(settings)
    found = sources.from_objects(papers, columns=columns)
    finder = _finder(found, vocabulary, annotations, progress)
    return Analysis(
        analyze_diseases(
            found, found.intake, chosen, finder=finder, vectors=vectors, progress=progress
        )
    )


def find_concepts(
    papers: PapersLike,
    *,
    columns: Columns | None = None,
    vocabulary: Paths = (),
    annotations: Paths = (),
    progress: Progress = SILENT,
) -> "DataFrame":
    """One row for each mention of a disease, symptom or treatment."""
    found = sources.from_objects(papers, columns=columns)
    finder = _finder(found, vocabulary, annotations, progress)
    rows = [(paper.id, *astuple(mention)) for paper in found for mention in finder.mentions(paper)]
    return frame(Table(("id", *(field.name for field in fields(Mention))), rows))


def load(path: PathLike, *, jobs: int | None = None) -> Analysis:
    """A saved analysis, given its folder or its archive."""
    where = arguments.path(path)
    return Analysis(folder.load(where), where.parent if where.is_file() else where, jobs)


def _finder(papers: Papers, vocabulary: Paths, annotations: Paths, progress: Progress) -> Finder:
    return load_finder(
        papers,
        vocabularies=arguments.paths(vocabulary),
        annotations=arguments.paths(annotations),
        progress=progress,
    )
