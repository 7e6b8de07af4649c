import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, normalized_mutual_info_score

from pubthemes.errors import InputError
from pubthemes.measures.purity import Category, agreement


def test_a_worked_case_with_an_unplaced_and_an_unlabelled_paper():
    labels = ["a", "a", "a", "a", "b", "b", "b", "b", ""]
    clusters = ["D1", "D1", "D2", "D3", "D1", "D4", "D4", "", "D4"]
    scores = agreement(labels, clusters)
    assert (scores.papers, scores.placed) == (8, 7 / 8)
    assert (scores.purity, scores.inverse_purity) == (6 / 8, 4 / 8)
    assert scores.categories == (Category("a", 4, 0.8, 1, 8 / 9), Category("b", 4, 1, 0.5, 2 / 3))
    assert scores.f1 == pytest.approx((8 / 9 + 2 / 3) / 2)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["", *"1234"])), min_size=1))
def test_f1_and_nmi_agree_with_scikit_learn(pairs):
    labels, clusters = map(list, zip(*pairs, strict=True))
    names = sorted(set(labels))
    guess = [c and max(names, key=lambda name: pairs.count((name, c))) for c in clusters]
    scores = agreement(labels, clusters)
    assert scores.f1 == pytest.approx(f1_score(labels, guess, labels=names, average="macro"))
    assert scores.nmi == pytest.approx(normalized_mutual_info_score(labels, clusters), abs=1e-9)


def test_papers_without_labels_are_refused():
    with pytest.raises(InputError, match="label"):
        agreement(["", ""], ["D1", "D2"])
