"""What the page can ask of an open analysis. `routes` says how these are called."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial

from starlette.responses import Response

from pubthemes import folder, screening, sources
from pubthemes.app import work
from pubthemes.app.library import Library
from pubthemes.app.opened import Opened
from pubthemes.app.replies import file_reply
from pubthemes.app.work import Asked, Inputs, LanguageModel
from pubthemes.errors import UsageError
from pubthemes.export import formats
from pubthemes.export.ranking import ranking_table
from pubthemes.export.table import csv_bytes
from pubthemes.progress import SILENT, KeptNotes, Progress
from pubthemes.records import EXCLUDE, Record
from pubthemes.report.payload.papers import Json
from pubthemes.result import Result
from pubthemes.review.commands import EditCommand

_RECENT_DECISIONS = 5


class EditRequest(Asked, frozen=True):
    """A command, and the revision that the user saw when giving it."""

    command: EditCommand
    based_on: str


class Ids(Asked, frozen=True):
    """Names papers."""

    ids: list[str]


class Text(Asked, frozen=True):
    """A search, or the name of a file."""

    text: str


def state(opened: Opened) -> Json:
    """Asked every few seconds, so that the page catches up with other tabs and commands."""
    return opened.state(opened.current())


def papers(opened: Opened) -> bytes:
    """The heavy part."""
    return opened.papers_json()


def review(opened: Opened) -> bytes:
    """The light part."""
    made = opened.review_json()
    opened.warm_up_soon()
    return made


def details(opened: Opened, asked: Ids) -> list[Json]:
    """Abstracts and the like."""
    part = opened.papers(opened.result)
    rows = part.rows_of(asked.ids)
    if len(rows) < len(asked.ids):
        raise UsageError("The papers have changed meanwhile.")
    return part.details(rows)


def search(opened: Opened, asked: Text) -> Json:
    """As the report searches, but in every abstract."""
    part, index = opened.papers(opened.result), opened.workspace.index()
    found: Json = {"papersVersion": part.version}
    try:
        matches = index.search(asked.text, typing=True)
    except UsageError as problem:
        return found | {"problem": str(problem)}
    rows = {"rows": matches.rows.tolist(), "inTitle": matches.in_title().tolist()}
    return found | rows | {"notes": matches.notes, "wanted": matches.wanted}


def edit(opened: Opened, asked: EditRequest) -> Json:
    """Answers once the change is on disk."""
    result, done = opened.commit(asked.command, asked.based_on, SILENT)
    return {"state": opened.state(result), "done": done}


def queue(opened: Opened) -> Json:
    """The next paper to screen, and how far screening has come."""
    result = opened.current()
    ranking, part = _ranking(opened, result), opened.papers(result)
    latest = (entry.paper for entry in reversed(result.decisions) if entry.paper in result.decided)
    recent = list(dict.fromkeys(latest))[:_RECENT_DECISIONS]
    top = ranking.rows[:1].tolist()
    return {
        "state": opened.state(result),
        "paper": result.records[top[0]].id if top else None,
        "details": part.details(top)[0] if top else None,
        "notes": ranking.notes,
        "progress": asdict(screening.progress(result)),
        "recent": [(id, result.decided[id]) for id in recent],
    }


def known(library: Library, opened: Opened, asked: Inputs) -> Json:
    """The undecided papers ranked by known ones, and the known ones that could be included."""
    result = opened.current()
    notes = KeptNotes()
    like, examples = _known(library, result, asked, notes)
    made = _ranking(opened, result, like, examples)
    ranked = [result.records[row].id for row in made.rows.tolist()]
    excluded = sources.Papers(tuple(one for one in examples if one.decision == EXCLUDE))
    against = sources.match(excluded, result.papers).ids if excluded.records else ()
    held = {record.id for record in result.records} - {*ranked, *result.decided, *against}
    told = [*map(library.uploads.named, notes.notes), *made.notes]
    return {"ranked": ranked, "held": sorted(held), "notes": told}


def ranking(library: Library, opened: Opened, asked: Inputs) -> Response:
    """The table that `pubthemes rank` prints."""
    result = opened.current()
    made = _ranking(opened, result, *_known(library, result, asked))
    return file_reply(formats.Export({"ranking.csv": csv_bytes(ranking_table(result, made))}))


def export(opened: Opened, asked: formats.Request) -> Response:
    """What `pubthemes export` writes."""
    result = opened.current()
    if result.totals and asked.selection.papers:
        # A list of typical papers says that it is no more, and is downloaded as in the report.
        result = replace(result, totals=None)
    return file_reply(formats.export(result, asked, opened.workspace.index()))


def output(opened: Opened, asked: Text) -> Response:
    """One of the files that stand beside the archive, such as the report, made afresh."""
    result = opened.current()
    if not (make := folder.makers(result).get(asked.text)):
        raise UsageError(f"This analysis has no {asked.text}.")
    return file_reply(formats.Export({asked.text: make(result)}))


def update(library: Library, opened: Opened, asked: Inputs) -> Json:
    """Starts adding papers."""
    return library.tasks.start("Adding papers", partial(work.update, library, opened, asked)).news()


def retitle(library: Library, opened: Opened, asked: LanguageModel) -> Json:
    """Starts asking for titles."""
    return library.tasks.start("Asking for titles", partial(work.retitle, opened, asked)).news()


def _known(
    library: Library, result: Result, asked: Inputs, progress: Progress = SILENT
) -> tuple[list[str], list[Record]]:
    """Typed names come as a file too, since `read_known` would take one for a path."""
    paths = [file.path for file in library.uploads.files(asked.files)]
    return screening.read_known(result, paths, progress=progress)


def _ranking(
    opened: Opened, result: Result, like: Sequence[str] = (), examples: Sequence[Record] = ()
) -> screening.Ranking:
    result.check_whole("be screened")
    ranker = opened.workspace.context().ranker(result)
    return screening.rank(result, like, examples=examples, ranker=ranker)


CALLS = (
    *(state, papers, review, details, search, edit),
    *(queue, known, ranking, export, output, update, retitle),
)
