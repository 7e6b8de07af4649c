import pytest

from pubthemes.describe.titles.headlines import Headline
from pubthemes.describe.titles.phrases import runs_in
from pubthemes.describe.titles.spelling import Speller, capitalised

ABSTRACT = "Those with Crohn's disease had more TNF-α, and a worse quality of life, in the US."


@pytest.mark.parametrize(
    ("phrase", "sentence", "spelled"),
    [
        ("Crohn's Disease", "Ulcers In Crohn's Disease Patients", "Crohn's disease"),
        ("CROHN'S DISEASE", "ULCERS IN CROHN'S DISEASE", "Crohn's disease"),
        ("PD-L1 Blockade", "Durable PD-L1 Blockade Responses", "PD-L1 blockade"),
        ("mTOR Inhibitors", "Newer mTOR Inhibitors Compared", "mTOR inhibitors"),
        ("Renal colic", "Renal colic in sailors", "renal colic"),
        ("Lyme disease", "Arthritis in Lyme disease", "Lyme disease"),
        ("TNF-α Release", "Early TNF-α Release Kinetics", "TNF-α release"),
    ],
)
def test_a_phrase_gets_the_capitals_of_running_text(phrase, sentence, spelled):
    assert Speller([ABSTRACT]).respell(phrase, sentence) == spelled


def test_an_acronym_does_not_respell_the_word_that_it_resembles():
    speller = Speller(["In the LIFE study, and only in LIFE, strokes fell."])
    assert speller.respell("Quality of Life", "Better Quality of Life Scores") == "quality of life"


@pytest.mark.parametrize("title", ["mTOR inhibitors", "p53 loss", "β-blockers", "miR-21", "cGAS"])
def test_a_name_keeps_its_first_letter(title):
    assert capitalised(title) == title


def test_an_ordinary_word_gets_a_capital():
    assert capitalised("morphine-6-glucuronide levels") == "Morphine-6-glucuronide levels"


def test_a_plural_that_two_things_share_is_not_the_usual_form():
    titles = ["Salt and blood pressure", "Blood pressure in pilots"]
    titles += ["Systolic and diastolic blood pressures", "Day and night blood pressures"]
    phrases = runs_in(map(Headline.of, titles), {"blood", "pressure"}, fewest=2)
    assert phrases["blood", "pressure"].usual().text.lower() == "blood pressure"
