"""The main job on a Dask cluster. The stages are those of `analyze`, on another pool."""

import secrets
import shutil
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pubthemes.concepts.entries import Entry
from pubthemes.concepts.finder import Finder
from pubthemes.diseases.schemes import TRAINED
from pubthemes.errors import MissingExtraError
from pubthemes.export import tables
from pubthemes.export.parquet import write_merges, write_papers
from pubthemes.parallel import one_blas_thread
from pubthemes.pipeline.analyze import check_ready, fit_model, place_all
from pubthemes.pipeline.finishing import Model, finish, place_shard
from pubthemes.pipeline.shards import Shard, Shards
from pubthemes.pipeline.spread import read_spread
from pubthemes.progress import SILENT, Clock, Progress
from pubthemes.records import Intake
from pubthemes.result import Result, Totals
from pubthemes.settings import Settings
from pubthemes.sources.paths import Paths
from pubthemes.sources.readers.columns import Columns
from pubthemes.store.files import storage_errors
from pubthemes.themes.partition import members_of

_KEPT = 20_000
"""About how many typical papers the archive holds when it cannot hold all."""


def analyze_on(
    scheduler: str,
    paths: Paths,
    settings: Settings,
    output: Path,
    *,
    columns: Columns | None = None,
    entries: tuple[Entry, ...] = (),
    parts_above: int = 150_000,
    progress: Progress = SILENT,
) -> Result:
    """Analyse files that every worker can reach under the same paths.

    Above `parts_above` papers, the workers write their places to a new folder in `output`, and
    the Result holds only each theme's typical papers.
    """
    try:
        from pubthemes.pipeline.dask_pool import connected
    except ImportError as error:
        raise MissingExtraError("--scheduler", "dask") from error
    check_ready(settings, TRAINED)
    finder, clock = Finder(entries), Clock()
    with connected(scheduler) as pool, one_blas_thread():
        with clock("reading, terms and concepts"):
            shards, intake = read_spread(pool, paths, columns, finder, progress)
        # The workers need none of the account, which can list millions of duplicates.
        deleted = Intake(deleted=intake.deleted)
        model, placed = fit_model(shards, deleted, settings, finder, TRAINED, clock, progress)
        if placed or len(shards) <= parts_above:
            result = finish(
                model, placed or place_all(model, shards, clock, progress), clock, progress
            )
            return replace(result, intake=intake)
        folder = output.absolute() / f"papers-{secrets.token_hex(4)}"
        try:
            with storage_errors(f"Could not write to {output}"):
                folder.mkdir(parents=True)
                return _in_parts(model, shards, intake, folder, clock, progress)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


@dataclass(frozen=True)
class _Written:
    """What stays to be known of a shard once its part is written."""

    themes: np.ndarray
    typicality: np.ndarray
    counts: Counter[str]
    clusters: Counter[str]
    per_year: Counter[tuple[str, int]]


def _in_parts(
    model: Model, shards: Shards, intake: Intake, folder: Path, clock: Clock, progress: Progress
) -> Result:
    pool = shards.pool
    with clock("placing"):
        progress.stage("Placing all the papers", len(shards.handles))
        extras = sorted(set().union(*pool.run(_extras, [(shard,) for shard in shards.handles])))
        shared = pool.share(model)
        calls = [
            (shard, shared, extras, folder / f"part-{number:05}.parquet")
            for number, shard in enumerate(shards.handles)
        ]
        written = pool.run(_write, calls, progress)
        write_merges(intake.merges, folder / "_merged.parquet")
        typical = _typical(written, shards.lots(model.outline.settings.seed))
        [placed] = pool.run(place_shard, [(*shards.draw([typical]), shared)])
    result = finish(model, placed, clock, progress)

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
    return replace(result, intake=replace(intake, merges=()), diseases=diseases, totals=totals)


def _extras(shard: Shard) -> set[str]:
    return {column for record in shard.records for column in record.extra}


def _write(shard: Shard, model: Model, extras: list[str], path: Path) -> _Written:
    placed = place_shard(shard, model)
    rows = list(map(tables.Assignment, placed.records, placed.placements, placed.clusters))
    write_papers(tables.papers(model.outline, rows, extras=extras), path)
    number = {theme.id: index for index, theme in enumerate(model.outline.themes)}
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
        Counter((row.placement.theme, row.record.year) for row in rows if row.record.year),
    )


def _typical(written: list[_Written], lots: np.ndarray) -> np.ndarray:
    """The rows of each theme's most typical papers."""
    themes = members_of(np.concatenate([part.themes for part in written]))
    scores = np.concatenate([part.typicality for part in written])
    each = int(np.clip(_KEPT // len(themes), 10, 100))
    return np.concatenate([rows[np.lexsort((lots[rows], -scores[rows]))[:each]] for rows in themes])
