"""Placing more papers than a Result can hold: the workers write their rows to Parquet parts."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pubthemes.describe.subthemes import subtheme_sizes, with_sizes
from pubthemes.export import tables
from pubthemes.export.parquet import write_merges, write_table
from pubthemes.intake import Intake
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.job import Job
from pubthemes.pipeline.model import Model
from pubthemes.pipeline.placing import assemble, assignments_of, place
from pubthemes.result import Result, Totals
from pubthemes.scale.pool import share
from pubthemes.scale.shards import Shards
from pubthemes.store.parts import MERGED, part_name
from pubthemes.themes.partition import members_of

_KEPT = 20_000
"""About how many typical papers the archive holds when it cannot hold all."""


@dataclass(frozen=True)
class _Written:
    """What stays to be known of a shard once its part is written."""

    themes: np.ndarray
    typicality: np.ndarray
    counts: Counter[str]
    clusters: Counter[str]
    subthemes: Counter[str]
    per_year: Counter[tuple[str, int]]


def place_in_parts(model: Model, shards: Shards, intake: Intake, folder: Path, job: Job) -> Result:
    """An analysis of each theme's typical papers, with the totals of all."""
    pool, progress = shards.pool, job.progress
    with job.clock("placing"):
        progress.stage("Placing all the papers", len(shards.handles))
        extras = sorted(set().union(*pool.run(_extras, [(shard,) for shard in shards.handles])))
        # Of the account, which can list millions of duplicates, a row needs only this.
        outline = model.result(Intake(deleted=intake.deleted))
        shared, named = share(pool, model), share(pool, outline)
        calls = [
            (shard, shared, named, extras, folder / part_name(number))
            for number, shard in enumerate(shards.handles)
        ]
        written = pool.run(_write, calls, progress)
        write_merges(intake.merges, folder / MERGED)
        typical = _typical(written, shards.hashes(model.settings.seed))
        [placed] = pool.run(place, [(*shards.draw([typical]), shared)])
    result = assemble(model, placed, intake, job)

    counts: Counter[str] = Counter()
    clusters: Counter[str] = Counter()
    per_year: dict[str, Counter[str]] = {}
    for part in written:
        counts.update(part.counts)
        clusters.update(part.clusters)
        for (theme, year), papers in part.per_year.items():
            per_year.setdefault(theme, Counter())[str(year)] += papers
    totals = Totals(
        papers=len(shards),
        duplicates=len(intake.merges),
        per_year={theme: dict(sorted(per_year[theme].items())) for theme in sorted(per_year)},
        parts=folder.name,
        **counts,
    )
    diseases = result.diseases
    if diseases:
        sized = tuple(replace(cluster, size=clusters[cluster.id]) for cluster in diseases.clusters)
        diseases = replace(diseases, clusters=sized)
    return replace(
        result,
        themes=with_sizes(model.themes, sum((part.subthemes for part in written), Counter[str]())),
        new_terms=(),
        intake=replace(intake, merges=(), originals=()),
        diseases=diseases,
        totals=totals,
    )


def _extras(shard: Annotated) -> set[str]:
    return {column for record in shard.records for column in record.columns}


def _write(
    shard: Annotated, model: Model, outline: Result, extras: list[str], path: Path
) -> _Written:
    placed = place(shard, model)
    rows = assignments_of(shard, placed.placements, placed.clusters)
    write_table(tables.papers(outline, rows, extras=extras), path)
    number = {theme.id: index for index, theme in enumerate(outline.themes)}
    themes = np.array([number.get(row.placement.theme, -1) for row in rows], np.int32)
    counts = Counter(
        without_abstract=sum(not record.abstract for record in shard.records),
        retracted=sum(record.retracted for record in shard.records),
        not_english=int(np.count_nonzero(~shard.english)),
        placed=int(np.count_nonzero(themes >= 0)),
        in_disease_clusters=sum(map(bool, placed.clusters)),
    )
    return _Written(
        themes,
        np.array([row.placement.typicality for row in rows], np.float32),
        counts,
        Counter(placed.clusters),
        subtheme_sizes(placed.placements),
        Counter((row.placement.theme, row.record.year) for row in rows if row.record.year),
    )


def _typical(written: list[_Written], hashes: np.ndarray) -> np.ndarray:
    """The rows of each theme's most typical papers."""
    themes = members_of(np.concatenate([part.themes for part in written]))
    scores = np.concatenate([part.typicality for part in written])
    themes = themes or [np.arange(len(scores))]
    each = int(np.clip(_KEPT // len(themes), 10, 100))
    return np.concatenate(
        [rows[np.lexsort((hashes[rows], -scores[rows]))[:each]] for rows in themes]
    )
