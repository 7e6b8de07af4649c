"""Keeping each theme's summary true of its papers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.concordance import Concordance
from pubthemes.describe.findings import Finding, choose_findings
from pubthemes.describe.papers import Paper
from pubthemes.describe.queries import Expression, Query, searchable, suggest_query
from pubthemes.describe.reading import Reading, reading_list
from pubthemes.describe.scope import scope_names, scope_of
from pubthemes.describe.summary import Summary
from pubthemes.measures.novelty import NewTerm
from pubthemes.result import Result
from pubthemes.searching import Index
from pubthemes.themes.types import Theme

_QUERY_TERMS = 10


def summarised(result: Result, finder: Finder) -> Result:
    """A new analysis with its summaries. One pass over the text serves all the queries."""
    # New terms that were found in a sample have to be counted among all the papers.
    sampled = result.new_terms if len(result.records) > result.settings.sample else ()
    names = _scope_names(result, finder)
    terms = [term.text for theme in result.themes for term in theme.terms[:_QUERY_TERMS]]
    phrases = [*names, *terms, *(term.text for term in sampled)]
    # These come first, so that the map, which is drawn meanwhile, has let go of its memory.
    chosen = {theme.id: _chosen(result, theme) for theme in result.themes}
    concordance = Concordance(result.records, phrases)
    scope = _scope(result, concordance, names)
    summaries = {
        theme.id: Summary(*chosen[theme.id], _query(result, theme, concordance, scope))
        for theme in result.themes
    }
    new_terms = _recounted(sampled, concordance) if sampled else result.new_terms
    return replace(result, summaries=summaries, new_terms=new_terms)


class Summariser:
    """Summarises themes again as they change, with an index that is kept for any later term."""

    def __init__(self, result: Result) -> None:
        self.index = Index(result.records)
        self._first = result

    @cached_property
    def scope(self) -> Expression:
        """The query that every theme's stays within."""
        names = _scope_names(self._first, Finder(self._first.entries))
        return _scope(self._first, self.index, names)

    def __call__(self, result: Result, themes: Iterable[Theme]) -> Result:
        """`result` with these themes summarised afresh, and no summary of one that has gone."""
        made = dict(result.summaries)
        for theme in themes:
            query = _query(result, theme, self.index, self.scope)
            made[theme.id] = Summary(*_chosen(result, theme), query)
        return replace(result, summaries={theme.id: made[theme.id] for theme in result.themes})


def with_findings(result: Result, themes: Iterable[Theme]) -> Result:
    """`result` with these themes' findings and reading chosen again, which needs no index."""
    summaries = dict(result.summaries)
    for theme in themes:
        summaries[theme.id] = Summary(*_chosen(result, theme), summaries[theme.id].query)
    return replace(result, summaries=summaries)


def _chosen(result: Result, theme: Theme) -> tuple[tuple[Finding, ...], tuple[Reading, ...]]:
    papers = _papers(result, theme)
    return choose_findings(papers, theme.terms), reading_list(papers)


def _scope_names(result: Result, finder: Finder) -> list[str]:
    return [] if result.intake.search else scope_names(result.records, finder)


def _scope(result: Result, index: Index | Concordance, names: Sequence[str]) -> Expression:
    scope, search = scope_of(index, names), result.intake.search
    # PubMed found the papers by its search, with synonyms and headings that are not known here.
    return scope._replace(text=search.query) if search else scope


def _query(
    result: Result, theme: Theme, index: Index | Concordance, scope: Expression
) -> Query | None:
    members = np.zeros(len(result.records), bool)
    members[result.members.get(theme.id, [])] = True
    terms = [searchable(index, term.text) for term in theme.terms[:_QUERY_TERMS]]
    return suggest_query(terms, members, scope)


def _recounted(terms: Sequence[NewTerm], concordance: Concordance) -> tuple[NewTerm, ...]:
    records, counted = concordance.records, []
    dates = np.array([record.year or 0 for record in records])
    for term in terms:
        if found := searchable(concordance, term.text):
            years = np.where(found["tiab"].found, dates, 0)
            ids = tuple(records[row].id for row in np.flatnonzero(years >= term.since).tolist())
            term = replace(term, papers=ids, earlier=int(np.count_nonzero(years)) - len(ids))
        counted.append(term)
    return tuple(counted)


def _papers(result: Result, theme: Theme) -> list[Paper]:
    rows = result.members.get(theme.id, np.empty(0, np.intp))
    return [_paper(result, row, 1 - n / len(rows)) for n, row in enumerate(rows.tolist())]


def _paper(result: Result, row: int, typical: float) -> Paper:
    study = result.facets.studies[row]
    design = study.design[0].name if study.design else ""
    size = int(study.sample_size[0].name) if study.sample_size else None
    record = result.records[row]
    excluded = result.decided.get(record.id) is False
    return Paper(record, result.conclusion(row), design, size, typical, excluded)
