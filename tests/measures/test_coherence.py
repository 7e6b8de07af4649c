from math import log

import pytest

from pubthemes.measures.coherence import npmi
from pubthemes.records import Record
from pubthemes.text.corpus import build_corpus


def test_equation_4_on_a_case_worked_out_by_pen():
    texts = ["lung, cough", "lung, cough", "lung, liver", "liver", *["kidney"] * 6]
    corpus = build_corpus([Record(str(n), text) for n, text in enumerate(texts)], 1)
    lung_cough = log(0.3 / (0.3 * 0.2)) / -log(0.3)
    lung_liver = log(0.2 / (0.3 * 0.2)) / -log(0.2)
    cough_liver = log(0.1 / (0.2 * 0.2)) / -log(0.1)
    terms = ["lung", "cough", "liver"]
    assert npmi(corpus, [terms], 2) == pytest.approx(lung_cough)
    assert npmi(corpus, [terms, ["kidney"]], 5) == pytest.approx(
        (lung_cough + lung_liver + cough_liver) / 2
    )
