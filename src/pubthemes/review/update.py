"""Adding papers to an analysis, in which all that was there stays as it was."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pubthemes.measures.novelty import new_terms
from pubthemes.pipeline.placing import with_map
from pubthemes.result import Result, Update
from pubthemes.review.context import Context
from pubthemes.review.new_records import with_papers
from pubthemes.review.new_themes import grow
from pubthemes.review.novelty import new_subjects
from pubthemes.review.revision import logged
from pubthemes.sources import Papers
from pubthemes.themes.encoders import fit_encoder
from pubthemes.themes.soundness import with_soundness


def update(result: Result, papers: Papers, context: Context) -> Result:
    """`result` with the papers added, and the news last in `updates`; itself if there is none."""
    progress = context.progress
    progress.stage("Comparing with the earlier papers")
    after, news = with_papers(result, papers)
    if after is result:
        return result
    if news.added and result.placements:
        added = set(news.added)
        rows = np.flatnonzero([record.id in added for record in after.records])
        progress.stage("Looking for new themes")
        features = context.features(after)
        found = new_subjects(after, features, rows, context.workers)
        progress.stage("Placing the new papers")
        after = grow(after, features, rows, found)
        progress.stage("Drawing the map")
        weighted = features.weighted
        encoder = fit_encoder(weighted, after.settings, context.workers)
        after = with_map(
            after, encoder.encode(weighted.values, weighted.embeddings), weighted.values
        )
        after = replace(
            after,
            themes=with_soundness(after.themes, after.members, features),
            new_terms=new_terms(features.corpus, after.records),
        )
        gains = Counter(after.placements[row].theme for row in rows)
        grown = {theme.id: gains[theme.id] for theme in result.themes if gains[theme.id]}
        new = tuple(theme.id for theme in after.themes[len(result.themes) :])
        news = replace(news, new_themes=new, grown=grown)
    after = replace(after, updates=(*result.updates, news))
    return logged(after, _summary(news), [repr(news)])


def _summary(news: Update) -> str:
    parts = {
        "added": news.added,
        "retracted": news.retracted,
        "withdrawn or under concern": news.flagged,
        "deleted": news.deleted,
        "given an abstract": news.given_abstract,
        "revised": news.revised,
    }
    papers = ", ".join(f"{len(ids):,} {what}" for what, ids in parts.items() if ids)
    themes = f"; new themes: {', '.join(news.new_themes)}" if news.new_themes else ""
    return f"Updated the papers: {papers or 'fuller references'}{themes}"
