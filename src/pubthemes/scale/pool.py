"""Work on values that stay where they were made: in this process, or on a cluster."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeAlias

from pubthemes.parallel import Outcome, Workers
from pubthemes.progress import SILENT, Progress

Handle: TypeAlias = Any
"""Stands for a value that a pool holds. Work is given the value in place of the handle."""
Call: TypeAlias = tuple[Any, ...]
"""Arguments, each a plain value, a handle or a list of handles."""


class Pool(Protocol):
    """Where the shards of an analysis are kept and worked on."""

    def map(self, work: Callable[..., object], calls: Sequence[Call]) -> list[Handle]:
        """A handle for the outcome of each call."""

    def run(
        self, work: Callable[..., Outcome], calls: Sequence[Call], progress: Progress = SILENT
    ) -> list[Outcome]:
        """The outcome of each call."""

    def spread(
        self, work: Callable[..., Outcome], calls: Sequence[Call], progress: Progress
    ) -> list[Outcome]:
        """As `run`, for work in Python that is worth copying its values to another process."""

    def alone(self, work: Callable[..., Outcome], call: Call, progress: Progress) -> Outcome:
        """One call, which also gets a machine's Workers and a Progress as its last arguments."""


@dataclass(frozen=True)
class LocalPool:
    """The pool of this process, in which a value is its own handle."""

    workers: Workers

    def map(self, work: Callable[..., object], calls: Sequence[Call]) -> list[Handle]:
        return [work(*call) for call in calls]

    def run(
        self, work: Callable[..., Outcome], calls: Sequence[Call], progress: Progress = SILENT
    ) -> list[Outcome]:
        return _counted(self.workers.threads(partial(_called, work), calls), progress)

    def spread(
        self, work: Callable[..., Outcome], calls: Sequence[Call], progress: Progress
    ) -> list[Outcome]:
        return _counted(self.workers.processes(partial(_called, work), calls), progress)

    def alone(self, work: Callable[..., Outcome], call: Call, progress: Progress) -> Outcome:
        return work(*call, self.workers, progress)


def share(pool: Pool, value: object) -> Handle:
    """A handle for a value that many calls need."""
    [handle] = pool.map(_same, [(value,)])
    return handle


def _counted(outcomes: Iterator[Outcome], progress: Progress) -> list[Outcome]:
    done = []
    for outcome in outcomes:
        done.append(outcome)
        progress.advance()
    return done


def _same(value: object) -> object:
    return value


def _called(work: Callable[..., Outcome], call: Call) -> Outcome:
    return work(*call)
