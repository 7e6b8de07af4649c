"""The forms that the public functions' arguments can take."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypedDict

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.loading import load_finder
from pubthemes.diseases.schemes import VectorSource
from pubthemes.errors import UsageError
from pubthemes.export.selection import Selection
from pubthemes.progress import Progress
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.sources import Papers, from_objects


class Frame(Protocol):
    """A pandas or Polars DataFrame."""

    @property
    def columns(self) -> Any: ...


PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
PapersLike = Iterable[Record | Mapping[str, Any] | str] | Frame
Ids = str | int | Iterable[str | int]
Where = str | Iterable[str] | Mapping[str, Any]
"""Conditions such as "year>=2020", or a facet's name with the value, or values, to keep."""
Vectors = PathLike | VectorSource
Columns = Mapping[str, str]
"""From a field, such as "abstract", to the header of the column that holds it."""


class Options(TypedDict, total=False):
    """The fields of `pubthemes.settings.Settings`, as keyword arguments."""

    method: str
    detail: float
    seed: int
    start_clusters: int
    runs: int
    subject_terms: int
    probability: float
    min_size: int
    sample: int
    n_themes: int | None
    stop_words: Iterable[str]
    seed_themes: Mapping[str, Iterable[str]]
    titler: str | None
    parser: str | None
    k: int | None
    scheme: str
    kinds: Sequence[str]
    threshold: float | None


def settings_of(options: Mapping[str, Any]) -> Settings:
    """The settings, checked."""
    known = Settings.__dataclass_fields__
    if unknown := [name for name in options if name not in known]:
        raise UsageError(f"{unknown[0]!r} is not a setting. They are: {', '.join(known)}.")
    return Settings(**options)


def prepared(
    papers: PapersLike,
    columns: Columns | None,
    vocabulary: Paths,
    annotations: Paths,
    progress: Progress,
    as_given: bool = False,
) -> tuple[Papers, Finder]:
    """The distinct papers, and what finds their concepts."""
    if getattr(papers, "ndim", 1) > 1 and not hasattr(papers, "columns"):
        raise UsageError(
            "An array of numbers is no set of papers. "
            "Give their texts first, and the array as embeddings."
        )
    found = from_objects(papers, columns=columns, as_given=as_given)
    return found, load_finder(
        found, vocabularies=paths(vocabulary), annotations=paths(annotations), progress=progress
    )


def path(given: PathLike) -> Path:
    """A path, with the ~ that a shell would have expanded."""
    return Path(given).expanduser()


def paths(given: Paths) -> list[Path]:
    """One path or several, as a list."""
    return list(map(path, [given] if isinstance(given, str | os.PathLike) else given))


def ids(*given: Ids) -> list[str]:
    """Ids and collections of them, as one list. A PMID may come as a number."""
    lists = (
        one if isinstance(one, Iterable) and not isinstance(one, str) else [one] for one in given
    )
    return [str(id) for several in lists for id in several]


def selection(themes: Ids, where: Where, search: str, included: bool) -> Selection:
    """The papers that meet all of these."""
    if isinstance(where, Mapping):
        where = [f"{facet}={value}" for facet, values in where.items() for value in ids(values)]
    return Selection(tuple(ids(themes)), tuple(ids(where)), search, included)


def vector_source(given: Vectors) -> VectorSource:
    """A path stands for a file of vectors."""
    if not isinstance(given, VectorSource | str | os.PathLike):
        raise UsageError(
            "vectors is the path of a file of word vectors, for disease clusters. "
            "Give an array with a row for each paper as embeddings."
        )
    if not isinstance(given, VectorSource):
        return VectorSource(path(given))
    file, save_to = (path(one) if one else None for one in (given.file, given.save_to))
    return VectorSource(file, from_objects(given.background) if given.background else (), save_to)
