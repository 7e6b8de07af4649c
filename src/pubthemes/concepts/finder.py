"""The one way to get from papers to their concepts."""

from collections.abc import Iterable
from dataclasses import dataclass

from pubthemes.concepts.entries import Entry
from pubthemes.concepts.matcher import match
from pubthemes.concepts.mentions import Concept, Mention
from pubthemes.concepts.table import ConceptTable
from pubthemes.concepts.vocabulary import built_in
from pubthemes.records import Record


@dataclass(frozen=True)
class Finder:
    """Finds concepts with the built-in vocabulary and a user's `entries`."""

    entries: tuple[Entry, ...] = ()

    def concept(self, id: str) -> Concept:
        """The name, kinds and ancestors of a concept id."""
        return built_in().concept(id)

    def mentions(self, record: Record) -> list[Mention]:
        """A paper's mentions, in the order of its text."""
        text = record.text
        return [
            Mention(start, end, text[start:end], kind, id, concept.name)
            for start, end, id in match(text, built_in())
            for concept in [self.concept(id)]
            for kind in concept.kinds
        ]

    def table(self, records: Iterable[Record]) -> ConceptTable:
        """How often each paper mentions each concept."""
        in_text, in_title = [], []
        for record in records:
            spans = match(record.text, built_in())
            in_text.append([id for _, _, id in spans])
            in_title.append([id for start, _, id in spans if start < len(record.title)])
        return ConceptTable.tally(in_text, in_title, self.concept)
