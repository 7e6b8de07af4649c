"""Fields that lie inside a record's inner objects, as in OpenAlex's and Europe PMC's replies."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

_IDS = r"(?:external|article|other|alt|paper)?(?:ids?|identifiers?)(?:list)?"
_JOURNAL = (
    r"(?:(?:journalinfo|primarylocation)\.)?"
    r"(?:journal|source|venue|publicationvenue|hostvenue|publication|periodical|container)"
)
_CITATION = r"(?:biblio|journal|journalinfo|citation|source)"
_TRIAL = r"protocolsection\.\w+module"
_PATHS = {
    "id": rf"{_TRIAL}\.nctid",
    "pmid": rf"{_IDS}\.(?:pmid|pubmed|pubmedid|medline)",
    "doi": rf"{_IDS}\.doi",
    "pmcid": rf"{_IDS}\.(?:pmcid|pmc|pubmedcentral)",
    "title": rf"{_TRIAL}\.brieftitle",
    "abstract": rf"{_TRIAL}\.briefsummary|abstract\.(?:text|value|content)",
    "year": rf"{_CITATION}\.(?:year|yearofpublication)|{_TRIAL}\.startdatestruct\.date",
    "journal": rf"{_JOURNAL}\.(?:title|name|displayname|fulltitle)",
    "volume": rf"{_CITATION}\.volume",
    "issue": rf"{_CITATION}\.(?:issue|number)",
    "pages": rf"{_CITATION}\.(?:pages|firstpage|startpage)",
    "last_page": rf"{_CITATION}\.(?:lastpage|endpage)",
    "authors": r"authorships\.author\.displayname|authorlist\.author\.fullname",
    "affiliations": r"authorships\.rawaffiliationstrings|authors?\.affiliations?(?:\.name)?"
    r"|authorlist\.author\.(?:\w+\.)*affiliation",
    "mesh": r"(?:mesh|meshheadinglist\.meshheading)\.descriptorname",
    "keywords": r"keywordlist\.keyword|keywords\.displayname",
    "chemicals": r"chemicallist\.chemical\.name",
    "publication_types": r"pubtypelist\.pubtype",
}
"""For each field, the keys that lead to it, in lower case and joined by full stops."""
_DEEPEST = 5
_KINDS, _VALUES = ("type", "idtype", "scheme"), ("value", "id")


@lru_cache(maxsize=4096)
def field_at(path: str) -> str:
    """The field that a path such as "ids.pmid" leads to, if any. Tables have such headers too."""
    bare = re.sub(r"[^a-z.]", "", path.lower())
    return next((field for field, paths in _PATHS.items() if re.fullmatch(paths, bare)), "")


def fields_within(row: Mapping[Any, Any]) -> dict[str, list[Any]]:
    """The values of each field that is found below the top of `row`."""
    by_path: dict[str, list[Any]] = defaultdict(list)
    for name, value in row.items():
        if "inverted" not in str(name):
            _collect(value, str(name), by_path)
    return {field_at(path): found for path, found in reversed(by_path.items())}


def _collect(value: Any, path: str, by_path: dict[str, list[Any]]) -> None:
    if isinstance(value, list):
        for item in value:
            if not isinstance(item, list):
                _collect(item, path, by_path)
    elif isinstance(value, dict):
        # As in {"type": "doi", "value": "10.1000/x"}.
        kind = next((value[name] for name in _KINDS if name in value), None)
        if isinstance(kind, str) and field_at(f"{path}.{kind}") in ("pmid", "doi", "pmcid"):
            value = {kind: next((value[name] for name in _VALUES if name in value), None)}
        for name, item in value.items() if path.count(".") < _DEEPEST else ():
            _collect(item, f"{path}.{name}", by_path)
    elif value not in (None, "") and field_at(path):
        by_path[path].append(value)
