"""The column names of tables and JSON, as data. Case, spaces and punctuation do not count."""

ALIASES = {
    "id": "id, record id, paper id",
    "title": "title, article title, document title, paper title, primary title, item title, "
    "study title, title primary, titles, ti, t1, titel, titre, titulo, titolo",
    "abstract": "abstract, abstract note, abstract text, article abstract, paper abstract, "
    "abstracts, ab, n2, notes abstract, summary, resume, resumen, resumo, zusammenfassung, "
    "abstract 1, description, text",
    "year": "year, publication year, pub year, published year, year published, py, yr, "
    "year of publication, publication date, date of publication, pub date, date published, "
    "published, issued, cover date, date, dp, y1, jahr, annee, ano",
    "journal": "journal, journal title, journal name, source title, journal/book, publication "
    "title, container title, secondary title, full journal name, periodical, periodical full, "
    "jt, jf, jn, t2, so, jo, venue, book title, publication, "
    "primary location source display name, source",
    "authors": "authors, author, author(s), author names, author list, author string, "
    "authors primary, first authors, au, a1, creators, author full names, autoren, auteurs, "
    "authorships author display name",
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
    "volume": "volume, vol, vl, biblio volume",
    "issue": "issue, ip",
    "pages": "pages, page, first page, page start, start page, bp, biblio first page",
}
"""For each field, its names from the surest to the least sure."""

VAGUE = {"summary", "description", "text", "date"}
"""Aliases that give way to a header with the field's own name in it."""
LOOSE_WORDS = ("title", "abstract", "year", "authors", "pmid", "doi")
"""Failing an alias, a short header that holds one of these words names that field..."""
OTHER_WORDS = (
    "journal source book series conference short original has no with count length words number "
    "screening screen screened decision include included exclude reason language url link id "
    "type available status job review address addresses affiliations theme"
)
"""...unless it also holds one of these."""

FALSE_FRIENDS = (
    ({"ti", "pt", "de"}, {"id", "pt"}),  # Web of Science: Keywords Plus, and a one-letter code
    ({"ti", "ut"}, {"id", "pt"}),
    ({"ti", "ui"}, {"id", "mh"}),  # Ovid: key concepts, and headings that may not be MeSH
)
"""In a table with all of the first headers, the second do not mean what they do elsewhere."""

NEEDS = {"source": "volume"}
"""The first header names its field only beside the second. Alone, a source is a database."""

PUBMED_CSV = {"pmid", "title", "journalbook"}
