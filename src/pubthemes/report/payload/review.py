"""The light part: the themes, their papers and the account, which an edit changes."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict

import numpy as np

from pubthemes.export.duplicates import duplicates_table
from pubthemes.export.outline import Outline, outline, reading_order
from pubthemes.export.palette import DESIGN_COLOURS, GROUP_COLOURS, NO_GROUP_COLOUR
from pubthemes.export.trends import new_genes, trend_note
from pubthemes.facets import ORIGINS
from pubthemes.report.account import Account, account, long_date
from pubthemes.report.methods import methods
from pubthemes.report.payload.facets import listed
from pubthemes.report.payload.flags import Flag, paper_flags, update_flags
from pubthemes.report.payload.papers import Json, PaperPart
from pubthemes.report.payload.themes import profiles
from pubthemes.result import Result
from pubthemes.themes.types import Placement

_HIDDEN = -2
"""In the column of themes, a paper whose theme is hidden. The unplaced have -1."""
_MAP_UNITS = 10_000
"""Along the map's longer side: a fraction of a pixel at all but the closest zoom."""
_COLOURS = {
    "none": NO_GROUP_COLOUR,
    "values": GROUP_COLOURS,
    "unknownDesign": DESIGN_COLOURS["unknown"],
    "ramp": ("#8a4ba9", "#2d7af4", "#109e7e", "#93d06d", "#ef9a20"),
}


def review_part(
    result: Result,
    papers: PaperPart,
    shown: Outline | None = None,
    left_out: Collection[int] = (),
) -> Json:
    """All else that the scripts read. The page lacks the abstracts of the rows `left_out`."""
    shown = shown or outline(result)
    told = account(result, shown)
    seen = {record.id for record in shown.records}
    hidden = {record.id for record in result.records} - seen
    own = paper_flags(result)
    changes = [update_flags(update, at) for at, update in enumerate(result.updates, 1)]
    lacking = [result.records[row].id for row in sorted(left_out)]
    flags = [
        *own,
        *(flag for flags in changes for flag in flags),
        Flag("left-out", "Abstract not in this page", lacking),
    ]
    ids = (result.records[row].id for row in reading_order(result))
    origins = {group.id: group.title_origin for group in result.groups}
    corrected: dict[str, list[str]] = {}
    for correction in result.corrections:
        if correction.paper in papers.row_of:
            corrected.setdefault(correction.paper, []).append(correction.facet)
    edited = ["decision", *sorted({name for names in corrected.values() for name in names})]
    current = [result.facets.named(name) for name in edited]
    facets = {facet.name: facet for facet in (*papers.facets, *current)}
    return {
        "papersVersion": papers.version,
        "hasThemes": bool(result.themes),
        "themes": profiles(result, shown, papers, list(facets.values())),
        "undivided": bool(result.placements) and not result.themes,
        "groups": [asdict(g) | {"titleOrigin": origins.get(g.id)} for g in shown.groups],
        # The page that is sent to others holds no hidden paper, and names no hidden theme.
        "hiddenThemes": [
            {"id": theme.id, "title": theme.title, "size": theme.size}
            for theme in result.themes
            if theme.hidden and len(papers.rows) == len(result.records)
        ],
        "successors": dict(result.successors),
        "clusters": _clusters(result, shown),
        "placements": _placements(result, shown, papers.rows),
        "order": papers.rows_of(id for id in ids if id in seen),
        "layout": _layout(result, papers.rows),
        "facets": listed(current, papers.rows),
        "corrected": corrected,
        "origins": ORIGINS,
        "newTerms": _new_terms(result, papers, edited),
        "duplicates": _duplicates(result, papers),
        "flags": [
            {"id": flag.id, "name": flag.name, "badge": flag.badge, "rows": rows}
            for flag in flags
            if (rows := papers.rows_of(flag.papers))
        ],
        "trends": shown.trends and asdict(shown.trends),
        "trendNote": trend_note(result),
        "years": shown.years.tolist(),
        "perYear": shown.per_year.tolist(),
        "allPerYear": shown.all_per_year.tolist(),
        "updates": [
            _update(result, shown, at, flags, seen, hidden) for at, flags in enumerate(changes)
        ],
        "summary": _summary(result, told)
        | {
            "flags": _flag_counts(result, told, own, seen, hidden),
            "abstractsLeftOut": len(lacking),
        },
        "methods": asdict(methods(result, shown, told))
        | {"software": list(result.versions.items()), "core": result.settings.probability},
        "typicalOnly": result.totals is not None,
        "parts": result.totals and result.totals.parts,
        "colours": _COLOURS,
    }


def _summary(result: Result, told: Account) -> Json:
    counts = ("found", "duplicates", "analysed", "placed", "unplaced", "hidden")
    return {name: getattr(told, name) for name in ("subject", "notes", *counts)} | {
        "included": sum(result.decided.values()),
        "overview": result.overview,
        "searched": result.intake.search is not None,
        "sources": [(source.name, source.records) for source in result.intake.sources],
        "date": long_date(result.date),
        "updated": long_date(result.updates[-1].date) if result.updates else "",
    }


def _flag_counts(
    result: Result, told: Account, flags: Sequence[Flag], seen: set[str], hidden: set[str]
) -> list[Json]:
    if result.totals:
        return [{"id": id, "words": words, "shown": n} for id, n, words in told.flags if n]
    return [
        {"id": flag.id, "words": flag.words, **flag.counts(seen, hidden)}
        for flag in flags
        if flag.words and flag.papers
    ]


def _update(
    result: Result, shown: Outline, at: int, flags: Sequence[Flag], seen: set[str], hidden: set[str]
) -> Json:
    """Counts are of the papers as they are now, since edits move and hide them."""
    update = result.updates[at]
    added, *earlier = (
        {"flag": flag.id, "words": flag.words, **flag.counts(seen, hidden)} for flag in flags
    )
    return {
        "date": long_date(update.date),
        "added": added | {"noun": "paper"},
        "newThemes": [theme.id for theme in shown.themes if theme.id in update.new_themes],
        "earlier": [c | {"noun": "earlier paper"} for c in earlier if c["shown"] or c["hidden"]],
    }


def _new_terms(result: Result, papers: PaperPart, edited: Collection[str]) -> list[Json]:
    kinds = {
        "term": result.new_terms,
        "gene": papers.new_genes if "genes" not in edited else new_genes(result),
    }
    return [
        {
            "id": f"{kind}:{new.text}",
            "name": new.text,
            "kind": kind,
            "since": new.since,
            "rows": rows,
        }
        for kind, terms in kinds.items()
        for new in terms
        if (rows := papers.rows_of(new.papers))
    ]


def _duplicates(result: Result, papers: PaperPart) -> Json:
    """A pair is left out if the page lacks a paper of it, and a conflict once it is settled."""
    table = duplicates_table(result.records, result.intake)
    pairs = [dict(zip(table.header, row, strict=True)) for row in table.rows]
    held, settled = papers.row_of, {decision.paper for decision in result.decisions}
    return {
        "pairs": [
            pair
            for pair in pairs
            if pair["kept"] in held and (pair["status"] == "merged" or pair["duplicate"] in held)
        ],
        "conflicts": [id for id in result.intake.conflicts if id in held and id not in settled],
    }


def _clusters(result: Result, shown: Outline) -> list[Json]:
    if not result.diseases:
        return []
    labels = result.diseases.labels
    hidden = Counter(labels) - Counter(labels[row] for row in shown.rows.tolist())
    return [
        {"id": c.id, "title": c.name, "size": c.size - hidden[c.id], "concepts": c.concepts}
        for c in result.diseases.clusters
    ]


def _placements(result: Result, shown: Outline, rows: Sequence[int]) -> Json:
    held = (
        [result.placements[row] for row in rows] if result.placements else [Placement()] * len(rows)
    )
    themes = {"": -1} | {theme.id: position for position, theme in enumerate(shown.themes)}
    parts = (part for theme in shown.themes for part in theme.subthemes)
    subthemes = {part.id: position for position, part in enumerate(parts)}
    found = result.diseases.clusters if result.diseases else ()
    clusters = {cluster.id: position for position, cluster in enumerate(found)}
    labels = result.diseases.labels if result.diseases else [""] * len(result.records)
    return {
        "theme": [themes.get(placement.theme, _HIDDEN) for placement in held],
        "subtheme": [subthemes.get(placement.subtheme, -1) for placement in held],
        "cluster": [clusters.get(labels[row], -1) for row in rows],
        "confidence": np.round([placement.confidence for placement in held], 3).tolist(),
        "tier": [placement.tier for placement in held],
        "secondary": [placement.secondary for placement in held],
        "terms": [placement.terms for placement in held],
    }


def _layout(result: Result, rows: Sequence[int]) -> list[list[int]] | None:
    if result.layout is None or not rows:
        return None
    points = result.layout[rows] - result.layout[rows].min(axis=0)
    return list(np.rint(points.T * _MAP_UNITS / max(points.max(), 1e-9)).astype(int).tolist())
