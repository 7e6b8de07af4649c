"""How well themes agree with NLM's MeSH headings: Table 3 of the theme paper."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class MeshAgreement:
    """Means over themes, for the headings most significant in each."""

    precision: float
    recall: float
    f1: float


def mesh_agreement(
    headings: Sequence[Sequence[str]], themes: Sequence[str], top: int
) -> MeshAgreement | None:
    """Each paper has `headings` and a theme, or "". None if no placed paper has a heading.

    Headings are ranked by the hypergeometric probability of their count in the theme. It ranks
    as the p-value does, which underflows to 0 for most real themes.
    """
    from scipy.stats import hypergeom

    indexed = [(set(own), theme) for own, theme in zip(headings, themes, strict=True) if own]
    overall = Counter(heading for own, _ in indexed for heading in own)
    sizes = Counter(theme for _, theme in indexed if theme)
    inside: dict[str, Counter[str]] = {theme: Counter() for theme in sizes}
    for own, theme in indexed:
        if theme:
            inside[theme].update(own)
    rows = []
    for theme, size in sizes.items():
        counts = [(s, overall[heading]) for heading, s in sorted(inside[theme].items())]
        enriched = [(s, total) for s, total in counts if s * len(indexed) > total * size]
        if not enriched:
            rows.append([0.0, 0.0, 0.0])
            continue
        s, total = np.array(enriched).T
        best = np.argsort(hypergeom.logpmf(s, len(indexed), total, size), kind="stable")[:top]
        s, total = s[best], total[best]
        rows.append([np.mean(s / size), np.mean(s / total), np.mean(2 * s / (size + total))])
    return MeshAgreement(*np.mean(rows, axis=0).tolist()) if rows else None
