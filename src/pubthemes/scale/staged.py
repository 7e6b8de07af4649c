"""Themes for more papers than one sample holds.

The themes of a sample sort all the papers. Each large theme, and the unplaced papers, are then
searched on a sample of their own, where subjects show that were too small for the first.
"""

from dataclasses import dataclass, replace

import numpy as np

from pubthemes.parallel import SERIAL, Workers
from pubthemes.pipeline.annotation import Annotated
from pubthemes.progress import Progress
from pubthemes.scale.shards import Shards, id_hashes
from pubthemes.settings import Settings
from pubthemes.text.corpus import count_words
from pubthemes.themes.encoders import fit_encoder
from pubthemes.themes.features import Features
from pubthemes.themes.finders import finder_for, fit_within
from pubthemes.themes.fit import Fit, score_themes, theme_ids
from pubthemes.themes.partition import members_of, without_small
from pubthemes.themes.placing import weigh
from pubthemes.themes.profiles import profiles_of
from pubthemes.themes.scorer import Scorer
from pubthemes.themes.seeds import Seed

# Sizes, as shares of the setting `sample`.
_LARGE = 1 / 30
_INNER_SAMPLE = 1 / 12
_EXAMPLES = 2.0
_INNER_DETAIL, _INNER_RUNS, _INNER_AXES = 0.4, 1 / 8, 70
"""One theme has few subjects. More runs and axes find no better ones, by the papers' MeSH."""
_ALIKE = 0.8
"""Themes from different searches are one when their profiles have this cosine."""


@dataclass(frozen=True)
class Part:
    """A theme, with some of its papers as rows of all the shards."""

    examples: np.ndarray
    agreement: np.ndarray
    """For each example, the share of resamples that keep it in the theme; NaN if unknown."""
    stability: float
    seed: Seed | None = None


def staged_fit(
    shards: Shards,
    hashes: np.ndarray,
    sample: Features,
    fit: Fit,
    settings: Settings,
    progress: Progress,
) -> tuple[Features, Fit, np.ndarray]:
    """From the fit of a sample: the final themes' examples, their fit, and their true sizes."""
    # A number of themes that the user set is met by the sample's.
    if finder_for(settings).places_all and fit.scorer.themes and not settings.n_themes:
        progress.stage("Sorting all the papers", len(shards.handles))
        labels = np.concatenate(shards.each(_best_themes, fit.scorer, progress))
        sample, fit = _search_again(shards, hashes, labels, fit, settings, progress)
    progress.stage("Counting the papers of each theme", len(shards.handles))
    labels = np.concatenate(shards.each(_best_themes, fit.scorer, progress))
    sizes = np.bincount(labels[labels >= 0], minlength=len(fit.stability))
    order, ids = np.argsort(-sizes, kind="stable"), theme_ids(len(sizes))
    renamed = {fit.scorer.themes[theme]: id for theme, id in zip(order, ids, strict=True)}
    by_size = replace(
        fit,
        scorer=fit.scorer.only(order, ids),
        labels=np.append(np.argsort(order), -1)[fit.labels],
        stability=[fit.stability[theme] for theme in order],
        seeds={renamed[id]: seed for id, seed in fit.seeds.items()},
    )
    return sample, by_size, sizes[order]


def _search_again(
    shards: Shards,
    hashes: np.ndarray,
    labels: np.ndarray,
    first: Fit,
    settings: Settings,
    progress: Progress,
) -> tuple[Features, Fit]:
    pool = shards.pool
    limit = round(_INNER_SAMPLE * settings.sample)
    clusters = [rows[np.argsort(hashes[rows])] for rows in members_of(labels + 1)]
    # The first cluster is the unplaced papers.
    seeds = [None, *map(first.seeds.get, first.scorer.themes)]
    searched = [
        number
        for number, rows in enumerate(clusters)
        if len(rows) > (_LARGE * settings.sample if number else 0) and not seeds[number]
    ]
    samples = [clusters[number][: limit if number else 3 * limit] for number in searched]
    progress.stage("Searching inside large themes", len(samples))
    drawn = zip(searched, shards.draw(samples), strict=True) if samples else ()
    calls = [(sample, settings, _INNER_AXES if number else None) for number, sample in drawn]
    found = pool.spread(_search, calls, progress)
    del calls, drawn
    inner = dict(zip(searched, found, strict=True))

    parts = []
    for number, rows in enumerate(clusters):
        within = inner.get(number, [])
        if len(within) > 1 or number == 0:
            parts += [replace(part, examples=rows[part.examples]) for part in within]
        elif len(rows):
            unknown = np.full(len(rows), np.nan)
            parts.append(Part(rows, unknown, first.stability[number - 1] or 0.0, seeds[number]))
    each = int(np.clip(_EXAMPLES * settings.sample / len(parts), 15, 150))
    parts = [replace(p, examples=p.examples[:each], agreement=p.agreement[:each]) for p in parts]

    chosen = np.concatenate([part.examples for part in parts])
    call = (*shards.draw([chosen]), parts, np.argsort(hashes[chosen]), first.scorer, settings)
    examples, fit = pool.alone(_fit, call, progress)
    return examples, replace(fit, notes=first.notes)


def _best_themes(shard: Annotated, scorer: Scorer) -> np.ndarray:
    weighted = weigh(scorer, count_words(shard.words()), shard.concepts)
    return scorer.choose(weighted).labels.astype(np.int32)


def _search(sample: Annotated, settings: Settings, axes: int | None) -> list[Part]:
    """The themes of one cluster. Their examples count the sample's papers in order of hash."""
    inner = replace(
        settings,
        detail=max(0.25, _INNER_DETAIL * settings.detail),
        runs=max(2, int(_INNER_RUNS * settings.runs)),
    )
    papers = sample.features(inner, longest=2).weighted
    found = fit_within(papers, inner, SERIAL, least=min(len(sample) // 20, 30), axes=axes)
    if found is None:
        return []
    assert found.agreement is not None
    by_hash = np.argsort(id_hashes(sample, settings.seed))
    return [
        Part(rows, found.agreement[by_hash[rows]], stability or 0.0)
        for rows, stability in zip(members_of(found.labels[by_hash]), found.stability, strict=True)
    ]


def _fit(
    examples: Annotated,
    parts: list[Part],
    by_hash: np.ndarray,
    first: Scorer,
    settings: Settings,
    workers: Workers,
    progress: Progress,
) -> tuple[Features, Fit]:
    """`by_hash` orders the examples, taken part after part, by their hashes."""
    from scipy.sparse.csgraph import connected_components

    progress.stage("Fitting the final themes")
    row = np.empty_like(by_hash)
    row[np.argsort(id_hashes(examples, settings.seed))] = by_hash
    labels = np.repeat(np.arange(len(parts)), [len(part.examples) for part in parts])[row]
    agreement = np.concatenate([part.agreement for part in parts])[row]

    features = examples.features(settings, workers)
    papers = features.weighted
    encoder = workers.beside(fit_encoder, papers, settings, workers)
    seeds = [
        replace(part.seed, rows=np.flatnonzero(labels == number))
        for number, part in enumerate(parts)
        if part.seed
    ]
    stability = np.array([np.nan if part.seed else part.stability for part in parts])[labels]
    labels[np.isnan(stability)] = -1
    profiles = profiles_of(papers.values, labels, len(parts))
    same = connected_components(profiles @ profiles.T > _ALIKE, directed=False)[1]
    scored = score_themes(papers, without_small(np.append(same, -1)[labels], 1), 2, seeds)
    choice = scored.choice
    scorer = replace(scored.scorer, calibration=first.calibration).calibrated(choice, agreement)
    stable = [
        None if id in scored.seeds else round(float(np.nan_to_num(stability[rows]).mean()), 2)
        for id, rows in zip(scorer.themes, members_of(choice.labels), strict=True)
    ]
    fit = Fit(papers, scorer, encoder(), choice.labels, choice.scores, stable, seeds=scored.seeds)
    return features, fit
