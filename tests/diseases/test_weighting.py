import numpy as np
import pytest

from pubthemes.concepts.finder import Finder
from pubthemes.diseases.weighting import emphasis, fit_weighting, weigh
from pubthemes.records import Record
from pubthemes.text.corpus import build_corpus

KINDS = ("disease",)
PAPERS = [
    Record("1", "Glioblastoma", "Glioblastoma recurs. Some had nausea after aspirin."),
    Record("2", "Glioma", "Glioma is a cancer. Some had nausea."),
    Record("3", "Asthma", "Asthma and pollen. Some had nausea."),
    Record("4", "Bridges", "Steel and pollen."),
]


def counted(papers):
    return Finder().table(papers), build_corpus(papers, 1)


WEIGHTING = fit_weighting(*counted(PAPERS), KINDS, None)


def rows(*papers):
    return weigh(WEIGHTING, *counted(papers))


def test_a_title_counts_thrice_a_general_concept_a_tenth_and_other_kinds_not_at_all():
    table = Finder().table(PAPERS[:2])
    found = [
        {concept.name: value for concept, value in zip(table.concepts, row, strict=True) if value}
        for row in emphasis(table, KINDS).toarray()
    ]
    assert found == [
        {"Glioblastoma": 4, "Nausea": 1},
        {"Glioma": 4, "Neoplasms": 0.1, "Nausea": 1},
    ]


def test_rows_have_length_one_unless_there_is_no_disease():
    weights = rows(*PAPERS)
    assert np.linalg.norm(weights.concepts.toarray(), axis=1) == pytest.approx([1, 1, 1, 0])
    assert np.linalg.norm(weights.words.toarray(), axis=1) == pytest.approx([1] * 4)
    assert weights.mentions.tolist() == [True, True, True, False]


def test_a_disease_lies_near_its_ancestor_and_a_shared_aside_counts_little():
    concepts = rows(*PAPERS).concepts
    _, to_glioma, to_asthma, _ = (concepts @ concepts.T).toarray()[0]
    assert to_glioma > 0.4 and to_asthma < 0.05


def test_a_concept_that_papers_dwell_on_has_more_focus():
    focus = dict(zip(WEIGHTING.concepts, WEIGHTING.focus, strict=True))
    asthma, nausea = focus["MESH:D001249"], focus["MESH:D009325"]
    assert (asthma, nausea) == pytest.approx(((4 + 4) / (1 + 2), (3 + 4) / (3 + 2)))


def test_a_papers_row_does_not_depend_on_the_others():
    together = rows(*PAPERS)
    for row, paper in enumerate(PAPERS):
        for alone, among in zip(rows(paper)[:2], together[:2], strict=True):
            assert alone.toarray()[0] == pytest.approx(among.toarray()[row])


def test_an_unknown_disease_shortens_a_new_papers_row():
    weights = rows(Record("5", "Malaria", "Malaria, with asthma."))
    assert 0 < np.linalg.norm(weights.concepts.toarray()) < 0.5
