"""Work that takes a while. It runs on a thread, and the page asks how far it has come."""

import logging
import secrets
from collections.abc import Callable
from threading import Lock, Thread
from typing import Any

from pubthemes.app.replies import explained, in_app_words
from pubthemes.errors import PubthemesError, UsageError
from pubthemes.progress import Progress

Outcome = dict[str, Any]
Naming = Callable[[str], str]
"""Puts the names of uploads into a message, in place of their paths."""
_STOP_SECONDS = 5
_OF_A_WAIT = ("Compiling ", "Waiting ")
"""The notes that only explain a wait, and are no news once it is over."""


class _CancelledError(BaseException):
    """Like Ctrl-C, it is nothing that the work should catch."""


class Task(Progress):
    """Collects the news of one piece of work, and stops it at its next step if asked to."""

    def __init__(self, title: str, work: Callable[["Task"], Outcome], named: Naming) -> None:
        self.id, self.title, self._named = secrets.token_hex(8), title, named
        self.status = "running"
        """Later "done", "failed" or "cancelled"."""
        self._stages: list[str] = []
        self._notes: list[str] = []
        self._steps = self._total = 0
        self._cancelled = self._must_finish = False
        self._outcome: Outcome = {}
        self.thread = Thread(target=self._run, args=[work], daemon=True)

    def stage(self, name: str, total: int | None = None) -> None:
        self._check()
        self._stages.append(name)
        self._steps, self._total = 0, total or 0

    def advance(self, steps: int = 1) -> None:
        self._check()
        self._steps += steps

    def note(self, message: str) -> None:
        self._notes.append(in_app_words(self._named(message)))

    def cancel(self) -> None:
        """Takes effect at the next step."""
        self._cancelled = True

    def last_chance(self) -> None:
        """From here on, the work is finished even if it is cancelled."""
        self._check()
        self._must_finish = True

    def news(self) -> dict[str, Any]:
        """For the page."""
        # The status is read first: once it is final, so is all the rest.
        status = self.status
        notes = (n for n in self._notes if status == "running" or not n.startswith(_OF_A_WAIT))
        return {
            "id": self.id,
            "title": self.title,
            "status": status,
            "stages": list(self._stages),
            "share": self._steps / self._total if self._total else None,
            "notes": list(notes),
            **self._outcome,
        }

    def _check(self) -> None:
        if self._cancelled and not self._must_finish:
            raise _CancelledError

    def _run(self, work: Callable[["Task"], Outcome]) -> None:
        try:
            self._outcome, self.status = work(self), "done"
        except _CancelledError:
            self.status = "cancelled"
        except Exception as error:
            if not isinstance(error, PubthemesError | OSError):
                logging.getLogger(__name__).exception("%s failed", self.title)
            self._outcome, self.status = {"error": self._named(explained(error))}, "failed"


class Tasks:
    """One runs at a time, as each may use every core."""

    def __init__(self, named: Naming) -> None:
        self._named = named
        self._tasks: dict[str, Task] = {}
        self._lock = Lock()

    @property
    def running(self) -> Task | None:
        """The task that is under way."""
        return next((t for t in list(self._tasks.values()) if t.status == "running"), None)

    def start(self, title: str, work: Callable[[Task], Outcome]) -> Task:
        """Refuses while another runs."""
        with self._lock:
            if other := self.running:
                raise UsageError(f"Wait for “{other.title}” to finish, or cancel it.")
            task = Task(title, work, self._named)
            self._tasks[task.id] = task
            task.thread.start()
        return task

    def with_id(self, id: str) -> Task:
        """Running or finished."""
        if id not in self._tasks:
            raise UsageError("That work was given up when pubthemes stopped.")
        return self._tasks[id]

    def stop(self) -> None:
        """Cancels the running task, and gives it a moment to finish any save."""
        if task := self.running:
            task.cancel()
            task.thread.join(_STOP_SECONDS)
