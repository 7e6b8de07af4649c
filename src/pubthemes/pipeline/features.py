"""From papers to everything that is counted in their text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.parallel import SERIAL, Workers
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.text.corpus import Corpus, build_corpus
from pubthemes.text.stream import Stream, read_words
from pubthemes.themes.clues import Clues, clues_of, least

_SHARD = 500
_WORTH_PROCESSES = 4000


@dataclass(frozen=True)
class Features:
    """Papers, with their terms and concepts in the same order."""

    records: Sequence[Record]
    corpus: Corpus
    concepts: ConceptTable

    @classmethod
    def of(cls, records: Sequence[Record], concepts: ConceptTable) -> "Features":
        """For papers whose concepts are known."""
        return cls(records, build_corpus(records, least(len(records))), concepts)

    @cached_property
    def clues(self) -> Clues:
        """What the themes are found from."""
        return clues_of(self.corpus, self.concepts)


def extract(
    records: Sequence[Record],
    finder: Finder,
    workers: Workers = SERIAL,
    progress: Progress = SILENT,
) -> Features:
    """Find the terms and concepts of each paper."""
    shards = [records[start : start + _SHARD] for start in range(0, len(records) or 1, _SHARD)]
    pool = workers if len(records) >= _WORTH_PROCESSES else SERIAL
    progress.stage("Reading terms and concepts", len(records))
    streams, tables = [], []
    for stream, table in pool.processes(partial(_read, finder), shards):
        streams.append(stream)
        tables.append(table)
        progress.advance(len(stream.sizes))
    corpus = build_corpus(Stream.join(streams), least(len(records)))
    return Features(records, corpus, ConceptTable.stack(tables))


def _read(finder: Finder, records: Sequence[Record]) -> tuple[Stream, ConceptTable]:
    return read_words(records), finder.table(records)
