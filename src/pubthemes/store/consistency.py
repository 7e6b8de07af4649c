"""What the members of an archive must agree on, which their types alone cannot say."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from pubthemes.result import Result


def check(result: Result) -> None:
    """Raises ValueError, naming the first rule that is broken."""
    for rules in (_papers, _themes, _models):
        for holds, fault in rules(result):
            if not holds:
                raise ValueError(fault)


def _papers(result: Result) -> Iterator[tuple[bool, str]]:
    count, concepts = len(result.records), result.concepts
    ids = [record.id for record in result.records]
    yield all(a < b for a, b in pairwise(ids)), "a paper's id is repeated or out of order"
    per_paper = (
        result.placements,
        result.studies,
        result.diseases.labels if result.diseases else (),
    )
    shape = (count, len(concepts.concepts))
    yield (
        all(len(part) in (0, count) for part in per_paper)
        and all(
            part is None or part.shape == (count, 2) for part in (result.layout, result.conclusions)
        )
        and all(
            part is None or (part.ndim == 2 and len(part) == count)
            for part in (result.neighbours, result.embeddings)
        )
        and concepts.counts.shape == concepts.in_title.shape == shape,
        "its parts disagree on the number of papers",
    )
    if (rows := result.neighbours) is not None:
        yield (
            rows.dtype.kind == "i" and bool((rows < count).all()),
            "a similar paper does not exist",
        )
    known = set(ids)
    for summary in result.summaries.values():
        named = {finding.paper for finding in summary.findings} | {
            r.paper for r in summary.read_first
        }
        yield named <= known, "a theme's summary names a paper that does not exist"


def _themes(result: Result) -> Iterator[tuple[bool, str]]:
    themes = {theme.id: theme.size for theme in result.themes}
    groups = {group.id for group in result.groups}
    distinct = len(themes) + len(groups) == len(result.themes) + len(result.groups)
    yield distinct, "the id of a theme or a group is repeated"
    yield {theme.group for theme in result.themes} <= groups, "a theme's group does not exist"
    sizes = Counter(placement.theme for placement in result.placements if placement.theme)
    yield sizes.keys() <= themes.keys(), "a paper is in a theme that does not exist"
    # An analysis in parts holds only some of the papers that its sizes count.
    yield (
        all(
            sizes[id] <= size if result.totals else sizes[id] == size for id, size in themes.items()
        ),
        "a theme's size is not the number of its papers",
    )


def _models(result: Result) -> Iterator[tuple[bool, str]]:
    if scorer := result.scorer:
        keys, curve, relevance = len(scorer.weighting.keys), scorer.calibration, scorer.relevance
        yield (
            scorer.profiles.shape == (len(scorer.themes), keys)
            and scorer.floors.shape == (len(scorer.themes),)
            and scorer.weighting.weights.shape == (keys,)
            and (
                not relevance
                or (relevance.profile.shape, relevance.floors.shape)
                == ((keys,), scorer.floors.shape)
            )
            and set(scorer.seeded) <= set(scorer.themes)
            and curve.scores.shape == curve.chances.shape,
            "the arrays of its scorer have the wrong shapes",
        )
    if diseases := result.diseases:
        known = {"", *(cluster.id for cluster in diseases.clusters)}
        yield set(diseases.labels) <= known, "a paper is in a disease cluster that does not exist"
        if model := diseases.model:
            weighting, centres = model.weighting, model.centres
            yield (
                centres.concepts.shape == (len(model.ids), len(weighting.concepts))
                and centres.words.shape == (len(model.ids), len(weighting.words))
                and len(model.diseases) in (0, len(model.ids)),
                "the arrays of its disease clusters have the wrong shapes",
            )
