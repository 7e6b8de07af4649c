"""The one way to get from papers to their concepts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from pubthemes.concepts.annotations import Annotations
from pubthemes.concepts.entries import Entry, extend
from pubthemes.concepts.matcher import match
from pubthemes.concepts.mentions import Concept, Mention, Place
from pubthemes.concepts.table import ConceptTable
from pubthemes.concepts.vocabulary import Vocabulary, built_in
from pubthemes.records import Record
from pubthemes.text.document import Document, as_document


@dataclass(frozen=True)
class Finder:
    """Finds concepts with the built-in vocabulary and a user's `entries`.

    Given another tool's `annotations`, it reports those instead.
    """

    entries: tuple[Entry, ...] = ()
    annotations: Annotations | None = None

    def __reduce__(self) -> tuple[object, ...]:
        # A worker loads the vocabulary faster than it could receive it.
        return Finder, (self.entries, self.annotations)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The built-in vocabulary with the user's entries."""
        return extend(built_in(), self.entries) if self.entries else built_in()

    def concept(self, id: str) -> Concept:
        """The name, kinds and ancestors of a concept id."""
        if self.annotations and id in self.annotations.concepts:
            return self.annotations.concepts[id]
        return self.vocabulary.concept(id)

    def mentions(self, paper: Record | Document) -> list[Mention]:
        """A paper's mentions, in the order of its text."""
        text = paper.text
        return [
            Mention(start, end, text[start:end], kind, id, concept.name)
            for start, end, id in self.places(paper)
            for concept in [self.concept(id)]
            for kind in concept.kinds
        ]

    def table(self, papers: Iterable[Record | Document]) -> ConceptTable:
        """How often each paper mentions each concept."""
        in_text, in_title = [], []
        for document in map(as_document, papers):
            places, title_end = self.places(document), document.title_end
            in_text.append([id for _, _, id in places])
            in_title.append([id for start, _, id in places if start < title_end])
        return ConceptTable.tally(in_text, in_title, self.concept)

    def places(self, paper: Record | Document) -> list[Place]:
        """A paper's mentions in brief, and once only for a concept of two kinds."""
        document = as_document(paper)
        if self.annotations:
            return self.annotations.places.get(document.record.id, [])
        return match(document, self.vocabulary)
