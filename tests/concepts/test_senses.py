import pytest

from pubthemes.concepts.finder import Finder
from pubthemes.records import Record


def diseases(title, abstract):
    mentions = Finder().mentions(Record("1", title, abstract))
    return [mention.text for mention in mentions if mention.kind == "disease"]


@pytest.mark.parametrize(
    ("title", "abstract"),
    [
        (
            "Inbreeding depression in finches",
            "Inbreeding depression was high. This depression fell.",
        ),
        ("Depression of enzyme activity", "Liver was taken from patients."),
        ("Paired-pulse depression", "Morphine deepened homosynaptic depression."),
        ("Pacing in swimmers", "Stroke rate and stroke length fell with each stroke."),
        ("Membranes by freeze fracture", "Each fracture face was counted."),
        ("Avoidance in rats", "An inescapable shock followed the tone."),
        ("Fatigue of titanium alloys", "According to Burns, it is slow."),
        ("HEARING AIDS IN SCHOOLS", ""),
        ("Costs", "As Burns et al. and Parkinson (1999) found, a visit cost CHF 200."),
        ("Costs", "A visit cost 200 CHF."),
    ],
)
def test_another_sense_is_no_disease(title, abstract):
    assert diseases(title, abstract) == []


@pytest.mark.parametrize(
    ("title", "abstract", "expected"),
    [
        ("Depression among students", "", ["Depression"]),
        ("Maternal depression", "Anxiety and schizophrenia were rarer.", ["depression"]),
        ("Stroke rate in atrial fibrillation", "", ["Stroke"]),
        ("Anxiety and depression paradigms", "", ["depression"]),
        ("Stroke survivors at home", "", ["Stroke"]),
        ("Navicular fractures", "Patients with navicular fractures.", ["fractures"]),
        ("AIDS IN AFRICA", "", ["AIDS"]),
        ("Burns in children", "We saw 200 CHF patients with CHF 6 months on.", ["Burns", "CHF"]),
    ],
)
def test_the_disease_is_kept(title, abstract, expected):
    assert set(expected) <= set(diseases(title, abstract))
