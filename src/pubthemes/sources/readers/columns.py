"""Which column holds which field, and a row of cells as a record."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from pubthemes.errors import InputError, UsageError
from pubthemes.records import EXCLUDE, INCLUDE, Scalar, Tag
from pubthemes.sources import values
from pubthemes.sources.markup import one_line, plain
from pubthemes.sources.raw import RawRecord, Value
from pubthemes.sources.readers import headers, nested
from pubthemes.sources.reference_types import reference_type

Columns = Mapping[str, str]
"""The user's own choice of header for some fields."""
Cell = Scalar | Sequence[str]

NO_COLUMN = "none"
"""In place of a header, says that no column is this field's."""
_SHOWN_AS = {"keywords": "keywords", "notes": "notes", "pmcid": "pmcid"}
"""Under these very headers, `Record.columns` gives a field back."""
_EMPTY: tuple[Cell, ...] = ("", [])
_NOTED_PMID = re.compile(r"(?m)^PMID: ?(\d+)")


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    """A header without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header.casefold())))


def _keys(names: Mapping[str, str]) -> dict[str, list[str]]:
    return {field: list(map(key, aliases.split(","))) for field, aliases in names.items()}


_ALIASES, _COPIED = _keys(headers.ALIASES), _keys(headers.COPIED)
_TAGS = {alias: tag for tag, aliases in _keys(headers.TAGS).items() for alias in aliases}
FIELDS = (*_ALIASES, *_COPIED)


def check(columns: Columns) -> None:
    """Refuse a choice for a field that does not exist."""
    for field in columns.keys() - set(FIELDS):
        raise UsageError(f"There is no field {field!r}. The fields are: {', '.join(FIELDS)}.")


def check_found(columns: Columns, met: Collection[str]) -> None:
    """Refuse a choice of header that is not among those `met` in any input."""
    keys = {NO_COLUMN, *map(key, met)}
    for name in columns.values():
        if key(name) not in keys:
            there = f" The columns are: {', '.join(met):.300}." if met else ""
            raise InputError(f"No input has a column {name!r}.{there}")


def is_plain_name(header: str, columns: Columns) -> bool:
    """Whether `header` names a field beyond doubt."""
    known = {alias for aliases in _ALIASES.values() for alias in aliases} - headers.VAGUE
    return key(header) in known | set(map(key, columns.values()))


@lru_cache(maxsize=4096)
def is_reference_column(header: str) -> bool:
    """Whether a column of this name is part of the reference, so that RIS has a tag for it."""
    fields = ("keywords", "affiliations", "pmcid", "article_number", "last_page", "notes")
    return key(header) in _TAGS or any(key(header) in _COPIED[field] for field in fields)


def as_text(cell: Cell) -> Value:
    """A number as a person would type it."""
    if type(cell) is str:
        return cell
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell) if isinstance(cell, int | float) else cell


class Layout:
    """The meaning of a header row."""

    def __init__(self, header: Sequence[str], columns: Columns) -> None:
        self.header = header
        self.keys = list(map(key, header))
        if set(self.keys) >= headers.WEB_OF_SCIENCE_SIGNS:
            meanings = [headers.WEB_OF_SCIENCE.get(name, name) for name in self.keys]
        else:
            meanings = self.keys
        free = _usable(meanings, self.keys)
        chosen = {f: self.keys.index(key(h)) for f, h in columns.items() if key(h) in self.keys}
        declined = {field for field, name in columns.items() if key(name) == NO_COLUMN}
        self.places = _places(header, free, chosen)
        self._copied = _copied(free, chosen, declined, set(self.places.values()))
        if set(self.keys) >= headers.OWN_SIGNS:
            self.places |= {field: header.index(field) for field in headers.OWN if field in header}
        for field, place in list(self._copied.items()):
            if header[place] == _SHOWN_AS.get(field) or field in self.places:
                self.places[field] = self._copied.pop(field)
        self._tags = [(_TAGS[name], place) for place, name in enumerate(meanings) if name in _TAGS]
        self._spare = {f: free[name] for f, name in headers.SPARE.items() if name in free}
        taken = set(self.places.values())
        self.others: dict[str, int] = {}
        for place, name in enumerate(header):
            if place not in taken:
                name = plain(name) or f"column {place + 1}"
                self.others[f"{name} ({place + 1})" if name in self.others else name] = place
        self._remarks = [name for name in self.others if key(name) in ("extra", "note", "notes")]

    @property
    def has_text(self) -> bool:
        """Whether there is a title or an abstract."""
        return "title" in self.places or "abstract" in self.places

    @property
    def has_papers(self) -> bool:
        """Whether there is text, or a PMID by which to get it."""
        return self.has_text or "pmid" in self.places

    @property
    def meanings(self) -> dict[str, str]:
        """Each header, and the field that it is taken for, if any."""
        fields = {place: field for field, place in (self._copied | self.places).items()}
        taken = {self.header[place]: field for place, field in fields.items()}
        return {name: taken.get(name, "") for name in self.header}

    def record(self, line: int, cells: Sequence[Cell], verbatim: bool = False) -> RawRecord:
        """`cells` is as long as the header."""
        fields = {field: as_text(cells[place]) for field, place in self.places.items()}
        extra = {
            name: cell if isinstance(cell, str | int | float) else "; ".join(cell)
            for name, place in self.others.items()
            if (cell := cells[place]) not in _EMPTY
        }
        tags = list(self._reference_tags(cells)) if self._tags else []
        if self._copied:
            fields |= {field: as_text(cells[place]) for field, place in self._copied.items()}
            last = _joined(fields.pop("last_page", ""))
            fields["pages"] = values.page_range(_joined(fields.get("pages", "")), last)
            if "reference_type" in self._copied:
                fields["reference_type"] = reference_type(_joined(fields["reference_type"]))
            if fields.get("decision") == extra.get("decision") in (INCLUDE, EXCLUDE):
                del extra["decision"]
        for field, place in self._spare.items():
            fields[field] = fields.get(field) or as_text(cells[place])
        if (tags or self._remarks or "notes" in fields) and not fields.get("pmid"):
            remarks = [fields.get("notes", ""), *(str(extra.get(n, "")) for n in self._remarks)]
            noted = _NOTED_PMID.search("\n".join(map(_joined, remarks)))  # as Zotero keeps it
            links = " ".join(value for tag, value in tags if tag == "UR")
            fields["pmid"] = noted[1] if noted else values.linked_pmid(links)
        return RawRecord(line, fields, tags, extra, verbatim)

    def _reference_tags(self, cells: Sequence[Cell]) -> Iterator[Tag]:
        for tag, place in self._tags:
            value = as_text(cells[place])
            if tag == "A2":
                parts: Sequence[str] = values.authors(value)
            elif tag in ("SN", "L1") or not isinstance(value, str):
                parts = values.items(value)
            else:
                parts = [values.ris_date(value) if tag == "DA" else value]
            yield from ((tag, one_line(part)) for part in parts if part.strip())


def _joined(value: Value) -> str:
    return value if isinstance(value, str) else "; ".join(value)


def _usable(meanings: list[str], keys: list[str]) -> dict[str, int]:
    """The place of each name, but for names that mean something else in this table."""
    present = set(keys)
    unusable = {name for name, needed in headers.NEEDS.items() if present.isdisjoint(needed)}
    for signs, false_friends in headers.FALSE_FRIENDS:
        if signs <= present:
            unusable |= false_friends
    return {name: at for at, name in reversed(list(enumerate(meanings))) if name not in unusable}


def _places(
    header: Sequence[str], usable: dict[str, int], chosen: dict[str, int]
) -> dict[str, int]:
    places = {field: place for field, place in chosen.items() if field in _ALIASES}
    free = {name: place for name, place in usable.items() if place not in places.values()}
    paths = {name: nested.field_at(header[at]) for name, at in free.items() if "." in header[at]}
    for field, aliases in _ALIASES.items():
        named = [alias for alias in aliases if alias in free]
        if not named or named[0] in ("source", *headers.VAGUE):
            named = [name for name in free if paths.get(name) == field] + named
        if field in headers.LOOSE_WORDS and (not named or named[0] in headers.VAGUE):
            loose = (name for name in free if _names_loosely(header[free[name]], field))
            named = [*loose, *named]
        if named and field not in places:
            places[field] = free.pop(named[0])
    return places


def _copied(
    usable: dict[str, int], chosen: dict[str, int], declined: set[str], taken: set[int]
) -> dict[str, int]:
    copied = {field: place for field, place in chosen.items() if field in _COPIED}
    for field, aliases in _COPIED.items():
        named = [usable[name] for name in aliases if name in usable and usable[name] not in taken]
        if named and field not in declined:
            copied.setdefault(field, named[0])
    return copied


def _names_loosely(header: str, field: str) -> bool:
    if re.search(r"\d{5}", header):
        return False
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:80]).lower())
    return field in words and len(words) <= 4 and set(headers.OTHER_WORDS.split()).isdisjoint(words)
