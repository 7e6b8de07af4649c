"""What the page can ask before an analysis is open. `routes` says how these are called."""

from dataclasses import asdict

from pubthemes import sources
from pubthemes.app import uploads, work
from pubthemes.app.library import Library
from pubthemes.app.replies import in_app_words
from pubthemes.app.work import Asked, Inputs, NewAnalysis
from pubthemes.facets.study import AGE_GROUPS, DESIGNS
from pubthemes.records import TAG_COLUMNS
from pubthemes.report.payload.papers import Json
from pubthemes.review.model_titles import SENT


class TaskId(Asked, frozen=True):
    """Names a task, and may ask it to stop."""

    id: str
    cancel: bool = False


def about(library: Library) -> Json:
    """The limits and choices that the forms show, and any task that is under way."""
    running = library.tasks.running
    return {
        "folder": str(library.root),
        "mostUploadBytes": uploads.MOST_BYTES,
        "tagColumns": [name for tag, name in TAG_COLUMNS.items() if tag[0] in "CRL"],
        "facetValues": {"design": DESIGNS, "age_group": AGE_GROUPS},
        "sentToModel": SENT,
        "task": running and running.news(),
    }


def analyses(library: Library) -> list[Json]:
    """Those in the app's folder."""
    return library.listing()


def preview(library: Library, asked: Inputs) -> list[Json]:
    """What is read from each file with this choice of columns."""
    files = library.uploads.files(asked.files)
    found = (sources.preview(file.path, asked.columns, file.name) for file in files)
    return [
        asdict(one) | {"problem": in_app_words(library.uploads.named(one.problem))} for one in found
    ]


def hits(asked: Inputs) -> Json:
    """How PubMed reads a query."""
    from pubthemes.sources.pubmed.esearch import MOST_HITS

    search = sources.count_hits(asked.query or "")
    return {
        "hits": search.hits,
        "translation": search.translation,
        "repairs": search.repairs,
        "mostHits": MOST_HITS,
    }


def analyze(library: Library, asked: NewAnalysis) -> Json:
    """Starts a new analysis."""
    return library.tasks.start(f"Analysing {asked.name}", work.new_analysis(library, asked)).news()


def task(library: Library, asked: TaskId) -> Json:
    """How far a task has come."""
    found = library.tasks.with_id(asked.id)
    if asked.cancel:
        found.cancel()
    return found.news()


CALLS = (about, analyses, preview, hits, analyze, task)
