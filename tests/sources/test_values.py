import pytest

from pubthemes.sources import from_objects, values


@pytest.mark.parametrize(
    "text",
    [
        "2019",
        "2019.0",
        "2,019",
        "4/3/2019",
        "Jun2019",
        "2019/10//x",
        "20190325",
        "43550",
        "２０１９",
    ],
)
def test_years(text):
    assert values.year(text) == 2019


@pytest.mark.parametrize("text", ["", "n.d.", "4/3/19", "123456789"])
def test_no_year(text):
    assert values.year(text) is None


@pytest.mark.parametrize(
    "text",
    ["31000001", " PMID: 31000001", "31000001.0", "31 000 001", "3.1000001E+07", "031000001"],
)
def test_pmids(text):
    assert values.pmid(text) == "31000001"


@pytest.mark.parametrize("text", ["", "0", "NA", "PMC123", "3.1E+07", "2029880245"])
def test_no_pmid(text):
    assert values.pmid(text) == ""


@pytest.mark.parametrize(
    "text", ["doi:10.1000/a(1)", "https://dx.doi.org/10.1000%2Fa(1)", "10.1000/a(1). Epub 2019"]
)
def test_dois(text):
    assert values.doi(text) == "10.1000/a(1)"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Roe, Ann", ("Roe, Ann",)),
        ("Roe A, de Poe BC.", ("Roe A", "de Poe BC")),
        ("Roe, A., Poe, B.C.", ("Roe, A.", "Poe, B.C.")),
        ("Roe, Ann; Poe, Bo", ("Roe, Ann", "Poe, Bo")),
        ("Roe, Ann\n and Poe, Bo", ("Roe, Ann", "Poe, Bo")),
        ("['Roe, A', \"O'Poe, B\"]", ("Roe, A", "O'Poe, B")),
    ],
)
def test_authors(text, names):
    assert values.authors(text) == names


@pytest.mark.parametrize(
    "abstract", ["[No abstract available]", "N/A", " ", "Abstract not available."]
)
def test_a_placeholder_is_no_abstract(abstract):
    assert from_objects([{"title": "One", "abstract": abstract}])[0].abstract == ""


@pytest.mark.parametrize(
    ("row", "retracted"),
    [
        ({"title": "RETRACTED: Sleep"}, True),
        ({"title": "Sleep (Retracted article. See vol. 3)"}, True),
        ({"title": "Sleep", "Document Type": "Article; Retracted Publication"}, True),
        ({"title": "Sleep", "is_retracted": True}, True),
        ({"title": "Retracted nipples in mothers"}, False),
        ({"title": "Retraction: Sleep", "Document Type": "Retraction of Publication"}, False),
    ],
)
def test_retraction(row, retracted):
    assert from_objects([row])[0].retracted is retracted
