import pytest

from pubthemes.records import Record
from pubthemes.text.document import Document

ENGLISH = "The drug was given to the children of de la Cruz et al. for a year."


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (Record("1", "Asthma", ENGLISH), True),
        (Record("1", "[3H]thymidine uptake [in vitro]", ENGLISH, language="eng"), True),
        (Record("1", "[Asthma in children].", ENGLISH), False),
        (Record("1", "Asthma", ENGLISH, language="ger"), False),
        (
            Record("1", "Asthma", "Die Kinder wurden mit einer Dosis bei der Aufnahme behandelt."),
            False,
        ),
        (Record("1", "儿童哮喘的治疗"), False),
    ],
)
def test_papers_in_other_languages_are_flagged(record, expected):
    assert Document(record).is_english is expected
