"""What is read from invented papers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax

from pubthemes.facets import STUDY_FACETS, Study, Value, studies_of
from pubthemes.facets.scan import Scan
from pubthemes.facets.species import species_mentions
from pubthemes.facets.study_kind import BIAS, KINDS, KindModel, features, scale
from pubthemes.records import Record
from pubthemes.text.document import Document, Documents

RESULTS = (
    " Patients were followed for 12 months. Pain scores were 3.1 and 4.2 (p = 0.01), and adverse"
    " events were similar. Outcomes in these patients were good."
)
MICE = (
    "Mice were injected intraperitoneally with the compound and killed after 7 days. Tumour growth"
    " in treated mice was slower than in control animals."
)


def study(abstract="", title="Outcomes of a new treatment", **fields):
    return studies_of([Document(Record("1", title, abstract, **fields))])[0]


@pytest.mark.parametrize(
    ("title", "abstract", "design", "words"),
    [
        (
            "Aspirin for pain: a randomised, double-blind trial",
            RESULTS,
            "randomised trial",
            "randomised, double-blind trial",
        ),
        (
            "Aspirin",
            "We randomly assigned 80 patients." + RESULTS,
            "randomised trial",
            "randomly assigned",
        ),
        (
            "Aspirin",
            "This non-randomised study had 80 patients." + RESULTS,
            "non-randomised trial",
            "non-randomised",
        ),
        (
            "Aspirin",
            "In a retrospective cohort we had 80 patients." + RESULTS,
            "observational study",
            "retrospective cohort",
        ),
        (
            "Aspirin: a systematic review of randomised trials",
            RESULTS,
            "systematic review",
            "systematic review",
        ),
        (
            "Aspirin: study protocol for a randomised trial",
            "Adults will be recruited.",
            "protocol",
            "study protocol",
        ),
        (
            "Living with pain: a qualitative study",
            "We interviewed 12 patients and their carers.",
            "qualitative study",
            "qualitative study",
        ),
        (
            "Rash after aspirin",
            "A 45-year-old man presented with a rash. He recovered.",
            "case report",
            "45-year-old",
        ),
        (
            "Aspirin today",
            "This review discusses recent advances and future directions.",
            "review",
            "This review",
        ),
        ("A compound slows tumours", "Mice were randomly divided. " + MICE, "animal study", "Mice"),
        (
            "Aspirin kills tumour cells",
            "Cell lines were incubated with it. Cell viability was assayed in vitro.",
            "in vitro study",
            "Cell lines",
        ),
    ],
)
def test_a_design_comes_with_its_words(title, abstract, design, words):
    assert study(abstract, title).design == (
        Value(design, "text", words, f"{title} {abstract}".index(words)),
    )


def test_a_design_that_is_not_stated_is_unknown():
    assert study("We treated 80 patients." + RESULTS).design == ()
    wish = "We treated 80 patients." + RESULTS + " A randomised trial is needed."
    assert study(wish).design == ()
    assert study("", "") == Study()


@pytest.mark.parametrize(
    ("types", "design"),
    [
        (("Journal Article", "Randomized Controlled Trial", "Clinical Trial"), "randomised trial"),
        (("Randomized Controlled Trial", "Clinical Trial Protocol"), "protocol"),
        (("Review", "Case Reports"), "case report"),
        (("Review", "Meta-Analysis"), "systematic review"),
        (("Clinical Trial, Phase II",), "non-randomised trial"),
        (("EDITORIAL MATERIAL",), "other"),
    ],
)
def test_publication_types_come_before_the_text(types, design):
    [value] = study(MICE, publication_types=types).design
    assert (value.name, value.origin) == (design, "types") and value.words in types


def test_the_text_may_be_finer_than_a_type():
    found = study(RESULTS, "Aspirin: a systematic review", publication_types=("Review",))
    assert (found.design[0].name, found.design[0].origin) == ("systematic review", "text")


@pytest.mark.parametrize(
    "mesh",
    [
        ("Middle Aged", "Child, Preschool", "Mice, Nude", "Humans", "Retrospective Studies"),
        ("MIDDLE-AGE", "CHILD-PRESCHOOL", "MICE", "HUMAN", "RETROSPECTIVE-STUDIES"),
    ],
)
def test_headings_come_before_the_text(mesh):
    found = study("We saw elderly patients with their dogs." + RESULTS, "Elderly dogs", mesh=mesh)
    assert found.cells()[:3] == ["observational study", "human; mouse", "child; adult"]
    assert found.species[1] == Value("mouse", "mesh", mesh[2])


@pytest.mark.parametrize(
    ("sentence", "size"),
    [
        ("We enrolled 1,204 women.", 1204),
        ("We enrolled 31 411 patients.", 31411),
        ("One hundred and twenty-one node-negative breast cancer (BC) patients took part.", 121),
        ("Two thousand three hundred five adults were enrolled.", 2305),
        ("In 2010 45 patients were enrolled.", 45),
        ("Patients got aspirin (n = 40) or placebo (n=42).", 82),
        ("We included 82 patients, who got aspirin (n = 40) or placebo (n = 42).", 82),
        ("We studied 40 stroke patients and 35 healthy controls.", 75),
        ("We screened 900 patients. A total of 610 patients were randomised.", 610),
        ("Of 577 patients, 341 (59%) patients had pain.", 577),
        ("We studied type 2 diabetes patients aged 18-65 years.", None),
        ("Pain affects 5 million people, or 20 per 1000 patients.", None),
        ("We studied COVID-19 patients in 12 hospitals.", None),
        ("We assigned 151 patients with gout to surgery (within 2 days) and 148 to rest.", 299),
        ("We assigned 200 patients, 100 to surgery and 100 to rest.", 200),
        ("We assigned 60 patients to surgery and 10 to 20 sessions of rest.", 60),
        ("The programme resulted in 891 screened patients.", None),
    ],
)
def test_sample_size(sentence, size):
    assert study(sentence + RESULTS).cell("sample_size") == size


def test_a_number_of_studies_is_no_sample_size():
    title = "Aspirin: a meta-analysis"
    for sentence in ("Twelve trials were included.", "Of these (n = 32), most were small."):
        assert study(sentence, title).cell("sample_size") is None
    assert study("We pooled 12 trials of 3,400 patients.", title).cell("sample_size") == 3400
    assert study("Smith saw 40 patients.", publication_types=("Review",)).sample_size == ()


def test_animals_are_counted_in_animal_studies():
    found = study("Forty male mice (n = 10 per group) were used. " + MICE)
    assert found.cells()[:4] == ["animal study", "mouse", "", 40]


@pytest.mark.parametrize(
    ("sentence", "species"),
    [
        ("It works in rats. We randomly assigned 80 patients." + RESULTS, "human"),
        ("Guinea pigs were injected and killed. The guinea pigs lost weight.", "guinea pig"),
        (MICE + " We used rabbit polyclonal sera, rabbit anti-IgG and bovine serum.", "mouse"),
        ("We timed the readaptation time (RAT). RAT rose in 80 patients." + RESULTS, "human"),
    ],
)
def test_species(sentence, species):
    assert study(sentence).cell("species") == species


def test_an_animal_has_no_age_group():
    assert study("A 9-year-old dog was lame.", "Gout in a dog: a case report").age_group == ()


def test_species_mentions_have_offsets_and_ids():
    found = species_mentions(Document(Record("1", "Guinea pigs", "Unlike murine cells.")))
    assert [(m.start, m.text, m.concept, m.name) for m in found] == [
        (0, "Guinea pigs", "NCBITaxon:10141", "guinea pig"),
        (19, "murine", "NCBITaxon:10090", "mouse"),
    ]


@pytest.mark.parametrize(
    ("sentence", "groups"),
    [
        ("We enrolled 80 children. The children were seen twice.", "child"),
        ("We enrolled 80 patients aged 6-17 years.", "child; adolescent"),
        ("We enrolled 80 patients aged 18 to 65 years.", "adult"),
        ("We enrolled 80 patients (mean age 74.2 ± 5.1 years).", "older adult"),
        ("We enrolled 80 patients. Children were excluded. We excluded children.", ""),
        ("We enrolled 80 patients at a gestational age of 30 weeks.", ""),
    ],
)
def test_age_groups(sentence, groups):
    assert study(sentence + RESULTS).cell("age_group") == groups


@pytest.mark.parametrize(
    ("affiliation", "country"),
    [
        (
            "Dept of Surgery, Leeds LS2 9JT, UK. Electronic address: a@example.org.",
            "United Kingdom",
        ),
        ("Sichuan University Chengdu 610064 P. R. China", "China"),
        ("Seoul National University, Seoul, Republic of Korea (J.K.).", "South Korea"),
        ("Clínica A; Hospital B, Madrid, España; Oslo, Norway", "Spain"),
        ("[Doe, J] Univ Michigan, Ann Arbor, MI 48109 USA", "United States"),
        ("University Hospital, Albuquerque, New Mexico.", "United States"),
        ("Dartmouth, Lebanon, NH", "United States"),
        ("Dalhousie University, Halifax, NS. a@example.org", "Canada"),
        ("Institute of Medical Research, Papua New Guinea", "Papua New Guinea"),
        ("Royal Hospital, Perth, WA", ""),
        ("Medical University, Georgia", ""),
        ("Department of Psychology.", ""),
    ],
)
def test_the_first_authors_country(affiliation, country):
    assert study(affiliations=(affiliation, "Paris, France")).cell("country") == country


WORDS = (
    "n = ( ) . , % - 0 12 1,000 2010 one hundred and twenty patients mice children aged years"
    " 5-year-old were enrolled randomised trial p53 IL 6 of gene İ ß \u2009 \n : / review"
).split(" ")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(WORDS), max_size=size).map(" ".join) for size in (4, 25)])
def test_the_supporting_words_stand_where_they_are_said_to(title, abstract):
    found, text = study(abstract, title), f"{title} {abstract}"
    for value in (value for facet in STUDY_FACETS for value in found.values(facet)):
        assert value.words and text[value.start : value.start + len(value.words)] == value.words


def documents():
    texts = [("", ""), ("Mice", MICE), ("- -", " "), ("IL-6 in a randomised trial", RESULTS)]
    return [Document(Record("1", title, abstract)) for title, abstract in texts]


def test_a_study_does_not_depend_on_the_papers_read_with_it():
    assert studies_of(documents()) == [studies_of([one])[0] for one in documents()]
    assert studies_of([]) == []


def test_the_model_adds_up_the_features_that_it_was_trained_on():
    names = [BIAS, "mice", "patients", "title mice", "title trial", "0"]
    tenths = np.random.default_rng(0).integers(-90, 90, (len(names), len(KINDS)))
    papers = Documents(documents())
    found = KindModel(names, tenths).chances(papers.batch)
    for scan, chances in zip(map(Scan, papers), found, strict=True):
        total = tenths[[name in features(scan) for name in names]].sum(axis=0)
        expected = softmax((tenths[0] + total * scale(len(scan.forms))) / 10)
        assert list(chances.values()) == pytest.approx(expected)
