"""The facets of the papers, with each value's name stored once."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from pubthemes.result import Result


def paper_facets(result: Result, rows: Sequence[int]) -> list[dict[str, Any]]:
    """Those that no edit changes."""
    records = [result.records[row] for row in rows]
    return [
        _facet("type", "Publication type", (record.publication_types for record in records)),
        _facet("disease", "Diseases", _concept_names(result, rows, "disease")),
        _facet("treatment", "Treatments", _concept_names(result, rows, "treatment")),
        _facet("mesh", "MeSH headings", (record.mesh for record in records)),
        _facet("journal", "Journals", (filter(None, [record.journal]) for record in records)),
    ]


def _facet(key: str, title: str, values: Iterable[Iterable[str]]) -> dict[str, Any]:
    number: dict[str, int] = {}
    of = [[number.setdefault(name, len(number)) for name in dict.fromkeys(row)] for row in values]
    return {"key": key, "title": title, "kind": "record", "names": list(number), "of": of}


def _concept_names(result: Result, rows: Sequence[int], kind: str) -> Iterable[list[str]]:
    concepts = result.concepts.concepts
    columns = [
        n for n, concept in enumerate(concepts) if kind in concept.kinds and not concept.general
    ]
    found = result.concepts.counts[rows][:, np.array(columns, dtype=np.intp)]
    names = [concepts[columns[column]].name for column in found.indices.tolist()]
    return (names[start:end] for start, end in pairwise(found.indptr.tolist()))
