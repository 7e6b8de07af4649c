"""A paper, and the inputs that papers come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Record:
    """One paper. Only `title` and `abstract` feed the clustering."""

    id: str
    title: str = ""
    abstract: str = ""
    year: int | None = None
    journal: str = ""
    mesh: tuple[str, ...] = ()
    pmid: str = ""
    doi: str = ""
    authors: tuple[str, ...] = ()
    label: str = ""
    publication_types: tuple[str, ...] = ()
    language: str = ""
    retracted: bool = False
    source: str = ""
    """The name of the file it was read from, or "PubMed"."""
    extra: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Any other columns of the input, such as screening decisions."""
    revision: str = ""
    """PubMed's version and date of revision, as "01/20210109". A later one sorts later."""

    @property
    def text(self) -> str:
        """The title, one space, then the abstract. Mention offsets count in this string."""
        return f"{self.title} {self.abstract}"


@dataclass(frozen=True)
class Source:
    """One input, and how many records were read from it."""

    name: str
    format: str
    records: int


@dataclass(frozen=True)
class Unreadable:
    """A record that could not be read."""

    source: str
    line: int
    reason: str


@dataclass(frozen=True)
class Search:
    """A PubMed query and how PubMed answered it."""

    query: str
    translation: str
    hits: int
    limit: int | None = None
    dropped_words: tuple[str, ...] = ()
