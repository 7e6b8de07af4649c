"""The one way to get from papers to their concepts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pubthemes.concepts.annotations import Annotations
from pubthemes.concepts.entries import Entry, by_facet, extend
from pubthemes.concepts.matcher import match, match_listed
from pubthemes.concepts.mentions import Concept, Mention, Place
from pubthemes.concepts.table import ConceptTable
from pubthemes.concepts.vocabulary import EMPTY, Vocabulary, built_in
from pubthemes.concepts.words import Passage
from pubthemes.records import Record
from pubthemes.text.document import Document, as_document, documents


@dataclass(frozen=True)
class Finder:
    """Finds concepts with the built-in vocabulary and a user's `entries`.

    Given another tool's `annotations` of diseases or treatments, it reports those instead.
    """

    entries: tuple[Entry, ...] = ()
    annotations: Annotations | None = None

    def __reduce__(self) -> tuple[object, ...]:
        # A worker loads the vocabulary faster than it could receive it.
        return Finder, (self.entries, self.annotations)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The built-in vocabulary with the user's diseases, symptoms and treatments."""
        entries = by_facet(self.entries)[""]
        return extend(built_in(), entries) if entries else built_in()

    @cached_property
    def facets(self) -> dict[str, Vocabulary]:
        """A vocabulary for each of the user's other kinds, so that its names hide no others."""
        return {kind: extend(EMPTY, own) for kind, own in by_facet(self.entries).items() if kind}

    def concept(self, id: str) -> Concept:
        """The name, kinds and ancestors of a concept id."""
        if self.annotations and id in self.annotations.concepts:
            return self.annotations.concepts[id]
        for vocabulary in self.facets.values():
            if id in vocabulary:
                return vocabulary.concept(id)
        return self.vocabulary.concept(id)

    def mentions(self, paper: Record | Document) -> list[Mention]:
        """A paper's mentions in the order of its text, the negated ones too."""
        document = as_document(paper)
        text = document.text
        return [
            Mention(start, end, text[start:end], kind, id, concept.name, negated)
            for start, end, id in self.places(document)
            for concept, negated in [(self.concept(id), document.is_negated(start, end))]
            for kind in concept.kinds
        ]

    def table(self, papers: Iterable[Record | Document]) -> ConceptTable:
        """How often each paper mentions each concept without denying it."""
        in_text, in_title = [], []
        for document in documents(papers):
            places, title_end = self.places(document), document.title_end
            if document.negated:
                places = [place for place in places if not document.is_negated(*place[:2])]
            in_text.append([id for _, _, id in places])
            in_title.append([id for start, _, id in places if start < title_end])
        return ConceptTable.tally(in_text, in_title, self.concept)

    def places(self, paper: Record | Document) -> list[Place]:
        """A paper's mentions in brief, and once only for a concept of two kinds."""
        document, annotations = as_document(paper), self.annotations
        passage = Passage(document)
        places = list(annotations.places.get(document.record.id, ())) if annotations else []
        if not (annotations and annotations.is_clinical):
            places += match(passage, self.vocabulary)
        for vocabulary in self.facets.values():
            places += match_listed(passage, vocabulary)
        return sorted(places)
