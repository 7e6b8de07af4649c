"""The terms and genes that hardly any paper had until the last few years."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from pubthemes.describe.repeats import without_repeats
from pubthemes.facets import Facet
from pubthemes.records import Record
from pubthemes.text.corpus import Corpus
from pubthemes.text.space import column_sizes

MOST = 20
_RECENT_YEARS = 3
_LARGEST_RECENT_SHARE = 2 / 3
"""Fewer years count as recent if they hold more of the papers, since little came before them."""
_FEWEST_PAPERS = 4
_LEAST_RECENT = 0.8
"""Of a new term's papers. Nearly every new subject has a forerunner or two."""
_LARGEST_P = 0.01
_P_TIMES_TERMS = 5
"""Among many terms the test is stricter. Few pass by chance, as they must be mostly recent too."""
_LEAST_IN_TITLES, _LEAST_USES = 0.2, 1.8
"""For each of a term's papers. Unlike a turn of phrase, a subject is in titles and repeated."""


@dataclass(frozen=True)
class NewTerm:
    """A term or gene that few papers, or none, have before the year `since`."""

    text: str
    since: int
    """The first of the recent years. All the terms of an analysis have the same."""
    papers: tuple[str, ...]
    """The ids of the papers that have it, from that year on."""
    earlier: int = 0
    """The number of earlier papers that have it."""


def new_terms(corpus: Corpus, records: Sequence[Record]) -> tuple[NewTerm, ...]:
    """The new words and phrases, commonest first."""
    in_titles = column_sizes(corpus.in_title)
    columns = _new_columns(corpus.counts, _years(records))
    uses, having = corpus.counts.sum(axis=0), corpus.papers_with
    is_subject = (in_titles >= _LEAST_IN_TITLES * having) & (uses >= _LEAST_USES * having)
    columns = columns[is_subject[columns]]
    papers = {corpus.terms[c]: int(corpus.papers_with[c]) for c in columns[: 20 * MOST].tolist()}
    kept = [corpus.column[full] for _, full in without_repeats(papers, corpus.long_forms)]
    return _described(corpus.counts, kept[:MOST], corpus.labels, records)


def new_values(facet: Facet, records: Sequence[Record]) -> tuple[NewTerm, ...]:
    """The new values of a facet, such as genes, commonest first."""
    columns = _new_columns(facet.papers, _years(records))
    return _described(facet.papers, columns[:MOST].tolist(), facet.values, records)


def _years(records: Sequence[Record]) -> np.ndarray:
    return np.array([record.year or 0 for record in records], np.int32)


def _first_recent(years: np.ndarray) -> int:
    dated = np.sort(years[years > 0])
    # One paper with a wrong or future year must not set the end of the period.
    last = dated[-min(_FEWEST_PAPERS, len(dated))]
    return 1 + int(max(last - _RECENT_YEARS, dated[int(len(dated) * (1 - _LARGEST_RECENT_SHARE))]))


def _new_columns(matrix: csr_array, years: np.ndarray) -> np.ndarray:
    """The columns whose papers are nearly all recent, the least likely by chance first."""
    from scipy.special import bdtrc

    if 2 * np.count_nonzero(years) < len(years) or not matrix.nnz:
        return np.zeros(0, np.intp)
    year_of_cell = np.repeat(years, np.diff(matrix.indptr))
    recent, in_all = (
        np.bincount(matrix.indices[year_of_cell >= year], minlength=matrix.shape[1])
        for year in (_first_recent(years), 1)
    )
    columns = np.flatnonzero((recent >= _FEWEST_PAPERS) & (recent >= _LEAST_RECENT * in_all))
    # The recent share is of cells and not of papers, as older papers have shorter abstracts.
    chance = bdtrc(recent[columns] - 1, in_all[columns], recent.sum() / max(in_all.sum(), 1))
    tested = max(int((in_all >= _FEWEST_PAPERS).sum()), 1)
    ranked = np.argsort(chance, kind="stable")
    return columns[ranked[chance[ranked] < min(_LARGEST_P, _P_TIMES_TERMS / tested)]]


def _described(
    matrix: csr_array, columns: list[int], names: Sequence[str], records: Sequence[Record]
) -> tuple[NewTerm, ...]:
    if not columns:
        return ()
    years, cells = _years(records), matrix[:, columns].tocsc()
    since, found = _first_recent(years), []
    for position, column in enumerate(columns):
        rows = np.sort(cells.indices[cells.indptr[position] : cells.indptr[position + 1]])
        ids = tuple(records[row].id for row in rows[years[rows] >= since].tolist())
        earlier = int(np.count_nonzero(years[rows])) - len(ids)
        found.append(NewTerm(names[column], since, ids, earlier))
    return tuple(sorted(found, key=lambda term: (-len(term.papers), term.text)))
