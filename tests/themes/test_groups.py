from functools import cache
from math import inf

import numpy as np
from synthetic import SUBJECTS, papers
from themes.sets import features_of, six_subjects

from pubthemes.themes.groups import Titling, _may_join, _relocate, find_groups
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


def test_a_new_theme_moves_to_a_group_that_is_more_like_it_but_not_to_a_lone_theme():
    alike = np.eye(6)
    for one, other, cosine in (0, 1, 0.5), (0, 2, 0.3), (2, 3, 0.2), (2, 4, 0.2), (3, 4, 0.5):
        alike[one, other] = alike[other, one] = cosine
    alike[2, 5] = alike[5, 2] = 0.25
    moved, kept = np.array([[0, 0, 0, 1, 1, 2]] * 2)
    _relocate(moved, alike, np.array([2]), lambda _: 1)
    _relocate(kept, alike, np.array([5]), lambda _: 1)
    assert moved.tolist() == [0, 0, 1, 1, 1, 2]
    assert kept.tolist()[:5] == [0, 0, 0, 1, 1]


def test_related_themes_stay_apart_if_no_title_is_true_of_both():
    titling = Titling(np.zeros((8, 0)), lambda themes: inf if {0, 6} <= set(themes) else 1)
    groups = find_groups(six_subjects(), HALVED, titling=titling)
    assert groups[0] != groups[6]
    assert groups[1] == groups[7]


def test_themes_that_need_a_list_must_be_more_alike_than_those_of_one_subject():
    assert _may_join([0], [1], 0.06, lambda _: 1)
    assert not _may_join([0], [1], 0.06, len)
    assert _may_join([0], [1], 0.1, len)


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
