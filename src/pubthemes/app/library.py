"""The app's folder: the analyses in it, those that are open, and names for new ones."""

import gc
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Lock, Thread

from pubthemes import folder
from pubthemes.app.opened import Opened
from pubthemes.app.tasks import Tasks
from pubthemes.app.uploads import Uploads
from pubthemes.errors import PubthemesError, StorageError, UsageError
from pubthemes.parallel import Workers
from pubthemes.progress import Progress
from pubthemes.report.payload.papers import Json
from pubthemes.store.archive import read_manifest
from pubthemes.store.commit import ARCHIVE
from pubthemes.store.files import storage_errors
from pubthemes.workspace import Workspace

_NAME = re.compile(r"\w(?:[\w .,+()&'-]{0,78}[\w)])?")
"""One folder's name, and one that every system allows."""
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?")
"""Windows takes these for devices."""
_FORGET_SECONDS = 15 * 60
"""An analysis that no tab has asked about for so long gives its memory back."""


class Library:
    """An analysis is named by its path from `root`, and `root` itself by "."."""

    def __init__(self, root: Path, workers: Workers, progress: Progress) -> None:
        self.root, self.workers, self._progress = root, workers, progress
        self.uploads = Uploads(root)
        self.tasks = Tasks(self.uploads.named)
        self._opened: dict[str, Opened] = {}
        self._opening, self._closed = Lock(), Event()

    def start(self, first: str | None) -> None:
        """Opens the `first` analysis before it is asked for, and then looks after the open ones."""
        Thread(target=self._keep_house, args=[first], daemon=True).start()

    def close(self) -> None:
        """Gives up any task, and brings the files of each open analysis up to date."""
        self._closed.set()
        self.tasks.stop()
        self.uploads.close()
        for opened in list(self._opened.values()):
            opened.close()

    def listing(self) -> list[Json]:
        """The analyses, the last changed first."""
        found = [_described(name, home) for name, home in self._homes().items()]
        return sorted(found, key=lambda one: -one["changed"])

    def opened(self, name: str) -> Opened:
        """The name is only ever looked up, so it cannot lead out of the folder."""
        if name not in self._opened:
            with self._opening:
                if name not in self._opened:
                    if not (home := self._homes().get(name)):
                        raise UsageError(f"There is no analysis {name!r} in {self.root}.")
                    with _uncollected():
                        workspace = Workspace.open(home, self.workers, self._progress)
                    self._opened[name] = Opened(workspace, home, self._progress)
        return self._opened[name].asked_for()

    def free_home(self, name: str) -> Path:
        """The folder for a new analysis. The app never replaces one."""
        if not _NAME.fullmatch(name) or _DEVICE.fullmatch(name):
            raise UsageError(
                "A name takes up to 80 letters, digits, spaces and hyphens, as it names a folder."
            )
        home = self.root / name
        with storage_errors(f"Could not write to {home}"):
            is_empty = home.is_dir() and not home.is_symlink() and not any(home.glob("[!.]*"))
        if os.path.lexists(home) and not is_empty:
            raise UsageError(f"The name “{name}” is taken in this folder. Choose another.")
        folder.check_writable(home)
        return home

    def _homes(self) -> dict[str, Path]:
        homes = [*[self.root] * _is_analysis(self.root), *_within(self.root)]
        return {home.relative_to(self.root).as_posix(): home for home in homes}

    def _keep_house(self, first: str | None) -> None:
        if first:
            with suppress(PubthemesError):  # The page asks next, and is told.
                self.opened(first).papers_json()
                self.opened(first).review_json()
        while not self._closed.wait(1):
            for name, opened in list(self._opened.items()):
                opened.write_outputs_if_idle()
                if opened.unasked_seconds > _FORGET_SECONDS:
                    del self._opened[name]


@contextmanager
def _uncollected() -> Iterator[None]:
    """Papers have no cycles, yet looking for some takes a quarter of reading 100,000 of them.

    What is made meanwhile is left out of later searches too, and is still freed when unused.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _is_analysis(home: Path) -> bool:
    return os.path.isfile(home / ARCHIVE) and not (home / ARCHIVE).is_symlink()  # noqa: PTH113


def _within(parent: Path) -> Iterator[Path]:
    """An analysis may hold others, made while the app was open on it. No link is followed."""
    with suppress(OSError):
        for home in sorted(parent.iterdir()):
            if _is_analysis(home) and not home.is_symlink():
                yield home
                yield from _within(home)


def _described(name: str, home: Path) -> Json:
    about: Json = {"name": name, "title": home.name if name == "." else name, "changed": 0}
    try:
        with storage_errors(f"Could not open {home}"):
            about["changed"] = (home / ARCHIVE).stat().st_mtime
            manifest = read_manifest(home / ARCHIVE)
    except StorageError as error:
        return about | {"problem": str(error)}
    # The archive has the counts too, but takes seconds to read.
    with suppress(OSError, ValueError, LookupError, TypeError):
        counts = json.loads((home / "run.json").read_bytes())["counts"]
        about |= {key: int(counts[key]) for key in ("papers", "themes")}
    return about | {"edits": manifest.edits, "updates": manifest.updates}
