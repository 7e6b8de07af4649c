"""Reading files into shards on a pool's workers, with duplicates merged as on one machine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pubthemes.concepts.finder import Finder
from pubthemes.errors import InputError
from pubthemes.intake import Intake
from pubthemes.pipeline.annotation import Annotated
from pubthemes.progress import Progress
from pubthemes.scale.pool import Pool, share
from pubthemes.scale.shards import SHARD_SIZE, Shards
from pubthemes.scale.shuffle import shuffle
from pubthemes.sources import FileNotes, Papers, check_files, distinct_papers, join, keys, read_file
from pubthemes.sources.duplicates.profile import KEYS
from pubthemes.sources.paths import File
from pubthemes.sources.placeholders import notice_form
from pubthemes.sources.readers.columns import Columns


def read_shards(
    pool: Pool, found: Sequence[File], columns: Columns | None, finder: Finder, progress: Progress
) -> tuple[Shards, Intake]:
    """This process sees only hashes of the records, by which it brings possible twins together."""
    progress.stage("Reading", len(found))
    read = pool.map(_read, [(file._replace(path=file.path.absolute()), columns) for file in found])
    intakes, notes, hashes = zip(
        *pool.run(_summary, [(handle,) for handle in read], progress), strict=True
    )
    check_files(found, notes, columns, progress)
    for file, note in zip(found, notes, strict=True):
        if note.names_pmids:
            raise InputError(
                f"{file.path} has no abstracts, and workers do not fetch from PubMed. "
                "Fetch them first: pubthemes convert FILE > papers.jsonl"
            )

    rows = _batches(np.concatenate(hashes))
    progress.stage("Finding terms and concepts", len(rows))
    batches = shuffle(pool, read, list(map(len, hashes)), rows, _take, join)
    shared = share(pool, finder)
    made = [(handle,) for handle in pool.map(_shard, [(batch, shared) for batch in batches])]
    handles, accounts = pool.map(_bare, made), pool.map(_account, made)
    del read, batches, made  # Lets the workers forget each of them as soon as it is used.
    sizes, merged = zip(*pool.run(tuple, [(one,) for one in accounts], progress), strict=True)
    intake = join(Papers((), intake) for intake in (*intakes, *merged)).intake
    return Shards(pool, handles, sizes), replace(
        intake,
        merges=tuple(sorted(intake.merges)),
        originals=tuple(sorted(intake.originals, key=lambda one: one.paper)),
        possible=tuple(sorted(intake.possible)),
    )


def _batches(hashes: np.ndarray) -> list[np.ndarray]:
    """Rows in batches of about a shard. Records that share any key fall in one batch."""
    count = len(hashes)
    pairs = []
    for column in hashes.T:
        order = np.argsort(column)
        same = np.flatnonzero((column[order[1:]] == column[order[:-1]]) & (column[order[1:]] != 0))
        pairs.append([order[same], order[same + 1]])
    ends = np.concatenate(pairs, axis=1)
    graph = coo_array((np.ones(ends.shape[1], bool), tuple(ends)), (count, count))
    family = connected_components(graph, directed=False)[1]
    sizes = np.bincount(family)
    # Lone records come first, so most batches are one stretch of one file.
    order = np.lexsort((family, sizes[family] > 1))
    starts = np.flatnonzero(np.diff(family[order], prepend=-1))
    cuts = starts[np.flatnonzero(np.diff(starts // SHARD_SIZE)) + 1]
    return np.split(order, cuts)


@dataclass(frozen=True)
class _Read(Papers):
    notes: FileNotes | None = None


def _read(file: File, columns: Columns | None) -> _Read:
    papers, notes = read_file(file, columns)
    return _Read(papers.records, papers.intake, notes)


def _summary(read: _Read) -> tuple[Intake, FileNotes | None, np.ndarray]:
    """A record's keys are those of duplicates, and that of the notice that its abstract may be."""
    digests = b"".join(
        blake2b(key.encode(errors="replace"), digest_size=8).digest() if key else bytes(8)
        for record in read
        for key in (*keys(record), notice_form(record.abstract, record.title))
    )
    return read.intake, read.notes, np.frombuffer(digests, np.uint64).reshape(-1, KEYS + 1)


def _take(papers: Papers, rows: np.ndarray) -> Papers:
    return Papers(tuple(papers.records[row] for row in rows.tolist()))


def _shard(batch: Papers, finder: Finder) -> tuple[Annotated, Intake]:
    distinct = distinct_papers(Papers(batch.records))
    return Annotated.read(distinct.records, finder), distinct.intake


def _account(made: tuple[Annotated, Intake]) -> tuple[int, Intake]:
    return len(made[0]), made[1]


def _bare(made: tuple[Annotated, Intake]) -> Annotated:
    return made[0]
