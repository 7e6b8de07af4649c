"""What every reader gives: records as their file words them, and a log of all else that it met."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pubthemes.records import Scalar, Tag, Unreadable

Value = str | Sequence[str]


class RawRecord(NamedTuple):
    """One record as its file words it. `fields` has the names of Record's fields."""

    line: int
    fields: Mapping[str, Value]
    tags: Sequence[Tag] = ()
    extra: Mapping[str, Scalar] = {}
    verbatim: bool = False
    """The user's own offsets may count in the text, so it loses nothing but markup."""


@dataclass
class Log:
    """What a reader learns about its input beside the records."""

    source: str
    format: str = ""
    unreadable: list[Unreadable] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    headers: dict[str, str] = field(default_factory=dict)
    """The column names met, in order, each with the field that it was taken for, if any."""
    names_pmids: bool = False
    """The input only names PubMed's records, so their abstracts are to be fetched."""

    def skip(self, line: int, reason: str) -> None:
        """Account for a record that cannot be read."""
        self.unreadable.append(Unreadable(self.source, line, reason))
