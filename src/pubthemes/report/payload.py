"""The data behind the page. Papers are stored by column, and repeated names by number."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np

from pubthemes.export.outline import Outline
from pubthemes.export.palette import NO_GROUP_COLOUR
from pubthemes.export.run import counts
from pubthemes.measures.wording import GREEK
from pubthemes.report.account import long_date
from pubthemes.report.profiles import profiles
from pubthemes.result import Result, Update
from pubthemes.themes.types import Placement

MOST_ABSTRACTS = 15_000
"""Beyond this many, only the abstracts of each theme's most typical papers are embedded."""


def payload(result: Result, shown: Outline) -> dict[str, Any]:
    """All that the page's scripts read."""
    records, rows = shown.records, shown.rows.tolist()
    placements = [result.placements[row] if result.placements else Placement() for row in rows]
    order = _order(shown.theme_of, np.array([placement.typicality for placement in placements]))
    clusters = result.diseases.clusters if result.diseases else ()
    number = {cluster.id: position for position, cluster in enumerate(clusters)}
    labels = result.diseases.labels if result.diseases else [""] * len(result.records)
    cluster_of = [number.get(labels[row], -1) for row in rows]
    owners = shown.theme_of.tolist() if result.themes else cluster_of
    abstracts, each = _abstracts(shown, owners, order)
    divided = bool(result.themes or clusters)
    unplaced = [row for row, owner in enumerate(owners) if divided and owner < 0]
    return {
        "groups": [asdict(group) for group in shown.groups],
        "themes": profiles(result, shown),
        "clusters": [
            {"id": part.id, "title": part.name, "size": part.size, "concepts": part.concepts}
            for part in clusters
        ],
        "trends": shown.trends and asdict(shown.trends),
        "years": shown.years.tolist(),
        "perYear": shown.per_year.tolist(),
        "papers": {
            "id": [record.id for record in records],
            "title": [record.title for record in records],
            "abstract": abstracts,
            "authors": [record.authors for record in records],
            "pmid": [record.pmid for record in records],
            "doi": [record.doi for record in records],
            "year": [record.year or 0 for record in records],
            "theme": shown.theme_of.tolist(),
            "cluster": cluster_of,
            "confidence": [round(float(placement.confidence), 3) for placement in placements],
            "tier": [placement.tier for placement in placements],
            "secondary": [placement.secondary for placement in placements],
            "terms": [placement.terms for placement in placements],
        },
        "order": order,
        "layout": _layout(result, shown),
        "facets": {
            "type": _facet(record.publication_types for record in records),
            "disease": _facet(_concept_names(result, shown, "disease")),
            "treatment": _facet(_concept_names(result, shown, "treatment")),
            "mesh": _facet(record.mesh for record in records),
            "journal": _facet([record.journal] if record.journal else [] for record in records),
        },
        "sets": _sets(result, shown) | {"unplaced": unplaced},
        "updates": [_update(update) for update in result.updates],
        "analysed": counts(result).papers,
        "typicalOnly": result.totals is not None,
        "abstractsEach": each,
        "greek": GREEK,
        "colours": {"none": NO_GROUP_COLOUR},
    }


def _order(owners: np.ndarray, typicality: np.ndarray) -> list[int]:
    """Each theme's papers most typical first, dealt out in proportion to the themes' sizes.

    Typicality does not compare across themes: it is always highest in the smallest.
    """
    ranked = np.lexsort((-typicality, owners))
    _, starts, sizes = np.unique(owners[ranked], return_index=True, return_counts=True)
    depth = (np.arange(1, len(ranked) + 1) - np.repeat(starts, sizes)) / np.repeat(sizes, sizes)
    return list(ranked[np.argsort(depth + (owners[ranked] < 0), kind="stable")].tolist())


def _abstracts(
    shown: Outline, owners: Sequence[int], order: Sequence[int]
) -> tuple[list[str | None], int | None]:
    """Each abstract, or None where it is left out; and, if any is, how many each owner keeps."""
    abstracts = [record.abstract for record in shown.records]
    ranks = np.full(len(abstracts), -1)
    seen: Counter[int] = Counter()
    for row in order:
        if abstracts[row]:
            ranks[row] = seen[owners[row]]
            seen[owners[row]] += 1
    if seen.total() <= MOST_ABSTRACTS:
        return list(abstracts), None
    each = max(1, int(np.sort(ranks[ranks >= 0])[MOST_ABSTRACTS]))
    return [
        text if rank < each else None for text, rank in zip(abstracts, ranks, strict=True)
    ], each


def _layout(result: Result, shown: Outline) -> list[list[int]] | None:
    if result.layout is None or not len(shown.rows):
        return None
    points = result.layout[shown.rows] - result.layout[shown.rows].min(axis=0)
    return list(np.rint(points.T * 10_000 / max(points.max(), 1e-9)).astype(int).tolist())


def _facet(values: Iterable[Iterable[str]]) -> dict[str, list[Any]]:
    number: dict[str, int] = {}
    of = [[number.setdefault(name, len(number)) for name in dict.fromkeys(row)] for row in values]
    return {"names": list(number), "of": of}


def _concept_names(result: Result, shown: Outline, kind: str) -> Iterable[list[str]]:
    concepts = result.concepts.concepts
    columns = [
        n for n, concept in enumerate(concepts) if kind in concept.kinds and not concept.general
    ]
    found = result.concepts.counts[shown.rows][:, np.array(columns, dtype=np.intp)]
    names = [concepts[columns[column]].name for column in found.indices.tolist()]
    return (names[start:end] for start, end in pairwise(found.indptr.tolist()))


def _sets(result: Result, shown: Outline) -> dict[str, list[int]]:
    """The rows of the papers that carry each flag, and of those that each update touched."""
    deleted = set(result.intake.deleted)
    named = {
        "retracted": [record.id for record in shown.records if record.retracted],
        "no-abstract": [record.id for record in shown.records if not record.abstract],
        "not-english": result.not_english,
        "deleted": [record.id for record in shown.records if record.pmid in deleted],
        "new": result.updates[-1].added if result.updates else (),
    }
    for position, update in enumerate(result.updates, 1):
        named |= {f"{kind}-{position}": ids for kind, ids in _touched(update).items()}
    row = {record.id: position for position, record in enumerate(shown.records)}
    return {name: [row[id] for id in ids if id in row] for name, ids in named.items()}


def _touched(update: Update) -> dict[str, tuple[str, ...]]:
    return {
        "added": update.added,
        "retracted": update.retracted,
        "deleted": update.deleted,
        "abstract": update.given_abstract,
        "revised": update.revised,
    }


def _update(update: Update) -> dict[str, Any]:
    return {
        "date": long_date(update.date),
        "newThemes": update.new_themes,
        "grown": dict(update.grown),
        "counts": {kind: len(ids) for kind, ids in _touched(update).items()},
    }
