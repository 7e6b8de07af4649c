import re

import pytest

from pubthemes.records import Record
from pubthemes.text.corpus import build_corpus
from pubthemes.text.document import Document

# What is negated stands in braces.
CASES = """
People with a history of {heart failure} were excluded.
None had {heart failure}.
None of the 40 women developed {gout}.
Nobody was diagnosed with {gout}.
None was {diabetic}.
No adults with {asthma} were enrolled.
{Asthma} was not observed.
The exclusion criteria for the study were{ gout and asthma}.
No patient had {fever, cough or rash}.
They had no {fever, cough and rash}.
There was no evidence of {renal disease}, but asthma was common.
We studied adults without {diabetes or hypertension} who had gout.
In adults without {diabetes}, obesity predicted gout.
Adults without {type 2 diabetes} developed gout.
All were free of known {coronary artery disease} at entry.
They did not have {asthma (mild or severe) or Crohn's disease}.
Exclusion criteria were{ pregnancy, a stroke in the past year, and gout}. Asthma was allowed.
Patients were excluded if{ they had gout}.
We excluded{ patients with gout }and randomised 200 with asthma.
After excluding patients with {gout}, asthma predicted death.
We enrolled adults with asthma, and those with {gout and psoriasis} were excluded.
Patients who had a {stroke, or were taking warfarin,} were not eligible.
In patients with asthma, {pneumonia} was ruled out.
Of 300 patients with heart failure, 20 were excluded.
We compared adults with and without diabetes.
The presence or absence of diabetes was noted.
There was no difference in stroke, and no pain relief.
It slowed the pulse without affecting heart failure.
Cancer cannot be excluded.
D-dimer is useful for excluding thrombosis.
Inclusion and exclusion criteria were those of the gout trial.
No patients with asthma died.
NO synthase rose in sepsis.
Neither aspirin nor warfarin prevented stroke.
"""


@pytest.mark.parametrize("marked", CASES.strip().split("\n"))
def test_a_trigger_negates_its_scope_and_no_more(marked):
    document = Document(Record("1", "A title", re.sub("[{}]", "", marked)))
    found = [document.text[start:end] for start, end in document.negated]
    assert found == re.findall("{(.*?)}", marked)


def test_a_scope_ends_with_the_title():
    document = Document(Record("1", "Sleep without pain", "Asthma was common"))
    assert [document.text[start:end] for start, end in document.negated] == ["pain"]


def test_negated_words_are_no_terms():
    record = Record("1", "Sleep without pain", "Adults with heart failure were excluded. Gout.")
    assert set(build_corpus([record], 1).terms) == {"sleep", "adult", "excluded", "gout"}
