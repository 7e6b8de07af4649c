from functools import cache

import numpy as np
import pytest
from synthetic import SUBJECTS, papers
from themes.sets import features_of, six_subjects

from pubthemes.themes.groups import Heading, Titling, _Grouping, find_groups
from pubthemes.themes.subthemes import find_subthemes

ROWS = np.arange(180)
# Themes 6 and 7 are halves of subjects 0 and 1. The other four have no relatives.
HALVED = np.where((ROWS % 6 < 2) & (ROWS >= 90), ROWS % 6 + 6, ROWS % 6)


def test_related_themes_share_a_group_and_the_others_stand_alone():
    groups = find_groups(six_subjects(), HALVED)
    assert groups[6:].tolist() == groups[:2].tolist()
    assert sorted(groups[:6]) == list(range(6))


def test_groups_are_numbered_by_their_papers():
    labels = np.where((HALVED == 2) & (ROWS > 60), -1, HALVED)
    assert find_groups(six_subjects(), labels)[2] == 5


def test_earlier_groups_stay_apart_and_whole_while_new_themes_join_or_stand_alone():
    earlier = np.array([0, 1, 1, 4, 4, -1, 2, -1])
    assert find_groups(six_subjects(), HALVED, earlier).tolist() == [0, 1, 1, 4, 4, 5, 2, 1]


def grouped(groups, cosines, heading=lambda _: Heading()):
    alike, groups = np.eye(len(groups)), np.array(groups)
    for (one, other), cosine in cosines.items():
        alike[one, other] = alike[other, one] = cosine
    return groups, _Grouping(groups, alike, 0, heading)


def test_a_theme_moves_to_the_group_where_it_is_in_place():
    groups, grouping = grouped(
        [0, 0, 0, 1, 1], {(0, 1): 0.5, (2, 3): 0.2, (2, 4): 0.2, (3, 4): 0.5}
    )
    for theme in range(5):
        grouping.move(theme)
    assert groups.tolist() == [0, 0, 1, 1, 1]


def test_related_themes_stay_apart_if_no_title_is_true_of_both():
    titling = Titling(np.zeros((8, 0)), lambda themes: Heading(0 if {0, 6} <= set(themes) else 1))
    groups = find_groups(six_subjects(), HALVED, titling=titling)
    assert groups[0] != groups[6]
    assert groups[1] == groups[7]


@pytest.mark.parametrize(
    ("cosine", "score", "joined"), [(0.07, 1, True), (0.07, 0.16, False), (0.3, 0.16, True)]
)
def test_themes_with_a_poorer_title_must_be_more_alike(cosine, score, joined):
    groups, grouping = grouped([0, 1], {(0, 1): cosine}, lambda _: Heading(score))
    grouping.join_related()
    assert (groups[0] == groups[1]) == joined


@pytest.mark.parametrize(("names", "after"), [(["a"], [0, 0, 0, 0]), (["a", "b"], [0, 0, 1, 1])])
def test_groups_that_would_share_a_title_join_unless_one_has_another(names, after):
    groups, grouping = grouped([0, 0, 1, 1], {}, lambda _: Heading(1, names))
    grouping.join_namesakes()
    assert groups.tolist() == after


def test_no_themes_make_no_groups_and_one_makes_one():
    assert find_groups(six_subjects(), np.full(180, -1)).tolist() == []
    assert find_groups(six_subjects(), np.zeros(180, int)).tolist() == [0]


@cache
def three_subjects():
    return features_of(papers(48, subjects=list(SUBJECTS)[:3]))


def test_subthemes_share_out_a_theme_by_subject_in_any_order():
    rows = np.arange(48)
    parts = find_subthemes(three_subjects(), rows)
    assert parts.tolist() == parts[:3].tolist() * 16
    assert sorted(parts[:3]) == [0, 1, 2]
    assert find_subthemes(three_subjects(), rows[::-1]).tolist() == parts[::-1].tolist()


def test_a_small_theme_or_one_of_like_papers_has_no_subthemes():
    assert find_subthemes(three_subjects(), np.arange(39)) is None
    assert find_subthemes(features_of(papers(1) * 50 + papers(6)), np.arange(50)) is None
