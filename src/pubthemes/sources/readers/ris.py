"""What the tags of one RIS record mean. The other tagged formats are first put into RIS's tags."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pubthemes.records import Tag
from pubthemes.sources import values
from pubthemes.sources.markup import one_line
from pubthemes.sources.raw import RawRecord, Value
from pubthemes.sources.readers.dialects import OVID, RIS, WEB_OF_SCIENCE, Dialect
from pubthemes.sources.reference_types import reference_type
from pubthemes.sources.ris_fields import CITATION_TAGS, OLD_NAMES

Tags = dict[str, list[str]]

_FIELDS = {
    **{"key": "ID", "title": "TI T1 CT BT ST TT", "abstract": "AB N2", "authors": "AU A1"},
    **{"journal": "JF T2 JO JA J2 J1 BT", "volume": "VL", "issue": "IS", "pages": "SP"},
    **{"publication_types": "M3 PT", "language": "LA", "article_number": "C7"},
}
"""Each field's tags. The first that a record has is used."""
_WHOLLY_READ = {"TY", "ER", "KW", "AD", "N1"}
_RIGHTS = re.compile(r"\s*(?:Copyright\b|©)")
_DOI_LINK = re.compile(r"doi\.org/\S+")
_ARTICLE_NUMBER = re.compile(r"[\w.()/-]*\d[\w.()/-]*")
_OVID_CITATION = re.compile(r"\. (\d+) ?(?:\(([^()]*)\))?(?::(\w+(?:-\w+)?)| \(pp ([^()]+)\))?")


def record(line: int, given: Sequence[Tag], dialect: Dialect = RIS) -> RawRecord:
    """`given` is the record's tags in order. Their values may have line breaks."""
    own = grouped(given)
    tags = own if dialect is RIS else _translated(own, dialect)
    used = {field: _first(tags, choices) for field, choices in _FIELDS.items()}
    if used["journal"] == used["title"]:
        used["journal"] = ""
    found = {field: tags.get(tag, []) for field, tag in used.items()}
    abstract, rights = _abstract(found["abstract"])
    database = " ".join(every(tags, "DB DP")).lower()
    links = " ".join(every(tags, "UR L2 LK L1 L4 ER"))  # Ovid's links follow their record.
    dois = every(tags, "DO DI L3 M3") + _DOI_LINK.findall(" ".join(every(tags, "UR L2 LK L1 L4")))
    types = values.items(";".join(found["publication_types"]))
    fields: dict[str, Value] = {field: texts[0].strip() for field, texts in found.items() if texts}
    fields |= {
        "title": " ".join(dict.fromkeys(map(str.strip, found["title"]))),
        "abstract": abstract,
        "authors": values.items("\n".join(found["authors"])),  # A further line is a further one.
        "year": next((date for date in every(tags, "PY Y1 DA") if values.year(date)), ""),
        "doi": next(filter(None, map(values.doi, dois)), ""),
        "pmid": _pmid(own, dialect, database) or values.linked_pmid(links),
        "pmcid": next((text for text in every(tags, "C2 AN C6 U2") if text[:3] == "PMC"), ""),
        "pages": values.page_range(first(tags, "SP"), first(tags, "EP")),
        "language": every(tags, "LA"),
        "publication_types": [kind for kind in types if not values.doi(kind)],
        "reference_type": _type(first(tags, "TY")),
        "keywords": list(_lines(tags.get("KW", ()))),
        "affiliations": list(_lines(tags.get("AD", ()))),
        "notes": ["\n".join(_lines([note])) for note in tags.get("N1", ())],
    }
    if not _ARTICLE_NUMBER.fullmatch(first(tags, "C7")[:40]):
        fields["article_number"] = ""  # It is a custom field too.
    if dialect is OVID:
        fields |= _ovid_fields(own, fields, database)
    if dialect is WEB_OF_SCIENCE:
        fields["key"] = first(tags, "AN")
    skipped = _WHOLLY_READ if dialect is RIS else _WHOLLY_READ | CITATION_TAGS | {"T2"}
    return RawRecord(line, fields, _rest(tags, used, skipped) + [("AB", text) for text in rights])


def grouped(given: Iterable[Tag]) -> Tags:
    """Each tag's values, but for blank ones."""
    tags: Tags = defaultdict(list)
    for tag, value in given:
        if value and not value.isspace():
            tags[tag].append(value)
    return dict(tags)


def every(tags: Tags, choices: str) -> list[str]:
    """The values of all these tags."""
    return [value.strip() for tag in choices.split() for value in tags.get(tag, ())]


def first(tags: Tags, choices: str) -> str:
    """The first value of the first of these tags that there is."""
    tag = _first(tags, choices)
    return tags[tag][0].strip() if tag else ""


def _first(tags: Tags, choices: str) -> str:
    for tag in choices.split():
        if tag in tags:
            return tag
    return ""


def _translated(own: Tags, dialect: Dialect) -> Tags:
    for tag in own.keys() & dialect.wrapped.split():
        own[tag] = one_line(";".join(own[tag])).split(";")
    tags = {ris: own[tag] for ris, choices in dialect.ris.items() if (tag := _first(own, choices))}
    tags["PY"] = every(own, dialect.ris["PY"]) or [""]
    for tag in tags.keys() & {"AD", "A2", "UR"}:  # An indented line is a further value here.
        tags[tag] = "\n".join(tags[tag]).split("\n")
    if date := first(tags, "DA"):
        year = values.year(" ".join(tags["PY"]))
        tags["DA"] = [values.ris_date(f"{year} {date}" if year and not values.year(date) else date)]
    return tags


def _rest(tags: Tags, used: dict[str, str], skipped: set[str]) -> list[Tag]:
    """The tags that no field holds, and which of its names the title, say, went by."""
    rest: list[Tag] = []
    in_fields = {used["title"], used["abstract"], used["authors"]}
    for tag, texts in tags.items():
        if tag in in_fields and tag in OLD_NAMES.values():
            rest.append((tag, ""))
        elif (
            tag in skipped or tag in OLD_NAMES or (tag == used["journal"] == "T2" and not texts[1:])
        ):
            continue
        elif tag in ("UR", "L1", "L2", "L4", "A2", "A3", "A4", "ED"):
            rest += [(tag, text) for text in _lines(texts)]
        else:
            rest += [(tag, one_line(text)) for text in texts if text.strip()]
    return rest


def _lines(texts: Iterable[str]) -> Iterator[str]:
    """An indented line goes on with a value; any other line is a new one."""
    for text in texts:
        parts = re.split(r"\n(?=\S)", text) if "\n" in text else (text,)
        yield from filter(None, map(one_line, parts))


def _type(name: str) -> str:
    name = name.partition("\n")[0].strip()
    return name if name.isupper() and name.isalpha() else reference_type(name)


def _abstract(parts: list[str]) -> tuple[str, list[str]]:
    """All the parts but a repeat; and apart from them, the statement of copyright EBSCO adds."""
    rights = [part for part in parts[1:] if _RIGHTS.match(part)]
    own = parts[:1] + [part for part in parts[1:] if not _RIGHTS.match(part)]
    return " ".join(dict.fromkeys(map(str.strip, own))), list(map(one_line, rights))


def _pmid(tags: Tags, dialect: Dialect, database: str) -> str:
    for place in dialect.pmids:
        if place.tag in tags and re.search(place.database, database):
            for value in tags[place.tag]:
                if found := re.search(place.pattern, value.strip()):
                    return found[1]
    return ""


def _ovid_fields(own: Tags, fields: dict[str, Value], database: str) -> dict[str, Value]:
    """SO is a whole citation, and MH holds MeSH only in MEDLINE: Embase has its own headings."""
    headings = own.get(_first(own, "MH ME" if "medline" in database else "ME"), ())
    found: dict[str, Value] = {
        "journal": str(fields.get("journal", "")).split(". ")[0],
        "mesh": values.items("\n".join(headings)),
    }
    if cited := _OVID_CITATION.search(one_line(first(own, "SO"))):
        parts = {"volume": cited[1], "issue": cited[2], "pages": cited[3] or cited[4]}
        if cited[2] or cited[3] or cited[4]:
            found |= {name: fields.get(name) or part or "" for name, part in parts.items()}
    return found
