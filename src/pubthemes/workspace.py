"""An open analysis: the one path by which the command, Python and the app change it."""

import dataclasses
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from pubthemes import folder
from pubthemes.errors import ConflictError, UsageError
from pubthemes.parallel import SERIAL, Workers
from pubthemes.progress import SILENT, Progress
from pubthemes.result import Result
from pubthemes.review.commands import Command, apply
from pubthemes.review.context import Context
from pubthemes.review.upgrade import upgraded
from pubthemes.searching import Index
from pubthemes.store import archive
from pubthemes.store.commit import ARCHIVE, commit, is_stale, manifest_of
from pubthemes.store.files import locked, storage_errors
from pubthemes.themes.em import load_kernel
from pubthemes.themes.soundness import with_soundness


class Workspace:
    """Holds `result`, with its features and its packed papers cached. One thread may change it."""

    def __init__(self, result: Result, home: Path | None = None, workers: Workers = SERIAL) -> None:
        self.result, self.home, self.workers = result, home, workers
        self._context = Context.empty(workers)
        self._packer = archive.Packer()

    @classmethod
    def open(
        cls, path: Path, workers: Workers = SERIAL, progress: Progress = SILENT
    ) -> "Workspace":
        """The analysis in a folder or an archive. That is replaced whole, so it needs no lock."""
        file = folder.archive_at(path)
        workspace = cls(_read(file), file.parent, workers)
        workspace.result = upgraded(workspace.result, workspace.context(progress))
        return workspace

    @property
    def revision(self) -> str:
        """Changes whenever the analysis does."""
        return manifest_of(self.result).revision

    def context(self, progress: Progress = SILENT) -> Context:
        """For work on the analysis that needs its features."""
        return dataclasses.replace(self._context, progress=progress)

    def index(self) -> Index:
        """For searching the papers."""
        return self._context.summariser(self.result).index

    def warm_up(self) -> None:
        """Fills the caches now, so that the first edit is as quick as the rest."""
        self._packer.pack(self.result)
        self._context.summariser(self.result).scope  # noqa: B018
        features = self._context.features(self.result)
        with_soundness(self.result.themes, self.result.members, features)
        load_kernel(SILENT)

    def apply(self, command: Command, progress: Progress = SILENT) -> bool:
        """Carries out a command in memory, and says whether it changed anything."""
        before, self.result = self.result, apply(command, self.result, self.context(progress))
        return self.result is not before

    def commit(
        self,
        command: Command,
        *,
        based_on: str | None = None,
        outputs: bool = False,
        progress: Progress = SILENT,
    ) -> bool:
        """Carries out a command on the analysis as it now is on disk, while other writers wait.

        It takes effect there and in memory, or nowhere. It is refused if it is `based_on` an
        older revision. Without `outputs`, the report and the tables wait for `write_outputs`.
        """
        with self._held(progress) as home:
            if based_on not in (None, self.revision):
                raise ConflictError("The analysis has changed meanwhile, so this was not done.")
            after = apply(command, self.result, self.context(progress))
            changed = after is not self.result
            if changed or (outputs and is_stale(home)):
                self._write(after, home, outputs=outputs, progress=progress)
                self.result = after
            return changed

    def write_outputs(self, progress: Progress = SILENT) -> None:
        """Makes the report and the tables from the analysis as it now is on disk."""
        with self._held(progress) as home:
            self._write(self.result, home, progress=progress)

    def publish(
        self, result: Result, files: Mapping[str, bytes], progress: Progress = SILENT
    ) -> bool:
        """Saves outputs that were made from `result` with no lock held, unless it has changed."""
        with self._held(progress) as home, storage_errors(f"Could not write to {home}"):
            if self.result is result:
                commit(home, self._packer.pack(result), manifest_of(result), files, False, progress)
            return self.result is result

    def repair(self, progress: Progress = SILENT) -> None:
        """Makes them if any is missing or out of date, as after a command was killed."""
        if self.home and os.access(self.home, os.W_OK) and is_stale(self.home):
            progress.note(
                f"Some files in {self.home} were missing or out of date, and are made again."
            )
            self.write_outputs(progress)

    def refresh(self) -> bool:
        """Catches up with what others have saved, and says whether there was anything."""
        file = self._home() / ARCHIVE
        with storage_errors(f"Could not open {file}"):
            if archive.read_manifest(file).revision == self.revision:
                return False
        self.result = upgraded(_read(file), self._context)
        return True

    def save(self, home: Path, *, replace: bool = False, progress: Progress = SILENT) -> None:
        """Writes the analysis and its outputs in place of any in `home`.

        Edits and updates there that this one lacks are given up only with `replace`.
        """
        if (totals := self.result.totals) and not (home / totals.parts).is_dir():
            raise UsageError(f"This analysis needs its folder {totals.parts}. Copy that to {home}.")
        with locked(home, progress):
            self._write(self.result, home, replace=replace, progress=progress)
        self.home = home

    def _home(self) -> Path:
        if self.home is None:
            raise UsageError("Save the analysis first.")
        return folder.home(self.home)

    @contextmanager
    def _held(self, progress: Progress) -> Iterator[Path]:
        home = self._home()
        with locked(home, progress):
            self.refresh()
            yield home

    def _write(
        self,
        result: Result,
        home: Path,
        *,
        outputs: bool = True,
        replace: bool = False,
        progress: Progress,
    ) -> None:
        progress.stage("Writing the results")
        packing = self.workers.beside(self._packer.pack, result)
        files = folder.outputs(result, self.workers) if outputs else {}
        packed = packing()
        with storage_errors(f"Could not write to {home}"):
            commit(home, packed, manifest_of(result), files, replace, progress)


def _read(file: Path) -> Result:
    with storage_errors(f"Could not open {file}"):
        return archive.read(file)
