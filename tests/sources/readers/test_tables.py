import datetime
import io
import zipfile

import exports
import openpyxl
import pytest
from exports import PAPERS, Notes, essentials, workbook

from pubthemes.errors import InputError, UsageError


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "above",
    [
        "",
        "sep=;\n",
        '"SEARCH QUERY","wombat:ti"\n-----\n\n',
        "Title,My review\nAbstract screening\n,,\n",
    ],
)
def test_separators_and_rows_above_the_header(read, separator, above):
    assert essentials(read(above + exports.table(PAPERS, separator))) == PAPERS


@pytest.mark.parametrize(
    "header",
    [
        "PMID,TITLE,ABSTRACT,YEAR",
        " PubMed ID , Article Title , Abstract Note , Publication Year ",
        "medline_pmid,primary_title,abstractText,pub-date",
        "PM,TI,AB,PY",
        "PMID number,Title of paper,Abstract (English),Year of study",
    ],
)
def test_column_names(read, header):
    assert essentials(read(header + "\n" + exports.table(PAPERS).partition("\n")[2])) == PAPERS


def test_the_surest_name_wins_and_other_columns_are_kept(read):
    (paper,) = read(
        "Source title,Title screening,Summary,Abstract,Title,Source,Decision,Decision,\n"
        "Gut,yes,Short,Long,One,Scopus,include,exclude,stray\n"
    )
    assert (paper.title, paper.abstract, paper.journal) == ("One", "Long", "Gut")
    assert paper.extra == {
        **{"Title screening": "yes", "Summary": "Short", "Source": "Scopus"},
        **{"Decision": "include", "Decision (8)": "exclude", "column 9": "stray"},
    }


def test_source_is_the_journal_only_in_a_citation(read):
    assert read("Title,Source,Volume\nOne,Gut,3\n")[0].journal == "Gut"
    assert read("Title,Source\nOne,Embase\n")[0].journal == ""


def test_naming_the_columns(read):
    text = "Heading,Body,Abstract\nOne,Text,Other\n"
    (paper,) = read(text, columns={"title": "heading", "abstract": "Body"})
    assert (paper.title, paper.abstract, paper.extra) == ("One", "Text", {"Abstract": "Other"})
    with pytest.raises(InputError, match=r"'Bodi'.*Heading, Body"):
        read(text, columns={"abstract": "Bodi"})
    with pytest.raises(UsageError, match="no field 'abstrct'"):
        read(text, columns={"abstrct": "Body"})


def test_empty_rows_rules_and_totals_are_not_papers(read):
    papers = read("id,title,cited\n\n,,\n---,---,---\n1,One,3\n , \nTotal,,3\n")
    assert [paper.title for paper in papers] == ["One"]
    assert [(bad.line, bad.reason) for bad in papers.intake.unreadable] == [
        (7, "it is a row of totals")
    ]


def test_web_of_science_has_a_trailing_tab_and_literal_quotes(read):
    rows = ['J\tRoe, A\t"Omics"\tKEYS\t"Open\tWOS:1\t', 'J\t\tA 5" cut\tKEYS\tShut"\tWOS:2\t']
    papers = read("\r\n".join(["PT\tAU\tTI\tID\tAB\tUT", *rows]).encode("utf-16"))
    assert [(p.title, p.abstract) for p in papers] == [('"Omics"', '"Open'), ('A 5" cut', 'Shut"')]
    assert papers[0].id != papers[1].id


def test_web_of_science_saved_by_a_spreadsheet(read):
    (paper,) = read('PT\tAU\tTI\tUT\nJ\t"Roe, A; Poe, B"\t"One, two"\tWOS:1\n')
    assert (paper.title, paper.authors) == ("One, two", ("Roe, A", "Poe, B"))


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("title", ['"Omics" in use', '"Unclosed', 'A 5" cut'])
def test_a_stray_quotation_mark_swallows_nothing(read, title, separator):
    rows = f"title,year\n{title},2001\nTwo,2002\nThree,2003\n".replace(",", separator)
    assert [(p.title, p.year) for p in read(rows)] == [
        (title, 2001),
        ("Two", 2002),
        ("Three", 2003),
    ]


def test_quotation_marks_that_were_not_doubled(read):
    assert read('title,year\n"The "best", surely",2001\nTwo,2002\n')[-1].title == "Two"
    assert read('title,year\n"The "best" one, surely",2001\n')[0].title == 'The "best" one, surely'


def test_a_row_with_too_many_cells_is_reported_with_its_line(read):
    papers = read('title,abstract\nOne,"Two\nlines"\nThree, four,Text\nFive,Text\n')
    assert [paper.title for paper in papers] == ["One", "Five"]
    assert [bad.line for bad in papers.intake.unreadable] == [4]


def test_guards_against_formulas_are_removed(read):
    (paper,) = read('title,date\n\'=Top,="4/3/2024"\n')
    assert (paper.title, paper.year) == ("=Top", 2024)


def test_a_value_that_is_not_understood_is_kept_not_guessed(read):
    (paper,) = read("title,date,pmid\nOne,03/04/05,3.1E+07\n")
    assert (paper.year, paper.pmid) == (None, "")
    assert paper.extra == {"year as given": "03/04/05", "pmid as given": "3.1E+07"}


def test_a_workbook(read):
    notes = Notes()
    content = workbook(
        About=[["Title", "My review"]],
        PubMed=[
            ["Search"],
            [],
            ["PMID", "Title", "Date"],
            [31000001, 1984, datetime.date(2019, 3, 4)],
        ],
        Embase=[[], ["Title", "Year"], ["Two", 2020.0], [None, 2021]],
    )
    papers = read(content, progress=notes)
    assert [(p.pmid, p.title, p.year) for p in papers] == [
        ("31000001", "1984", 2019),
        ("", "Two", 2020),
    ]
    assert [bad.line for bad in papers.intake.unreadable] == [4]
    assert "'About' lists no papers" in notes.notes[0]


def test_a_sheet_of_ids_beside_the_papers_is_no_list_to_fetch(read):
    notes = Notes()
    content = workbook(
        Papers=[["PMID", "Title"], [31000001, "One"]],
        Findings=[["PMID", "Year", "Sentence"], [31000001, 2019, "It works."]],
    )
    papers = read(content, progress=notes)
    assert [paper.title for paper in papers] == ["One"] and not papers.intake.merges
    assert len(notes.notes) == 1 and "'Findings' has no titles" in notes.notes[0]


def test_workbooks_and_archives_that_list_no_papers(refusal):
    assert "(Name, Price)" in refusal(workbook(Fruit=[["Name", "Price"], ["pear", 3]]))
    assert "empty" in refusal(workbook(Blank=[]))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("refs.ris", exports.ris(PAPERS))
    assert "unpack it" in refusal(content.getvalue())


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(("opens", "closes"), [(0, 0), (1, 1), (1, 0), (0, 1)])
@pytest.mark.parametrize("between", [0, 2])
def test_two_stray_quotation_marks_swallow_no_rows(read, separator, opens, closes, between):
    rows = [[f"Title {n}", f"Text {n}", "2020"] for n in range(between + 3)]
    rows[0][opens], rows[-2][closes] = '"' + rows[0][opens], rows[-2][closes] + '"'
    papers = read("".join(f"{separator.join(r)}\n" for r in [["title", "abstract", "year"], *rows]))
    assert [[p.title, p.abstract, str(p.year)] for p in papers] == rows


def test_stray_quotation_marks_in_one_row_join_no_cells(read):
    (paper,) = read('title\tabstract\tyear\n"One\tA cut of 5"\t2020\n')
    assert (paper.title, paper.abstract, paper.year) == ('"One', 'A cut of 5"', 2020)


def test_a_cell_of_several_lines_with_commas_is_one_cell(read):
    text = "We saw 1,200 wombats.\nOf these, 1,100 slept.\nSo, all is well."
    assert [p.abstract for p in read(f'title,abstract\nOne,"{text}"\n')] == [" ".join(text.split())]


def test_a_book_title_stands_in_for_the_journal(read):
    assert read("title,journal,booktitle\nOne,,Atlas\n")[0].journal == "Atlas"


def test_a_far_cell_moves_no_other_and_scattered_ones_are_refused(read, refusal):
    def sheet(cells):
        book = openpyxl.Workbook()
        for (row, column), value in cells.items():
            book.active.cell(row, column, value)
        book.save(content := io.BytesIO())
        return content.getvalue()

    near = {(3, 2): "title", (3, 5): "year", (4, 2): "One", (4, 5): 2020, (6, 5): 2021}
    papers = read(sheet(near | {(900_000, 2): "Far", (1_048_576, 16_384): "x"}))
    assert [(paper.title, paper.year) for paper in papers] == [("One", 2020), ("Far", None)]
    assert [bad.line for bad in papers.intake.unreadable] == [6, 1_048_576]
    assert "scatters" in refusal(sheet(near | {(n, n): 1 for n in range(10, 3000)}))


def test_a_citation_as_pandas_writes_it_and_accents_as_a_mac_does(read):
    (paper,) = read("title,volume,page start,page end\nCafe\u0301,12.0,3.0,9.0\n")
    assert (paper.title, paper.volume, paper.pages) == ("Caf\xe9", "12", "3-9")


@pytest.mark.parametrize("rest", ["", ", 2020"])
def test_stray_quotation_marks_in_a_list_of_titles_or_one_typed_by_hand(read, rest):
    rows = "".join(f"{title}{rest}\n" for title in ('"One', "Two", 'Three"'))
    assert len(read(f"title{rest and ', year'}\n{rows}")) == 3


def test_an_empty_title_gives_way_to_openalexs_display_name(read):
    assert read("title,display_name\n,One\n")[0].title == "One"
