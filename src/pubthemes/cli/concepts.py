"""`pubthemes concepts`, and the options that other commands share with it."""

from pathlib import Path
from typing import Annotated

import typer

from pubthemes.cli.console import progress_display, say_json, warn
from pubthemes.cli.options import Columns, Files, Offline, Quiet, column_names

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
    columns: Columns = None,
    offline: Offline = False,
    quiet: Quiet = False,
) -> None:
    """Print each mention of a disease, symptom or treatment as a line of JSON.

    A line has the paper's id; start, end and text, counted in the title, one space, then the
    abstract; the kind; and the concept's id, name and ancestors.
    """
    from pubthemes.cli.summary import warn_of_losses
    from pubthemes.concepts.loading import load_finder
    from pubthemes.sources import collect

    with progress_display(quiet) as progress:
        papers = collect(files, offline=offline, columns=column_names(columns), progress=progress)
        finder = load_finder(
            papers, vocabularies=vocabulary or (), annotations=annotations or (), progress=progress
        )
    warn_of_losses(papers.intake)
    found_any = False
    for paper in papers:
        mentions = finder.mentions(paper)
        found_any |= bool(mentions)
        say_json(
            {
                "id": paper.id,
                **{field: getattr(mention, field) for field in mention.__slots__},
                "ancestors": finder.concept(mention.concept).ancestors,
            }
            for mention in mentions
        )
    if not found_any:
        warn("These papers mention no disease, symptom or treatment that the vocabulary has.")
