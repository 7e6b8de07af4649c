"""Writing exported files without overwriting anybody's work."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from pubthemes.errors import StorageError
from pubthemes.store.commit import ARCHIVE
from pubthemes.store.files import digest, digest_of, staged, storage_errors

LEDGER = ".pubthemes-exports"
"""Lists the digest and name of every file exported from the analysis in the same folder."""


def write_exports(
    files: Mapping[Path, bytes], home: Path | None, sweep: Iterable[str] = ()
) -> None:
    """Writes `files`, which share a folder, over nothing but untouched exports from `home`.

    Other such exports go if a pattern in `sweep` matches them, so that a theme which no longer
    exists leaves no file.
    """
    first = next(iter(files))
    with storage_errors(f"Could not write to {first.parent}"):
        entries = {path: f"{digest(content)} {path.name}" for path, content in files.items()}
        ours = set(entries.values())
        if home and (home / LEDGER).is_file():
            ours.update((home / LEDGER).read_text("utf-8", "replace").splitlines())

        def is_ours(path: Path) -> bool:
            return f"{digest_of(path)} {path.name}" in ours

        for path in files:
            if digest_of(path) is not None and not is_ours(path):
                raise StorageError(
                    f"{path} exists, and is not an untouched export of this analysis. "
                    "Move it, or export to another name."
                )
        first.parent.mkdir(parents=True, exist_ok=True)
        with staged(files, like=home and home / ARCHIVE) as partial:
            if home:
                # A folder that cannot be written to can still be exported from.
                with suppress(OSError), (home / LEDGER).open("a", encoding="utf-8") as ledger:
                    ledger.writelines(f"{entry}\n" for entry in entries.values())
            for path in files:
                partial[path].replace(path)
        for path in [path for pattern in sweep for path in first.parent.glob(pattern)]:
            if path not in files and is_ours(path):
                path.unlink()
