"""JSON, BibTeX, PubMed's abstract text, PMID lists and PubTator."""

import json
import re

import pytest
from exports import PAPERS, essentials, json_lines

from pubthemes.sources import from_objects


def test_an_id_is_the_given_one_else_pmid_else_doi_else_a_hash(read):
    rows = [
        {"id": "007", "pmid": 1, "title": "a"},
        {"id": 0, "title": "a"},
        {"id": None, "pmid": 1, "doi": "10.1000/x", "title": "a"},
        {"doi": "https://doi.org/10.1000/x", "title": "a"},
        {"title": "a"},
    ]
    papers = read("\n".join(map(json.dumps, rows)))
    assert [paper.id for paper in papers[:4]] == ["007", "0", "1", "10.1000/x"]
    assert papers[0].pmid == "1" and papers[1].pmid == ""
    assert re.fullmatch("h[0-9a-f]{15}", papers[4].id)


def test_json_text_with_no_markup_is_left_as_it_is(read):
    row = {
        "title": " Two  spaces\u2028",
        "abstract": "R&D; p<0.05 and x>2, a<b>c, <LOD>\n",
        "mesh": ["A/b"],
        "seen": [1, 2],
    }
    (paper,) = read(json.dumps(row, ensure_ascii=False))
    assert (paper.title, paper.abstract, paper.mesh) == (row["title"], row["abstract"], ("A/b",))
    assert paper.extra == {"seen": "1; 2"}


def test_markup_goes_from_json_and_objects_as_from_csv_unless_offsets_must_hold(read):
    row = {"title": "Sj&ouml;gren <i>in vivo</i>", "abstract": "<jats:p>10<sup>3</sup>, p<0.05"}
    (clean,) = read(f'title,abstract\n{row["title"]},"{row["abstract"]}"\n')
    assert clean.text == "Sjögren in vivo 10^3, p<0.05"
    for (paper,) in (read(json.dumps(row)), from_objects([row])):
        assert (paper.id, paper.text) == (clean.id, clean.text)
    for (paper,) in (read(json.dumps(row), as_given=True), from_objects([row], as_given=True)):
        assert (paper.title, paper.abstract) == tuple(row.values())


def test_half_a_surrogate_pair_is_replaced(read):
    assert read('{"title": "a\\ud800 \\ud83d\\ude00"}')[0].title == "a\ufffd 😀"


def test_a_bad_json_line_costs_only_itself(read):
    papers = read('{"title": "One"}\n\n{"title": "Two\n7\n{"title": "Three"}\n{"title": }\n')
    assert [paper.title for paper in papers] == ["One", "Three"]
    assert [bad.line for bad in papers.intake.unreadable] == [3, 4, 6]


@pytest.mark.parametrize("whole", [PAPERS, {"count": 2, "results": PAPERS}])
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_json_list(read, whole, indent):
    assert essentials(read(json.dumps(whole, indent=indent))) == PAPERS


def test_csl_json(read):
    item = {
        "title": "One",
        "author": [{"family": "Roe", "given": "Ann"}],
        "issued": {"date-parts": [[2019, 3]]},
        "container-title": "Gut",
    }
    (paper,) = read(json.dumps([item]))
    assert (paper.authors, paper.year, paper.journal) == (("Roe, Ann",), 2019, "Gut")


@pytest.mark.parametrize("depth", [300, 100_000])
def test_the_limit_on_json_nesting(refusal, depth):
    assert "256 levels" in refusal('{"title": "a", "b": ' + "[" * depth + "]" * depth + "}\n")


def test_bibtex_with_repeated_fields_and_keys(read):
    papers = read('@article{k, title={One}, note={a}, note={b}}\n@article{k, TITLE="Two"}\n')
    assert [paper.title for paper in papers] == ["One", "Two"]
    assert papers.intake.unreadable == ()


def test_bibtex_becomes_plain_text(read):
    (paper,) = read(
        '@string{g = "Gut"}\n@article{k, title={{TNF}-$\\alpha$ in \\textit{E. coli}}, journal=g,\n'
        ' author={M{\\"u}ller, J and {Food and Drug Agency}}, doi={10.1000/a\\_b},\n'
        " abstract={Up 5\\% & then 7% for $3.}}\n"
    )
    assert (paper.title, paper.abstract) == ("TNF-α in E. coli", "Up 5% & then 7% for $3.")
    assert paper.authors == ("Müller, J", "Food and Drug Agency")
    assert (paper.journal, paper.doi) == ("Gut", "10.1000/a_b")


def test_a_broken_bibtex_entry_is_reported_with_its_line(read):
    papers = read(
        "@article{a, title={One}}\n@article{b,\n title={Two\n@article{c, title={Three}}\n"
    )
    assert [paper.title for paper in papers] == ["One", "Three"]
    assert [bad.line for bad in papers.intake.unreadable] == [2]


ABSTRACT_TEXT = """
1. Ann Wombat. 2020 Apr;27(4):463-467. doi: 10.1000/one. Epub 2020
Feb 26.

RETRACTED ARTICLE

[Sleep in
wombats].

[Article in German]

Roe A(1), de Poe BC(2).

Author information:
(1)A zoo.

Comment in
    Ann Wombat. 2020 May;27(5):750.

BACKGROUND: They sleep.

RESULTS: Deeply.

© 2020 The Zoo.

DOI: 10.1000/one
PMID: 31000001  [Indexed for MEDLINE]

Conflict of interest statement: None.

More on that.


2. Ann Wombat. 2021;28:1.

A letter.

[No authors listed]

PMID: 31000002


3. Wombat Anatomy.

Roe A(1).

In: Zoo Notes [Internet]. Hobart: Zoo Press; 2024 Jan.
2023 Aug 8.

The wombat is stout.

Copyright © 2024, Zoo Press.

PMID: 31000003
"""


def test_abstract_text(read):
    paper, letter, chapter = read(ABSTRACT_TEXT)
    assert (paper.title, paper.language) == ("[Sleep in wombats].", "German")
    assert paper.abstract == "BACKGROUND: They sleep. RESULTS: Deeply."
    assert (paper.journal, paper.year, paper.doi) == ("Ann Wombat", 2020, "10.1000/one")
    assert (paper.authors, paper.retracted) == (("Roe A", "de Poe BC"), True)
    assert (letter.title, letter.abstract, letter.authors) == ("A letter.", "", ())
    assert (chapter.title, chapter.abstract) == ("Wombat Anatomy.", "The wombat is stout.")
    assert (chapter.year, chapter.retracted) == (2023, False)
    assert (chapter.reference_type, chapter.journal) == ("CHAP", "Zoo Notes")
    assert paper.affiliations == ("A zoo.",)


@pytest.mark.parametrize(
    "text",
    [
        "31000001\n31000002\n",
        "31000001, 31000002",
        "PMID\n31000001\n\n31000002",
        "My papers\nPMID: 31000001\nPMID:31000002\n",
        "31000001[pmid] OR 31000002[pmid]",
        '"31,000,001"\n31000002.0 # seen\n',
        "https://pubmed.ncbi.nlm.nih.gov/31000001/\n31000002\n",
    ],
)
def test_pmid_lists(read, text):
    papers = read(text)
    assert [(p.id, p.title, p.abstract) for p in papers] == [
        ("31000001", "", ""),
        ("31000002", "", ""),
    ]
    assert (papers.intake.sources[0].format, papers.intake.unreadable) == ("PMID list", ())


def test_a_mistake_in_a_pmid_list_is_reported(read):
    papers = read("31000001\n3100000x\n31000002\n")
    assert [(bad.line, bad.reason) for bad in papers.intake.unreadable] == [
        (2, "'3100000x' is not a PMID")
    ]


def test_pubtator_keeps_its_offsets(read):
    first, second = read(
        "\n71|t|Two  spaces.\n71|a|Then asthma.\n71\t18\t24\tasthma\tDisease\tD1\n71\tCID\tD2\tD1\n"
        "\nnote-2|t|Title alone.\n"
    )
    assert (first.id, first.pmid, first.text[18:24]) == ("71", "71", "asthma")
    assert (second.id, second.pmid, second.abstract) == ("note-2", "", "")


def test_json_lines_below_a_bad_first_line(read):
    papers = read("not JSON\n" + json_lines(PAPERS))
    assert essentials(papers) == PAPERS
    assert [bad.line for bad in papers.intake.unreadable] == [1]


@pytest.mark.parametrize("wrap", [list, lambda cells: dict(enumerate(cells))])
def test_json_by_columns(read, wrap):
    columns = {name: wrap([paper[name] for paper in PAPERS]) for name in PAPERS[0]}
    assert essentials(read(json.dumps(columns))) == PAPERS


def test_bioc_json(read):
    passages = [
        {"infons": {"type": part}, "text": f"The {part}."} for part in ("title", "abstract")
    ]
    document = {"_id": "71|None", "id": "71", "passages": passages, "relations": [{}]}
    (paper,) = read(json.dumps({"PubTator3": [document]}))
    assert (paper.id, paper.text) == ("71", "The title. The abstract.")


def test_small_numbers_are_pmids_only_in_a_single_column(read, refusal):
    assert [paper.pmid for paper in read("101\n102\n")] == ["101", "102"]
    assert "no title" in refusal("1,2\n3,4\n")


def test_pubmeds_summary_text_is_named(refusal):
    assert "Summary (text)" in refusal("1: Roe A. A title. Gut. 2020;1:2. PMID: 31000001.\n")


def test_latex_commands_with_arguments_leave_the_arguments(read):
    (paper,) = read(r"@misc{k, title={See \href{a}{ b}, \frac{1}{ 2} and CO$_2$ for $5 or $10}}")
    assert paper.title == "See a b, 1 2 and CO_2 for $5 or $10"
