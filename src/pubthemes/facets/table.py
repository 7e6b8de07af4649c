"""Every facet of a set of papers, under one interface."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, pairwise
from operator import attrgetter

import numpy as np

from pubthemes.concepts.kinds import KINDS
from pubthemes.concepts.table import ConceptTable
from pubthemes.errors import UsageError
from pubthemes.facets import names
from pubthemes.facets.columns import column_facet
from pubthemes.facets.corrections import Correction, corrected
from pubthemes.facets.facet import Facet, categorical, facet_key, numeric
from pubthemes.facets.gene_names import gene_named
from pubthemes.facets.species import species_named
from pubthemes.facets.study import AGE_GROUPS, DESIGNS, STUDY_FACETS, Study, Value
from pubthemes.records import EXCLUDE, INCLUDE, Record
from pubthemes.sources.privacy import private_columns

SIZE_BANDS = (10, 50, 100, 500, 1000, 10_000)
_ORDERS = {"design": DESIGNS, "age_group": AGE_GROUPS}
_STUDY_KINDS = {"gene": ("genes", gene_named), "species": ("species", species_named)}
"""Kinds of concept that annotations may supply, each with its facet and its usual names."""
_RESERVED = ("theme", "group", "disease_cluster")
"""The facets that an analysis adds to those of its papers."""
_OF_RECORDS = ("year", "type", "journal", "author", "mesh", "decision")
_ALIASES = {"publication_type": "type", "age": "age_group", "size": "sample_size"}


class FacetTable:
    """The facets of `records`. Each is built when first asked for, so a table is free to make."""

    def __init__(
        self,
        records: Sequence[Record],
        studies: Sequence[Study],
        concepts: ConceptTable,
        corrections: Sequence[Correction] = (),
        decisions: Mapping[str, bool] | None = None,
    ) -> None:
        self._records, self._read, self._concepts = records, studies, concepts
        self._corrections, self._decisions = corrections, decisions or {}
        self._built: dict[str, Facet] = {}

    @cached_property
    def studies(self) -> tuple[Study, ...]:
        """Each paper's study as it is shown: with supplied annotations, then with corrections."""
        studies = list(self._read)
        for kind, (facet, usual_name) in _STUDY_KINDS.items():
            for row, found in enumerate(self._concept_names(kind, usual_name)):
                if found:
                    values = tuple(Value(name, "annotations") for name in dict.fromkeys(found))
                    studies[row] = replace(studies[row], **{facet: values})
        return corrected(self._records, studies, self._corrections)

    @property
    def names(self) -> list[str]:
        """The name of each facet, whether or not a paper has a value of it."""
        return [*self._makers, *(facet.name for facet in self.columns)]

    @property
    def own_kinds(self) -> list[str]:
        """The names of the facets that the user's vocabulary brings."""
        return [name for name in self._makers if name not in {*STUDY_FACETS, *KINDS, *_OF_RECORDS}]

    def named(self, name: str) -> Facet:
        """The facet that a user means by "age group", "Genes" or a column's header."""
        key = facet_key(name)
        for known in (_ALIASES.get(key, key), key.removesuffix("s"), f"{key}s", None):
            if known in self._makers:
                if known not in self._built:
                    self._built[known] = self._makers[known]()
                return self._built[known]
            if column := next((f for f in self.columns if facet_key(f.name) == key), None):
                return column
        if key in map(facet_key, self.columns_left_out):
            raise UsageError(f"The column {name!r} is no facet: it holds notes, ids or one value.")
        known_names = ", ".join([*_RESERVED[:2], *self.names])
        raise UsageError(f"There is no facet {name!r}. The facets are: {known_names}.")

    @cached_property
    def columns(self) -> list[Facet]:
        """The user's own columns that are facets. Each one's `label` is its header."""
        found: list[Facet] = []
        taken = {*self._makers, *_RESERVED}
        for header, cells in self._own_columns.items():
            name = header
            while facet_key(name) in taken:
                name = f"input_{name}"
            if facet := column_facet(name, header, cells):
                found.append(facet)
                taken.add(facet_key(name))
        return found

    @property
    def columns_left_out(self) -> list[str]:
        """The headers of the other columns: free text, private notes, ids and constants."""
        headers = {header for record in self._records for header in record.extra}
        return sorted(headers - {facet.label for facet in self.columns})

    @cached_property
    def _own_columns(self) -> dict[str, list]:
        records = self._records
        headers = {h for record in records for h in record.extra} - private_columns(records)
        columns = {"label": [record.label for record in records]}
        return columns | {h: [r.extra.get(h, "") for r in records] for h in sorted(headers)}

    @cached_property
    def _makers(self) -> dict[str, Callable[[], Facet]]:
        mentioned = {kind for concept in self._concepts.concepts for kind in concept.kinds}
        kinds = [*KINDS, *sorted(mentioned - set(KINDS))]
        own: dict[str, Callable[[], Facet]] = {
            "year": self._years,
            "type": partial(self._joined, "type", "Publication type", names.joined_types),
            "journal": partial(self._joined, "journal", "Journal", names.joined_journals),
            "author": partial(self._joined, "author", "Author", names.joined_authors),
            "mesh": self._mesh,
            "decision": self._decided,
        }
        makers: dict[str, Callable[[], Facet]] = {
            name: partial(self._study_facet, name) for name in STUDY_FACETS
        }
        for kind in kinds:
            if kind not in _STUDY_KINDS:
                name = facet_key(kind)
                name = f"vocabulary_{name}" if name in {*makers, *own, *_RESERVED} else name
                makers[name] = partial(self._concept_facet, name, kind)
        return makers | own

    def _study_facet(self, name: str) -> Facet:
        each = map(attrgetter(name), self.studies)
        papers = [[value.name for value in values] if values else () for values in each]
        if name == "sample_size":
            sizes = np.array([float(found[0]) if found else math.nan for found in papers])
            return numeric(name, STUDY_FACETS[name], "study", sizes, SIZE_BANDS)
        return categorical(name, STUDY_FACETS[name], "study", papers, _ORDERS.get(name))

    def _concept_facet(self, name: str, kind: str) -> Facet:
        return categorical(name, kind.capitalize(), "concept", self._concept_names(kind))

    def _concept_names(
        self, kind: str, usual_name: Callable[[str], str | None] = lambda _: None
    ) -> list[list[str]]:
        concepts = self._concepts.concepts
        columns = [n for n, one in enumerate(concepts) if kind in one.kinds and not one.general]
        found = self._concepts.counts[:, np.array(columns, dtype=np.intp)]
        chosen = (concepts[column] for column in columns)
        usual = [usual_name(one.id) or usual_name(one.name) or one.name for one in chosen]
        named = np.array(usual, object)[found.indices].tolist()
        return [named[start:end] for start, end in pairwise(found.indptr.tolist())]

    def _years(self) -> Facet:
        years = np.array([record.year or math.nan for record in self._records], float)
        return numeric("year", "Year", "record", years, edges=())

    def _mesh(self) -> Facet:
        return categorical("mesh", "MeSH heading", "record", self._field("mesh"))

    def _decided(self) -> Facet:
        words = {True: (INCLUDE,), False: (EXCLUDE,), None: ()}
        papers = [words[self._decisions.get(record.id)] for record in self._records]
        facet = categorical("decision", "Decision", "record", papers, (INCLUDE, EXCLUDE))
        return replace(facet, yes=INCLUDE if INCLUDE in facet.values else "")

    def _joined(
        self, name: str, label: str, join: Callable[[Mapping[str, int]], dict[str, str]]
    ) -> Facet:
        papers = self._field(name)
        joined = join(Counter(chain.from_iterable(papers))).__getitem__
        return categorical(name, label, "record", [list(map(joined, paper)) for paper in papers])

    def _field(self, name: str) -> list[tuple[str, ...]]:
        if name == "journal":
            return [(record.journal,) if record.journal else () for record in self._records]
        field = {"type": "publication_types", "author": "authors"}.get(name, name)
        return [getattr(record, field) for record in self._records]
