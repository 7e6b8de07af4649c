"""The heavy part: what no edit of the themes changes. Papers are stored by column."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from pubthemes import searching
from pubthemes.export.trends import new_genes
from pubthemes.facets import STUDY_FACETS, Facet
from pubthemes.measures.novelty import NewTerm
from pubthemes.report.payload.facets import listed
from pubthemes.result import Result

Json = dict[str, Any]

_OPENING = re.compile(r".{0,110}(?=\s|$)", re.DOTALL)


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

    def details(self, rows: Iterable[int]) -> list[Json]:
        """What only a paper's own entry shows."""
        result, studies = self._result, self._result.facets.studies
        concluding = (
            np.zeros((len(studies), 2), int) if result.conclusions is None else result.conclusions
        )
        found = []
        for row in map(self.rows.__getitem__, rows):
            record, study = result.records[row], studies[row]
            start, end = (at - len(record.title) - 1 for at in concluding[row].tolist())
            nearest = [] if result.neighbours is None else result.neighbours[row].tolist()
            found.append(
                {
                    "abstract": record.abstract,
                    "conclusion": [start, end] if end > 0 else None,
                    "similar": self.rows_of(result.records[n].id for n in nearest if n >= 0),
                    "support": [
                        (name, value.name, value.origin, value.words)
                        for name in STUDY_FACETS
                        for value in study.values(name)
                    ],
                }
            )
        return found

    @cached_property
    def version(self) -> str:
        """Changes with the papers, so that the page never pairs a review with other papers."""
        facts = [
            (r.id, r.title, len(r.abstract), r.year, r.revision, len(r.mesh), len(r.authors))
            for r in self.records
        ]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
