import gzip

import pytest
from exports import article, article_set

from pubthemes.errors import InputError
from pubthemes.sources import ExportFile, collect, limits


def test_text_runs_through_inline_tags_and_mathml(read):
    formula = (
        '<mml:math xmlns:mml="http://www.w3.org/1998/Math/MathML">\n <mml:semantics>\n'
        " <mml:mi>p</mml:mi>\n <mml:mo>&lt;</mml:mo> <mml:mn>1</mml:mn>"
        "<mml:annotation>p \\lt 1</mml:annotation></mml:semantics></mml:math>"
    )
    (paper,) = read(
        article_set(article(1, "<i>APOE</i> in CD4<sup>+</sup> cells", f"So {formula}."))
    )
    assert (paper.title, paper.abstract) == ("APOE in CD4+ cells", "So p<1.")


def test_every_section_of_a_structured_abstract(read):
    sections = 'Lead.</AbstractText><AbstractText Label="RESULTS">Good.'
    assert read(article_set(article(1, "T", sections)))[0].abstract == "Lead. RESULTS: Good."


def test_the_year_may_be_in_medlinedate(read):
    text = article_set(article(1)).replace(
        "<Year>2020</Year>", "<MedlineDate>Fall 1978-1979</MedlineDate>"
    )
    assert read(text)[0].year == 1978


def test_books_and_chapters(read):
    book = (
        "<PubmedBookArticle><BookDocument><PMID>{}</PMID><Book><BookTitle>Atlas</BookTitle>"
        "<PubDate><Year>2015</Year></PubDate></Book>{}<Abstract><AbstractText>Text.</AbstractText>"
        "</Abstract></BookDocument></PubmedBookArticle>"
    )
    papers = read(
        article_set(book.format(1, ""), book.format(2, "<ArticleTitle>Liver</ArticleTitle>"))
    )
    assert [(p.id, p.title, p.journal, p.year, p.abstract) for p in papers] == [
        ("1", "Atlas", "", 2015, "Text."),
        ("2", "Liver", "Atlas", 2015, "Text."),
    ]


def test_headings_and_retraction_but_not_the_ids_of_other_papers(read):
    inside = (
        '<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"><PMID>9</PMID>'
        "</CommentsCorrections></CommentsCorrectionsList><MeshHeadingList><MeshHeading>"
        "<DescriptorName>Asthma</DescriptorName><QualifierName>genetics</QualifierName>"
        "</MeshHeading></MeshHeadingList>"
    )
    cited = (
        "<PubmedData><ReferenceList><Reference><ArticleIdList>"
        '<ArticleId IdType="doi">10.1000/cited</ArticleId>'
        "</ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>"
    )
    (paper,) = read(article_set(article(1, inside=inside).replace("</PubmedArticle>", cited)))
    assert (paper.pmid, paper.doi, paper.mesh, paper.retracted) == ("1", "", ("Asthma",), True)


def test_deletions_are_accounted_for_and_are_not_records(read):
    deletion = "<DeleteCitation><PMID>7</PMID><PMID>8</PMID></DeleteCitation>"
    papers = read(article_set(article(1), deletion))
    assert ([paper.id for paper in papers], papers.intake.deleted) == (["1"], ("7", "8"))
    assert read(article_set(deletion)).intake.deleted == ("7", "8")


@pytest.mark.parametrize("order", [1, -1])
def test_the_newest_version_is_kept_even_if_shorter(save, order):
    revised = "<DateRevised><Year>{}</Year><Month>1</Month><Day>2</Day></DateRevised>"
    versions = [
        article(1, "A first and longer title", "A long first text.", inside=revised.format(2024)),
        article(1, "A second title", "A second text.", version=2, inside=revised.format(2021)),
        article(1, "Third", "Text.", version=2, inside=revised.format(2022)),
    ]
    papers = collect(save(article_set(*versions[::order])))
    assert [(paper.title, paper.abstract) for paper in papers] == [("Third", "Text.")]
    assert [merge.reason for merge in papers.intake.merges] == ["older version"] * 2


def test_records_stream_out_before_the_file_ends(save):
    text = article_set(*(article(pmid, "T", "word " * 2000) for pmid in range(1, 500)))
    records = iter(ExportFile(save(gzip.compress(text.encode()[:-30]))))
    assert next(records).id == "1"
    with pytest.raises(InputError, match="truncated"):
        list(records)


def test_a_dtd_is_never_loaded(read, save):
    dtd = save('<!ENTITY word "loaded">', "pubmed.dtd").as_uri()
    text = f'<!DOCTYPE PubmedArticleSet SYSTEM "{dtd}"><PubmedArticleSet>{article(1, "&word;")}'
    assert read(text + "</PubmedArticleSet>")[0].title == "&word;"


def test_entities_are_never_expanded(refusal, save):
    for value in ('"inner"', f'SYSTEM "{save("outer", "other.txt").as_uri()}"'):
        text = f"<!DOCTYPE s [<!ENTITY e {value}>]><PubmedArticleSet>{article(1, '&e;')}"
        assert "never expanded" in refusal(text + "</PubmedArticleSet>")


@pytest.mark.parametrize("title", ["a <i>b", "R&D", "a&nbsp;b"])
def test_malformed_xml_names_its_line(refusal, title):
    assert "malformed at line 6" in refusal("\n\n" + article_set(article(1), article(2, title)))


def test_the_limits(refusal, monkeypatch):
    assert "256 levels" in refusal(article_set(article(1, "<i>" * 300 + "</i>" * 300)))
    assert "10 MB" in refusal(article_set(article(1, "word " * 2_200_000)))
    monkeypatch.setattr(limits, "RECORD_BYTES", 3 * limits.MB)
    assert "limit of 3 MB" in refusal(article_set(article(1, inside="<a>word</a>\n" * 400_000)))


def test_endnote_joins_its_style_runs(read):
    (paper,) = read(
        "<xml><records><record><titles><title>\n <style>CO</style>\n <style>2</style>"
        "<style> </style><style>in bogs</style>\n</title></titles><research-notes><style>include"
        "</style></research-notes></record></records></xml>"
    )
    assert (paper.title, paper.columns) == ("CO2 in bogs", {"research notes": "include"})
