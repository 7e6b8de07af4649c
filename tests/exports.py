"""The same invented papers, written in each format that pubthemes reads."""

import csv
import io
import json
import textwrap
from xml.sax.saxutils import escape

from pubthemes.progress import Progress

PAPERS = [
    {
        "pmid": "31000001",
        "title": "Café noise and sleep in naïve wombats",
        "abstract": 'Wombats slept less, as the keepers said: "far less" by 40% at 5 µm.',
        "year": 2019,
    },
    {
        "pmid": "31000002",
        "title": "Burrow depth predicts kidney stones",
        "abstract": "Deep burrows were dry; stones followed in one of every three animals.",
        "year": 2021,
    },
]


def essentials(records):
    return [{name: getattr(record, name) for name in PAPERS[0]} for record in records]


def _each(template, papers, quote=str):
    return "".join(template.format(**{k: quote(str(v)) for k, v in p.items()}) for p in papers)


def pubmed(papers):
    template = (
        "PMID- {pmid}\nOWN - NLM\nDP  - {year} Feb\nTI  - {title}\nAB  - {abstract}\nSO  - J.\n\n"
    )
    return _each(template, papers, lambda text: "\n      ".join(_wrapped(text)))


def _wrapped(text):
    return textwrap.wrap(text, 30, break_long_words=False, break_on_hyphens=False)


def article(pmid, title="", abstract="", year=2020, version=1, inside=""):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        f"<Journal><JournalIssue><PubDate><Year>{year}</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle>"
        f"<Abstract><AbstractText>{abstract}</AbstractText></Abstract>"
        f"</Article>{inside}</MedlineCitation></PubmedArticle>\n"
    )


def article_set(*articles):
    return f'<?xml version="1.0"?>\n<PubmedArticleSet>\n{"".join(articles)}</PubmedArticleSet>\n'


def pubmed_xml(papers):
    return article_set(*(article(**{k: escape(str(v)) for k, v in p.items()}) for p in papers))


def endnote_xml(papers):
    template = (
        "<record><titles><title><style>{title}</style></title></titles>"
        "<dates><year><style>{year}</style></year></dates>"
        "<accession-num><style>{pmid}</style></accession-num>"
        "<abstract><style>{abstract}</style></abstract></record>\n"
    )
    return f"<xml><records>{_each(template, papers, escape)}</records></xml>\n"


def ris(papers):
    return _each(
        "TY  - JOUR\nTI  - {title}\nPY  - {year}\nAN  - {pmid}\nAB  - {abstract}\nER  - \n\n",
        papers,
    )


def web_of_science(papers):
    records = _each("PT J\nTI {title}\nAB {abstract}\nPY {year}\nPM {pmid}\nER\n\n", papers)
    return f"FN Clarivate Analytics Web of Science\nVR 1.0\n{records}EF\n"


def ovid(papers):
    return _each(
        "<1. >\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - {pmid}\nTI  - {title}\n"
        "AB  - {abstract}\nYR  - {year}\n\n",
        papers,
    )


def endnote(papers):
    return _each("%0 Journal Article\n%T {title}\n%D {year}\n%M {pmid}\n%X {abstract}\n\n", papers)


def cochrane(papers):
    return _each(
        "Record #1 of 9\nID: CN-1\nTI: {title}\nYR: {year}\nPM: PUBMED {pmid}\nAB: {abstract}\n\n",
        papers,
    )


def refworks(papers):
    return _each(
        "RT Journal Article\nT1 {title}\nYR {year}\nPMID {pmid}\nAB {abstract}\n\n", papers
    )


def abstract_text(papers):
    return _each(
        "1. J Zool. {year} Mar;1(2):3-4.\n\n{title}\n\nRoe A(1), Poe BC.\n\n{abstract}\n\n"
        "PMID: {pmid}\n\n\n",
        papers,
    )


def bibtex(papers):
    return _each(
        "@article{{k{pmid},\n title = {{{title}}},\n abstract = {{{abstract}}},\n"
        " year = {year},\n pmid = {{{pmid}}}\n}}\n",
        papers,
    )


def json_lines(papers):
    return "".join(json.dumps(paper, ensure_ascii=False) + "\n" for paper in papers)


def table(papers, separator=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(papers[0]), delimiter=separator, lineterminator="\n")
    writer.writeheader()
    writer.writerows(papers)
    return text.getvalue()


def tab_table(papers):
    return table(papers, "\t")


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


WRITERS = (
    *(pubmed, ris, web_of_science, ovid, endnote, abstract_text, bibtex, json_lines),
    *(cochrane, refworks, table, tab_table, pubmed_xml, endnote_xml),
)


class Notes(Progress):
    """Keeps what a job says."""

    def __init__(self):
        self.notes, self.totals, self.steps = [], {}, 0

    def stage(self, name, total=None):
        self.totals[name], self.steps = total, 0

    def advance(self, steps=1):
        self.steps += steps

    def note(self, message):
        self.notes.append(message)
