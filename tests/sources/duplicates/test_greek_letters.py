import pytest

from pubthemes.sources.duplicates.spelling import fold


@pytest.mark.parametrize(("letter", "name"), [("α", "alpha"), ("λ", "lambda"), ("Ω", "omega")])
def test_a_greek_letter_is_its_name_as_authors_spell_it(letter, name):
    assert fold(f"Interferon-{letter}") == f"interferon-{name}"
