"""Papers in shards: the text of each is read once, and samples are drawn from them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.parallel import Handle, Outcome, Pool, Workers
from pubthemes.pipeline.regrouping import regroup
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.text.language import is_english
from pubthemes.text.stream import Stream, read_words
from pubthemes.themes.features import Features

SHARD_SIZE = 5000


@dataclass(frozen=True)
class Shard:
    """Some papers, with their words and concepts."""

    records: Sequence[Record]
    stream: Stream
    concepts: ConceptTable
    english: np.ndarray

    def __len__(self) -> int:
        return len(self.records)

    @classmethod
    def read(cls, records: Sequence[Record], finder: Finder) -> "Shard":
        """Walk the text of each paper."""
        return cls(tuple(records), *_walk(finder, records))

    @classmethod
    def join(cls, shards: "Sequence[Shard]") -> "Shard":
        """All the papers in order of id, so that it never shows how they were sharded."""
        joined = (
            shards[0]
            if len(shards) == 1
            else cls(
                [record for shard in shards for record in shard.records],
                Stream.join([shard.stream for shard in shards]),
                ConceptTable.stack(shard.concepts for shard in shards),
                np.concatenate([shard.english for shard in shards]),
            )
        )
        order = sorted(range(len(joined)), key=lambda row: joined.records[row].id)
        return joined.take(np.array(order, np.intp))

    def take(self, rows: np.ndarray) -> "Shard":
        """Some of the papers."""
        if np.array_equal(rows, np.arange(len(self))):
            return self
        records, concepts = [self.records[row] for row in rows.tolist()], self.concepts.rows(rows)
        return Shard(records, self.stream.rows(rows), concepts.trimmed(), self.english[rows])

    def lots(self, seed: int) -> np.ndarray:
        """A random number for each paper, from its id. A sample is the papers of lowest lots."""
        key = seed.to_bytes(4)
        texts = (record.id.encode(errors="replace") for record in self.records)
        digests = b"".join(blake2b(text, digest_size=8, key=key).digest() for text in texts)
        return np.frombuffer(digests, "<u8")

    def features(self) -> Features:
        """The papers as a set of their own, to find themes in."""
        return Features.of(self.records, self.concepts, self.stream)


def read_shards(
    records: Sequence[Record], finder: Finder, workers: Workers, progress: Progress
) -> Iterator[Shard]:
    """Start to walk the text of papers that are in order of id, on this machine's cores."""
    # A large batch splits fewer words afresh; small ones keep every process busy to the end.
    size = int(np.clip(len(records) // 16, 250, SHARD_SIZE // 4))
    batches = [records[start : start + size] for start in range(0, len(records) or 1, size)]
    walked = workers.processes(partial(_walk, finder), batches)

    def shards() -> Iterator[Shard]:
        pending: list[Shard] = []
        for batch, parts in zip(batches, walked, strict=True):
            pending.append(Shard(batch, *parts))
            progress.advance(len(batch))
            if len(pending) * size >= SHARD_SIZE or batch is batches[-1]:
                yield Shard.join(pending)
                pending = []

    return shards()


def _walk(finder: Finder, records: Sequence[Record]) -> tuple[Stream, ConceptTable, np.ndarray]:
    return read_words(records), finder.table(records), np.fromiter(map(is_english, records), bool)


@dataclass(frozen=True)
class Shards:
    """All the papers of an analysis, wherever the pool keeps them."""

    pool: Pool
    handles: Sequence[Handle]
    sizes: Sequence[int]

    def __len__(self) -> int:
        return sum(self.sizes)

    def each(
        self, work: Callable[..., Outcome], shared: object, progress: Progress = SILENT
    ) -> list[Outcome]:
        """`work(shard, shared)` for each shard."""
        handle = self.pool.share(shared)
        return self.pool.run(work, [(shard, handle) for shard in self.handles], progress)

    def lots(self, seed: int) -> np.ndarray:
        """The lots of all the papers."""
        return np.concatenate(self.each(Shard.lots, seed))

    def draw(self, samples: Sequence[np.ndarray]) -> list[Handle]:
        """A shard for each sample. Its rows count through all the shards, in their order."""
        return regroup(self.pool, self.handles, self.sizes, samples, Shard.take, Shard.join)
