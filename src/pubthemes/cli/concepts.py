"""`pubthemes concepts`, and the options that other commands share with it."""

import sys
from functools import cache
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pubthemes.cli.console import progress_display, warn
from pubthemes.cli.options import Columns, Files, Offline, Quiet, column_names
from pubthemes.progress import Progress

if TYPE_CHECKING:
    from pubthemes.concepts.finder import Finder
    from pubthemes.sources import Papers

Vocabularies = Annotated[
    list[Path] | None,
    typer.Option(
        "--vocabulary",
        metavar="FILE",
        help="Add your own concepts, as TSV or OBO. A new kind, such as intervention, becomes a "
        "facet. Can be repeated.",
    ),
]
Kinds = Annotated[
    list[str] | None,
    typer.Option(
        "--kind",
        metavar="KIND",
        help="Print this kind: disease, symptom, treatment, gene, species, or a kind of your own "
        "vocabulary. Can be repeated. Without it, the first three.",
    ),
]
Annotations = Annotated[
    list[Path] | None,
    typer.Option(
        "--annotations",
        metavar="FILE",
        help="Take the mentions from MetaMap (MMI, JSON) or PubTator (text, BioC JSON) output. "
        "Can be repeated.",
    ),
]


def concepts(
    files: Files,
    kind: Kinds = None,
    vocabulary: Vocabularies = None,
    annotations: Annotations = None,
    column: Columns = None,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """Print each mention of a disease, symptom, treatment or other concept as a line of JSON.

    A line has the paper's id; start, end and text, counted in the title, one space, then the
    abstract; the kind; the concept's id, name and ancestors; and whether it is negated.
    """
    from pubthemes.cli.summary import warn_of_losses
    from pubthemes.pipeline.mentions import MentionFinder

    with progress_display(quiet) as progress:
        papers, finder = read_papers(
            files, column, offline, vocabulary, annotations, progress, as_given=True
        )
    warn_of_losses(papers.intake)
    chosen = MentionFinder(finder, kind or ())

    # There are 20 lines to a paper, and encoding each whole would take longer than finding it.
    @cache
    def ending(kind: str, concept: str, name: str, negated: bool) -> str:
        about = {"concept": concept, "name": name, "ancestors": chosen.ancestors(concept)}
        return dumps({"kind": kind, **about, "negated": negated}).removeprefix("{")

    for paper, mentions in chosen.mentions(papers):
        id = dumps(paper.id)
        lines = [
            f'{{"id": {id}, "start": {each.start}, "end": {each.end}, "text": {dumps(each.text)}, '
            f"{ending(each.kind, each.concept, each.name, each.negated)}\n"
            for each in mentions
        ]
        sys.stdout.write("".join(lines))  # `dumps` has escaped all but printable ASCII.
    if not ending.cache_info().currsize:
        *others, last = chosen.kinds
        kinds = f"{', '.join(others)} or {last}" if others else last
        warn(f"These papers mention no {kinds} that the vocabulary has.")


def read_papers(
    files: list[Path],
    column: list[str] | None,
    offline: bool,
    vocabulary: list[Path] | None,
    annotations: list[Path] | None,
    progress: Progress,
    as_given: bool = False,
) -> tuple["Papers", "Finder"]:
    """The distinct papers of the files, and what finds their concepts."""
    from pubthemes.concepts.loading import load_finder
    from pubthemes.sources import collect

    papers = collect(
        files, offline=offline, columns=column_names(column), as_given=as_given, progress=progress
    )
    return papers, load_finder(
        papers, vocabularies=vocabulary or (), annotations=annotations or (), progress=progress
    )
