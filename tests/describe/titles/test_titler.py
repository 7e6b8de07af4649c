"""The titles of themes, sub-themes and groups."""

import gzip
import json
import os
import random
import re
from dataclasses import replace
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from synthetic import SUBJECTS, papers

from pubthemes.concepts.finder import Finder
from pubthemes.describe.themes import Earlier, describe
from pubthemes.describe.titles import Titler
from pubthemes.records import Record
from pubthemes.settings import Settings
from pubthemes.themes.features import Features
from pubthemes.themes.groups import Heading
from pubthemes.themes.types import Group, Theme

BACKGROUND = papers(120)
NAMES = [phrases.split(", ")[0] for phrases in SUBJECTS.values()]
TITLERS = ("phrases", "equation-3")
FRAMES = ("{}", "A study of {}", "New data on {}: a survey", "Notes on {}", "Lessons from {}")


def written(*phrases, count=20, abstract="We studied {}."):
    """Papers that each have one of the phrases in the title."""
    chosen = [phrases[n % len(phrases)] for n in range(count)]
    return [
        Record(f"{phrase}-{n}", FRAMES[n % 5].format(phrase), abstract.format(phrase))
        for n, phrase in enumerate(chosen)
    ]


def features_of(records):
    return Features.of(records, Finder().table(records))


def among_others(*themes, others=BACKGROUND):
    records = [record for theme in (*themes, others) for record in theme]
    ends = np.cumsum([len(theme) for theme in themes])
    return features_of(records), np.split(np.arange(ends[-1]), ends[:-1])


def titles_of(*themes, others=BACKGROUND, taken=(), **settings):
    features, members = among_others(*themes, others=others)
    return [title.text for title in Titler(features, Settings(**settings), taken).themes(members)]


def one_group(titler, members, titles):
    return titler.groups(titler.headings(members, titles), [range(len(members))])[0].text


def group_title(*themes):
    features, members = among_others(*themes)
    titler = Titler(features, Settings())
    titles = [title.text for title in titler.themes(members)]
    return one_group(titler, members, titles)


def search_on(subject):
    return [replace(record, title=f"{record.title} in {subject}") for record in BACKGROUND]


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
        (["tramadol in pain", "tramadol in pain", "tramadol for pain"], "Tramadol for pain"),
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


def test_the_fuller_of_two_usual_names_leads():
    theme = written("dobutamine stress echocardiography", count=14) + written("dobutamine", count=6)
    assert titles_of(theme) == ["Dobutamine stress echocardiography"]


def test_two_subjects_that_the_papers_run_together_stay_so():
    theme = written("HIV infection", count=12) + written("infection by HIV", count=8)
    assert titles_of(theme) == ["HIV infection"]


@pytest.mark.parametrize(
    ("phrases", "title"),
    [
        (
            ["next generation sequencing", "next-generation sequencing"],
            "Next.generation sequencing",
        ),
        (
            [
                "cerebral autosomal dominant arteriopathy with "
                "subcortical infarcts and leukoencephalopathy"
            ],
            "Cerebral autosomal .* and leukoencephalopathy",
        ),
        (
            ["the Nordic Walking Study", "the Nordic Walking Study", "Nordic Walking"],
            "Nordic Walking Study",
        ),
        (["the Nordic Walking Outcomes Project"], "Nordic Walking Outcomes Project"),
    ],
)
def test_a_name_is_not_cut_short(phrases, title):
    assert re.fullmatch(title, titles_of(written(*phrases))[0])


@pytest.mark.parametrize("filler", ["in vivo", "in rats", "in the hospital", "and its efficacy"])
def test_filler_is_no_second_subject(filler):
    assert titles_of(written(f"dopamine uptake {filler}")) == ["Dopamine uptake"]


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        ("paracetamol, or acetaminophen", "Paracetamol|Acetaminophen"),
        ("atenolol versus other beta-blockers", "Atenolol|Beta-blockers"),
        ("zorbital clamping (ZC): ZC", "Zorbital clamping"),
    ],
)
def test_a_subject_is_not_paired_with_its_synonym_or_class(phrase, title):
    assert re.fullmatch(title, titles_of(written(phrase))[0])


def test_the_usual_frame_of_a_subject_does_not_hide_it():
    assert titles_of(written("patients with gout")) == ["Gout"]


def test_a_name_is_not_cut_at_its_and():
    theme = written(
        "head and neck cancer", "head and neck squamous cell carcinoma", "head and neck cancer"
    )
    assert titles_of(theme) == ["Head and neck cancer"]


def test_an_aspect_is_named():
    theme = written("pharmacokinetics of oral meloxicam", "the pharmacokinetics of meloxicam")
    theme += written("meloxicam and its pharmacokinetics", count=10)
    assert titles_of(theme) == ["Pharmacokinetics of meloxicam"]


def test_a_mixed_theme_is_titled_by_what_its_papers_share():
    cases = "sailors miners welders jockeys divers bakers tailors pilots".split()
    theme = written(*(f"cystic fibrosis among {case}" for case in cases), count=40)
    (title,) = titles_of(theme, others=search_on("cystic fibrosis"))
    assert title == "General aspects of cystic fibrosis"


def test_the_subject_of_the_search_gets_the_aspect_that_sets_its_papers_apart():
    cues = "incidence", "prevalence", "burden", "surveillance"
    theme = written(*(f"{cue} of cystic fibrosis" for cue in cues))
    (title,) = titles_of(theme, others=search_on("cystic fibrosis"))
    assert title == "Epidemiology of cystic fibrosis"


def test_papers_that_share_an_idea_but_no_phrase_get_its_topic():
    theme = written("retinal tears", "corneal ulcers", "cataract", "uveitis", "conjunctivitis")
    assert titles_of(theme) == ["Eye diseases"]


def test_a_name_that_takes_in_the_papers_is_better_than_its_topic():
    assert titles_of(written("cataract", "cataract", "cataract", "cataract", "uveitis")) == [
        "Cataract"
    ]


def test_one_drug_of_several_gives_way_to_their_class():
    theme = written("imipramine", "imipramine", "imipramine", "fluoxetine", "sertraline")
    assert titles_of(theme) == ["Antidepressants"]


def test_no_title_names_what_only_a_few_papers_are_on():
    cases = "sailors miners welders jockeys divers bakers tailors pilots".split()
    themes = [written(*(f"gout among {case}" for case in own)) for own in (cases[:4], cases[4:])]
    themes = [theme + written("gout", count=50) for theme in themes]
    titles = sorted(titles_of(*themes, others=search_on("gout")))
    assert titles == ["General aspects of gout", "General aspects of gout (2)"]


def test_a_class_of_the_search_s_own_subject_is_no_title():
    theme = written("COVID-19: a virus in sailors", "COVID-19: herpes in miners", "COVID-19")
    assert titles_of(theme, others=search_on("COVID-19")) == ["General aspects of COVID-19"]


def test_themes_with_nothing_but_the_search_to_say_are_numbered():
    titles = titles_of(*[[Record(str(n), "Gout") for n in range(9)]] * 3, others=[])
    assert titles == [f"General aspects of gout{number}" for number in ("", " (2)", " (3)")]


def test_an_aspect_goes_only_with_a_subject_that_can_have_it():
    assert titles_of(written("meloxicam: diagnosis")) == ["Meloxicam"]
    assert titles_of(written("gout: diagnosis")) == ["Diagnosis of gout"]


def test_a_detail_of_the_abstracts_is_no_second_subject():
    abstract = "We gave {} in the pollen season. The pollen season was long."
    assert titles_of(written("hyposensitization", abstract=abstract)) == ["Hyposensitization"]


def test_a_subject_that_is_common_in_the_search_still_titles_its_theme():
    theme = written("clozapine", count=70) + written("clozapine and norepinephrine", count=20)
    assert titles_of(theme, others=search_on("clozapine")[:30] + BACKGROUND[30:]) == ["Clozapine"]


def test_a_theme_of_two_halves_names_both():
    (title,) = titles_of(written("hemoptysis", "pneumothorax", "hemoptysis", "pneumothorax", "x"))
    assert set(title.lower().split()) == {"hemoptysis", "and", "pneumothorax"}


def test_a_verb_is_not_a_subject():
    theme = written("whether scurvy predicts falls", "how scurvy predicts shipwreck")
    assert "predict" not in titles_of(theme)[0].lower()


@pytest.mark.parametrize("titler", TITLERS)
@pytest.mark.parametrize("style", [str, str.title, str.upper, lambda title: ""])
def test_each_theme_is_named_after_its_subject_however_titles_are_written(titler, style):
    records = [replace(record, title=style(record.title)) for record in BACKGROUND]
    titles = titles_of(*by_subject(records), others=[], titler=titler)
    for title, subject in zip(titles, SUBJECTS.values(), strict=True):
        assert any(phrase in title.lower() for phrase in subject.split(", "))
        assert title[1:].islower()
    if titler == "phrases":
        assert all(name in title.lower() for name, title in zip(NAMES, titles, strict=True))


@pytest.mark.parametrize("titler", TITLERS)
@pytest.mark.parametrize("word", ["beta-blocker", "adrenergic beta-antagonists"])
def test_the_users_stop_words_stay_out_of_titles(titler, word):
    records = written("beta-blockers for migraine", "migraine and beta blockers") + BACKGROUND
    features = Features.of(records, Finder().table(records), stop_words=[word])
    (title,) = Titler(features, Settings(titler=titler)).themes([np.arange(20)])
    assert title.text == "Migraine"


def test_two_vague_words_can_be_a_subject():
    assert titles_of(written("gene therapy"), written("beta-blockers")) == [
        "Gene therapy",
        "Beta-blockers",
    ]


def test_either_titler_goes_with_either_method():
    theme = written("baclofen in the treatment of spasticity")
    assert titles_of(theme, method="pav-em", titler="phrases") == titles_of(theme)
    assert titles_of(theme, titler="equation-3") == titles_of(theme, method="pav-em")
    assert titles_of(theme, titler="equation-3") != titles_of(theme)


def test_equation_3_names_nothing_that_few_papers_mention():
    theme = written("renal colic", count=28) + written("renal colic with zorbital stones", count=4)
    (title,) = titles_of(theme, titler="equation-3")
    assert "renal colic" in title.lower()
    assert "zorbital" not in title


def test_a_spacy_model_can_read_the_titles():
    if not (model := os.environ.get("PUBTHEMES_TEST_PARSER")):
        pytest.skip("PUBTHEMES_TEST_PARSER is not set")
    titles = titles_of(*by_subject(BACKGROUND), others=[], method="pav-em", parser=model)
    assert all(name in title.lower() for name, title in zip(NAMES, titles, strict=True))


def test_a_title_names_a_paper_of_its_theme_and_ignores_mesh():
    features, members = among_others(*by_subject(BACKGROUND), others=[])
    titles = Titler(features, Settings()).themes(members)
    for title, rows in zip(titles, members, strict=True):
        assert title.origin == "made"
        assert title.paper in {features.records[row].id for row in rows}
    bare = [replace(record, mesh=(), label="") for record in features.records]
    assert Titler(features_of(bare), Settings()).themes(members) == titles


@pytest.mark.parametrize("taken", ["Quinine for leg cramps", "leg cramp and QUININE"])
def test_a_taken_title_is_not_given_again_in_any_wording(taken):
    assert titles_of(written("quinine for leg cramps"), taken=[taken]) == ["Leg cramps"]


def test_a_title_goes_to_the_theme_that_it_fits_best():
    partly = written("renal colic", "renal colic", "ureteral stents", "renal colic")
    assert titles_of(partly, written("renal colic"))[1] == "Renal colic"


def test_themes_of_identical_papers_get_distinct_titles():
    titles = titles_of(*[written("renal colic", count=5)] * 12)
    assert "renal colic" in titles[0].lower()
    assert len({title.lower() for title in titles}) == 12


def test_papers_that_share_nothing_are_called_mixed():
    theme = [Record("1", "Notes on scurvy."), Record("2", "???")]
    assert titles_of(theme) == ["Mixed subjects"]


class Watched(list):
    def __init__(self, records):
        super().__init__(records)
        self.read = set()

    def __getitem__(self, row):
        self.read.add(row)
        return super().__getitem__(row)


@pytest.mark.parametrize("titler", TITLERS)
def test_only_a_sample_of_a_large_theme_is_read(titler):
    features, members = among_others(written("renal colic in sailors", count=1500))
    features = replace(features, records=Watched(features.records))
    (title,) = Titler(features, Settings(titler=titler)).themes(members)
    assert "renal colic" in title.text.lower()
    assert len(features.records.read) <= 450


def test_subthemes_are_told_from_their_theme_and_each_other():
    parts = [written(f"{drug} for renal colic") for drug in ("ketorolac", "tamsulosin")]
    features, members = among_others(*parts, written("renal colic"))
    titler = Titler(features, Settings())
    first, second, rest = titler.subthemes(np.concatenate(members), "Renal colic", members)
    assert first.text.startswith("Ketorolac")
    assert second.text.startswith("Tamsulosin")
    assert rest.text == "Other papers"


def test_a_subject_is_true_only_of_the_themes_that_are_about_it():
    passing = written("gout", abstract="We studied {}. One had a tremor.")
    features, members = among_others(written("dystonia"), written("essential tremor"), passing)
    titler = Titler(features, Settings())
    headings = titler.headings(members, ["Dystonia", "Essential tremor", "Gout"])
    best = [headings.candidates(themes)[0] for themes in ([0, 1], [1, 2], [0, 1, 2])]
    assert [len(title.subjects) for title in best] == [1, 2, 2]
    assert titler.groups(headings, [[0, 1, 2]])[0].text == "Movement disorders and gout"


def test_a_drug_heads_no_theme_on_another_that_it_is_compared_with():
    compared = written("lisinopril", abstract="We tried {} or nifedipine. Nifedipine did worse.")
    assert "nifedipine" not in group_title(written("nifedipine"), compared).lower()


def test_a_kept_title_is_true_only_of_a_theme_on_a_whole_part_of_it():
    features, members = among_others(written("breast cancer"), written("gastric cancer"))
    headings = Titler(features, Settings()).headings(members, ["Breast cancer", "Gastric cancer"])
    for title in "Breast cancer", "Gout and breast cancer":
        assert [headings.is_true_of(title, theme) for theme in (0, 1)] == [True, False]
    assert headings.is_true_of("Cancer", 1)


@pytest.mark.parametrize(("title", "joins"), [("Dystonia", False), ("Movement disorders", True)])
def test_a_new_theme_joins_an_earlier_group_only_if_its_title_is_true_of_it(title, joins):
    diseases = "cervical dystonia", "focal dystonia", "essential tremor"
    abstract = "We treated {} with botulinum toxin injections, under electromyography."
    features, rows = among_others(*(written(one, abstract=abstract) for one in diseases))
    rows += [np.arange(60 + n, 180, 6) for n in range(6)]
    groups = ["G1", "G1", "", *(f"G{n}" for n in range(2, 8))]
    themes = [Theme(f"T{n}", f"Theme {n}", 20, group, ()) for n, group in enumerate(groups)]
    members = {theme.id: own for theme, own in zip(themes, rows, strict=True)}
    new = replace(themes.pop(2), title="")
    earlier = Earlier(themes, [Group("G1", title)], iter(["G8"]))
    (new,), made = describe([new], members, features, Titler(features, Settings()), earlier)
    assert (new.group, [group.id for group in made]) == (("G1", []) if joins else ("G8", ["G8"]))


def test_a_group_that_no_short_title_is_true_of_has_its_themes_titles():
    themes = map(written, ("malaria", "hiccups", "gout", "cataract"))
    assert group_title(*themes) == "Malaria; Hiccups; Gout; Cataract"


def test_a_group_title_names_small_themes_too():
    themes = written("malaria", count=40), written("hiccups"), written("leg cramps")
    parts = re.split(", | and ", group_title(*themes).lower())
    assert set(parts) == {"malaria", "hiccups", "leg cramps"}


def test_a_list_gives_a_shared_noun_once():
    assert group_title(written("Fabry disease", count=24), written("Kawasaki disease")) == (
        "Fabry and Kawasaki disease"
    )


def test_a_group_of_related_diseases_gets_their_class():
    diseases = "atrial fibrillation", "ventricular tachycardia", "heart block", "long QT syndrome"
    themes = [written(disease) for disease in diseases]
    assert group_title(*themes) == "Arrhythmias"


def test_a_group_is_not_named_after_one_of_its_themes_alone():
    assert group_title(written("osteoarthritis", count=30), written("gout")) == "Arthritis"


def test_a_group_gets_the_topic_that_its_themes_share():
    themes = written("spirometry"), written("vital capacity"), written("expiratory flow")
    assert group_title(*themes) == "Lung function"


def test_themes_that_share_no_topic_get_an_umbrella_that_no_theme_gets():
    themes = written("osteoporosis"), written("osteoarthritis")
    assert group_title(*themes) == "Bone and joint diseases"
    features, members = among_others([*themes[0], *themes[1]])
    assert Titler(features, Settings()).themes(members)[0].text != "Bone and joint diseases"


def test_a_list_of_one_class_is_a_good_title_and_one_of_oddments_is_not_used():
    names = "Tramadol", "Codeine", "Malaria", "Morphine"
    # Most papers on opioids are elsewhere, so "Opioids" would be too wide.
    themes = (written(name.lower(), count=120 if name == "Morphine" else 20) for name in names)
    features, members = among_others(*themes, others=papers(300))
    headings = Titler(features, Settings()).headings(members, names)
    drugs, oddments = (headings.candidates(themes)[0] for themes in ([0, 1], [0, 2]))
    assert {one.keys for one in drugs.subjects} == {("tramadol",), ("codeine",)}
    assert (Heading(drugs.score).flaw, Heading(oddments.score).flaw) == (0, inf)


def test_the_search_heads_no_group_but_completes_an_aspect():
    themes = [written(f"{word} in gout") for word in ("polymorphisms", "haplotypes")]
    features, members = among_others(*themes, others=search_on("gout"))
    members += [np.arange(40 + n, 160, 6) for n in range(6)]
    titler = Titler(features, Settings())
    headings = titler.headings(members, [title.text for title in titler.themes(members)])
    assert titler.groups(headings, [[0, 1]])[0].text == "Genetics of gout"
    assert [headings.is_true_of("Genetics of gout", theme) for theme in (0, 2)] == [True, False]
    assert not headings.is_true_of("Gout", 0)


@pytest.mark.parametrize(
    ("origin", "stay"), [("made", ["T0", "T1"]), ("typed", ["T0", "T1", "T2"])]
)
def test_a_part_of_a_split_theme_stays_only_under_a_true_or_typed_heading(origin, stay):
    features, rows = among_others(*map(written, ("dystonia", "essential tremor", "gout")))
    parts = [Theme(f"T{n}", "", 20, "G1", ()) for n in range(3)]
    members = {part.id: own for part, own in zip(parts, rows, strict=True)}
    earlier = Earlier((), [Group("G1", "Movement disorders", origin)], iter(["G2"]))
    parts, _ = describe(parts, members, features, Titler(features, Settings()), earlier)
    assert [part.id for part in parts if part.group == "G1"] == stay


def test_a_group_needs_no_earlier_titling_of_its_themes():
    features, members = among_others(written("dystonia"), written("essential tremor"))
    title = one_group(Titler(features, Settings()), members, ["Typed", "By hand"])
    assert title == "Movement disorders"


def test_a_theme_with_no_papers_has_no_say_in_its_group():
    features, (rows,) = among_others(written("renal colic"))
    title = one_group(Titler(features, Settings()), [rows, rows[:0]], ["One", "None"])
    assert title == "Renal colic"


def test_a_group_of_one_theme_has_its_title():
    assert group_title(written("renal colic")) == "Renal colic"


def test_the_overview_names_what_the_whole_set_is_about():
    assert Titler(features_of(search_on("COVID-19")), Settings()).overview() == "COVID-19"
    two = Titler(features_of(papers(60, subjects=["Asthma", "Glaucoma"])), Settings()).overview()
    assert {"asthma", "glaucoma"} <= set(re.split(", | and ", two.lower()))


def test_the_overview_of_a_scattered_set_goes_beyond_its_commonest_phrase():
    eyes = "retinal tears", "corneal ulcers", "cataract", "uveitis", "conjunctivitis"
    jobs = "sailors miners welders jockeys divers bakers tailors pilots".split()
    records = written("gout", count=30) + written(*eyes, count=30) + written(*jobs, count=40)
    assert Titler(features_of(records), Settings()).overview() == "Gout and eye diseases"


PIECES = st.sampled_from(
    "lung cancer of in and the A 5 mg IL-6 CD4+ İ ß β _ ' ( ) (NK) : - . / 's THE Trial 癌".split()
)
TEXTS = st.lists(PIECES, max_size=9).map(" ".join)


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=2, max_size=6), st.sampled_from(TITLERS))
def test_any_text_gets_distinct_titles(texts, name):
    records = [Record(str(n), *pair) for n, pair in enumerate(texts * 4)]
    titler = Titler(features_of(records), Settings(titler=name))
    members = np.split(np.arange(len(records)), 4)
    titles = [title.text for title in titler.themes(members)]
    assert len({title.strip().lower() for title in titles} - {""}) == 4
    assert one_group(titler, members[:2], titles[:2]).strip()
    assert titler.overview() == titler.overview().strip()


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
    titles = Titler(features_of(records), Settings()).themes(members)
    for title, subject in zip(titles, subjects.values(), strict=True):
        assert subject in title.text.lower()
        assert re.fullmatch(r"[A-Z][a-z-]+(,? [a-z-]+){0,7}", title.text)
