"""Papers in shards: the text of each is read once, and samples are drawn from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.parallel import SERIAL, Handle, Outcome, Pool, Workers
from pubthemes.pipeline.features import Features
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.text.language import is_english
from pubthemes.text.stream import Stream, read_words

SHARD_SIZE = 5000
_BATCH = 500
_WORTH_PROCESSES = 4000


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
        joined = cls(
            [record for shard in shards for record in shard.records],
            Stream.join([shard.stream for shard in shards]),
            ConceptTable.stack(shard.concepts for shard in shards),
            np.concatenate([shard.english for shard in shards]),
        )
        order = sorted(range(len(joined)), key=lambda row: joined.records[row].id)
        return joined if order == list(range(len(order))) else joined.take(np.array(order))

    def take(self, rows: np.ndarray) -> "Shard":
        """Some of the papers."""
        records = [self.records[row] for row in rows.tolist()]
        return Shard(records, self.stream.rows(rows), self.concepts.rows(rows), self.english[rows])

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
) -> list[Shard]:
    """Walk the text of papers that are in order of id, on this machine's cores."""
    batches = [records[start : start + _BATCH] for start in range(0, len(records) or 1, _BATCH)]
    pool = workers if len(records) >= _WORTH_PROCESSES else SERIAL
    progress.stage("Finding terms and concepts", len(records))
    shards: list[Shard] = []
    pending: list[Shard] = []
    for batch, parts in zip(batches, pool.processes(partial(_walk, finder), batches), strict=True):
        pending.append(Shard(batch, *parts))
        progress.advance(len(batch))
        if len(pending) * _BATCH >= SHARD_SIZE or batch is batches[-1]:
            shards.append(Shard.join(pending))
            pending = []
    return shards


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


def regroup(
    pool: Pool,
    handles: Sequence[Handle],
    sizes: Sequence[int],
    groups: Sequence[np.ndarray],
    take: Callable[..., object],
    join: Callable[..., object],
) -> list[Handle]:
    """For each group of rows, `join` what `take` gives from each value that has some of them.

    All the wanted rows are taken from a value at once, so a value on disk is read only once.
    """
    starts = np.cumsum([0, *sizes])
    wanted = np.unique(np.concatenate(groups))
    ends = np.searchsorted(wanted, starts)
    calls = [(value, wanted[ends[n] : ends[n + 1]] - starts[n]) for n, value in enumerate(handles)]
    pieces = pool.map(take, calls)
    if len(groups) == 1:
        return pool.map(join, [(pieces,)])
    gathered = []
    for group in groups:
        rows = np.searchsorted(wanted, np.sort(group))
        parts = np.split(rows, np.searchsorted(rows, ends[1:-1]))
        calls = [(pieces[n], part - ends[n]) for n, part in enumerate(parts) if len(part)]
        gathered.append((pool.map(take, calls),))
    return pool.map(join, gathered)
