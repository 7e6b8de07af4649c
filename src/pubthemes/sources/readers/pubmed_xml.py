"""The elements of PubMed XML: articles, books and chapters."""

from typing import Any

from pubthemes.sources.entries import Entry, Value

Element = Any


def article(element: Element, line: int) -> Entry:
    """A <PubmedArticle>."""
    citation = _children(element.find("MedlineCitation"))
    paper = _children(citation.get("Article"))
    journal = _children(paper.get("Journal"))
    issue = _children(journal.get("JournalIssue"))
    notices = citation.get("CommentsCorrectionsList", ())
    fields = _shared(citation, paper, element.find("PubmedData/ArticleIdList")) | {
        "year": _date(issue.get("PubDate")) or _date(paper.get("ArticleDate")),
        "journal": text(journal.get("Title")) or text(journal.get("ISOAbbreviation")),
        "volume": text(issue.get("Volume")),
        "issue": text(issue.get("Issue")),
        "mesh": [
            text(heading[0]) for heading in citation.get("MeshHeadingList", ()) if len(heading)
        ],
        "publication_types": list(map(text, paper.get("PublicationTypeList", ()))),
        "retracted": str(any(notice.get("RefType") == "RetractionIn" for notice in notices)),
    }
    return Entry(line, fields, _keywords(citation))


def book(element: Element, line: int) -> Entry:
    """A <PubmedBookArticle>: a chapter, or a whole book."""
    document = _children(element.find("BookDocument"))
    whole = _children(document.get("Book"))
    fields = _shared(document, whole | document, document.get("ArticleIdList"))
    fields |= {
        "title": fields["title"] or text(whole.get("BookTitle")),
        "year": _date(whole.get("PubDate")) or _date(document.get("ContributionDate")),
        "journal": text(whole.get("BookTitle" if fields["title"] else "CollectionTitle")),
        "publication_types": list(map(text, element.iterfind("BookDocument/PublicationType"))),
    }
    return Entry(line, fields, _keywords(document))


def text(element: Element | None) -> str:
    """All the text inside an element, through italics, subscripts and MathML."""
    if element is None:
        return ""
    if not len(element):
        return element.text or ""
    for formula in element.iter("{*}math"):
        # Its annotations repeat the formula in TeX, and its white space is only layout.
        symbols = [
            (part.text or "").strip()
            for part in formula.iter("{*}*")
            if "annotation" not in part.tag
        ]
        formula.clear(keep_tail=True)
        formula.text = "".join(symbols)
    return "".join(element.itertext())


def _children(element: Element | None) -> dict[str, Element]:
    """The first child of each name. One pass is far quicker than a search for each."""
    return {} if element is None else {child.tag: child for child in reversed(element)}


def _shared(
    citation: dict[str, Element], paper: dict[str, Element], ids: Element | None
) -> dict[str, Value]:
    pmid = citation.get("PMID")
    version = "1" if pmid is None else pmid.get("Version", "1")
    revised = "".join(text(part).strip().zfill(2) for part in citation.get("DateRevised", ()))
    dois = [text(id) for id in (() if ids is None else ids) if id.get("IdType") == "doi"]
    dois += [text(id) for id in _all(paper, "ELocationID") if id.get("EIdType") == "doi"]
    pages = _children(paper.get("Pagination"))
    return {
        "pmid": text(pmid),
        "doi": dois[0] if dois else "",
        "revision": f"{version:0>2}/{revised}",
        "title": text(paper.get("ArticleTitle")) or text(paper.get("VernacularTitle")),
        "abstract": _abstract(paper.get("Abstract")) or _other_abstract(citation),
        "authors": list(map(_author, paper.get("AuthorList", ()))),
        "language": list(map(text, _all(paper, "Language"))),
        "pages": text(pages.get("MedlinePgn")) or text(pages.get("StartPage")),
    }


def _all(children: dict[str, Element], tag: str) -> list[Element]:
    return [children[tag], *children[tag].itersiblings(tag)] if tag in children else []


def _abstract(element: Element | None) -> str:
    sections = []
    for section in () if element is None else element.iterchildren("AbstractText"):
        label, content = section.get("Label", ""), text(section)
        sections.append(f"{label}: {content}" if label not in ("", "UNLABELLED") else content)
    return " ".join(sections).strip()


def _other_abstract(citation: dict[str, Element]) -> str:
    """The English abstract that an indexing partner wrote, for a paper with none of its own."""
    others = _all(citation, "OtherAbstract")
    return next((_abstract(other) for other in others if other.get("Language", "eng") == "eng"), "")


def _author(element: Element) -> str:
    name = _children(element)
    if "LastName" not in name:
        return text(name.get("CollectiveName"))
    given = text(name.get("ForeName")) or text(name.get("Initials"))
    return f"{text(name['LastName'])}, {given}".rstrip(", ")


def _date(element: Element | None) -> str:
    """<Year> comes first in a date, and so does its stand-in <MedlineDate>."""
    return text(element[0]) if element is not None and len(element) else ""


def _keywords(citation: dict[str, Element]) -> dict[str, str]:
    words = [" ".join(text(word).split()) for word in citation.get("KeywordList", ())]
    return {"keywords": "; ".join(words)} if words else {}
