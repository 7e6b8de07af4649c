"""Papers with everything that is counted in their text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pubthemes.concepts.table import ConceptTable
from pubthemes.records import Record
from pubthemes.text.corpus import Corpus, build_corpus
from pubthemes.text.stream import Stream
from pubthemes.themes.clues import Clues, clues_of, least


@dataclass(frozen=True)
class Features:
    """Papers, with their terms and concepts in the same order."""

    records: Sequence[Record]
    corpus: Corpus
    concepts: ConceptTable

    @classmethod
    def of(
        cls, records: Sequence[Record], concepts: ConceptTable, stream: Stream | None = None
    ) -> "Features":
        """For papers whose concepts are known, and perhaps their words."""
        return cls(records, build_corpus(stream or records, least(len(records))), concepts)

    @cached_property
    def clues(self) -> Clues:
        """What the themes are found from."""
        return clues_of(self.corpus, self.concepts)
