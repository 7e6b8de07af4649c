"""A paper, and the inputs that papers come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter

Scalar = str | int | float | bool
"""A value in one of the user's own columns."""
Tag = tuple[str, str]
"""A line of RIS, such as ("PB", "Elsevier")."""

INCLUDE, EXCLUDE = "include", "exclude"

TAG_COLUMNS = {
    **{"ID": "record number", "AN": "accession number", "UR": "url"},
    **{"RN": "research notes", "LB": "reference label"},
    **{f"C{number}": f"custom {number}" for number in range(1, 9)},
    **{f"U{number}": f"user {number}" for number in range(1, 6)},
}
"""The RIS tags that people fill in or look up, and their headers in a table."""
_NO_SEPARATORS = dict.fromkeys(map(ord, ",;| \n"))


@dataclass(frozen=True, slots=True)
class Record:
    """One paper, as a whole reference. Only `title` and `abstract` feed the clustering."""

    id: str
    title: str = ""
    abstract: str = ""
    year: int | None = None
    journal: str = ""
    """For a chapter, its book; for a conference paper, its proceedings."""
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
    extra: Mapping[str, Scalar] = field(default_factory=dict, hash=False)
    """The input's other columns. An empty cell has no entry."""
    revision: str = ""
    """PubMed's version and date of revision, as "01/20210109". A later one sorts later."""
    reference_type: str = ""
    """As RIS names it: "JOUR", "CHAP", "CONF" and so on. Empty if the input does not say."""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    article_number: str = ""
    pmcid: str = ""
    affiliations: tuple[str, ...] = ()
    """In the order of the authors, each once."""
    keywords: tuple[str, ...] = ()
    chemicals: tuple[str, ...] = ()
    major_topics: tuple[str, ...] = ()
    """Those of `mesh` that the indexers marked as the paper's main subjects."""
    concern: bool = False
    """Its journal has published an expression of concern about it."""
    withdrawn: bool = False
    decision: str = ""
    """The screening decision that came with the input: INCLUDE, EXCLUDE or none."""
    notes: tuple[str, ...] = ()
    """These may be private."""
    tags: tuple[Tag, ...] = ()
    """The rest of the reference as RIS, whatever its format was: editors, publisher, links.

    A tag with no value tells which of a field's several tags the input used, such as T1 for TI.
    """

    def __reduce__(self) -> tuple[object, ...]:
        """Papers go to helper processes in two thirds of the time that a dataclass's way takes."""
        return Record, _FIELDS(self)

    @property
    def text(self) -> str:
        """The title, one space, then the abstract. Mention offsets count in this string."""
        return f"{self.title} {self.abstract}"

    @property
    def warning(self) -> str:
        """The gravest reason not to rely on the paper, if there is one."""
        if self.retracted:
            return "Retracted"
        return "Withdrawn" if self.withdrawn else "Expression of concern" if self.concern else ""

    @property
    def columns(self) -> dict[str, Scalar]:
        """What a table of papers shows after its own columns: citation, notes and `extra`."""
        named = {"article number": self.article_number, "pmcid": self.pmcid}
        named["keywords"] = "; ".join(self.keywords)
        named["notes"] = "; ".join(self.notes).replace("\n", "; ")
        for tag, value in self.tags:
            if name := TAG_COLUMNS.get(tag):
                named[name] = f"{named[name]}; {value}" if name in named else value
        if self.extra and any(named.values()):
            # A table's own column of keywords or links is shown once, under its own header.
            shown = {str(value).translate(_NO_SEPARATORS) for value in self.extra.values()}
            named = {n: v for n, v in named.items() if v.translate(_NO_SEPARATORS) not in shown}
        cited = {"volume": self.volume, "issue": self.issue, "pages": self.pages}
        return {**{name: value for name, value in (cited | named).items() if value}, **self.extra}

    def tagged(self, tag: str) -> tuple[str, ...]:
        """The values of one of `tags`, as in `tagged("SN")` for the ISSN."""
        return tuple(value for name, value in self.tags if name == tag and value)


_FIELDS = attrgetter(*(one.name for one in fields(Record)))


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
    """Words that PubMed does not know or never searches for."""
    split_phrases: tuple[str, ...] = ()
    """Quoted phrases that are not in PubMed's index of phrases."""
    unknown_fields: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
    """PubMed's own words on what it mended, such as an unmatched bracket."""

    @property
    def repairs(self) -> tuple[str, ...]:
        """A sentence for each way in which the search differs from the query as typed."""
        sentences = (
            ("PubMed left these words out of the search: {}.", self.dropped_words),
            ("PubMed has no such phrase, and searched word by word: {}.", self.split_phrases),
            ("PubMed has no such field, and searched all fields instead: {}.", self.unknown_fields),
            ("PubMed says of the query: {}.", self.messages),
        )
        return tuple(
            text.format("; ".join(parts).rstrip(".")) for text, parts in sentences if parts
        )
