"""What a change needs besides the analysis itself."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Generic, TypeVar

from pubthemes.parallel import SERIAL, Workers
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.summaries import Summariser
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Result
from pubthemes.screening import Ranker
from pubthemes.themes.features import Features

Value = TypeVar("Value")


class PerPapers(Generic[Value]):
    """Keeps what is made from an analysis's papers until they change. Any thread may ask."""

    def __init__(self, make: Callable[[Result], Value]) -> None:
        self._make, self._lock = make, Lock()
        self._kept: tuple[object, Value] | None = None

    def __call__(self, result: Result) -> Value:
        with self._lock:
            if self._kept is None or self._kept[0] is not result.records:
                self._kept = result.records, self._make(result)
            return self._kept[1]

    def __reduce__(self) -> tuple[object, ...]:
        # A fitted estimator can be pickled, and a lock cannot.
        return PerPapers, (self._make,)


def _features(result: Result) -> Features:
    return Annotated.of(result).features(result.settings)


def _ranker(result: Result) -> Ranker:
    return Ranker(result.records)


@dataclass(frozen=True)
class Context:
    """None of it shows in a result. Each cache takes longer to fill than any edit to do."""

    features: PerPapers[Features]
    summariser: PerPapers[Summariser]
    ranker: PerPapers[Ranker]
    workers: Workers = SERIAL
    progress: Progress = SILENT

    @classmethod
    def empty(cls, workers: Workers) -> "Context":
        """With nothing cached."""
        return cls(PerPapers(_features), PerPapers(Summariser), PerPapers(_ranker), workers)
