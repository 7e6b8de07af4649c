"""The heavy part: what no edit of the themes changes. Papers are stored by column."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from pubthemes import searching
from pubthemes.export.trends import new_genes
from pubthemes.facets import STUDY_FACETS, Facet
from pubthemes.measures.novelty import NewTerm
from pubthemes.report.payload.facets import listed
from pubthemes.result import Result
from pubthemes.store.json_text import encoded

Json = dict[str, Any]

_OPENING = re.compile(r".{0,110}(?=\s|$)", re.DOTALL)
_VALUES = attrgetter(*STUDY_FACETS)


class PaperPart:
    """The papers that a page holds: those in `rows` of the result, or else all.

    It serves every later result of which it still `holds` the papers.
    """

    def __init__(self, result: Result, rows: np.ndarray | None = None) -> None:
        # Corrections belong to the review, so that neither making nor undoing one is felt here.
        self._result = replace(result, corrections=()) if result.corrections else result
        self.rows: list[int] = list(range(len(result.records))) if rows is None else rows.tolist()
        self.records = [result.records[row] for row in self.rows]
        self.row_of = {record.id: row for row, record in enumerate(self.records)}

    def holds(self, result: Result) -> bool:
        """Whether `result` has the same papers, as it does after any edit of themes."""
        return result.records == self._result.records

    def rows_of(self, ids: Iterable[str]) -> list[int]:
        """The rows of those of these papers that the page holds."""
        return [self.row_of[id] for id in ids if id in self.row_of]

    @cached_property
    def data(self) -> Json:
        """All that the scripts need of every paper at once."""
        records = self.records
        return {
            "version": self.version,
            "columns": {
                "id": [record.id for record in records],
                "title": [record.title for record in records],
                "authors": [record.authors for record in records],
                "journal": [record.journal for record in records],
                "year": [record.year or 0 for record in records],
                "pmid": [record.pmid for record in records],
                "doi": [record.doi for record in records],
            },
            "openings": {
                row: f"{opening[0]}…"
                for row, record in enumerate(records)
                if not record.title and (opening := _OPENING.match(record.abstract)) and opening[0]
            },
            "facets": listed(self.facets, self.rows),
            "tables": searching.tables(),
        }

    @cached_property
    def facets(self) -> list[Facet]:
        """Of all the result's papers, as they were read. The page makes the years' own."""
        table = self._result.facets
        named = [table.named(name) for name in table.names if name not in ("year", "decision")]
        return [facet for facet in named if facet.values]

    @cached_property
    def new_genes(self) -> tuple[NewTerm, ...]:
        """The genes that only recent papers name, as they were read."""
        return new_genes(self._result)

    def searched(self) -> Json:
        """The fields that only a search or a download reads."""
        return {
            "mesh": [record.mesh for record in self.records],
            "types": [record.publication_types for record in self.records],
            "keywords": [record.keywords for record in self.records],
            "language": [record.language for record in self.records],
        }

    def details(self, rows: Sequence[int]) -> list[Json]:
        """What only a paper's own entry shows."""
        pairs = zip(rows, self.beside_abstracts(rows), strict=True)
        return [{"abstract": self.records[row].abstract, **rest} for row, rest in pairs]

    def beside_abstracts(self, rows: Sequence[int]) -> Iterator[Json]:
        """The same without the abstracts."""
        result, studies = self._result, self._result.facets.studies
        chosen = [self.rows[row] for row in rows]
        nothing = np.zeros((len(chosen), 2), int)
        spans = nothing if result.conclusions is None else result.conclusions[chosen]
        nearest = nothing - 1 if result.neighbours is None else result.neighbours[chosen]
        per_paper = zip(chosen, spans.tolist(), self._on_page[nearest].tolist(), strict=True)
        for row, (start, end), similar in per_paper:
            title = len(result.records[row].title) + 1
            yield {
                "conclusion": (start - title, end - title) if end > title else None,
                "similar": [other for other in similar if other >= 0],
                "support": [
                    (name, value.name, value.origin, value.words)
                    for name, values in zip(STUDY_FACETS, _VALUES(studies[row]), strict=True)
                    for value in values
                ],
            }

    @cached_property
    def _on_page(self) -> np.ndarray:
        """For each row of the result, the page's or else -1. Row -1, for no paper, has -1 too."""
        rows = np.full(len(self._result.records) + 1, -1)
        rows[self.rows] = np.arange(len(self.rows))
        return rows

    @cached_property
    def version(self) -> str:
        """Changes with the papers, so that the page never pairs a review with other papers."""
        facts = [
            (r.id, r.title, len(r.abstract), r.year, r.revision, len(r.mesh), len(r.authors))
            for r in self.records
        ]
        return hashlib.sha256(encoded(facts)).hexdigest()[:16]
