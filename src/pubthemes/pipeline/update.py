"""Adding papers to an analysis, in which all that was there stays as it was."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pubthemes.measures.layout import lay_out
from pubthemes.parallel import SERIAL, Workers, one_blas_thread
from pubthemes.pipeline.admitting import admit, search_again
from pubthemes.pipeline.growth import grow
from pubthemes.pipeline.novelty import new_subjects
from pubthemes.pipeline.revision import logged
from pubthemes.pipeline.theming import vectors
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Result, Update
from pubthemes.sources import Papers
from pubthemes.themes.features import Features

__all__ = ["search_again", "update"]


def update(
    result: Result, papers: Papers, *, workers: Workers = SERIAL, progress: Progress = SILENT
) -> Result:
    """`result` with the papers added, and the news last in `updates`; itself if there is none."""
    progress.stage("Comparing with the earlier papers")
    after, news = admit(result, papers)
    if after is result:
        return result
    if news.added and result.themes:
        added = set(news.added)
        rows = np.flatnonzero([record.id in added for record in after.records])
        with one_blas_thread():
            progress.stage("Looking for new themes")
            features = Features.of(after.records, after.concepts)
            found = new_subjects(after, features, rows, workers)
            progress.stage("Placing the new papers")
            after = grow(after, features, rows, found)
            progress.stage("Drawing the map")
            after = replace(after, layout=_map(after, features))
        gains = Counter(after.placements[row].theme for row in rows)
        grown = {theme.id: gains[theme.id] for theme in result.themes if gains[theme.id]}
        new = tuple(theme.id for theme in after.themes[len(result.themes) :])
        news = replace(news, new_themes=new, grown=grown)
    after = replace(after, updates=(*result.updates, news))
    return logged(after, _summary(news), [repr(news)])


def _map(result: Result, features: Features) -> np.ndarray:
    groups = {group.id: number for number, group in enumerate(result.groups)}
    numbers = {theme.id: (n, groups[theme.group]) for n, theme in enumerate(result.themes)}
    theme, group = np.array([numbers.get(one.theme, (-1, -1)) for one in result.placements]).T
    return lay_out(vectors(features, result.settings), theme, group, result.settings.seed)


def _summary(news: Update) -> str:
    parts = {
        "added": news.added,
        "retracted": news.retracted,
        "deleted": news.deleted,
        "given an abstract": news.given_abstract,
        "revised": news.revised,
    }
    papers = ", ".join(f"{len(ids):,} {what}" for what, ids in parts.items() if ids)
    themes = f"; new themes: {', '.join(news.new_themes)}" if news.new_themes else ""
    return f"Updated the papers: {papers}{themes}"
