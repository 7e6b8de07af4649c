"""The column names of tables and JSON, as data. Case, spaces and punctuation do not count."""

ALIASES = {
    "id": "id, record id, paper id, nct number",
    "title": "title, article title, document title, paper title, primary title, item title, "
    "study title, title primary, titles, ti, t1, titel, titre, titulo, titolo, display name",
    "abstract": "abstract, abstract note, abstract text, article abstract, paper abstract, "
    "abstracts, ab, n2, notes abstract, abstract inverted index, brief summary, summary, resume, "
    "resumen, resumo, zusammenfassung, abstract 1, dc description, description, text",
    "year": "year, publication year, pub year, published year, year published, py, yr, "
    "year of publication, publication date, date of publication, pub date, date published, "
    "published, issued, published print, published online, "
    "cover date, prism cover date, date, dp, y1, jahr, annee, ano, start date",
    "journal": "journal, journal title, journal name, source title, source title/anthology title, "
    "journal/book, publication title, container title, secondary title, full journal name, "
    "periodical, periodical full, publication name, prism publication name, source display name, "
    "jt, jf, jn, t2, so, jo, venue, book title, publication, revue, revista, zeitschrift, source",
    "authors": "authors, author, author(s), author names, author list, author string, "
    "authors primary, first authors, au, a1, creators, author full names, autoren, auteurs",
    "pmid": "pmid, pubmed id, medline pmid, pubmed, pmids, pubmed ids, pubmed identifier, "
    "pmid number, pm",
    "doi": "doi, di, do, doi link, doi url, digital object identifier",
    "mesh": "mesh, mesh terms, mesh headings, mesh descriptors, medical subject headings, mh",
    "label": "label",
    "publication_types": "publication types, document type, dt, publication type, doctype, "
    "article type, pub type, pub types, pt",
    "language": "language, languages, article language, language of original document, la, lg",
    "retracted": "retracted, is retracted",
    "revision": "pubmed revision",
    "volume": "volume, vol, vl, journal volume, prism volume",
    "issue": "issue, ip, issue number, prism issue identifier",
    "pages": "pages, page, pagination, page info, prism page range, first page, page start, "
    "start page, bp",
}
"""For each field, its names from the surest to the least sure."""

COPIED = {
    "decision": "decision, asreview label, included, label included, final included",
    "keywords": "keywords, author keywords, authors keywords, keyword, key words, manual tags, kw",
    "affiliations": "affiliations, affiliation, author affiliations, author addresses, addresses, "
    "author address, authors (raw affiliation)",
    "pmcid": "pmcid, pmc, pubmed central id",
    "article_number": "article number, art no, article no",
    "last_page": "last page, page end, end page",
    "reference_type": "reference type, item type, type of reference, entry type, type",
    "notes": "notes, note",
}
"""Fields whose columns also stay among the user's own, under the user's own headers."""

TAGS = {
    "A2": "editors, editor, book editors",
    "PB": "publisher, book publisher",
    "CY": "place, place published, publisher city, publisher place",
    "SN": "issn, isbn, eissn, issns, isbn/issn, journal issn",
    "J2": "journal abbreviation, abbreviated source title, journal iso abbreviation",
    "DA": "publication date, date of publication, pub date, date published",
    "ET": "edition",
    "UR": "url, link, links, pubmed url, pubmed link, study url, embase link, plink",
    "L1": "file attachments",
    "AN": "accession number, central id, embase accession id, eid, ut (unique wos id)",
    "TT": "original title",
}
"""Columns that have a tag of their own in RIS."""

OWN_SIGNS = {"publicationtypes", "retracted", "label", "source"}
OWN = (
    *("concern", "withdrawn", "major_topics", "chemicals", "affiliations", "reference_type"),
    "article_number",
)
"""Fields of our own tables and JSON lines, which have all of OWN_SIGNS."""

VAGUE = {"summary", "description", "text", "date", "startdate", "displayname"}
"""Aliases that give way to a header with the field's own name in it."""
LOOSE_WORDS = ("title", "abstract", "year", "authors", "pmid", "doi")
"""Failing an alias, a short header that holds one of these words names that field..."""
OTHER_WORDS = (
    "journal source book series conference short original has no with count length words number "
    "screening screen screened decision include included exclude reason language url link id "
    "type available status job review address addresses affiliation affiliations theme index "
    "counts by"
)
"""...unless it also holds one of these."""

FALSE_FRIENDS = (
    ({"ti", "pt", "de"}, {"id", "pt"}),  # Web of Science: Keywords Plus, and a one-letter code
    ({"ti", "ut"}, {"id", "pt"}),
    ({"ti", "ui"}, {"id", "mh"}),  # Ovid: key concepts, and headings that may not be MeSH
)
"""In a table with all of the first headers, the second do not mean what they do elsewhere."""

WEB_OF_SCIENCE_SIGNS = {"pt", "ti", "ut"}
WEB_OF_SCIENCE = {
    **{"is": "issue", "ep": "lastpage", "ar": "articlenumber", "de": "keywords", "be": "editors"},
    **{"c1": "affiliations", "pu": "publisher", "pi": "place", "sn": "issn", "bn": "isbn"},
    **{"ji": "journalabbreviation", "ut": "accessionnumber"},
}
"""What two letters mean in a table with all of WEB_OF_SCIENCE_SIGNS."""

NEEDS = {
    "source": {"volume", "citationcount"},  # Alone, a source is a database.
    **{name: {"studytitle", "briefsummary", "conditions"} for name in ("nctnumber", "startdate")},
    **{
        name: {"asreviewranking", "asreviewprior", "asreviewtime", "asreviewnote"}
        for name in ("included", "labelincluded", "finalincluded")
    },
}
"""Headers that name their field only beside one of the others."""

SPARE = {"journal": "booktitle", "title": "displayname", "abstract": "abstractinvertedindex"}
"""Where a field's own cell is empty, this column stands in."""

PUBMED_CSV = {"pmid", "title", "journalbook"}

NOT_TEXT = (
    "affiliat address author editor institution organi sponsor collaborator location conference "
    "journal source publisher series reference cit fund grant acknowledg conflict copyright licen "
    "keyword term subject categor topic concept mesh tag chemical area url link file given"
)
"""A column whose header has a word that starts so holds neither titles nor abstracts."""
