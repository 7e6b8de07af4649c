"""What the tags of one record in PubMed format mean. They agree with PubMed's XML."""

import re
from collections.abc import Sequence

from pubthemes.records import Tag
from pubthemes.sources import values
from pubthemes.sources.markup import one_line
from pubthemes.sources.raw import RawRecord, Value
from pubthemes.sources.readers.pubmed_xml import article_number
from pubthemes.sources.readers.ris import Tags, every, first, grouped

_REGISTRY_NUMBER = re.compile(r"^[^()]*\((.*)\)$", re.DOTALL)


def record(line: int, given: Sequence[Tag]) -> RawRecord:
    """`given` is the record's tags in order."""
    tags = grouped(given)
    pmid, _, version = first(tags, "PMID").partition(".")
    revised = first(tags, "LR")
    names = {"FAU" if "FAU" in tags else "AU", "CN"}
    locations = [text for text in every(tags, "LID") if not text.endswith("[doi]")]
    is_chapter = "BTI" in tags and "TI" in tags
    date = _chapter_date(tags) if is_chapter else first(tags, "DP DEP")
    fields: dict[str, Value] = {
        "pmid": values.pmid(pmid.partition("\n")[0]),
        "revision": f"{version or 1:0>2}/{revised}" if revised else "",
        "title": first(tags, "TI TT BTI"),
        "abstract": " ".join(every(tags, "AB")) or _other_abstract(given),
        "authors": [value for tag, value in given if tag in names],
        "affiliations": every(tags, "AD"),
        "year": date if values.year(date) else "",
        "journal": first(tags, "JT TA BTI" if is_chapter else "JT TA CTI"),
        "volume": first(tags, "VI"),
        "issue": first(tags, "IP"),
        "pages": first(tags, "PG"),
        "article_number": article_number(text.removesuffix("[pii]") for text in locations),
        "doi": next(filter(None, map(values.doi, every(tags, "AID LID"))), ""),
        "pmcid": first(tags, "PMC"),
        "mesh": every(tags, "MH"),
        "keywords": [word.lstrip("*") for word in every(tags, "OT")],
        "chemicals": [_REGISTRY_NUMBER.sub(r"\1", text) for text in every(tags, "RN")],
        "publication_types": list(map(one_line, every(tags, "PT"))),
        "language": every(tags, "LA"),
        "reference_type": "CHAP" if is_chapter else "BOOK" if "BTI" in tags else "JOUR",
        "retracted": str("RIN" in tags),
        "concern": str("ECI" in tags),
    }
    return RawRecord(line, fields, _rest(tags, date))


def _chapter_date(tags: Tags) -> str:
    """DP is the book's date, which for a book that grows is that of its first chapter."""
    own = first(tags, "CTDT DRDT")
    return f"{own[:4]} {own[4:6]} {own[6:]}".strip() if own.isdigit() else own or first(tags, "DP")


def _other_abstract(given: Sequence[Tag]) -> str:
    """The English abstract that another body wrote. OABL, if there is one, follows its OAB."""
    others = [(tag, value.strip()) for tag, value in given if tag in ("OAB", "OABL")]
    for (tag, text), following in zip(others, [*others[1:], ("", "")], strict=False):
        if tag == "OAB" and (following[0] != "OABL" or following[1] == "eng"):
            return text.removeprefix("Publisher: ")
    return ""


def _rest(tags: Tags, date: str) -> list[Tag]:
    rest = [("DA", values.ris_date(date)), ("J2", first(tags, "TA"))]
    rest.append(("SN", first(tags, "IS ISBN").partition(" (")[0]))
    rest.append(("TT", first(tags, "TT") if "TI" in tags else ""))
    if "BTI" in tags:
        rest += [("A2", name) for name in every(tags, "FED") or every(tags, "ED")]
        rest += [("PB", first(tags, "PB")), ("CY", first(tags, "PL")), ("ET", first(tags, "EN"))]
    return [(tag, one_line(value)) for tag, value in rest if value]
