"""The one pass over the papers' text, and all that it finds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.describe.conclusions import conclusion_of
from pubthemes.facets import Study, studies_of
from pubthemes.parallel import SERIAL, Workers
from pubthemes.records import Record
from pubthemes.result import Result
from pubthemes.settings import Settings
from pubthemes.text.document import Documents
from pubthemes.text.phrases import LONGEST
from pubthemes.text.stream import Stream, read_words
from pubthemes.themes.features import Features


@dataclass(frozen=True)
class Annotated:
    """Papers, with what is known of each from that paper alone."""

    records: Sequence[Record]
    concepts: ConceptTable
    english: np.ndarray
    studies: Sequence[Study]
    conclusions: np.ndarray
    stream: Stream | None = None
    """Their words, which an analysis does not keep."""
    embeddings: np.ndarray | None = None
    """The user's, with a row of zeros for a paper that came without one."""

    def __len__(self) -> int:
        return len(self.records)

    @classmethod
    def read(cls, records: Sequence[Record], finder: Finder) -> "Annotated":
        """Walks the text of each paper."""
        documents = Documents(records)
        return cls(
            records,
            finder.table(documents),
            np.array([document.is_english for document in documents], bool),
            studies_of(documents),
            np.array(list(map(conclusion_of, documents)), np.int32).reshape(-1, 2),
            read_words(documents),
        )

    @classmethod
    def of(cls, result: Result) -> "Annotated":
        """The papers of an analysis."""
        foreign = set(result.not_english)
        english = np.array([record.id not in foreign for record in result.records], bool)
        assert result.conclusions is not None
        return cls(
            result.records,
            result.concepts,
            english,
            result.studies,
            result.conclusions,
            None,
            result.embeddings,
        )

    def into(self, result: Result) -> Result:
        """`result` with these papers in place of its own."""
        return replace(
            result,
            records=tuple(self.records),
            concepts=self.concepts,
            studies=tuple(self.studies),
            conclusions=self.conclusions,
            embeddings=self.embeddings,
            not_english=tuple(record.id for record in compress(self.records, ~self.english)),
        )

    @classmethod
    def join(cls, parts: "Sequence[Annotated]") -> "Annotated":
        """All the papers in order of id, so that it never shows how they were divided."""
        streams = [part.stream for part in parts if part.stream]
        joined = cls(
            [record for part in parts for record in part.records],
            ConceptTable.stack(part.concepts for part in parts),
            np.concatenate([part.english for part in parts]),
            [study for part in parts for study in part.studies],
            np.concatenate([part.conclusions for part in parts]),
            Stream.join(streams) if len(streams) == len(parts) else None,
            _joined_embeddings(parts),
        )
        return joined.take(by_id(joined.records))

    def take(self, rows: np.ndarray) -> "Annotated":
        """Some of the papers."""
        if np.array_equal(rows, np.arange(len(self))):
            return self
        return Annotated(
            [self.records[row] for row in rows.tolist()],
            self.concepts.rows(rows).trimmed(),
            self.english[rows],
            [self.studies[row] for row in rows.tolist()],
            self.conclusions[rows],
            self.stream and self.stream.rows(rows),
            None if self.embeddings is None else self.embeddings[rows],
        )

    def words(self) -> Stream:
        """The papers' words, read again if they were not kept."""
        return self.stream or read_words(self.records)

    def features(
        self, settings: Settings, workers: Workers = SERIAL, longest: int = LONGEST
    ) -> Features:
        """The papers as a set of their own, to find themes in."""
        return Features.of(
            self.records,
            self.concepts,
            self.words(),
            stop_words=settings.stop_words,
            embeddings=self.embeddings,
            longest=longest,
            workers=workers,
        )


def _joined_embeddings(parts: Sequence[Annotated]) -> np.ndarray | None:
    given = next((part.embeddings for part in parts if part.embeddings is not None), None)
    if given is None:
        return None
    return np.concatenate(
        [
            np.zeros((len(part), given.shape[1]), given.dtype)
            if part.embeddings is None
            else part.embeddings
            for part in parts
        ]
    )


def by_id(records: Sequence[Record]) -> np.ndarray:
    """The rows in order of id."""
    return np.array(sorted(range(len(records)), key=lambda row: records[row].id), np.intp)
