"""The two papers' measures, for a finished analysis."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pubthemes.measures.coherence import npmi
from pubthemes.measures.mesh import MeshAgreement, mesh_agreement
from pubthemes.measures.purity import Agreement, agreement
from pubthemes.result import Result
from pubthemes.text.corpus import build_corpus


@dataclass(frozen=True)
class Evaluation:
    """A measure that does not apply, such as agreement with MeSH where there is none, is empty."""

    papers: int
    themes: int
    placed: float
    """The share of the papers that are in a theme. Leaving papers out raises most measures."""
    with_mesh: int
    npmi: Mapping[int, float] = field(default_factory=dict)
    """Coherence of each theme's top 5 and top 10 terms."""
    mesh: Mapping[int, MeshAgreement] = field(default_factory=dict)
    """Agreement with each theme's top 1 and top 3 MeSH headings."""
    diseases: Agreement | None = None
    """Of the disease clusters with the papers' labels."""


def evaluate(result: Result, with_abstract: bool = False) -> Evaluation:
    """Scores all the papers, or only those `with_abstract`. Hidden themes count too."""
    result.check_whole("be scored")
    rows = [row for row, paper in enumerate(result.records) if paper.abstract or not with_abstract]
    papers = [result.records[row] for row in rows]
    themes = [result.placements[row].theme for row in rows] if result.placements else []
    used = set(themes) - {""}
    coherence, mesh, diseases = {}, {}, None
    if used:
        terms = [[term.key for term in theme.terms] for theme in result.themes if theme.id in used]
        corpus = build_corpus(papers, terms=sorted({key for keys in terms for key in keys}))
        coherence = {top: npmi(corpus, terms, top) for top in (5, 10)}
        headings = [paper.mesh for paper in papers]
        mesh = {top: found for top in (1, 3) if (found := mesh_agreement(headings, themes, top))}
    if result.diseases and any(labels := [paper.label for paper in papers]):
        diseases = agreement(labels, [result.diseases.labels[row] for row in rows])
    return Evaluation(
        len(papers),
        len(used),
        sum(map(bool, themes)) / max(len(papers), 1),
        sum(bool(paper.mesh) for paper in papers),
        coherence,
        mesh,
        diseases,
    )
