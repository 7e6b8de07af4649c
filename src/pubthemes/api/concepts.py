"""Mentions of concepts, and the experiments on them, as DataFrames."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from typing import TYPE_CHECKING, Unpack

from pubthemes.api import arguments
from pubthemes.api.arguments import Columns, Options, PapersLike, Paths, Vectors
from pubthemes.api.frames import frame
from pubthemes.concepts.mentions import Mention
from pubthemes.diseases.schemes import TRAINED
from pubthemes.export.table import Cell, Table
from pubthemes.pipeline import disease_study
from pubthemes.pipeline.mentions import MentionFinder
from pubthemes.progress import SILENT, Progress

if TYPE_CHECKING:
    from pandas import DataFrame


def find_concepts(
    papers: PapersLike,
    *,
    kinds: str | Iterable[str] = (),
    columns: Columns | None = None,
    vocabulary: Paths = (),
    annotations: Paths = (),
    progress: Progress = SILENT,
) -> "DataFrame":
    """One row for each mention of these `kinds`: by default diseases, symptoms and treatments."""
    found, finder = arguments.prepared(
        papers, columns, vocabulary, annotations, progress, as_given=True
    )
    chosen = MentionFinder(finder, arguments.ids(kinds))
    rows = [(paper.id, *astuple(one)) for paper, own in chosen.mentions(found) for one in own]
    return frame(Table(("id", *(field.name for field in fields(Mention))), rows))


def closest_concepts(
    concepts: str | Iterable[str],
    papers: PapersLike,
    *,
    top: int = 10,
    columns: Columns | None = None,
    vocabulary: Paths = (),
    annotations: Paths = (),
    vectors: Vectors = TRAINED,
    progress: Progress = SILENT,
    **settings: Unpack[Options],
) -> "DataFrame":
    """For each concept, the `top` concepts of the papers whose vectors are nearest to it."""
    chosen = arguments.settings_of({"scheme": "term", **settings})
    found, finder = arguments.prepared(papers, columns, vocabulary, annotations, progress)
    asked = arguments.ids(concepts)
    nearest = disease_study.closest_concepts(
        asked,
        found,
        chosen,
        top=top,
        finder=finder,
        vectors=arguments.vector_source(vectors),
        progress=progress,
    )
    header = [field.name for field in fields(disease_study.Neighbour)]
    return frame(Table(header, list(map(astuple, nearest))))


def sweep(
    papers: PapersLike,
    schemes: str | Sequence[str] = ("ontology", "tfidf", "word", "term"),
    *,
    most: int = 30,
    columns: Columns | None = None,
    vocabulary: Paths = (),
    annotations: Paths = (),
    vectors: Vectors = TRAINED,
    progress: Progress = SILENT,
    **settings: Unpack[Options],
) -> "DataFrame":
    """Agreement with the papers' labels, for each scheme and for k from 2 to `most`."""
    chosen = arguments.settings_of(settings)
    found, finder = arguments.prepared(papers, columns, vocabulary, annotations, progress)
    scores = disease_study.sweep(
        found,
        chosen,
        arguments.ids(schemes),
        most,
        finder=finder,
        vectors=arguments.vector_source(vectors),
        progress=progress,
    ).scores
    measures = ("purity", "f1", "inverse_purity", "nmi", "placed")
    rows: list[Sequence[Cell]] = [
        (scheme, k, *(getattr(agreement, name) for name in measures))
        for scheme, by_k in scores.items()
        for k, agreement in by_k.items()
    ]
    return frame(Table(("scheme", "k", *measures), rows))
