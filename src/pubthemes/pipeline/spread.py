"""Reading files into shards on a pool's workers, with duplicates merged as on one machine."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from hashlib import blake2b

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pubthemes.concepts.finder import Finder
from pubthemes.errors import InputError
from pubthemes.parallel import Pool
from pubthemes.pipeline.shards import SHARD_SIZE, Shard, Shards, regroup
from pubthemes.progress import Progress
from pubthemes.records import Intake
from pubthemes.sources import FileNotes, Papers, check_files, deduplicate, join, keys, read_file
from pubthemes.sources.paths import Paths, files
from pubthemes.sources.readers.columns import Columns


def read_spread(
    pool: Pool, paths: Paths, columns: Columns | None, finder: Finder, progress: Progress
) -> tuple[Shards, Intake]:
    """This process sees only hashes of the records, by which it brings possible twins together."""
    found = files(paths)
    progress.stage("Reading", len(found))
    read = pool.map(
        read_file, [(file._replace(path=file.path.absolute()), columns) for file in found]
    )
    surveyed = pool.run(_summary, [(handle,) for handle in read], progress)
    intakes, notes, hashes = zip(*surveyed, strict=True)
    check_files(found, notes, columns, progress)
    for file, note in zip(found, notes, strict=True):
        if note.names_pmids:
            raise InputError(
                f"{file.path} has no abstracts, and workers do not fetch from PubMed. "
                "Fetch them first: pubthemes convert FILE > papers.jsonl"
            )

    papers = pool.map(_papers, [(handle,) for handle in read])
    batches = _batches(np.concatenate(hashes))
    distinct = regroup(pool, papers, list(map(len, hashes)), batches, _take, _merged)
    progress.stage("Merging duplicates", len(distinct))
    accounts = pool.run(_account, [(handle,) for handle in distinct], progress)
    merges = sorted((merge for intake in accounts for merge in intake.merges), key=astuple)
    intake = join(Papers((), intake) for intake in intakes).intake

    shared = pool.share(finder)
    handles = pool.map(Shard.read, [(handle, shared) for handle in distinct])
    del read, papers, distinct  # Lets the workers forget each batch once it is a shard.
    progress.stage("Finding terms and concepts", len(handles))
    sizes = pool.run(len, [(handle,) for handle in handles], progress)
    return Shards(pool, handles, sizes), replace(intake, merges=tuple(merges))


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


def _summary(read: tuple[Papers, FileNotes]) -> tuple[Intake, FileNotes, np.ndarray]:
    papers, notes = read
    digests = b"".join(
        blake2b(key.encode(errors="replace"), digest_size=8).digest() if key else bytes(8)
        for record in papers
        for key in keys(record)
    )
    return papers.intake, notes, np.frombuffer(digests, np.uint64).reshape(-1, 4)


def _papers(read: tuple[Papers, FileNotes]) -> Papers:
    return read[0]


def _take(papers: Papers, rows: np.ndarray) -> Papers:
    return Papers(tuple(papers.records[row] for row in rows.tolist()))


def _merged(parts: Sequence[Papers]) -> Papers:
    return deduplicate(join(parts))


def _account(papers: Papers) -> Intake:
    return papers.intake
