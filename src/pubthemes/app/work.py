"""The long jobs, each as the command of the same purpose does it."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from pubthemes import sources
from pubthemes.app.library import Library
from pubthemes.app.opened import Opened
from pubthemes.app.tasks import Outcome, Task
from pubthemes.export.selection import Selection
from pubthemes.pipeline.job import Job
from pubthemes.result import Result
from pubthemes.review.commands import AddPapers, Retitle
from pubthemes.review.new_records import search_again
from pubthemes.settings import Settings
from pubthemes.sources import Papers
from pubthemes.workspace import Workspace


class Asked(Struct, frozen=True, forbid_unknown_fields=True, rename="camel"):
    """The body of a request."""


class Inputs(Asked, frozen=True):
    """Uploads by their ids, and a PubMed query."""

    files: list[str] = []
    columns: dict[str, str] = {}
    query: str | None = None
    limit: int | None = None


class Steering(Asked, frozen=True):
    """The settings that the app offers."""

    detail: float = Settings.detail
    n_themes: int | None = None
    stop_words: tuple[str, ...] = ()
    seed_themes: tuple[str, ...] = ()


class NewAnalysis(Asked, frozen=True):
    """Of the demo's papers, of a `selection` from the analysis `source`, or else of `inputs`."""

    name: str
    steering: Steering = Steering()
    inputs: Inputs = Inputs()
    demo: bool = False
    source: str | None = None
    selection: Selection = Selection()


class LanguageModel(Asked, frozen=True):
    """The user's language model. Its key is never part of a request."""

    url: str
    name: str
    based_on: str


def new_analysis(library: Library, asked: NewAnalysis) -> Callable[[Task], Outcome]:
    """Refuses a bad name or setting now, and gives the work."""
    library.free_home(asked.name)
    given = {name: getattr(asked.steering, name) for name in Steering.__struct_fields__}
    new_job = partial(Job, Settings(**given), workers=library.workers)

    def work(task: Task) -> Outcome:
        result = _analysed(library, asked, new_job(progress=task), task)
        task.last_chance()
        # A command may have taken the name meanwhile.
        home = library.free_home(asked.name)
        Workspace(result, workers=library.workers).save(home, progress=task)
        return {"analysis": asked.name}

    return work


def update(library: Library, opened: Opened, inputs: Inputs, task: Task) -> Outcome:
    """Adds the papers of the files, or else today's hits for the saved query."""
    if inputs.files:
        papers = _collected(library, inputs, task, refresh=True)
    else:
        papers = search_again(opened.current(), inputs.limit, progress=task)
    for record in papers.intake.unreadable:
        task.note(f"Could not read {record.source}, line {record.line}: {record.reason}")
    if absent := papers.intake.not_returned:
        task.note(f"These PMIDs did not come back from PubMed: {', '.join(absent)}")
    _, done = opened.commit(AddPapers(papers), None, task)
    return {"done": done, "offered": len(papers)}


def retitle(opened: Opened, model: LanguageModel, task: Task) -> Outcome:
    """Asks the user's language model for titles, and takes them as one edit."""
    from pubthemes.review.chat import ChatModel
    from pubthemes.review.model_titles import ask_for_titles

    titles = ask_for_titles(opened.result, ChatModel(model.url, model.name), task)
    _, done = opened.commit(Retitle(titles, model.name), model.based_on, task)
    return {"done": done}


def _analysed(library: Library, asked: NewAnalysis, job: Job, task: Task) -> Result:
    from pubthemes.api.example import example
    from pubthemes.review.selection import analyze_selection
    from pubthemes.scale.analyze import analyze

    if asked.source is not None:
        opened = library.opened(asked.source)
        result = opened.current()
        rows = asked.selection.some_rows(result, opened.workspace.index(), task)
        # The order of a list on the screen must not show in the themes.
        return analyze_selection(result, sorted(rows), job)
    with job.clock("reading"):
        papers = example(progress=task) if asked.demo else _collected(library, asked.inputs, task)
    return analyze(papers, job)


def _collected(library: Library, inputs: Inputs, task: Task, refresh: bool = False) -> Papers:
    return sources.collect(
        library.uploads.files(inputs.files),
        query=inputs.query,
        limit=inputs.limit,
        columns=inputs.columns,
        refresh=refresh,
        progress=task,
    )
