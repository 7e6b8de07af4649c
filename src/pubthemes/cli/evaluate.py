"""Scoring a saved analysis."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.console import progress_display, say, say_json, say_table
from pubthemes.cli.diseases import show_agreement

if TYPE_CHECKING:
    from pubthemes.pipeline.evaluate import Evaluation


def evaluate(
    directory: options.Folder,
    with_abstract: Annotated[
        bool, typer.Option("--with-abstract", help="Score only the papers that have an abstract.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    quiet: options.Quiet = False,
) -> None:
    """Score an analysis: how well its terms go together, and how it agrees with MeSH and labels."""
    from pubthemes.pipeline.evaluate import evaluate
    from pubthemes.workspace import Workspace

    with progress_display(quiet) as progress:
        workspace = Workspace.open(directory)
        result = workspace.result
        progress.stage("Scoring")
        scores = evaluate(result, with_abstract)
        if directory.is_dir():
            workspace.repair(progress)
    if json:
        say_json([asdict(scores)])
        return
    if result.placements:
        _show_themes(scores)
        say()
    if scores.diseases:
        say("Disease clusters")
        show_agreement(scores.diseases)
    elif result.diseases:
        say('The disease clusters cannot be scored, as no paper has a "label".')


def _show_themes(scores: "Evaluation") -> None:
    from pubthemes.export.run import counted

    say(
        f"{counted(scores.themes, 'theme')}, {scores.placed:.1%} of {scores.papers:,} papers placed"
    )
    say()
    say_table(("Coherence", "NPMI"), [(f"Top {n} terms", x) for n, x in scores.npmi.items()])
    say()
    if not scores.mesh:
        say("Agreement with MeSH cannot be scored, as no placed paper has MeSH headings.")
        return
    say_table(
        (f"MeSH ({counted(scores.with_mesh, 'paper')})", "Precision", "Recall", "F1"),
        [
            (f"Top {counted(n, 'heading')}", m.precision, m.recall, m.f1)
            for n, m in scores.mesh.items()
        ],
    )
