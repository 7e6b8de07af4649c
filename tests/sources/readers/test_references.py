"""Each format gives the whole reference, under the tags of RIS."""

import json
from dataclasses import replace

import pytest
from exports import article, article_set

CHAPTERS = {
    "EndNote": "%0 Book Section\n%T One\n%A Roe, A\n%E Poe, B\n%B Atlas\n%I Zoo Press\n%C Hobart\n"
    "%@ 978-1\n%P 3-9\n%U https://x.example\n%D 2020\n",
    "RefWorks": "RT Book, Section\nSR Print(0)\nA1 Roe, A\nA2 Poe, B\nT1 One\nT2 Atlas\nYR 2020\n"
    "SP 3\nOP 9\nPB Zoo Press\nPP Hobart\nSN 978-1\nUL https://x.example\n",
    "BibTeX": "@incollection{k, title={One}, author={Roe, A}, editor={Poe, B}, booktitle={Atlas},"
    " publisher={Zoo Press}, address={Hobart}, isbn={978-1}, pages={3-9}, year=2020,"
    " url={https://x.example}}",
    "EndNote XML": '<xml><record><ref-type name="Book Section">5</ref-type><contributors><authors>'
    "<author>Roe, A</author></authors><secondary-authors><author>Poe, B</author>"
    "</secondary-authors></contributors><titles><title>One</title><secondary-title>Atlas"
    "</secondary-title></titles><pages>3-9</pages><dates><year>2020</year></dates>"
    "<publisher>Zoo Press</publisher><pub-location>Hobart</pub-location><isbn>978-1</isbn>"
    "<urls><related-urls><url>https://x.example</url></related-urls></urls></record></xml>",
    "Zotero CSV": "Item Type,Title,Author,Editor,Publication Title,Publication Year,Pages,"
    'Publisher,Place,ISBN,Url\nbookSection,One,"Roe, A","Poe, B",Atlas,2020,3-9,Zoo Press,Hobart,'
    "978-1,https://x.example\n",
    "CSL JSON": json.dumps(
        {"type": "chapter", "title": "One", "container-title": "Atlas", "page": "3-9"}
        | {"author": [{"family": "Roe", "given": "A"}], "editor": [{"family": "Poe", "given": "B"}]}
        | {"issued": {"date-parts": [[2020]]}, "publisher": "Zoo Press", "ISBN": "978-1"}
        | {"publisher-place": "Hobart", "URL": "https://x.example"}
    ),
}


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter(read, name):
    (paper,) = read(CHAPTERS[name])
    assert (paper.reference_type, paper.title, paper.journal) == ("CHAP", "One", "Atlas")
    assert (paper.authors, paper.year, paper.pages) == (("Roe, A",), 2020, "3-9")
    found = [paper.tagged(tag) for tag in ("A2", "PB", "CY", "SN", "UR")]
    assert found == [("Poe, B",), ("Zoo Press",), ("Hobart",), ("978-1",), ("https://x.example",)]


MEDLINE = """PMID- 7
LR  - 20210304
IS  - 1234-5678 (Electronic)
VI  - 3
DP  - 2020 Mar 4
TI  - One
LID - e104 [pii]
CN  - Wombat Study Group
FAU - Roe, Ann Jr
AU  - Roe A Jr
AD  - A zoo, Hobart.
CN  - Quoll Network
FAU - Poe, Bo
AU  - Poe B
AD  - A zoo, Hobart.
AD  - A clinic; Perth.
TA  - J Zool
JT  - Journal of zoology
RN  - 0 (Receptor (A))
ECI - J Zool. 2021;4:1. PMID: 8
MH  - Asthma/*genetics
MH  - *Sleep
MH  - Mice
PMC - PMC99
OAB - Publisher: Die Wombats schlafen.
OABL- ger
OAB - Publisher: Wombats sleep.
OABL- eng
OT  - *burrows
OT  - night, day
SO  - J Zool. 2020 Mar 4;3:e104.
"""
PLACE = "<AffiliationInfo><Affiliation>{}</Affiliation></AffiliationInfo>"
ZOO, CLINIC = PLACE.format("A zoo, Hobart."), PLACE.format("A clinic; Perth.")
XML = f"""<PubmedArticle><MedlineCitation><PMID Version="1">7</PMID>
<DateRevised><Year>2021</Year><Month>03</Month><Day>04</Day></DateRevised>
<Article><Journal><ISSN>1234-5678</ISSN><JournalIssue><Volume>3</Volume>
<PubDate><Year>2020</Year><Month>Mar</Month><Day>04</Day></PubDate></JournalIssue>
<Title>Journal of zoology</Title></Journal><ArticleTitle>One</ArticleTitle>
<ELocationID EIdType="pii">e104</ELocationID><AuthorList>
<Author><CollectiveName>Wombat Study Group</CollectiveName></Author>
<Author><LastName>Roe</LastName><ForeName>Ann</ForeName><Suffix>Jr</Suffix>{ZOO}</Author>
<Author><CollectiveName>Quoll Network</CollectiveName></Author>
<Author><LastName>Poe</LastName><ForeName>Bo</ForeName>{ZOO}{CLINIC}</Author></AuthorList></Article>
<MedlineJournalInfo><MedlineTA>J Zool</MedlineTA></MedlineJournalInfo>
<ChemicalList><Chemical><RegistryNumber>0</RegistryNumber>
<NameOfSubstance>Receptor (A)</NameOfSubstance></Chemical></ChemicalList>
<CommentsCorrectionsList><CommentsCorrections RefType="ExpressionOfConcernIn"/>
</CommentsCorrectionsList><MeshHeadingList>
<MeshHeading><DescriptorName>Asthma</DescriptorName>
<QualifierName MajorTopicYN="Y">genetics</QualifierName></MeshHeading>
<MeshHeading><DescriptorName MajorTopicYN="Y">Sleep</DescriptorName></MeshHeading>
<MeshHeading><DescriptorName MajorTopicYN="N">Mice</DescriptorName></MeshHeading></MeshHeadingList>
<OtherAbstract Language="ger"><AbstractText>Die Wombats schlafen.</AbstractText></OtherAbstract>
<OtherAbstract Language="eng"><AbstractText>Wombats sleep.</AbstractText></OtherAbstract>
<KeywordList><Keyword>burrows</Keyword></KeywordList>
<KeywordList><Keyword>night, day</Keyword></KeywordList></MedlineCitation><PubmedData>
<ArticleIdList><ArticleId IdType="pmc">PMC99</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle>"""


def test_pubmeds_two_formats_give_the_same_whole_record(read):
    (paper,) = read(MEDLINE)
    assert read(article_set(XML))[0] == paper
    assert paper.authors == ("Wombat Study Group", "Roe, Ann Jr", "Quoll Network", "Poe, Bo")
    assert paper.affiliations == ("A zoo, Hobart.", "A clinic; Perth.")
    assert (paper.abstract, paper.pmcid, paper.article_number) == (
        "Wombats sleep.",
        "PMC99",
        "e104",
    )
    assert (paper.keywords, paper.chemicals) == (("burrows", "night, day"), ("Receptor (A)",))
    assert (paper.major_topics, paper.warning) == (("Asthma", "Sleep"), "Expression of concern")
    assert paper.tags == (("DA", "2020/03/04/"), ("J2", "J Zool"), ("SN", "1234-5678"))


def test_an_abstract_in_another_language_alone_is_none(read):
    assert read(MEDLINE.replace("- eng", "- fre"))[0].abstract == ""
    assert read(article_set(XML.replace('"eng"', '"fre"')))[0].abstract == ""


def test_a_chapter_has_its_own_date_and_its_books_editors(read):
    (paper,) = read(
        "PMID- 7\nCTDT- 20190502\nPB  - Zoo Press\nDP  - 1993\nTI  - Liver\nBTI - Atlas\n"
        "FED - Poe, Bo\nED  - Poe B\n"
    )
    xml = (
        "<PubmedBookArticle><BookDocument><PMID>7</PMID><Book><Publisher><PublisherName>Zoo Press"
        "</PublisherName></Publisher><BookTitle>Atlas</BookTitle><PubDate><Year>1993</Year>"
        '</PubDate><AuthorList Type="editors"><Author><LastName>Poe</LastName><ForeName>Bo'
        "</ForeName></Author></AuthorList></Book><ArticleTitle>Liver</ArticleTitle>"
        "<ContributionDate><Year>2019</Year><Month>5</Month><Day>2</Day></ContributionDate>"
        "</BookDocument></PubmedBookArticle>"
    )
    assert replace(read(article_set(xml))[0], revision="") == paper
    assert (paper.reference_type, paper.year, paper.authors) == ("CHAP", 2019, ())
    assert paper.tags == (("DA", "2019/05/02/"), ("A2", "Poe, Bo"), ("PB", "Zoo Press"))


@pytest.mark.parametrize(
    ("title", "abstract", "warning"),
    [
        ("WITHDRAWN: Sleep in wombats.", "", "Withdrawn"),
        ("Sleep in wombats (Withdrawn Paper. 2020)", "", "Withdrawn"),
        ("Sleep in wombats.", "This article has been withdrawn by its authors.", "Withdrawn"),
        ("Sleep (Publication with Expression of Concern. See vol. 3)", "", "Expression of concern"),
        ("Withdrawn behaviour in wombats.", "", ""),
        ("Expression of Concern: Sleep in wombats.", "", ""),
    ],
)
def test_the_paper_is_flagged_and_not_the_notice(read, title, abstract, warning):
    assert read(article_set(article(1, title, abstract)))[0].warning == warning


def test_a_users_column_named_withdrawn_is_their_own(read):
    (paper,) = read("title,withdrawn\nOne,1\n")
    assert (paper.withdrawn, paper.extra) == (False, {"withdrawn": 1})


WORK = {
    **{"DOI": "10.5555/q.1", "type": "journal-article", "title": ["<i>One</i>"], "volume": "3"},
    **{"abstract": "<jats:p>Text.</jats:p>", "container-title": ["Gut"], "source": "Crossref"},
    **{"issued": {"date-parts": [[2020, 1]]}, "author": [{"given": "Ann", "family": "Roe"}]},
    "reference": [{"DOI": "10.5555/cited"}],
}
CORE = {
    **{"id": "7", "source": "MED", "doi": "10.5555/q.1", "title": "One", "abstractText": "Text."},
    "authorList": {"author": [{"fullName": "Roe, Ann"}]},
    "journalInfo": {"volume": "3", "yearOfPublication": 2020, "journal": {"title": "Gut"}},
}
INNER = {
    **{"title": "One", "abstract": "Text.", "year": "2020", "author": [{"name": "Roe, Ann"}]},
    "identifier": [{"type": "eissn", "id": "1"}, {"type": "doi", "id": "10.5555/q.1"}],
    "journal": {"title": "Gut", "volume": "3"},
}
REPLIES = {
    "Crossref's list": json.dumps({"status": "ok", "message": {"facets": {}, "items": [WORK]}}),
    "Crossref's one": json.dumps({"status": "ok", "message": WORK}),
    "Crossref's lines": json.dumps(WORK),
    "Europe PMC": json.dumps({"request": {"query": "a"}, "resultList": {"result": [CORE]}}),
    "Europe PMC's XML": "<responseWrapper><resultList><result><id>7</id><doi>10.5555/q.1</doi>"
    "<title>One</title><authorString>Roe, Ann</authorString><abstractText>Text.</abstractText>"
    "<journalInfo><volume>3</volume><journal><title>Gut</title></journal></journalInfo>"
    "<pubYear>2020</pubYear></result></resultList></responseWrapper>",
    "one level down": json.dumps({"results": [{"id": "a", "bibjson": INNER}]}),
    "by id": json.dumps({"result": {"uids": ["a"], "a": INNER}}),
    "flattened": "display_name,ids.doi,abstract_inverted_index,publication_year,biblio.volume,"
    "host_venue.display_name,authorships.author.display_name\n"
    "One,10.5555/q.1,{'Text.': [0]},2020,3,Gut,\"Roe, Ann\"\n",
}


@pytest.mark.parametrize("name", REPLIES)
def test_the_replies_of_services(read, name):
    (paper,) = read(REPLIES[name])
    assert (paper.title, paper.abstract, paper.doi) == ("One", "Text.", "10.5555/q.1")
    assert (paper.journal, paper.volume, paper.year) == ("Gut", "3", 2020)
    assert paper.authors == ("Roe, Ann",)


def test_a_trial_as_clinicaltrials_gov_replies(read):
    modules = {
        "identificationModule": {"nctId": "NCT1", "briefTitle": "One"},
        "descriptionModule": {"briefSummary": "Text."},
    }
    (paper,) = read(json.dumps({"studies": [{"protocolSection": modules}]}))
    assert (paper.id, paper.text) == ("NCT1", "One Text.")


def test_an_inverted_index_with_repeated_words_and_far_places(read):
    index = {"the": [0, 3], "name": [1], "of": [2], "end": [10**12]}
    row = {"title": "One", "abstract_inverted_index": index}
    assert read(json.dumps(row))[0].abstract == "the name of the end"
