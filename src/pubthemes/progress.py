"""How the library tells a caller what it is doing, without printing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Progress:
    """Receives news of a running job. This base class ignores it."""

    def stage(self, name: str, total: int | None = None) -> None:
        """A stage starts; it has `total` steps, where that is known."""

    def advance(self, steps: int = 1) -> None:
        """The current stage has done `steps` more."""

    def note(self, message: str) -> None:
        """Something that the user should read."""


SILENT = Progress()


class KeptNotes(Progress):
    """Keeps the notes, for a caller that shows them later."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    def note(self, message: str) -> None:
        self.notes.append(message)


class Clock:
    """Adds up the seconds of each stage, for run.json."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0) + time.perf_counter() - start
