"""Every change to an analysis, as plain data, and the one function that carries them out."""

from typing import assert_never

from msgspec import Struct

from pubthemes.parallel import one_blas_thread
from pubthemes.result import Result
from pubthemes.review import coding, duplicates, edits
from pubthemes.review.context import Context
from pubthemes.review.revision import with_summaries
from pubthemes.review.undo import undo
from pubthemes.review.update import update
from pubthemes.sources import Papers


class _Command(Struct, frozen=True, tag_field="command", tag=True, forbid_unknown_fields=True):
    """In JSON: {"command": "Rename", "id": "T3", "title": "Asthma"}."""


class Rename(_Command, frozen=True):
    """Gives a theme or a group another title."""

    id: str
    title: str


class MergeThemes(_Command, frozen=True):
    """Moves the papers of the other themes into the first."""

    ids: list[str]
    title: str | None = None


class Split(_Command, frozen=True):
    """Replaces a theme by its parts, or looks for themes among the "unplaced"."""

    id: str
    into: int | None = None


class Hide(_Command, frozen=True):
    """Leaves themes out of the report, or brings them back."""

    ids: list[str]
    hidden: bool = True


class Move(_Command, frozen=True):
    """Puts papers, named by id, PMID or DOI, in a theme or among the "unplaced"."""

    papers: list[str]
    to: str


class Regroup(_Command, frozen=True):
    """Puts themes in the group `to`, or in a "new" one."""

    ids: list[str]
    to: str
    title: str | None = None


class Retitle(_Command, frozen=True):
    """Takes the titles that a language model wrote, by the themes' ids."""

    titles: dict[str, str]
    model: str


class Correct(_Command, frozen=True):
    """Sets one facet of one paper. An empty value means unknown."""

    paper: str
    facet: str
    value: str


class Decide(_Command, frozen=True):
    """Includes or excludes papers. `ranked` says whether they came next; None works that out."""

    papers: list[str]
    included: bool
    ranked: bool | None = None


class MergePapers(_Command, frozen=True):
    """Says that two papers are one."""

    kept: str
    duplicate: str


class KeepApart(_Command, frozen=True):
    """Says that two possible duplicates are different papers."""

    paper: str
    other: str


class Separate(_Command, frozen=True):
    """Takes a merged paper apart into its records."""

    paper: str


class SeedTheme(_Command, frozen=True):
    """Adds a theme with the user's title, of the papers on the subject of the terms."""

    title: str
    terms: list[str]


class Undo(_Command, frozen=True):
    """Takes back the last edit that is in force."""


class AddPapers(_Command, frozen=True):
    """An update. It is no edit, so it cannot be undone."""

    papers: Papers


EditCommand = (
    Rename
    | MergeThemes
    | Split
    | Hide
    | Move
    | Regroup
    | Retitle
    | SeedTheme
    | Correct
    | Decide
    | MergePapers
    | KeepApart
    | Separate
    | Undo
)
Command = EditCommand | AddPapers


def apply(command: Command, result: Result, context: Context) -> Result:
    """The analysis after the command; `result` itself if that changes nothing."""
    result.check_whole("be edited or updated")
    with one_blas_thread():
        return with_summaries(result, _carried_out(command, result, context), context)


def _carried_out(command: Command, result: Result, context: Context) -> Result:
    match command:
        case Rename(id, title):
            return edits.rename(result, id, title)
        case MergeThemes(ids, title):
            return edits.merge(result, ids, title, context)
        case Split(id, into):
            return edits.split(result, id, into, context)
        case Hide(ids, hidden):
            return edits.hide(result, ids, hidden)
        case Move(papers, to):
            return edits.move(result, papers, to)
        case Regroup(ids, to, title):
            return edits.regroup(result, ids, to, title, context)
        case Retitle(titles, model):
            return edits.retitle(result, titles, model)
        case Correct(paper, facet, value):
            return coding.correct(result, paper, facet, value)
        case SeedTheme(title, terms):
            return edits.seed(result, title, terms, context)
        case Decide(papers, included, ranked):
            return coding.decide(result, papers, included, ranked, context)
        case MergePapers(kept, duplicate):
            return duplicates.merge_papers(result, kept, duplicate)
        case KeepApart(paper, other):
            return duplicates.keep_apart(result, paper, other)
        case Separate(paper):
            return duplicates.separate(result, paper, context)
        case Undo():
            return undo(result, context)
        case AddPapers(papers):
            return update(result, papers, context)
    assert_never(command)
