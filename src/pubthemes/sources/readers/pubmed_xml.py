"""The elements of PubMed XML: articles, books and chapters."""

import re
from collections.abc import Iterable
from typing import Any

from pubthemes.records import Tag
from pubthemes.sources import values
from pubthemes.sources.markup import plain, script_mark
from pubthemes.sources.raw import RawRecord, Value

Element = Any

_SCRIPTS = {"sup": "^", "sub": "_"}
_MATH_SCRIPTS = {"msup": "^", "msub": "_", "msubsup": "_^"}
_ARTICLE_NUMBER = re.compile(r"[A-Za-z]{0,6}\d{1,8}")


def article(element: Element, line: int) -> RawRecord:
    """A <PubmedArticle>."""
    whole = _children(element)
    citation = _children(whole.get("MedlineCitation"))
    paper = _children(citation.get("Article"))
    journal = _children(paper.get("Journal"))
    issue = _children(journal.get("JournalIssue"))
    date = _date(issue.get("PubDate")) or _date(paper.get("ArticleDate"))
    notices = {notice.get("RefType") for notice in citation.get("CommentsCorrectionsList", ())}
    headings = [heading for heading in citation.get("MeshHeadingList", ()) if len(heading)]
    ids = _children(whole.get("PubmedData")).get("ArticleIdList", ())
    fields = _shared(citation, paper, ids) | {
        "reference_type": "JOUR",
        "year": date,
        "journal": text(journal.get("Title")) or text(journal.get("ISOAbbreviation")),
        "volume": text(issue.get("Volume")),
        "issue": text(issue.get("Issue")),
        "mesh": [text(heading[0]) for heading in headings],
        "major_topics": [text(heading[0]) for heading in headings if _is_major(heading)],
        "chemicals": [text(one[-1]) for one in citation.get("ChemicalList", ()) if len(one)],
        "publication_types": list(map(text, paper.get("PublicationTypeList", ()))),
        "retracted": str("RetractionIn" in notices),
        "concern": str("ExpressionOfConcernIn" in notices),
    }
    short = _children(citation.get("MedlineJournalInfo")).get("MedlineTA")
    tags = [("J2", text(short) or text(journal.get("ISOAbbreviation")))]
    tags.append(("SN", text(journal.get("ISSN"))))
    return RawRecord(line, fields, _rest(date, tags, paper))


def book(element: Element, line: int) -> RawRecord:
    """A <PubmedBookArticle>: a chapter, or a whole book."""
    document = _children(element.find("BookDocument"))
    whole = _children(document.get("Book"))
    lists = _all(document, "AuthorList") + _all(whole, "AuthorList")
    editors = [one for one in lists if one.get("Type") == "editors"]
    authors = next((one for one in lists if one not in editors), ())
    fields = _shared(
        document, document | {"AuthorList": authors}, document.get("ArticleIdList", ())
    )
    is_chapter = bool(fields["title"])
    # A book that grows, such as GeneReviews, has the date of its first chapter.
    own = _date(document.get("ContributionDate")) or _date(document.get("DateRevised"))
    date = (own if is_chapter else "") or _date(whole.get("PubDate")) or own
    fields |= {
        "reference_type": "CHAP" if is_chapter else "BOOK",
        "title": fields["title"] or text(whole.get("BookTitle")),
        "year": date,
        "journal": text(whole.get("BookTitle" if is_chapter else "CollectionTitle")),
        "publication_types": list(map(text, element.iterfind("BookDocument/PublicationType"))),
    }
    publisher = _children(whole.get("Publisher"))
    tags = [("SN", text(whole.get("Isbn")))]
    tags += [("A2", _name(_children(editor))) for one in editors for editor in one]
    tags.append(("PB", text(publisher.get("PublisherName"))))
    tags += [("CY", text(publisher.get("PublisherLocation"))), ("ET", text(whole.get("Edition")))]
    return RawRecord(line, fields, _rest(date, tags, document))


def article_number(locations: Iterable[str]) -> str:
    """A publisher's item id is the article's number if it is short, as "e1004" is."""
    return next(filter(_ARTICLE_NUMBER.fullmatch, map(str.strip, locations)), "")


def text(element: Element | None) -> str:
    """All the text inside an element, through italics, subscripts and MathML."""
    if element is None:
        return ""
    if not len(element):
        return element.text or ""
    parts = [element.text or ""]
    for child in element:
        name = child.tag.rpartition("}")[2] if isinstance(child.tag, str) else ""
        inner = _formula(child) if name == "math" else text(child)
        if name in _SCRIPTS:
            inner = script_mark(parts[-1], inner, _SCRIPTS[name]) + inner
        parts += filter(None, (inner, child.tail))
    return "".join(parts)


def _formula(element: Element) -> str:
    """Its annotations repeat the formula in TeX, and its white space is only layout."""
    name = str(element.tag).rpartition("}")[2]
    if name.startswith("annotation"):
        return ""
    parts = list(map(_formula, element))
    written = (element.text or "").strip() + "".join(parts[:1])
    for part, mark in zip(parts[1:], _MATH_SCRIPTS.get(name, ""), strict=False):
        written += script_mark(written, part, mark) + part
    return (
        written if name in _MATH_SCRIPTS else ("/" * (name == "mfrac")).join([written, *parts[1:]])
    )


def _children(element: Element | None) -> dict[str, Element]:
    """The first child of each name. One pass is far quicker than a search for each."""
    return {} if element is None else {child.tag: child for child in reversed(element)}


def _all(children: dict[str, Element], tag: str) -> list[Element]:
    return [children[tag], *children[tag].itersiblings(tag)] if tag in children else []


def _shared(
    citation: dict[str, Element], paper: dict[str, Element], ids: Iterable[Element]
) -> dict[str, Value]:
    pmid = citation.get("PMID")
    version = "1" if pmid is None else pmid.get("Version", "1")
    revised = "".join(text(part).strip().zfill(2) for part in citation.get("DateRevised", ()))
    known = {id.get("IdType"): text(id) for id in reversed(list(ids))}
    located = {id.get("EIdType"): text(id) for id in reversed(_all(paper, "ELocationID"))}
    pages = _children(paper.get("Pagination"))
    authors = paper.get("AuthorList", ())
    return {
        "pmid": text(pmid),
        "doi": known.get("doi") or located.get("doi", ""),
        "pmcid": known.get("pmc", ""),
        "revision": f"{version:0>2}/{revised}",
        "title": text(paper.get("ArticleTitle")) or text(paper.get("VernacularTitle")),
        "abstract": _abstract(paper.get("Abstract")) or _other_abstract(citation),
        "authors": [_name(_children(author)) for author in authors],
        "affiliations": list(map(text, authors.iter("Affiliation"))) if len(authors) else (),
        "keywords": [text(word) for words in _all(citation, "KeywordList") for word in words],
        "language": list(map(text, _all(paper, "Language"))),
        "pages": text(pages.get("MedlinePgn"))
        or values.page_range(text(pages.get("StartPage")), text(pages.get("EndPage"))),
        "article_number": article_number([located.get("pii", "")]),
    }


def _rest(date: str, tags: list[Tag], paper: dict[str, Element]) -> list[Tag]:
    original = text(paper.get("VernacularTitle")) if text(paper.get("ArticleTitle")) else ""
    tags = [("DA", values.ris_date(date)), *tags, ("TT", original)]
    return [(tag, plain(value)) for tag, value in tags if value]


def _is_major(heading: Element) -> bool:
    return any(part.get("MajorTopicYN") == "Y" for part in heading)


def _abstract(element: Element | None) -> str:
    sections = []
    for section in () if element is None else element.iterchildren("AbstractText"):
        label, content = section.get("Label", ""), text(section)
        sections.append(f"{label}: {content}" if label not in ("", "UNLABELLED") else content)
    return " ".join(sections).strip()


def _other_abstract(citation: dict[str, Element]) -> str:
    """The English abstract that another body wrote, for a paper with none of its own."""
    others = _all(citation, "OtherAbstract")
    return next((_abstract(other) for other in others if other.get("Language", "eng") == "eng"), "")


def _name(name: dict[str, Element]) -> str:
    if "LastName" not in name:
        return text(name.get("CollectiveName"))
    given = text(name.get("ForeName")) or text(name.get("Initials"))
    return f"{text(name['LastName'])}, {given} {text(name.get('Suffix'))}".rstrip(", ")


def _date(element: Element | None) -> str:
    """As "2020 Mar 4", or in the free words of a <MedlineDate>."""
    return "" if element is None else " ".join(text(part).strip() for part in element)
