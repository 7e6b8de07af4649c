"""What the page says about each theme beyond its papers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from pubthemes.describe.findings import shortfall
from pubthemes.describe.glossary import glossary
from pubthemes.describe.summary import Summary
from pubthemes.export.outline import Outline
from pubthemes.facets import Facet, distinctions
from pubthemes.report.payload.papers import Json, PaperPart
from pubthemes.result import Result, Update
from pubthemes.themes.types import SubjectTerm

_RELATED = 5
_LEAST_LINKS = 0.02
"""Of the geometric mean of two themes' links. A few stray papers do not make them related."""


def profiles(
    result: Result, shown: Outline, papers: PaperPart, facets: Sequence[Facet]
) -> list[Json]:
    """One description for each shown theme, in order."""
    count = len(shown.themes)
    if not count:
        return []
    theme_of = np.full(len(result.records), -1)
    theme_of[shown.rows] = shown.theme_of
    related = _related(result.neighbours, theme_of, count)
    telling = {
        facet.name: distinctions(facet, theme_of, count)
        for facet in facets
        if facet.source != "column" and facet.name not in ("type", "decision")
    }
    latest = result.updates[-1] if result.updates else Update("")
    gained = Counter(theme_of[[papers.rows[row] for row in papers.rows_of(latest.added)]].tolist())
    return [
        {
            "id": theme.id,
            "title": theme.title,
            "titleOrigin": theme.title_origin,
            "titleSource": theme.title_source,
            "seedTerms": theme.seed_terms,
            "size": theme.size,
            "stability": theme.stability and round(float(theme.stability), 3),
            "soundness": theme.soundness,
            "soundnessReason": theme.soundness_reason,
            "isNew": theme.id in latest.new_themes,
            "gained": gained[at],
            "terms": _terms(theme.terms),
            "subthemes": [
                {"id": part.id, "title": part.title, "size": part.size, "terms": _terms(part.terms)}
                for part in theme.subthemes
            ],
            "related": related[at],
            "distinctions": {
                name: [
                    (one.value, round(one.share, 4), round(one.elsewhere, 7)) for one in found[at]
                ]
                for name, found in telling.items()
            },
            "fewFindings": _shortfall(result, theme.id),
            **_summary(result.summaries.get(theme.id), papers),
        }
        for at, theme in enumerate(shown.themes)
    ]


def _terms(terms: Sequence[SubjectTerm]) -> list[Json]:
    return [{"text": term.text, "weight": round(float(term.weight), 1)} for term in terms]


def _shortfall(result: Result, theme: str) -> str:
    if (summary := result.summaries.get(theme)) is None:
        return ""
    records = [result.records[row] for row in result.members.get(theme, ())]
    return shortfall(records, len(summary.findings))


def _summary(summary: Summary | None, papers: PaperPart) -> Json:
    if summary is None:
        return {"findings": [], "readFirst": [], "query": None}
    row = papers.row_of
    return {
        "findings": [
            {
                "row": row[finding.paper],
                "sentence": finding.sentence,
                "abbreviations": glossary(papers.records[row[finding.paper]], finding.sentence),
            }
            for finding in summary.findings
        ],
        "readFirst": [{"row": row[r.paper], "reason": r.reason} for r in summary.read_first],
        "query": summary.query and asdict(summary.query),
    }


def _related(neighbours: np.ndarray | None, theme_of: np.ndarray, count: int) -> list[list[int]]:
    """For each theme, the others in which the papers most like its own are found most often."""
    if neighbours is None:
        return [[]] * count
    own, other = np.broadcast_arrays(theme_of[:, None], theme_of[neighbours])
    linked = (neighbours >= 0) & (own >= 0) & (other >= 0)
    links = np.bincount(own[linked] * count + other[linked], minlength=count**2).reshape(count, -1)
    links += links.T
    totals = np.sqrt(np.maximum(links.sum(axis=1), 1))
    similarity = links / np.outer(totals, totals)
    np.fill_diagonal(similarity, 0)
    nearest = np.argsort(-similarity, axis=1, kind="stable")[:, :_RELATED].tolist()
    return [
        [other for other in others if similarity[theme, other] >= _LEAST_LINKS]
        for theme, others in enumerate(nearest)
    ]
