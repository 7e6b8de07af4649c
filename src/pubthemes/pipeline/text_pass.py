"""Sharing the pass over the papers' text among processes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.parallel import SERIAL, Workers
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.embeddings import Embeddings
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record

_PAPERS_PER_PROCESS = 750
"""With fewer, a process costs as much time to start as it saves."""
_BATCH_SIZES = (80, 1250)
_EARLY_BATCH = 500

_Sent = tuple[list[Record], Callable[[], Annotated]]


class HeadStart:
    """Gives records to an idle helper while the rest are still being read from their files."""

    def __init__(self, finder: Finder, workers: Workers) -> None:
        self._finder, self._workers = finder, workers
        self._waiting: list[Record] = []
        self._sent: list[_Sent] = []

    def offer(self, record: Record) -> None:
        """Takes each record as it is read."""
        self._waiting.append(record)
        if len(self._waiting) >= _EARLY_BATCH and self._workers.has_idle_helper:
            batch, self._waiting[-_EARLY_BATCH:] = self._waiting[-_EARLY_BATCH:], []
            self._sent.append((batch, self._workers.aside(_without_records, self._finder, batch)))

    def hand_over(self, finder: Finder) -> list[_Sent]:
        """The batches that were sent, if they are being read as `finder` would read them."""
        sent, self._sent, self._waiting = self._sent, [], []
        return sent if finder == self._finder else []


def workers_for(papers: int, workers: Workers) -> Workers:
    """As many processes as this number of papers is worth."""
    return workers.at_most(papers // _PAPERS_PER_PROCESS)


def annotate(
    records: Sequence[Record],
    finder: Finder,
    workers: Workers = SERIAL,
    progress: Progress = SILENT,
    embeddings: Embeddings | None = None,
    head_start: HeadStart | None = None,
) -> Iterator[Annotated]:
    """The papers in batches. Other processes start on them at once."""
    progress.stage("Finding terms and concepts", len(records))
    sent = head_start.hand_over(finder) if head_start else []
    # A record that was merged or changed since it was sent is another object now.
    wanted, early = set(map(id, records)), {id(record) for batch, _ in sent for record in batch}
    rest = sorted((one for one in records if id(one) not in early), key=lambda one: one.id)
    workers = workers_for(len(records), workers)
    batches = list(_batches(rest, workers.count))
    read = workers.processes(partial(_without_records, finder), batches)

    def with_records(batch: list[Record], annotated: Annotated) -> Annotated:
        rows = np.flatnonzero([id(record) in wanted for record in batch])
        papers = replace(annotated, records=batch).take(rows)
        progress.advance(len(papers))
        if not (embeddings and papers):
            return papers
        return replace(papers, embeddings=np.array([embeddings[one.id] for one in papers.records]))

    done = (with_records(batch, outcome()) for batch, outcome in sent)
    return chain(done, map(with_records, batches, read))


def _batches(papers: list[Record], processes: int) -> Iterator[list[Record]]:
    """Large batches are the quickest. The last are small, so that all processes end together."""
    start = 0
    while start < len(papers) or not start:
        size = int(np.clip((len(papers) - start) // (3 * processes), *_BATCH_SIZES))
        yield papers[start : (start := start + size)]


def _without_records(finder: Finder, records: Sequence[Record]) -> Annotated:
    """The caller has the records, so another process need not send them back."""
    return replace(Annotated.read(records, finder), records=())
