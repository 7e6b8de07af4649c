"""Disease clusters with no themes, and the options for their vectors."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pubthemes.cli import options
from pubthemes.cli.concepts import Annotations, Vocabularies, read_papers
from pubthemes.cli.console import progress_display, say, say_table
from pubthemes.cli.options import DEFAULTS, setting
from pubthemes.progress import Progress
from pubthemes.settings import Settings, help_for

if TYPE_CHECKING:
    from pubthemes.diseases.schemes import VectorSource
    from pubthemes.measures.purity import Agreement

Kinds = Annotated[
    list[str] | None,
    typer.Option(
        "--by",
        metavar="disease|symptom|treatment",
        help=f"{help_for('kinds')} Repeat it to combine them.  [default: disease]",
    ),
]
Threshold = Annotated[float | None, setting("threshold")]
VectorFile = Annotated[
    Path | None,
    typer.Option(
        "--vectors",
        metavar="FILE",
        help="For the schemes word and term: use these word2vec vectors, and train none.",
    ),
]
Background = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="More papers to train vectors on. Can be repeated."),
]
SaveVectors = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Save the trained vectors; as binary if named .bin."),
]


def diseases(
    files: options.Files,
    k: Annotated[int | None, setting("k", "-k")] = DEFAULTS.k,
    scheme: Annotated[str, setting("scheme")] = DEFAULTS.scheme,
    by: Kinds = None,
    output: options.Output = Path("pubthemes-diseases"),
    replace: options.Replace = False,
    vocabulary: Vocabularies = None,
    annotations: Annotations = None,
    vectors: VectorFile = None,
    background: Background = None,
    save_vectors: SaveVectors = None,
    threshold: Threshold = DEFAULTS.threshold,
    column: options.Columns = None,
    seed: options.Seed = DEFAULTS.seed,
    offline: options.Offline = False,
    quiet: options.Quiet = False,
) -> None:
    """Sort papers by the diseases that they are about, without finding themes.

    If the papers have a label column, the clusters are scored against it by purity and F1.

    \b
    pubthemes diseases refs.nbib -o by-disease
    pubthemes diseases refs.nbib --by symptom --by treatment -o by-both
    pubthemes diseases refs.nbib --scheme term -k 29 --background more.xml.gz
    """
    settings = Settings(k=k, scheme=scheme, kinds=kinds_of(by), threshold=threshold, seed=seed)
    columns = options.column_names(column)

    from pubthemes import folder
    from pubthemes.cli.summary import show
    from pubthemes.export.run import counted
    from pubthemes.measures.purity import agreement
    from pubthemes.pipeline.diseases import analyze_diseases
    from pubthemes.workspace import Workspace

    folder.check_writable(output, replace, themes=False)
    with progress_display(quiet) as progress:
        source = vector_source(vectors, background, save_vectors, columns, offline, progress)
        papers, finder = read_papers(files, column, offline, vocabulary, annotations, progress)
        result = analyze_diseases(
            papers, papers.intake, settings, finder=finder, vectors=source, progress=progress
        )
        Workspace(result).save(output, replace=replace, progress=progress)
    show(result, output)
    clusters = result.diseases.labels if result.diseases else ()
    if left := clusters.count(""):
        kind = " or ".join(settings.kinds)
        say(f"In no cluster: {counted(left, 'paper')} with no {kind}")
    if any(labels := [record.label for record in result.records]):
        say()
        show_agreement(agreement(labels, clusters))


def kinds_of(by: Sequence[str] | None) -> tuple[str, ...]:
    """The values of --by, which may also be joined by commas or plural."""
    words = ",".join(by or DEFAULTS.kinds).lower().replace(",", " ").split()
    return tuple(word.removesuffix("s") for word in words)


def vector_source(
    vectors: Path | None,
    background: Sequence[Path] | None,
    save_to: Path | None,
    columns: Mapping[str, str] | None,
    offline: bool,
    progress: Progress,
) -> "VectorSource":
    """What --vectors, --background and --save-vectors ask for, with the background read."""
    from pubthemes.cli.summary import warn_of_losses
    from pubthemes.diseases.schemes import VectorSource
    from pubthemes.sources import collect

    if not background:
        return VectorSource(vectors, (), save_to)
    papers = collect(background, offline=offline, columns=columns, progress=progress)
    warn_of_losses(papers.intake)
    return VectorSource(vectors, papers, save_to)


def show_agreement(scores: "Agreement") -> None:
    """Purity and F1, overall and for each label."""
    say(
        f"Against the labels: purity {scores.purity:.3f}, F1 {scores.f1:.3f}, "
        f"NMI {scores.nmi:.3f}, inverse purity {scores.inverse_purity:.3f} "
        f"({scores.placed:.1%} of {scores.papers:,} placed)"
    )
    say_table(
        ("Papers", "Purity", "Recall", "F1", "Label"),
        [(c.papers, c.precision, c.recall, c.f1, c.label) for c in scores.categories],
    )
