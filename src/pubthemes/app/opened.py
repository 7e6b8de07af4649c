"""One open analysis, which several threads and tabs share.

A result is frozen, so a reader takes the present one and waits for nobody. Writers take turns.
"""

import os
from pathlib import Path
from threading import Lock, Timer
from time import monotonic
from typing import Self

from pubthemes import folder
from pubthemes.errors import PubthemesError
from pubthemes.progress import Progress
from pubthemes.report.payload import PaperPart, review_part
from pubthemes.report.payload.papers import Json
from pubthemes.result import Result
from pubthemes.review.commands import Command
from pubthemes.store.commit import is_stale, manifest_of
from pubthemes.store.json_text import encoded
from pubthemes.workspace import Workspace

IDLE_SECONDS = 20
"""The report and the tables are made again once no change has come for so long."""
_FIRST_SCREEN_SECONDS = 0.4
"""The caches for edits wait this long, so as not to slow the first screen."""


class Opened:
    """Keeps the page's papers, the caches for edits and the files beside the archive current."""

    def __init__(self, workspace: Workspace, home: Path, progress: Progress) -> None:
        self.workspace, self.home, self._progress = workspace, home, progress
        self._writing, self._preparing, self._reviewing = Lock(), Lock(), Lock()
        self._papers, self._records = PaperPart(workspace.result), workspace.result.records
        self._papers_json: tuple[PaperPart, bytes] | None = None
        self._review_json: tuple[Result, bytes] | None = None
        self._warmed: object = None
        self._asked = self._changed = monotonic()
        self._outputs_tried: Result | None = None
        self._closing = False

    @property
    def result(self) -> Result:
        """The analysis as it was last saved or read."""
        return self.workspace.result

    @property
    def unasked_seconds(self) -> float:
        """Since any tab asked about it."""
        return monotonic() - self._asked

    def asked_for(self) -> Self:
        """Notes that a tab still shows it."""
        self._asked = monotonic()
        return self

    def current(self) -> Result:
        """The analysis with whatever a command has saved meanwhile."""
        # A change that is under way catches up by itself.
        if self._writing.acquire(blocking=False):
            try:
                self.workspace.refresh()
            finally:
                self._writing.release()
        return self.result

    def commit(
        self, command: Command, based_on: str | None, progress: Progress
    ) -> tuple[Result, str]:
        """The analysis once the change is on disk, and its description; "" for no change."""
        self._changed = monotonic()
        with self._writing:
            changed = self.workspace.commit(command, based_on=based_on, progress=progress)
            self._changed = monotonic()
            return self.result, self.result.history[-1].description if changed else ""

    def state(self, result: Result) -> Json:
        """The little that the page must know at every moment."""
        last = result.edits[-1] if result.edits else None
        is_decision = last and last.kind == "screening" and last.decisions == 1
        search = result.intake.search
        return {
            "title": self.home.name,
            "revision": manifest_of(result).revision,
            "lastEdit": last.description if last else "",
            # Undo would take back one decision that was made in the queue, and nothing else.
            "canGoBack": bool(is_decision and result.decisions[-1].ranked),
            "query": search and search.query,
            "limit": search and search.limit,
            "readOnly": self._why_read_only(result),
        }

    def papers(self, result: Result) -> PaperPart:
        """The heavy part of what the page shows, which most edits leave as it is."""
        with self._preparing:
            # Records that were read again are equal, but slow to compare.
            if result.records is not self._records and not self._papers.holds(result):
                self._papers = PaperPart(result)
            self._records = result.records
            return self._papers

    def papers_json(self) -> bytes:
        """The same, ready to send."""
        papers = self.papers(self.result)
        with self._preparing:
            if not self._papers_json or self._papers_json[0] is not papers:
                self._papers_json = papers, encoded(papers.data)
            return self._papers_json[1]

    def review_json(self) -> bytes:
        """The light part with the state, ready to send."""
        with self._reviewing:
            result = self.current()
            if not self._review_json or self._review_json[0] is not result:
                review = review_part(result, self.papers(result))
                self._review_json = result, encoded({"state": self.state(result), "review": review})
            return self._review_json[1]

    def warm_up_soon(self) -> None:
        """Once for each set of papers."""
        result = self.result
        if self._warmed is not result.records and not self._why_read_only(result):
            self._warmed = result.records
            timer = Timer(_FIRST_SCREEN_SECONDS, self._warm_up)
            timer.daemon = True
            timer.start()

    def write_outputs_if_idle(self) -> None:
        """Holds no lock while they are made, and gives up when a change comes."""
        result, changed = self.result, self._changed
        if result is self._outputs_tried or monotonic() - changed < IDLE_SECONDS:
            return
        self._outputs_tried = result
        try:
            if not self._has_stale_outputs():
                return
            files = {}
            for name, make in folder.makers(result).items():
                files[name] = make(result)
                if self._changed != changed or self._closing:
                    self._outputs_tried = None
                    return
            with self._writing:
                self.workspace.publish(result, files, self._progress)
        except PubthemesError as error:
            self._progress.note(str(error))

    def close(self) -> None:
        """Leaves the folder as a command would."""
        self._closing = True
        try:
            with self._writing:
                if self._has_stale_outputs():
                    self._progress.note(f"Writing the report and the tables in {self.home}.")
                    self.workspace.write_outputs(self._progress)
        except PubthemesError as error:
            self._progress.note(str(error))

    def _has_stale_outputs(self) -> bool:
        return os.access(self.home, os.W_OK) and is_stale(self.home)

    def _why_read_only(self, result: Result) -> str:
        if result.totals:
            return "An analysis in parts can be read, but not changed."
        return "" if os.access(self.home, os.W_OK) else "This folder is read-only."

    def _warm_up(self) -> None:
        self.workspace.warm_up()
        self.workspace.context().ranker(self.result)
