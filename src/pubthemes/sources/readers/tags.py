"""What the tags of one record mean, given its dialect."""

import re
from collections.abc import Mapping

from pubthemes.sources import values
from pubthemes.sources.entries import Entry, Value
from pubthemes.sources.readers.dialects import OVID, PUBMED, RIS, Dialect
from pubthemes.sources.readers.tag_lines import Tags

_RIGHTS = re.compile(r"\s*(?:Copyright\b|©)")
_DOI_LINK = re.compile(r"\S*doi\.org/\S+")


def entry(line: int, tags: Tags, dialect: Dialect) -> Entry:
    """`tags` maps each tag to its values, which may have line breaks."""
    found = {name: _first(tags, choices) for name, choices in dialect.fields.items()}
    database = " ".join(_every(tags, dialect.database)).strip().lower()
    links = " ".join(_every(tags, dialect.links))
    dois = _every(tags, dialect.fields["doi"]) + _DOI_LINK.findall(links)
    fields: dict[str, Value] = {name: given[0].strip() for name, given in found.items() if given}
    fields |= {
        "title": " ".join(dict.fromkeys(found["title"])),
        "abstract": _abstract(found["abstract"]),
        "year": next((d for d in _every(tags, dialect.fields["year"]) if values.year(d)), ""),
        "doi": next(filter(None, map(values.doi, dois)), ""),
        "pmid": _pmid(tags, dialect, database) or values.linked_pmid(links),
        "language": list(map(str.strip, found["language"])),
        "mesh": found.get("mesh", ()),
    }
    if dialect is PUBMED:
        fields |= _pubmed_fields(tags, found)
    else:
        # Outside PubMed format, a further line is a further author.
        fields["authors"] = values.items("\n".join(found["authors"]))
        kinds = values.items(";".join(found["publication_types"]))
        fields["publication_types"] = [kind for kind in kinds if not values.doi(kind)]
    if dialect is RIS and fields.get("pages") and (last := _first(tags, "EP")):
        fields["pages"] = f"{fields['pages']}-{last[0].strip()}"
    if dialect is OVID:
        fields |= _ovid_fields(tags, fields, database)
    kept = {name: _first(tags, choices) for name, choices in dialect.kept.items()}
    return Entry(line, fields, {name: _joined(given) for name, given in kept.items() if given})


def _first(tags: Tags, choices: str) -> list[str]:
    for tag in choices.split():
        if tag in tags and (given := [value for value in tags[tag] if value.strip()]):
            return given
    return []


def _every(tags: Tags, choices: str) -> list[str]:
    return [value.strip() for tag in choices.split() for value in tags.get(tag, ())]


def _joined(given: list[str]) -> str:
    """An indented line goes on with a value; any other line is a new one."""
    return "; ".join(values.tidy(part) for v in given for part in re.split(r"\n(?=\S)", v.strip()))


def _abstract(parts: list[str]) -> str:
    """All the parts but a repeat or, as EBSCO adds, a statement of copyright."""
    own = parts[:1] + [part for part in parts[1:] if not _RIGHTS.match(part)]
    return " ".join(dict.fromkeys(map(str.strip, own)))


def _pmid(tags: Tags, dialect: Dialect, database: str) -> str:
    for place in dialect.pmids:
        if place.tag in tags and re.search(place.database, database):
            for value in tags[place.tag]:
                if found := re.search(place.pattern, value.strip()):
                    return found[1]
    return ""


def _pubmed_fields(tags: Tags, found: Tags) -> dict[str, Value]:
    version = "".join(_every(tags, "PMID")).partition(".")[2] or "1"
    revised = "".join(found["revision"]).strip()
    return {
        "authors": found["authors"],
        "publication_types": list(map(values.tidy, found["publication_types"])),
        "retracted": str(bool(found["retracted"])),
        "revision": f"{version:0>2}/{revised}" if revised else "",
    }


def _ovid_fields(tags: Tags, fields: Mapping[str, Value], database: str) -> dict[str, Value]:
    """SO is a whole citation, and MH holds MeSH only in MEDLINE: Embase has its own headings."""
    return {
        "journal": str(fields.get("journal", "")).split(". ")[0],
        "mesh": values.items("\n".join(_first(tags, "MH ME" if "medline" in database else "ME"))),
    }
