"""Which column holds which field, and a row of cells as an entry."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence

from pubthemes.errors import InputError, UsageError
from pubthemes.sources import values
from pubthemes.sources.entries import Entry, Value
from pubthemes.sources.readers import headers

Columns = Mapping[str, str]
"""The user's own choice of header for some fields."""

_LINKS = {"url", "link", "links", "pubmedurl", "pubmedlink"}
_NOTES = {"extra", "note", "notes"}


def key(header: str) -> str:
    """A header without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header.casefold())))


_ALIASES = {field: list(map(key, names.split(","))) for field, names in headers.ALIASES.items()}


def check(columns: Columns) -> None:
    """Refuse a choice for a field that does not exist."""
    for field in columns.keys() - _ALIASES.keys():
        raise UsageError(f"There is no field {field!r}. The fields are: {', '.join(_ALIASES)}.")


def check_found(columns: Columns, met: Collection[str]) -> None:
    """Refuse a choice of header that is not among those `met` in any input."""
    keys = set(map(key, met))
    for name in columns.values():
        if key(name) not in keys:
            there = f" The columns are: {', '.join(met):.300}." if met else ""
            raise InputError(f"No input has a column {name!r}.{there}")


def is_plain_name(header: str, columns: Columns) -> bool:
    """Whether `header` names a field beyond doubt."""
    known = {alias for aliases in _ALIASES.values() for alias in aliases} - headers.VAGUE
    return key(header) in known | set(map(key, columns.values()))


class Layout:
    """The meaning of a header row."""

    def __init__(self, header: Sequence[str], columns: Columns) -> None:
        self.keys = list(map(key, header))
        self.places = _places(header, self.keys, columns)
        taken = set(self.places.values())
        self._others: dict[str, int] = {}
        for place, name in enumerate(header):
            if place not in taken:
                name = values.tidy(name) or f"column {place + 1}"
                self._others[f"{name} ({place + 1})" if name in self._others else name] = place
        self._links = [name for name in self._others if key(name) in _LINKS]
        self._notes = [name for name in self._others if key(name) in _NOTES]

    @property
    def has_text(self) -> bool:
        """Whether there is a title or an abstract."""
        return "title" in self.places or "abstract" in self.places

    @property
    def has_papers(self) -> bool:
        """Whether there is text, or a PMID by which to get it."""
        return self.has_text or "pmid" in self.places

    def entry(self, line: int, cells: Sequence[Value], verbatim: bool = False) -> Entry:
        """`cells` is as long as the header."""
        fields = {field: cells[place] for field, place in self.places.items()}
        extra = {
            name: cell if isinstance(cell, str) else "; ".join(cell)
            for name, place in self._others.items()
            if (cell := cells[place])
        }
        if extra and not fields.get("pmid"):
            links = " ".join(extra.get(name, "") for name in self._links)
            notes = "\n".join(extra.get(name, "") for name in self._notes)
            noted = re.search(r"(?m)^PMID: ?(\d+)", notes)  # as Zotero keeps it
            fields["pmid"] = noted[1] if noted else values.linked_pmid(links)
        return Entry(line, fields, extra, verbatim)


def _places(header: Sequence[str], keys: list[str], columns: Columns) -> dict[str, int]:
    free = {name: place for place, name in reversed(list(enumerate(keys)))}
    places = {field: free[key(name)] for field, name in columns.items() if key(name) in free}
    unusable = set(map(key, columns.values()))
    unusable |= {name for name, needed in headers.NEEDS.items() if needed not in free}
    for signs, false_friends in headers.FALSE_FRIENDS:
        if signs <= free.keys():
            unusable |= false_friends
    free = {name: place for name, place in free.items() if name not in unusable}
    for field, aliases in _ALIASES.items():
        named = [alias for alias in aliases if alias in free]
        if field in headers.LOOSE_WORDS and (not named or named[0] in headers.VAGUE):
            named = [name for name in free if _names_loosely(header[free[name]], field)] + named
        if named and field not in places:
            places[field] = free.pop(named[0])
    return places


def _names_loosely(header: str, field: str) -> bool:
    if re.search(r"\d{5}", header):
        return False
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:80]).lower())
    return field in words and len(words) <= 4 and set(headers.OTHER_WORDS.split()).isdisjoint(words)
