"""The files that the user's paths stand for, each with a name of its own."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pubthemes.errors import InputError

_ARCHIVE = "analysis.pubthemes"
_RESULTS = {_ARCHIVE, "papers.csv", "themes.csv", "disease_clusters.csv", "run.json", "report.html"}
_RESULTS |= {"subthemes.csv", "findings.csv", "duplicates.csv"}


class File(NamedTuple):
    """`folder` is the folder that the user named, if the file was found in one."""

    path: Path
    name: str
    folder: Path | None


Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | File]


def files(paths: Paths) -> list[File]:
    """Folders are opened to any depth. A name is the file's own, with its folders if they clash."""
    found: list[tuple[Path, Path | None]] = []
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    for path in (one.path if isinstance(one, File) else Path(one) for one in given):
        if not os.path.isdir(path):  # noqa: PTH112, as Path.is_dir raises for an unusable path
            found.append((path, None))
        elif inside := [(file, path) for file in _walk(path)]:
            found += inside
        else:
            raise InputError(f"{path}: the folder holds no exports.")
    names = _names({path for path, _ in found})
    names |= {one.path: one.name for one in given if isinstance(one, File)}
    return [File(path, names[path], folder) for path, folder in found]


def _walk(folder: Path) -> Iterator[Path]:
    """Hidden files, Office's lock files and pubthemes' own results are not input."""
    results = _RESULTS if (folder / _ARCHIVE).exists() else ()
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")) or path.name in results:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / _ARCHIVE).exists():
            yield from _walk(path)


def _names(paths: set[Path]) -> dict[Path, str]:
    """The shortest ending of each path that no other has; none where that is the file's name."""
    names = {}
    depth = 1
    while paths:
        endings = Counter(path.parts[-depth:] for path in paths)
        for path in paths:
            if endings[path.parts[-depth:]] == 1:
                names[path] = Path(*path.parts[-depth:]).as_posix() if depth > 1 else ""
        paths = paths - names.keys()
        depth += 1
    return names
