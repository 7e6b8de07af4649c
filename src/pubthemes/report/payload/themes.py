"""What the page says about each theme beyond its papers: terms, query and related themes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from pubthemes.export.outline import Outline
from pubthemes.measures.queries import suggest_query
from pubthemes.measures.wording import Uses, Wording
from pubthemes.result import Result, Update

_RELATED = 5
_LEAST_LIKENESS = 0.1

Spellings = Mapping[str, Uses]


def profiles(result: Result, shown: Outline) -> list[dict[str, Any]]:
    """One description for each shown theme, in order."""
    if not shown.themes:
        return []
    # PubMed would find the papers of hidden themes too, so queries are measured on all.
    wording = Wording(result.records)
    theme_of = np.full(len(result.records), -1)
    theme_of[shown.rows] = shown.theme_of
    keys = {term.text: term.key for theme in shown.themes for term in theme.terms}
    spellings = {text: _spellings(wording, text, key) for text, key in keys.items()}
    related = _related(list(spellings.values()), theme_of, len(shown.themes))
    latest = result.updates[-1] if result.updates else Update("")
    added = set(latest.added)
    gained = Counter(
        theme
        for record, theme in zip(shown.records, shown.theme_of.tolist(), strict=True)
        if record.id in added
    )
    within = result.intake.search.query if result.intake.search else ""

    described = []
    for position, theme in enumerate(shown.themes):
        terms = [spellings[term.text] for term in theme.terms]
        query = suggest_query(terms, theme_of == position, within)
        described.append(
            {
                "id": theme.id,
                "title": theme.title,
                "size": theme.size,
                "stability": theme.stability and round(float(theme.stability), 3),
                "titleSource": theme.title_source,
                "isNew": theme.id in latest.new_themes,
                "gained": gained[position],
                "terms": [
                    {"text": term.text, "weight": round(float(term.weight), 1)}
                    for term in theme.terms
                ],
                "query": query and asdict(query),
                "related": related[position],
            }
        )
    return described


def _spellings(wording: Wording, text: str, key: str) -> Spellings:
    """A key has no hyphens, so it finds "PDL1" where the text finds "PD-L1"."""
    joined = wording.spellings(key.upper() if text.isupper() else key) if "-" in text else {}
    return {**wording.spellings(text), **joined}


def _related(terms: list[Spellings], theme_of: np.ndarray, count: int) -> list[list[int]]:
    """For each theme, the others that use the subject terms in the most similar proportions."""
    sizes = np.bincount(theme_of + 1, minlength=count + 1)
    uses = np.zeros((len(terms), count + 1))
    for use, term in zip(uses, terms, strict=True):
        for rows, _ in term.values():
            use += np.bincount(theme_of[rows] + 1, minlength=count + 1)
    # Only what a theme uses more than the other papers do says anything about it.
    excess = np.sqrt(uses / np.maximum(sizes, 1)) - np.sqrt(uses.sum(axis=1) / sizes.sum())[:, None]
    profile = np.maximum(excess[:, 1:], 0)
    profile /= np.linalg.norm(profile, axis=0) + 1e-12
    likeness = np.round(profile.T @ profile, 6)
    np.fill_diagonal(likeness, 0)
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, :_RELATED].tolist()
    return [
        [other for other in others if likeness[theme, other] >= _LEAST_LIKENESS]
        for theme, others in enumerate(nearest)
    ]
