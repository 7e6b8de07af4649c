"""Annotated papers in shards, from which samples are drawn."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from pubthemes.parallel import Outcome
from pubthemes.pipeline.annotation import Annotated
from pubthemes.progress import SILENT, Progress
from pubthemes.scale.pool import Handle, LocalPool, Pool, share
from pubthemes.scale.shuffle import shuffle

SHARD_SIZE = 5000


def id_hashes(papers: Annotated, seed: int) -> np.ndarray:
    """A random number for each paper, from its id. A sample is the papers of lowest hashes."""
    key = seed.to_bytes(4)
    texts = (record.id.encode(errors="replace") for record in papers.records)
    digests = b"".join(blake2b(text, digest_size=8, key=key).digest() for text in texts)
    return np.frombuffer(digests, "<u8")


@dataclass(frozen=True)
class Shards:
    """All the papers of an analysis, wherever the pool keeps them."""

    pool: Pool
    handles: Sequence[Handle]
    sizes: Sequence[int]

    @classmethod
    def of(cls, pool: Pool, batches: Iterable[Annotated]) -> "Shards":
        """Joins each shard as its batches come, so that they are never all held twice."""
        shards, pending = [], []
        for batch in batches:
            pending.append(batch)
            if sum(map(len, pending)) >= SHARD_SIZE:
                shards.append(Annotated.join(pending))
                pending = []
        shards += [Annotated.join(pending)] if pending else []
        return cls(pool, shards, list(map(len, shards)))

    def __len__(self) -> int:
        return sum(self.sizes)

    def each(
        self, work: Callable[..., Outcome], shared: object, progress: Progress = SILENT
    ) -> list[Outcome]:
        """`work(shard, shared)` for each shard."""
        handle = share(self.pool, shared)
        return self.pool.run(work, [(shard, handle) for shard in self.handles], progress)

    def hashes(self, seed: int) -> np.ndarray:
        """The `id_hashes` of all the papers."""
        return np.concatenate(self.each(id_hashes, seed))

    def draw(self, samples: Sequence[np.ndarray]) -> list[Handle]:
        """A shard for each sample. Its rows count through all the shards, in their order."""
        if len(samples) > 1 and isinstance(self.pool, LocalPool):
            # On one machine, all the samples may stand together, which saves most of the steps.
            [together] = self.draw([np.concatenate(samples)])
            place = {record.id: row for row, record in enumerate(together.records)}
            rows = np.array([place.get(r.id, -1) for shard in self.handles for r in shard.records])
            return [together.take(np.sort(rows[sample])) for sample in samples]
        return shuffle(self.pool, self.handles, self.sizes, samples, Annotated.take, Annotated.join)
