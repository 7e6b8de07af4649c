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
        help="Add your own concepts, as TSV or OBO. Can be repeated.",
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
    vocabulary: Vocabularies = None,
    annotations: Annotations = None,
    column: Columns = None,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """Print each mention of a disease, symptom or treatment as a line of JSON.

    A line has the paper's id; start, end and text, counted in the title, one space, then the
    abstract; the kind; and the concept's id, name and ancestors.
    """
    from pubthemes.cli.summary import warn_of_losses

    with progress_display(quiet) as progress:
        papers, finder = read_papers(files, column, offline, vocabulary, annotations, progress)
    warn_of_losses(papers.intake)

    # There are 20 lines to a paper, and encoding each whole would take longer than finding it.
    @cache
    def endings(id: str) -> list[str]:
        concept = finder.concept(id)
        about = {"concept": id, "name": concept.name, "ancestors": concept.ancestors}
        return [dumps({"kind": kind, **about}).removeprefix("{") for kind in concept.kinds]

    for paper in papers:
        id, text = dumps(paper.id), paper.text
        lines = [
            f'{{"id": {id}, "start": {start}, "end": {end}, '
            f'"text": {dumps(text[start:end])}, {rest}\n'
            for start, end, concept in finder.places(paper)
            for rest in endings(concept)
        ]
        sys.stdout.write("".join(lines))  # `dumps` has escaped all but printable ASCII.
    if not endings.cache_info().currsize:
        warn("These papers mention no disease, symptom or treatment that the vocabulary has.")


def read_papers(
    files: list[Path],
    column: list[str] | None,
    offline: bool,
    vocabulary: list[Path] | None,
    annotations: list[Path] | None,
    progress: Progress,
) -> tuple["Papers", "Finder"]:
    """The distinct papers of the files, and what finds their concepts."""
    from pubthemes.concepts.loading import load_finder
    from pubthemes.sources import collect

    papers = collect(files, offline=offline, columns=column_names(column), progress=progress)
    return papers, load_finder(
        papers, vocabularies=vocabulary or (), annotations=annotations or (), progress=progress
    )
