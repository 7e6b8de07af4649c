"""What a change needs besides the analysis itself."""

from dataclasses import dataclass
from threading import Lock

from pubthemes.parallel import SERIAL, Workers
from pubthemes.pipeline.annotation import Annotated
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Result
from pubthemes.themes.features import Features


class FeatureCache:
    """The features of the papers last asked for. Counting them takes longer than any edit."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._features: Features | None = None

    def __call__(self, result: Result) -> Features:
        with self._lock:
            if self._features is None or self._features.records is not result.records:
                self._features = Annotated.of(result).features()
            return self._features

    def __reduce__(self) -> tuple[object, ...]:
        # A fitted estimator can be pickled, and a lock cannot.
        return FeatureCache, ()


@dataclass(frozen=True)
class Context:
    """None of it shows in a result."""

    features: FeatureCache
    workers: Workers = SERIAL
    progress: Progress = SILENT
