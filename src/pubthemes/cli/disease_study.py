"""Commands for the experiments of Shah and Luo: closest concepts, and the sweep over k."""

from pathlib import Path
from typing import Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.concepts import Annotations, Vocabularies, read_papers
from pubthemes.cli.console import progress_display, say, say_table
from pubthemes.cli.diseases import (
    Background,
    Kinds,
    SaveVectors,
    Threshold,
    VectorFile,
    kinds_of,
    vector_source,
)
from pubthemes.cli.options import DEFAULTS
from pubthemes.settings import Settings


def closest(
    files: options.Files,
    to: Annotated[
        list[str], typer.Option(metavar="CONCEPT", help="A concept as the papers write it.")
    ],
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many to list.")] = 10,
    scheme: Annotated[
        str, typer.Option(metavar="term|word", help="Vectors of whole terms, or sums of words'.")
    ] = "term",
    by: Kinds = None,
    vocabulary: Vocabularies = None,
    annotations: Annotations = None,
    vectors: VectorFile = None,
    background: Background = None,
    save_vectors: SaveVectors = None,
    column: options.Columns = None,
    seed: options.Seed = DEFAULTS.seed,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
) -> None:
    """List the diseases or other concepts that the papers use most like a given one.

    \b
    pubthemes closest refs.nbib --to "colon cancer" --to glioma
    """
    settings = Settings(scheme=scheme, kinds=kinds_of(by), seed=seed)
    columns = options.column_names(column)

    from pubthemes.cli.summary import warn_of_losses
    from pubthemes.pipeline.disease_study import closest_concepts

    with progress_display(quiet) as progress:
        source = vector_source(vectors, background, save_vectors, columns, offline, progress)
        papers, finder = read_papers(files, column, offline, vocabulary, annotations, progress)
        found = closest_concepts(
            to, papers, settings, top=top, finder=finder, vectors=source, progress=progress
        )
    warn_of_losses(papers.intake)
    say_table(
        ("Concept", "Score", "Papers", "Closest concept"),
        [(row.concept, row.score, row.papers, row.neighbour) for row in found],
    )


def sweep(
    files: options.Files,
    scheme: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ontology|tfidf|word|term", help="Can be repeated; all four if left out."
        ),
    ] = None,
    max_k: Annotated[int, typer.Option(metavar="N", min=2, help="The most clusters to try.")] = 30,
    by: Kinds = None,
    output: options.Output = Path("pubthemes-sweep"),
    vocabulary: Vocabularies = None,
    annotations: Annotations = None,
    vectors: VectorFile = None,
    background: Background = None,
    threshold: Threshold = DEFAULTS.threshold,
    column: options.Columns = None,
    seed: options.Seed = DEFAULTS.seed,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
) -> None:
    """Plot how well 2, 3, 4 ... disease clusters match the papers' labels, by purity and F1."""
    settings = Settings(kinds=kinds_of(by), threshold=threshold, seed=seed)
    schemes = scheme or ["ontology", "tfidf", "word", "term"]
    columns = options.column_names(column)

    from pubthemes.cli.summary import warn_of_losses
    from pubthemes.export.disease_plots import sweep_files
    from pubthemes.pipeline import disease_study
    from pubthemes.store.files import staged, storage_errors

    with storage_errors(f"Could not write to {output}"):
        output.mkdir(parents=True, exist_ok=True)
    with progress_display(quiet) as progress:
        source = vector_source(vectors, background, None, columns, offline, progress)
        papers, finder = read_papers(files, column, offline, vocabulary, annotations, progress)
        found = disease_study.sweep(
            papers, settings, schemes, max_k, finder=finder, vectors=source, progress=progress
        )
    warn_of_losses(papers.intake)
    made = {output / name: data for name, data in sweep_files(found.scores, found.lengths).items()}
    with storage_errors(f"Could not write to {output}"), staged(made) as ready:
        for path, partial in ready.items():
            partial.replace(path)
    curves = found.scores.values()
    say_table(
        ("k", *(f"{name} {measure}" for name in found.scores for measure in ("purity", "F1"))),
        [
            (k, *(value for by_k in curves for value in (by_k[k].purity, by_k[k].f1)))
            for k in range(2, max_k + 1)
        ],
    )
    say(f"The plots and tables are in {output}")
