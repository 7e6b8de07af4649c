"""The default titles of themes and groups."""

import gzip
import json
import os
import random
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from synthetic import SUBJECTS, papers

from pubthemes.describe.titles import title_groups, title_themes
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.text.corpus import build_corpus

BACKGROUND = papers(120)
NAMES = [phrases.split(", ")[0] for phrases in SUBJECTS.values()]
FRAMES = ("{}", "A study of {}", "New data on {}: a survey", "Notes on {}", "Lessons from {}")


def written(*phrases, count=20, abstract="We studied {}."):
    """Papers that each have one of the phrases in the title."""
    chosen = [phrases[n % len(phrases)] for n in range(count)]
    return [
        Record(f"{phrase}-{n}", FRAMES[n % 5].format(phrase), abstract.format(phrase))
        for n, phrase in enumerate(chosen)
    ]


def among_others(*themes, others=BACKGROUND):
    records = [record for theme in (*themes, others) for record in theme]
    ends = np.cumsum([len(theme) for theme in themes])
    return records, build_corpus(records), np.split(np.arange(ends[-1]), ends[:-1])


def titles_of(*themes, others=BACKGROUND, taken=(), **settings):
    found = title_themes(*among_others(*themes, others=others), Settings(**settings), taken=taken)
    return [title.text for title in found]


def group_title(*themes):
    records, corpus, members = among_others(*themes)
    titles = [title.text for title in title_themes(records, corpus, members, Settings())]
    return title_groups(records, corpus, [members], [titles], Settings())[0]


def by_subject(records):
    return [[record for record in records if record.label == subject] for subject in SUBJECTS]


@pytest.mark.parametrize(
    ("phrases", "title"),
    [
        (["high-intensity focused ultrasound"], "High-intensity focused ultrasound"),
        (["head and neck cancer"], "Head and neck cancer"),
        (["quality of life"], "Quality of life"),
        (["natural killer (NK) cells"], "Natural killer cells"),
        (["patients with sickle cell disease"], "Sickle cell disease"),
        (["novel PD-L1 antibodies"], "PD-L1 antibodies"),
        (["β-thalassaemia carriers"], "β-thalassaemia carriers"),
        (["an oncolytic virus", "an oncolytic virus", "oncolytic viruses"], "Oncolytic viruses"),
        (["quinine 300 mg for leg cramps", "quinine for leg cramps"], "Quinine for leg cramps"),
        (["baclofen in the treatment of spasticity"], "Baclofen for spasticity"),
        (["tramadol in pain"], "Tramadol for pain"),
        (["labetalol in pregnancy"], "Labetalol in pregnancy"),
        (["cyclosporin-induced gingival overgrowth"], "Cyclosporin-induced gingival overgrowth"),
        (
            ["laparoscopic surgery", "laparoscopic repair", "laparoscopic surgery"],
            "Laparoscopic surgery",
        ),
    ],
)
def test_a_title_is_a_whole_phrase_with_no_filler(phrases, title):
    assert titles_of(written(*phrases)) == [title]


def test_a_drug_that_causes_a_disease_is_not_called_its_treatment():
    (title,) = titles_of(
        written("hepatitis caused by halothane", "halothane and risk of hepatitis")
    )
    assert set(title.lower().split()) == {"hepatitis", "and", "halothane"}


def test_a_setting_of_a_few_papers_does_not_narrow_the_title():
    theme = written("irreversible electroporation", count=26)
    theme += written("irreversible electroporation in pancreatic cancer", count=14)
    assert titles_of(theme) == ["Irreversible electroporation"]


def test_the_adjective_of_a_disease_is_not_a_subject():
    theme = written("weight loss in the obese", "weight loss if obese")
    assert titles_of(theme) == ["Weight loss"]


def test_the_fuller_of_two_usual_names_leads():
    theme = written("dobutamine stress echocardiography", count=14) + written("dobutamine", count=6)
    assert titles_of(theme) == ["Dobutamine stress echocardiography"]


def test_two_subjects_that_the_papers_run_together_stay_so():
    theme = written("HIV infection", count=12) + written("infection by HIV", count=8)
    assert titles_of(theme) == ["HIV infection"]


def test_a_trial_keeps_its_whole_name():
    theme = written("the Nordic Walking Outcomes Project")
    assert titles_of(theme) == ["Nordic Walking Outcomes Project"]


def test_a_theme_with_no_one_subject_says_so():
    diseases = "tetanus scurvy leprosy rickets cholera typhus rabies measles anthrax mumps".split()
    (title,) = titles_of(written(*diseases, count=40))
    assert re.fullmatch(r"\w+, \w+ and other topics", title)


def test_the_subject_of_the_whole_search_is_never_the_title():
    others = [replace(r, title=f"{r.title} in cystic fibrosis") for r in BACKGROUND]
    theme = written("cystic fibrosis", "sweat chloride in cystic fibrosis")
    (title,) = titles_of(theme, others=others)
    assert "sweat chloride" in title.lower()


def test_the_subject_of_the_whole_search_can_be_the_setting():
    others = [replace(r, title=f"{r.title} and the flu pandemic") for r in BACKGROUND]
    theme = written(
        "rheumatology during the flu pandemic", "rheumatology care during the flu pandemic"
    )
    assert titles_of(theme, others=others) == ["Rheumatology during the flu pandemic"]


def search_on(subject):
    return [replace(record, title=f"{record.title} in {subject}") for record in BACKGROUND]


@pytest.mark.parametrize(
    ("search", "frame", "title"),
    [
        ("COVID-19", "surgery during the COVID-19 {}", "Surgery during COVID-19"),
        ("cystic fibrosis", "cystic fibrosis, {}: fibroblasts", "Fibroblasts in cystic fibrosis"),
        ("pain", "burns, {}: pain", "Pain in burns"),
    ],
)
def test_the_disease_of_the_whole_search_is_no_equal_partner(search, frame, title):
    theme = written(*map(frame.format, "outbreak wave era surge emergency".split()))
    assert titles_of(theme, others=search_on(search)) == [title]


def test_a_synonym_of_the_whole_search_is_not_a_title():
    theme = written("SARS-CoV-2 infection", count=18) + written("COVID-19", count=2)
    assert titles_of(theme, others=search_on("COVID-19")) != ["SARS-CoV-2 infection"]


def test_a_mixed_theme_keeps_the_disease_of_the_search_as_its_setting():
    topics = "tetanus scurvy leprosy rickets cholera typhus rabies measles anthrax mumps".split()
    theme = written(*(f"{topic} in cystic fibrosis" for topic in topics), count=40)
    (title,) = titles_of(theme, others=search_on("cystic fibrosis"))
    assert re.fullmatch(r"\w+(, \w+)? and other topics in cystic fibrosis", title)


def test_a_drug_beside_its_class_is_named_as_one_of_them():
    theme = written("morphine and opioids", "opioids or morphine")
    assert titles_of(theme) == ["Morphine and other opioids"]


def test_a_verb_is_not_a_subject():
    theme = written("predicting which sailors fall ill", "predicting the course of scurvy")
    assert "predicting" not in titles_of(theme)[0].lower()


@pytest.mark.parametrize("method", ["consensus", "pav-em"])
@pytest.mark.parametrize("style", [str, str.title, str.upper, lambda title: ""])
def test_each_theme_is_named_after_its_subject_however_titles_are_written(method, style):
    records = [replace(record, title=style(record.title)) for record in BACKGROUND]
    titles = titles_of(*by_subject(records), others=[], method=method)
    for title, subject in zip(titles, SUBJECTS.values(), strict=True):
        assert any(phrase in title.lower() for phrase in subject.split(", "))
        assert title[1:].islower()
    if method == "consensus":
        assert all(name in title.lower() for name, title in zip(NAMES, titles, strict=True))


def test_a_spacy_model_can_read_the_titles():
    if not (model := os.environ.get("PUBTHEMES_TEST_PARSER")):
        pytest.skip("PUBTHEMES_TEST_PARSER is not set")
    for method in "consensus", "pav-em":
        titles = titles_of(*by_subject(BACKGROUND), others=[], method=method, parser=model)
        assert all(name in title.lower() for name, title in zip(NAMES, titles, strict=True))


def test_a_title_names_a_paper_of_its_theme_and_ignores_mesh():
    records, corpus, members = among_others(*by_subject(BACKGROUND), others=[])
    titles = title_themes(records, corpus, members, Settings())
    for title, rows in zip(titles, members, strict=True):
        assert title.source in {records[row].id for row in rows}
    bare = [replace(record, mesh=(), label="") for record in records]
    assert title_themes(bare, corpus, members, Settings()) == titles


@pytest.mark.parametrize("taken", ["Quinine for leg cramps", "leg cramp and QUININE"])
def test_a_taken_title_is_not_given_again_in_any_wording(taken):
    assert titles_of(written("quinine for leg cramps"), taken=[taken]) == ["Leg cramps"]


def test_themes_of_identical_papers_get_distinct_titles():
    titles = titles_of(*[written("renal colic", count=5)] * 12)
    assert "renal colic" in titles[0].lower()
    assert len({title.lower() for title in titles}) == 12


def test_papers_that_share_no_term_lend_a_phrase():
    theme = [Record("1", "Scurvy among polar sailors."), Record("2", "???")]
    assert titles_of(theme) == ["Scurvy among polar sailors"]


class Watched(list):
    def __init__(self, records):
        super().__init__(records)
        self.read = set()

    def __getitem__(self, row):
        self.read.add(row)
        return super().__getitem__(row)


@pytest.mark.parametrize("method", ["consensus", "pav-em"])
def test_only_a_sample_of_a_large_theme_is_read(method):
    records, corpus, members = among_others(written("renal colic in sailors", count=3000))
    records = Watched(records)
    (title,) = title_themes(records, corpus, members, Settings(method=method))
    assert "renal colic" in title.text.lower()
    assert len(records.read) <= 400


def test_a_group_title_names_small_themes_too():
    themes = written("malaria", count=120), written("tetanus"), written("leg cramps")
    assert set(re.split(", | and ", group_title(*themes).lower())) == {
        "malaria",
        "tetanus",
        "leg cramps",
    }


def test_a_group_of_related_diseases_gets_their_family():
    diseases = "atrial fibrillation", "ventricular tachycardia", "heart block", "long QT syndrome"
    assert group_title(*map(written, diseases)) == "Cardiac arrhythmias"


def test_a_disease_beside_its_family_is_named_as_one_of_them():
    themes = written("cardiac arrhythmias"), written("atrial fibrillation"), written("heart block")
    assert re.fullmatch(
        "(Atrial fibrillation|Heart block) and other cardiac arrhythmias", group_title(*themes)
    )


def test_a_family_is_no_broader_than_its_papers():
    themes = written("hepatocellular carcinoma"), written("liver cancer and ablation")
    assert "diseases" not in group_title(*themes)


def test_a_group_of_one_theme_has_its_title():
    assert group_title(written("renal colic")) == "Renal colic"


def test_a_group_of_several_themes_repeats_none_of_their_titles():
    themes = written("renal colic"), written("renal colic in sailors")
    assert group_title(*themes) not in titles_of(*themes)


PIECES = st.sampled_from(
    "lung cancer of in and the A 5 mg IL-6 CD4+ İ ß β _ ' ( ) (NK) : - . / 's THE Trial 癌".split()
)
TEXTS = st.lists(PIECES, max_size=9).map(" ".join)


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=2, max_size=6), st.booleans())
def test_any_text_gets_distinct_titles(texts, published):
    records = [Record(str(n), *pair) for n, pair in enumerate(texts * 4)]
    corpus, members = build_corpus(records), np.split(np.arange(len(records)), 4)
    settings = Settings(method="pav-em" if published else "consensus")
    titles = [title.text for title in title_themes(records, corpus, members, settings)]
    titles += title_groups(records, corpus, [members[:2]], [titles[:2]], settings)
    assert len({title.strip().lower() for title in titles} - {""}) == 5


def test_real_titles_are_short_clean_and_from_the_papers(data):
    with gzip.open(data / "themes" / "muscle-relaxants.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = random.Random(0).sample(list(map(json.loads, lines)), 900)
    records = [Record(row["id"], row["title"], row["abstract"]) for row in rows]
    subjects = {
        "Multiple Sclerosis": "multiple sclerosis",
        "Cerebral Palsy": "cerebral palsy",
        "Fibromyalgia": "fibromyalgia",
        "Spinal Cord Injuries": "spinal cord injury",
        "Muscle Cramp": "cramps",
    }
    members = [np.flatnonzero([name in row["mesh"] for row in rows]) for name in subjects]
    titles = title_themes(records, build_corpus(records), members, Settings())
    for title, subject in zip(titles, subjects.values(), strict=True):
        assert subject in title.text.lower()
        assert re.fullmatch(r"[A-Z][a-z-]+(,? [a-z-]+){0,7}", title.text)
