import exports
import pytest
from exports import PAPERS, Notes, essentials

from pubthemes.records import Unreadable
from pubthemes.sources.readers import tag_lines


def ris(*lines):
    return "\n".join(["TY  - JOUR", "TI  - A title", *lines, "ER  - ", ""])


def test_pubmed_fields(read):
    (paper,) = read(
        "PMID- 123\nLR  - 20200102\nDP  - 1998 Dec-1999 Jan\nTI  - One\n      title.\n"
        "LID - S01 [pii]\nLID - 10.1000/x(1) [doi]\nAB  - Tested for\n      HIV - and\n"
        "      AB  - blood.\nFAU - Roe, Ann\nAU  - Roe A\nLA  - eng\nLA  - fre\nPT  - Review\n"
        "PT  - Retracted Publication\nJT  - Gut\nMH  - *Asthma/drug therapy/*genetics\n"
        "MH  - Receptors,\n      Opioid\n"
    )
    assert (paper.title, paper.abstract) == ("One title.", "Tested for HIV - and AB - blood.")
    assert (paper.year, paper.journal, paper.doi) == (1998, "Gut", "10.1000/x(1)")
    assert (paper.authors, paper.language) == (("Roe, Ann",), "eng; fre")
    assert paper.mesh == ("Asthma", "Receptors, Opioid")
    assert paper.publication_types == ("Review", "Retracted Publication")
    assert paper.retracted


def test_a_book_has_its_title_in_bti_and_no_last_line(read):
    notes = Notes()
    books = "PMID- 1\nBTI - A book\n\nPMID- 2\nTI  - A chapter\nBTI - A book"
    papers = read(exports.pubmed(PAPERS) + books, progress=notes)
    assert [paper.title for paper in papers[2:]] == ["A book", "A chapter"]
    assert notes.notes == []


def test_pmc_records_may_lack_a_pmid(read):
    papers = read("PMC - PMC1\nPMID- 1\nTI  - One\nSO  - J.\n\nPMC - PMC2\nTI  - Two\nSO  - J.\n")
    assert [(paper.pmid, paper.title) for paper in papers] == [("1", "One"), ("", "Two")]


def test_embase_and_ovid_tags(read):
    (paper,) = read("TY  - JOUR\nT1  - One\nN2  - Text.\nY1  - 2020//\nA1  - Roe, A.\nER  -\n")
    assert (paper.title, paper.abstract, paper.year) == ("One", "Text.", 2020)
    assert paper.authors == ("Roe, A.",)


@pytest.mark.parametrize(
    "lines",
    [
        ("C5  - 31000001", "DB  - Embase"),
        ("C2  - 31000001", "DB  - Scopus"),
        ("C3  - PUBMED 31000001,EMBASE 600000001",),
        ("AN  - 31000001", "DP  - NLM", "C2  - 4000000"),
        ("AN  - MEDLINE:31000001",),
        ("ID  - 31000001", "DB  - Ovid MEDLINE(R)"),
        ("UR  - https://pubmed.ncbi.nlm.nih.gov/31000001/",),
        ("L2  - http://ovidsp.example/ovidweb.cgi?T=JS&D=med17&NEWS=N&AN=31000001",),
        ("ER  -", "", "Link to the External Link Resolver: http://x.example/?id=pmid:31000001"),
        ("N1  - Entry Date: 2020. PMID: NLM31000001.",),
    ],
)
def test_where_ris_keeps_the_pmid(read, lines):
    text = ris(*lines)
    assert read(text.removesuffix("ER  - \n") if "ER  -" in lines else text)[0].id == "31000001"


@pytest.mark.parametrize(
    "lines",
    [
        ("AN  - 31000001", "DB  - Embase"),
        ("AN  - 31000001", "DB  - PubMed Central"),
        ("C2  - PMC4000000",),
        ("C5  - 1",),
        ("ID  - 31000001",),
        ("N1  - Comment in: Gut. 2020; PMID: 31000001",),
    ],
)
def test_other_numbers_are_not_pmids(read, lines):
    assert read(ris(*lines))[0].pmid == ""


def test_a_record_number_is_the_id_only_for_want_of_a_better(read):
    papers = read(ris("ID  - 7") + ris("ID  - 8", "DO  - https://doi.org/10.1000/x"))
    assert [paper.id for paper in papers] == ["7", "10.1000/x"]


def test_lines_between_records_are_in_none(read):
    between = "\nLink to the Ovid Full Text: http://x.example\n\n2.\nProvider: Wiley\n\n"
    assert essentials(read("1.\n" + between.join(exports.ris([p]) for p in PAPERS))) == PAPERS


def test_a_missing_er_loses_nothing(read):
    assert essentials(read(exports.ris(PAPERS).replace("ER  - \n", "", 1))) == PAPERS
    notes = Notes()
    assert (
        essentials(read(exports.ris(PAPERS).removesuffix("ER  - \n\n"), progress=notes)) == PAPERS
    )
    assert "line 8, has no ER line" in notes.notes[0]


def test_every_ab_is_kept_but_a_copyright_statement(read):
    text = ris("AB  - First.", "MS - patients.", "AB  - Second.", "AB  - Copyright of Gut is ours")
    assert read(text)[0].abstract == "First. MS - patients. Second."


@pytest.mark.parametrize("tag", ["AB - ", "AB\xa0\xa0-\xa0", "AB  – ", "  AB  - ", "AB  -"])
def test_untidy_tags(read, tag):
    assert read(ris(f"{tag}Text."))[0].abstract == "Text."


def test_screening_notes_and_keywords_are_kept(read):
    text = ris("N1  - ASReview_relevant", "KW  - one", "two", "C1  - maybe", "SP  - 3", "EP  - 9")
    assert read(text)[0].columns == {
        "notes": "ASReview_relevant",
        "keywords": "one; two",
        "custom 1": "maybe",
        "pages": "3-9",
    }


def test_a_record_with_no_content_is_reported_with_its_line(read):
    papers = read(ris() + "\nTY  - JOUR\nPY  - 2020\nER  - \n" + ris())
    assert len(papers) == 2
    reason = "it has no title, abstract or identifier"
    assert papers.intake.unreadable == (Unreadable("input.dat", 5, reason),)


def test_web_of_science_wraps_text_and_lists_authors(read):
    (paper,) = read("PT J\nAU Roe, A\n   Poe, B\nTI One\n   title\nID KEYWORDS\nUT WOS:1\nER\n\nEF")
    assert (paper.id, paper.title, paper.authors) == ("WOS:1", "One title", ("Roe, A", "Poe, B"))


@pytest.mark.parametrize(("database", "mesh"), [("Ovid MEDLINE(R)", ("Asthma",)), ("Embase", ())])
def test_ovid_headings_are_mesh_only_in_medline(read, database, mesh):
    (paper,) = read(f"<1>\nDB  - {database}\nUI  - 31000001\nTI  - One\nMH  - *Asthma/dt [Drug]\n")
    assert (paper.mesh, bool(paper.pmid)) == (mesh, bool(mesh))


def test_ovid_with_its_field_names_spelled_out(read):
    (paper,) = read(
        "<1>\nUnique Identifier\n  31000001\nTitle\n  One.\nSource\n  Gut. 5(1):3, 2019 Jan.\n"
        "Abstract\n  Text.\nInstitution\n  A clinic.\n"
    )
    assert (paper.pmid, paper.title, paper.abstract) == ("31000001", "One.", "Text.")
    assert (paper.journal, paper.year) == ("Gut", 2019)


def test_two_formats_in_one_file_are_refused(refusal):
    text = exports.ris(PAPERS) + exports.pubmed(PAPERS)
    assert "from RIS into PubMed format at line 15" in refusal(text)
    assert "from PubMed format into RIS" in refusal(exports.pubmed(PAPERS) + exports.ris(PAPERS))


def test_a_table_appended_to_ris_is_reported(read):
    papers = read(exports.ris(PAPERS) + exports.table(PAPERS * 5))
    assert [bad.line for bad in papers.intake.unreadable] == [8]


@pytest.mark.parametrize("write", [exports.pubmed, exports.ris, exports.web_of_science])
def test_a_large_file_is_cut_into_pieces_without_a_trace(read, monkeypatch, write):
    text = write(PAPERS * 3) + write([dict.fromkeys(PAPERS[0], "")])
    whole = read(text)
    assert len(whole.intake.unreadable) == 1
    for size in range(20, 200, 7):
        monkeypatch.setattr(tag_lines, "_PIECE", size)
        assert read(text) == whole


def test_capitals_on_a_wrapped_line_that_lost_its_indent(read):
    (paper,) = read("PMID- 1\nAB - Tested for\nHIV - and\nDNA-binding.\nAD - A zoo.\nTI - One\n")
    assert (paper.title, paper.abstract) == ("One", "Tested for HIV - and DNA-binding.")


@pytest.mark.parametrize(
    "line", ["ER  - positive ones too.", "AD - related loss was rare.", "TY - a kind of yam."]
)
def test_a_wrapped_line_that_looks_tagged_is_text(read, line):
    (paper,) = read(ris("AB  - Text.", line, "PY - 2020"))
    assert (paper.abstract, paper.year) == (" ".join(["Text.", *line.split()]), 2020)


@pytest.mark.parametrize("closes", ["ER  - \n", ""])
@pytest.mark.parametrize("place", range(4))
def test_ty_may_stand_anywhere(read, place, closes):
    tags = ["AU  - Roe {0}\n", "TI  - Title {0}\n", "PY  - 202{0}\n"]
    record = "".join([*tags[:place], "TY  - BOOK\n", *tags[place:], closes])
    papers = read("".join(map(record.format, range(3))))
    assert [(p.authors, p.title, p.year, p.reference_type) for p in papers] == [
        ((f"Roe {n}",), f"Title {n}", 2020 + n, "BOOK") for n in range(3)
    ]


def test_a_second_ty_splits_nothing(read):
    assert [p.year for p in read(ris("TY  - Article", "PY  - 2020"))] == [2020]


def test_cochrane_text_with_no_numbering_and_a_line_like_a_tag(read):
    papers = read("ID: CN-1\nTI: One\nAB: Text\nOR: 1.5\nKY: a; b\n\nID: CN-2\nTI: Two\n")
    assert [(p.text, p.keywords) for p in papers] == [
        ("One Text OR: 1.5", ("a", "b")),
        ("Two ", ()),
    ]


def test_an_er_in_mid_record_ends_nothing(read):
    one, two = read(
        ris("AB  - Either", "ER -", "or not.", "KW  - a", "ER - positive", "PY  - 2020") + ris()
    )
    assert (one.abstract, one.keywords, one.year) == (
        "Either ER - or not.",
        ("a ER - positive",),
        2020,
    )
    assert two.title == "A title"


def test_tags_typed_by_hand_among_tidy_ones(read):
    (paper,) = read(
        ris("JO - Journal of the sleep society", "AB  - Text.", "AU - van der Berg, Ann")
    )
    assert (paper.journal, paper.authors) == (
        "Journal of the sleep society",
        ("van der Berg, Ann",),
    )
