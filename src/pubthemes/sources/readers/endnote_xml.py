"""EndNote XML, which Zotero and Mendeley also write. Its elements stand for RIS tags."""

from pubthemes.sources.entries import Entry
from pubthemes.sources.readers.dialects import RIS
from pubthemes.sources.readers.pubmed_xml import Element
from pubthemes.sources.readers.tags import entry

_TAGS = {
    "rec-number": "ID",
    "titles/title": "TI",
    "abstract": "AB",
    "dates/year": "PY",
    "dates/pub-dates/date": "DA",
    "periodical/full-title": "JF",
    "titles/secondary-title": "T2",
    "contributors/authors/author": "AU",
    "electronic-resource-num": "DO",
    "accession-num": "AN",
    "remote-database-name": "DB",
    "remote-database-provider": "DP",
    "urls/*/url": "UR",
    "work-type": "M3",
    "language": "LA",
    "volume": "VL",
    "number": "IS",
    "pages": "SP",
    "keywords/keyword": "KW",
    "notes": "N1",
    "research-notes": "RN",
    "label": "LB",
    **{f"custom{number}": f"C{number}" for number in range(1, 9)},
}


def record(element: Element, line: int) -> Entry:
    """A <record>."""
    tags = {
        tag: [_text(part) for part in parts]
        for path, tag in _TAGS.items()
        if (parts := element.findall(path))
    }
    return entry(line, tags, RIS)


def _text(element: Element) -> str:
    """The text of the <style> runs, without the indentation that may stand between them."""
    return "".join(run for run in element.itertext() if run.strip() or "\n" not in run)
