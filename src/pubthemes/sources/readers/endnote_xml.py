"""EndNote XML, which Zotero and Mendeley also write. Its elements stand for RIS tags."""

from pubthemes.sources.markup import script_mark
from pubthemes.sources.raw import RawRecord
from pubthemes.sources.readers import ris
from pubthemes.sources.readers.pubmed_xml import Element

_TAGS = {
    **{"rec-number": "ID", "titles/title": "TI", "abstract": "AB", "dates/year": "PY"},
    **{"dates/pub-dates/date": "DA", "titles/secondary-title": "T2", "periodical/full-title": "JF"},
    **{"titles/tertiary-title": "T3", "titles/alt-title": "J2", "titles/short-title": "ST"},
    **{"titles/translated-title": "TT", "contributors/authors/author": "AU"},
    "contributors/secondary-authors/author": "A2",
    "contributors/tertiary-authors/author": "A3",
    "contributors/subsidiary-authors/author": "A4",
    **{"auth-address": "AD", "electronic-resource-num": "DO", "accession-num": "AN"},
    **{"remote-database-name": "DB", "remote-database-provider": "DP"},
    **{"urls/related-urls/url": "UR", "urls/web-urls/url": "UR", "urls/pdf-urls/url": "L1"},
    **{"urls/text-urls/url": "L2", "urls/image-urls/url": "L4", "work-type": "M3"},
    **{"language": "LA", "volume": "VL", "number": "IS", "pages": "SP", "section": "SE"},
    **{"edition": "ET", "publisher": "PB", "pub-location": "CY", "isbn": "SN", "call-num": "CN"},
    **{"num-vols": "NV", "orig-pub": "OP", "access-date": "Y2", "caption": "CA"},
    **{"keywords/keyword": "KW", "notes": "N1", "research-notes": "RN", "label": "LB"},
    **{f"custom{number}": f"C{number}" for number in range(1, 9)},
}


def record(element: Element, line: int) -> RawRecord:
    """A <record>."""
    tags = [("TY", kind.get("name", "")) for kind in element.iterchildren("ref-type")]
    tags += [(tag, _text(part)) for path, tag in _TAGS.items() for part in element.iterfind(path)]
    journal = {tag: value.split() for tag, value in tags if tag in ("T2", "JF")}
    if journal.get("T2") == journal.get("JF"):
        tags = [(tag, value) for tag, value in tags if tag != "JF"]
    return ris.record(line, tags)


def _text(element: Element) -> str:
    """The text of the <style> runs, without the indentation that may stand between them."""
    parts = list(filter(_is_text, [element.text or ""]))
    for run in element:
        inner, face = "".join(run.itertext()), run.get("face", "")
        mark = "^" if "superscript" in face else "_" if "subscript" in face else ""
        marked = script_mark("".join(parts[-1:]), inner, mark) + inner
        parts += filter(_is_text, (marked, run.tail or ""))
    return "".join(parts).replace("\r", "\n")


def _is_text(run: str) -> bool:
    return bool(run.strip() or (run and "\n" not in run))
