import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pubthemes.concepts.finder import Finder
from pubthemes.records import Record

FINDER = Finder()


def found(abstract, kind="disease", title="A report"):
    mentions = FINDER.mentions(Record("1", title, abstract))
    return [(mention.text, mention.name) for mention in mentions if mention.kind == kind]


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("Multiple Sclerosis", "D009103"),
        ("Mad Cow Disease", "D016643"),
        ("Alzheimer’s Disease", "D000544"),
        ("Colon Cancer", "D003110"),
        ("Parkinson's Disease", "D010300"),
        ("Cerebral Amyloid Angiopathy", "D016657"),
        ("Breast Cancer", "D001943"),
        ("BREAST CANCER", "D001943"),
        ("carcinoma of the breast", "D001943"),
        ("breast tumours", "D001943"),
        ("type 2 diabetes", "D003924"),
        ("diabetes mellitus type 2", "D003924"),
        ("diabetes mellitus, type II", "D003924"),
        ("T2DM", "D003924"),
        ("familial gastric cancer", "D013274"),
        ("renal damage", "D007674"),
        ("hypertensive", "D006973"),
        ("CADASIL", "D046589"),
        ("Tay-Sachs", "D013661"),
        ("SARS-CoV-2", "D000086382"),
        ("glucose-6-phosphate dehydrogenase (G6PD) deficiency", "D005955"),
    ],
)
def test_each_way_to_write_a_disease_is_one_mention_of_its_concept(text, id):
    mentions = FINDER.mentions(Record("1", "A report", f"We saw {text} twice."))
    assert [(m.text, m.concept, m.kind) for m in mentions] == [(text, f"MESH:{id}", "disease")]


@pytest.mark.parametrize(
    "text",
    [
        "Tumor necrosis factor drives cell death through STING.",
        "State of the art hearing aids, for all.",
        "The pituitary gland and the basal ganglia.",
        "ST segment depression and stroke volume.",
        "Anti-tumor activity in non-diabetic mice with the disease.",
        "Serum creatinine, insulin and potassium rose a 10% step after treatment.",
        "The estrogen receptor and a methodological deficiency.",
        "Advanced life support (ALS) teams. ALS is costly.",
    ],
)
def test_words_in_another_sense_are_no_mentions(text):
    assert FINDER.mentions(Record("1", "", text)) == []


def test_an_abbreviation_counts_throughout_the_paper_that_defines_it():
    text = "Cystic fibrosis (CF) is common. Non-CF and CFTR differ from CF."
    assert [text for text, _ in found(text, title="CF today")] == [
        "CF",
        "Cystic fibrosis",
        "CF",
        "CF",
    ]
    assert {name for _, name in found(text)} == {"Cystic fibrosis"}
    assert found("CF is common.") == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("myotonic dystrophy (DM), and DM", "Myotonic dystrophy"),
        ("diabetes mellitus (DM; n = 3), and DM", "Diabetes mellitus"),
        ("urinary tract infections (UTIs), and one UTI", "Urinary tract infections"),
        ("wobbly knee syndrome (WKS), and WKS", "Wobbly knee syndrome"),
    ],
)
def test_an_abbreviation_means_what_the_paper_says(text, name):
    assert [each for _, each in found(text)] == [name] * 3


def test_a_bracket_after_a_disease_need_not_abbreviate_it():
    assert found("pain (VAS) and asthma (USA); VAS in the USA") == [
        ("pain", "Pain"),
        ("asthma", "Asthma"),
    ]


def test_a_shared_head_gives_each_site_its_concept():
    phrase = "breast, colon and ovarian cancer"
    names = ["Breast neoplasms", "Colonic neoplasms", "Ovarian neoplasms"]
    assert found(f"In {phrase}.") == [(phrase, name) for name in names]


def test_a_symptom_is_also_a_disease():
    assert found("Some had fever.", "symptom") == found("Some had fever.") == [("fever", "Fever")]
    assert found("Some had asthma.", "symptom") == []


def test_treatments_are_drugs_classes_and_procedures():
    text = "β-blockers, paracetamol, hysterectomy and insulin therapy"
    names = ["Beta-blockers", "Acetaminophen", "Hysterectomy", "Insulin"]
    assert [name for _, name in found(text, "treatment")] == names
    assert "MESH:D000319" in FINDER.concept("MESH:D001262").ancestors  # Atenolol is a beta-blocker.


def test_a_drug_that_only_resembles_a_body_substance_needs_no_word_of_giving():
    names = ["Cisplatin", "Gabapentin", "Tramadol"]
    assert [name for _, name in found(", ".join([*names, "glucagon"]), "treatment")] == names


def test_a_definition_that_is_repeated_or_changed_adds_one_mention_for_each_use():
    text = "cystic fibrosis (CF), " * 5000 + "cardiac failure (CF), CF."
    names = [name for words, name in found(text) if words == "CF"]
    assert names == ["Cystic fibrosis"] * 5002


def test_a_treatment_keeps_the_disease_inside_it_but_not_the_reverse():
    assert found("A lung cancer vaccine.") == [("lung cancer", "Lung neoplasms")]
    assert found("A lung cancer vaccine.", "treatment") == [("cancer vaccine", "Cancer vaccines")]
    assert found("Morphine dependence.", "treatment") == []
    assert found("Drug-induced hypotension.", "treatment") == []


def test_an_unlisted_disease_has_one_id_for_its_spellings():
    text = "Both retinal malformation and Retinal malformations."
    (id,) = {mention.concept for mention in FINDER.mentions(Record("1", "", text))}
    assert id == "TEXT:retinal malformation"
    assert "MESH:D012164" in Finder().concept(id).ancestors  # Retinal diseases


def test_no_name_runs_from_the_title_into_the_abstract():
    assert found("Cancer is rare.", title="Imaging the breast") == [("Cancer", "Neoplasms")]


def test_quotation_marks_are_not_part_of_a_mention():
    assert found("A 'coma' at İzmir, 😀 then gout.") == [("coma", "Coma"), ("gout", "Gout")]


def test_a_finder_travels_without_its_vocabulary():
    FINDER.concept("MESH:D001943")
    assert len(pickle.dumps(FINDER)) < 200


PARTS = (
    "breast|renal|cancer|disease|syndrome|deficiency|familial|of|the|and|non|X-linked|(|)|(BC)|BC|"
    "AIDS|vaccine|cancer vaccine|insulin|"
    "'|type 2|diabetes|,|/|-|Sotos|G6PD|é|\n|pain|Crohn's|İ|\u0301"
).split("|")
TEXTS = (
    st.lists(st.sampled_from([*PARTS, *(f" {part}" for part in PARTS)])).map("".join) | st.text()
)


@given(TEXTS, TEXTS)
def test_mentions_are_ordered_whole_and_inside_one_field(title, abstract):
    record = Record("1", title, abstract)
    places = FINDER.places(record)
    assert places == sorted(set(places))
    for start, end, id in places:
        assert 0 <= start < end <= len(record.text)
        assert end <= len(title) or start > len(title)
        assert record.text[start:end] == record.text[start:end].strip(" ,()'")
        assert FINDER.concept(id).name


@pytest.mark.parametrize(("corpus", "least"), [("ncbi-disease-dev", 0.81), ("bc5cdr-dev", 0.84)])
def test_exact_span_f1_on_annotated_corpora(data, corpus, least):
    texts, gold = {}, set()
    for line in (data / "mentions" / f"{corpus}.pubtator").read_text("utf-8").splitlines():
        row = line.split("\t")
        if len(row) > 4 and row[4] != "Chemical":
            gold.add((row[0], int(row[1]), int(row[2])))
        elif len(row) == 1 and line:
            id, _, text = line.split("|", 2)
            texts.setdefault(id, []).append(text)
    spans = {
        (id, mention.start, mention.end)
        for id, (title, abstract) in texts.items()
        for mention in FINDER.mentions(Record(id, title, abstract))
        if mention.kind == "disease"
    }
    assert 2 * len(gold & spans) / (len(gold) + len(spans)) >= least
