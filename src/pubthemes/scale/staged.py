"""Themes for more papers than one sample holds.

The themes of a sample sort all the papers. Each large theme, and the unplaced papers, are then
searched on a sample of their own, where subjects show that were too small for the first.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse.csgraph import connected_components

from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import SERIAL
from pubthemes.pipeline.annotation import Annotated
from pubthemes.progress import Progress
from pubthemes.scale.shards import Shards, id_hashes
from pubthemes.settings import Settings
from pubthemes.text.corpus import build_corpus, count_words
from pubthemes.text.space import unit_rows
from pubthemes.themes.embedding import text_axes
from pubthemes.themes.features import Features, feature_matrix, min_df
from pubthemes.themes.finders import Fit, by_consensus, fit_given, theme_ids
from pubthemes.themes.partition import members_of, without_small
from pubthemes.themes.scorer import Scorer, profiles_of
from pubthemes.themes.tfidf import Tfidf

# Sizes, as shares of the setting `sample`.
_LARGE = 1 / 30
_INNER_SAMPLE = 1 / 12
_EXAMPLES = 2.0
_INNER_DETAIL = 0.4
_ALIKE = 0.8
"""Themes from different searches are one when their profiles have this cosine."""


@dataclass(frozen=True)
class Part:
    """A theme, with some of its papers as rows of all the shards."""

    examples: np.ndarray
    agreement: np.ndarray
    """For each example, the share of resamples that keep it in the theme; NaN if unknown."""
    stability: float


def staged_fit(
    shards: Shards,
    hashes: np.ndarray,
    sample: Features,
    fit: Fit,
    settings: Settings,
    progress: Progress,
) -> tuple[Features, Fit, np.ndarray]:
    """From the fit of a sample: the final themes' examples, their fit, and their true sizes."""
    if settings.method == "consensus":
        progress.stage("Sorting all the papers", len(shards.handles))
        labels = np.concatenate(shards.each(_best_themes, fit.scorer, progress))
        sample, fit = _search_again(shards, hashes, labels, fit, settings, progress)
    progress.stage("Counting the papers of each theme", len(shards.handles))
    labels = np.concatenate(shards.each(_best_themes, fit.scorer, progress))
    sizes = np.bincount(labels[labels >= 0], minlength=len(fit.stability))
    order = np.argsort(-sizes, kind="stable")
    by_size = replace(
        fit,
        scorer=fit.scorer.only(order, theme_ids(len(order))),
        labels=np.append(np.argsort(order), -1)[fit.labels],
        stability=[fit.stability[theme] for theme in order],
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
    searched = [
        number
        for number, rows in enumerate(clusters)
        if len(rows) > (_LARGE * settings.sample if number else 0)
    ]
    samples = [clusters[number][: limit if number else 3 * limit] for number in searched]
    progress.stage("Searching inside large themes", len(samples))
    drawn = shards.draw(samples) if samples else []
    found = pool.run(_search, [(sample, settings) for sample in drawn], progress)
    inner = dict(zip(searched, found, strict=True))

    parts = []
    for number, rows in enumerate(clusters):
        within = inner.get(number, [])
        if len(within) > 1 or number == 0:
            parts += [replace(part, examples=rows[part.examples]) for part in within]
        elif len(rows):
            unknown = np.full(len(rows), np.nan)
            parts.append(Part(rows, unknown, first.stability[number - 1] or 0.0))
    each = int(np.clip(_EXAMPLES * settings.sample / len(parts), 15, 150))
    parts = [Part(p.examples[:each], p.agreement[:each], p.stability) for p in parts]

    progress.stage("Fitting the final themes")
    chosen = np.concatenate([part.examples for part in parts])
    call = (*shards.draw([chosen]), parts, np.argsort(hashes[chosen]), first.scorer, settings)
    [fitted] = pool.run(_fit, [call])
    return fitted


def _best_themes(shard: Annotated, scorer: Scorer) -> np.ndarray:
    matrix = feature_matrix(count_words(shard.words()), shard.concepts)
    return scorer.choose(scorer.weighting.apply(matrix)).labels.astype(np.int32)


def _search(sample: Annotated, settings: Settings) -> list[Part]:
    """The themes of one cluster. Their examples count the sample's papers in order of hash."""
    inner = replace(
        settings,
        detail=max(0.25, _INNER_DETAIL * settings.detail),
        runs=max(2, settings.runs // 4),
    )
    matrix = feature_matrix(
        build_corpus(sample.words(), min_df(len(sample)), longest=2), sample.concepts
    )
    try:
        found = by_consensus(matrix, inner, SERIAL, least=min(len(sample) // 20, 30))
    except TooFewPapersError:
        return []
    assert found.agreement is not None
    by_hash = np.argsort(id_hashes(sample, settings.seed))
    return [
        Part(rows, found.agreement[by_hash[rows]], stability or 0.0)
        for rows, stability in zip(members_of(found.labels[by_hash]), found.stability, strict=True)
    ]


def _fit(
    examples: Annotated, parts: list[Part], by_hash: np.ndarray, first: Scorer, settings: Settings
) -> tuple[Features, Fit]:
    """`by_hash` orders the examples, taken part after part, by their hashes."""
    row = np.empty_like(by_hash)
    row[np.argsort(id_hashes(examples, settings.seed))] = by_hash
    labels = np.repeat(np.arange(len(parts)), [len(part.examples) for part in parts])[row]
    agreement = np.concatenate([part.agreement for part in parts])[row]

    features = examples.features()
    weighting = Tfidf.fit(features.matrix)
    weighted = weighting.apply(features.matrix)
    profiles = profiles_of(weighted, labels, len(parts))
    same = connected_components(profiles @ profiles.T > _ALIKE, directed=False)[1]
    stability = np.array([part.stability for part in parts])[labels]
    scorer, choice = fit_given(weighting, weighted, without_small(same[labels], 1), 2)
    scorer = replace(scorer, calibration=first.calibration).calibrated(choice, agreement)
    axes = text_axes(weighted, settings.random("text axes"))
    stable = [round(float(stability[rows].mean()), 2) for rows in members_of(choice.labels)]
    return features, Fit(
        scorer, choice.labels, choice.scores, list(stable), axes, unit_rows(weighted @ axes)
    )
