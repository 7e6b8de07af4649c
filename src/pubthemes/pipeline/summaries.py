"""Keeping each theme's summary true of its papers."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import compress

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.findings import choose_findings
from pubthemes.describe.papers import Paper
from pubthemes.describe.queries import Expression, searchable, suggest_query
from pubthemes.describe.reading import reading_list
from pubthemes.describe.scope import scope_of
from pubthemes.describe.summary import Summary
from pubthemes.measures.novelty import NewTerm
from pubthemes.result import Result
from pubthemes.searching import Index
from pubthemes.themes.types import Theme

_QUERY_TERMS = 10
_KEPT_FLAGS = 30_000_000


class Summariser:
    """Summarises themes of one set of papers, and keeps what it has looked up in them."""

    def __init__(self, result: Result) -> None:
        self.index = Index(result.records)
        self._search, self._entries = result.intake.search, result.entries
        # Each term holds two flags for every paper.
        kept = _KEPT_FLAGS // (2 * len(result.records) + 1)
        self._term = lru_cache(kept)(partial(searchable, self.index))

    @cached_property
    def scope(self) -> Expression:
        """The query that every theme's stays within."""
        if self._search:
            # PubMed found the papers by it, with synonyms and headings that are not known here.
            return Expression(self._search.query, ~self.index.mask([]))
        return scope_of(self.index, Finder(self._entries))

    def __call__(self, result: Result, themes: Iterable[Theme]) -> Result:
        """`result` with these themes summarised afresh, and no summary of one that has gone."""
        made = dict(result.summaries) | {theme.id: self._summary(result, theme) for theme in themes}
        return replace(result, summaries={theme.id: made[theme.id] for theme in result.themes})

    def recounted(self, term: NewTerm) -> NewTerm:
        """A term that was new in a sample, with its papers among all."""
        if not (found := self._term(term.text)):
            return term
        years = np.where(found["tiab"].found, self.index.years, -1)
        ids = tuple(record.id for record in compress(self.index.records, years >= term.since))
        return replace(term, papers=ids, earlier=int(np.count_nonzero(years > 0)) - len(ids))

    def _summary(self, result: Result, theme: Theme) -> Summary:
        papers = _papers(result, theme)
        query = suggest_query(
            [self._term(term.text) for term in theme.terms[:_QUERY_TERMS]],
            self.index.mask(result.members.get(theme.id, [])),
            self.scope,
        )
        findings = choose_findings(papers, theme.title, theme.terms)
        return Summary(findings, reading_list(papers), query)


def with_findings(result: Result, themes: Iterable[Theme]) -> Result:
    """`result` with these themes' findings chosen again. Unlike a query, that needs no index."""
    summaries = dict(result.summaries)
    for theme in themes:
        findings = choose_findings(_papers(result, theme), theme.title, theme.terms)
        summaries[theme.id] = replace(summaries[theme.id], findings=findings)
    return replace(result, summaries=summaries)


def _papers(result: Result, theme: Theme) -> list[Paper]:
    rows = result.members.get(theme.id, np.empty(0, np.intp))
    return [_paper(result, row, 1 - n / len(rows)) for n, row in enumerate(rows.tolist())]


def _paper(result: Result, row: int, typical: float) -> Paper:
    study = result.facets.studies[row]
    design = study.design[0].name if study.design else ""
    size = int(study.sample_size[0].name) if study.sample_size else None
    return Paper(result.records[row], result.conclusion(row), design, size, typical)
