"""Placing papers in the themes and disease clusters of an analysis, which stays as it is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.subthemes import in_subthemes
from pubthemes.export.tables import Assignment, assignments
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.diseases import place_in_clusters
from pubthemes.pipeline.placing import assignments_of
from pubthemes.records import Record
from pubthemes.result import Result
from pubthemes.review.context import Context
from pubthemes.review.rescoring import current_scorer, weigh
from pubthemes.sources import match
from pubthemes.text.corpus import count_words
from pubthemes.themes import placing
from pubthemes.themes.types import Placement


def assign(result: Result, records: Sequence[Record], context: Context) -> list[Assignment]:
    """One for each record, in order. A paper that the analysis holds keeps its stored place."""
    context.progress.stage("Placing the papers")
    stored = {paper.record.id: paper for paper in assignments(result)}
    ids = match(records, result.papers).ids
    new = [record for record, id in zip(records, ids, strict=True) if id not in stored]
    scored = iter(_scored(result, new, context))
    return [
        replace(stored[id], record=record) if id in stored else next(scored)
        for record, id in zip(records, ids, strict=True)
    ]


def theme_scores(result: Result, records: Sequence[Record], context: Context) -> np.ndarray:
    """Papers by `result.themes`: how alike they are, from 0 to 1."""
    scorer = current_scorer(result, context)
    return scorer.scores(weigh(scorer, records, Finder(result.entries).table(records)))


def _scored(result: Result, records: Sequence[Record], context: Context) -> list[Assignment]:
    if not records:
        return []
    finder = Finder(result.entries)
    papers = Annotated.read(records, finder)
    words = count_words(papers.words())
    places, clusters = [Placement()] * len(records), ("",) * len(records)
    if result.themes:
        scorer = current_scorer(result, context)
        weighted = placing.weigh(scorer, words, papers.concepts)
        places = placing.placements(scorer, weighted, result.settings.probability)
        places = in_subthemes(places, result.themes, words.rows)
    if result.diseases:
        clusters = place_in_clusters(
            result.diseases, records, papers.concepts, finder=finder, corpus=words
        )
    return assignments_of(papers, places, clusters)
