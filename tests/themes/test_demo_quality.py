"""Real papers guard the themes' quality. They come with the `demo` extra."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, f1_score
from synthetic import dealt
from themes.sets import features_of, fit, place

import pubthemes
from pubthemes.api.example import example
from pubthemes.sources import collect

pytest.importorskip("pubmed_parser")


@cache
def features():
    return features_of(sorted(example(), key=lambda record: record.id))


@cache
def themes(seed=0):
    return fit(features(), runs=100, seed=seed)


def theme_on(pattern):
    """The best theme for the papers whose titles match, and its F1."""
    truth = [bool(re.search(pattern, record.title, re.I)) for record in features().records]
    scores = [f1_score(truth, themes().labels == n) for n in range(themes().labels.max() + 1)]
    return int(np.argmax(scores)), max(scores)


def test_nearly_all_papers_are_placed_and_about_half_are_core():
    placed = themes().placements(0.9)
    assert 25 <= len(themes().scorer.themes) <= 60
    assert np.mean([bool(one.theme) for one in placed]) > 0.95
    assert np.mean([one.tier == "core" for one in placed]) > 0.4


def test_well_known_subjects_have_themes():
    subjects = ("pregnan", "vaccin", "telemedicine|telehealth", "ACE2", "thrombo", "mask")
    assert np.mean([theme_on(subject)[1] for subject in subjects]) > 0.55


def test_another_seed_gives_much_the_same_themes():
    assert adjusted_rand_score(themes().labels, themes(1).labels) > 0.7


@cache
def demo():
    return pubthemes.analyze(features().records, jobs=1).result


def titles_over(pattern):
    """Those of the theme and the group that have the most papers whose titles match."""
    placed = zip(demo().records, demo().placements, strict=True)
    found = Counter(one.theme for paper, one in placed if re.search(pattern, paper.title, re.I))
    theme = demo().theme(found.most_common(1)[0][0])
    return theme.title.lower(), demo().group(theme.group).title.lower()


def test_related_themes_share_a_group_and_unrelated_ones_do_not():
    def group_on(subject):
        return titles_over(subject)[1]

    assert group_on("thrombo") == group_on("stroke")
    assert group_on("mask") == group_on("aerosol")
    assert group_on("anxiety") not in map(group_on, ("pregnan", "vaccin", "ACE2"))


@pytest.mark.parametrize(
    ("papers", "theme", "group"),
    [
        ("multiple sclerosis", "multiple sclerosis", "multiple sclerosis|neurolog|autoimmun"),
        ("lockdown", "lockdown", "lockdown|public health"),
        ("pregnan", "pregnan", "pregnan"),
        ("cardiac|myocardi", "heart|cardi", "heart|cardi"),
        ("stroke", "stroke", "stroke|vascular|neurolog"),
        ("nurses", "nurs", "nurs|health care workers|health services|workforce"),
        ("school", "school|education", "school|education"),
        ("obesity", "obesity", "obesity|metabolic"),
        ("anxiety", "mental health|anxiety", "mental health|anxiety"),
    ],
)
def test_a_theme_stands_under_a_heading_that_is_true_of_it(papers, theme, group):
    of_theme, of_group = titles_over(papers)
    assert re.search(theme, of_theme)
    assert re.search(group, of_group)


def test_no_title_is_a_class_of_the_search_or_names_a_few_of_its_papers():
    parts = [part for theme in demo().themes for part in theme.subthemes]
    titles = [one.title for one in (*demo().groups, *demo().themes, *parts)]
    assert {"Infections", "Viral infections"}.isdisjoint(titles)
    assert not any("including" in title for title in titles)
    assert not any(part.title.startswith("General aspects") for part in parts)


def test_subthemes_with_no_subject_become_one_that_comes_last():
    titles = [[part.title for part in theme.subthemes] for theme in demo().themes]
    assert any(own[-1:] == ["Other papers"] for own in titles)
    assert not any("Other papers" in own[:-1] for own in titles)
    for theme in demo().themes:
        assert sum(part.size for part in theme.subthemes) in (0, theme.size)


def test_papers_from_other_fields_are_not_placed():
    others = list(collect([Path(__file__).parents[1] / "cases" / "off-topic.jsonl"]))
    placed = place(themes().scorer, others)
    assert not any(one.tier == "core" for one in placed)
    assert sum(bool(one.theme) for one in placed) <= 1


def test_the_same_words_dealt_out_give_no_theme():
    assert fit(features_of(dealt(features().records[:300]))).scorer.themes == ()
