from dataclasses import replace

import numpy as np
import pytest
import reviewing
from sklearn.metrics import adjusted_rand_score
from synthetic import SUBJECTS, papers
from themes.sets import features_of, fit, place, six_subjects

from pubthemes.errors import TooFewPapersError
from pubthemes.records import Record
from pubthemes.review.novelty import seeded
from pubthemes.themes.encoders import TextEncoder
from pubthemes.themes.seeds import match_terms

TRUTH = np.arange(180) % 6
METHODS = ["consensus", "pav-em"]
CARDIAC = [
    Record(f"{number}", title, abstract)
    for number, (title, abstract) in enumerate(
        3
        * [
            ("Chronic heart failure (CHF)", "Placebos and digoxin. Quality of life rose."),
            ("Heart rate in renal failure", "Heart rate fell on placebo, as did renal failure."),
            ("Heart rate after a heart attack", "Myocardial infarction, renal failure and rest."),
        ]
    )
]


@pytest.mark.parametrize(
    ("typed", "gone", "kept"),
    [
        ("Placebos", ["placebo"], ["digoxin"]),
        ("heart failure", ["heart failure", "chronic heart"], ["heart rate", "renal failure"]),
        ("chronic heart failure", ["chf"], ["heart rate"]),
        ("CHF", ["chronic heart failure"], ["heart rate"]),
        ("quality of life", ["quality", "life"], ["digoxin"]),
        ("heart attack", ["myocardial infarction", "=MESH:D009203"], ["heart rate"]),
    ],
)
def test_a_stop_word_takes_its_forms_and_pieces_and_no_more(typed, gone, kept):
    def keys(features):
        return {*features.corpus.terms, *features.matrix.keys}

    assert keys(features_of(CARDIAC)) >= {*gone, *kept}
    left = keys(features_of(CARDIAC, stop_words=[typed]))
    assert left.isdisjoint(gone)
    assert left >= set(kept)


def test_later_papers_are_read_with_the_same_stop_words():
    records = papers(180)
    found = fit(features_of(records, stop_words=["asthma", "heart failure"]))
    placed = found.placements(0.9)
    assert place(found.scorer, records) == placed
    assert not any("asthma" in term.lower() for one in placed for term in one.terms)


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_gathers_its_subject_and_the_rest_are_themed_freely(method):
    found = fit(six_subjects(), method=method, seed_themes={"Eyes": ["glaucoma"]})
    [(id, seed)] = found.seeds.items()
    assert (seed.title, seed.terms) == ("Eyes", ("glaucoma",))
    assert np.array_equal(found.labels == found.scorer.themes.index(id), TRUTH == 2)
    assert len(found.scorer.themes) >= 6
    other_words = Record("x", "Timolol and intraocular pressure", papers(3, 9)[2].abstract[30:])
    assert place(found.scorer, [other_words])[0].theme == id


def test_a_seed_can_cut_across_the_subjects():
    records = [
        replace(paper, title=f"{paper.title} in {'pregnancy' if n % 2 else 'pregnant women'}")
        if n < 18
        else paper
        for n, paper in enumerate(papers(180))
    ]
    found = fit(features_of(records), seed_themes={"Pregnancy": ["pregnant"]})
    assert found.scorer.seeded == ("T7",)
    assert np.flatnonzero(found.labels == 6).tolist() == list(range(18))
    assert adjusted_rand_score(found.labels[18:], TRUTH[18:]) == 1


def test_a_common_seed_leaves_the_papers_that_mention_it_in_passing():
    records = papers(180)
    for row in (0, 1, 3):
        records[row] = replace(records[row], abstract=f"{records[row].abstract} One had glaucoma.")
    found = fit(features_of(records), seed_themes={"Eyes": ["glaucoma"]})
    [seed] = found.seeds.values()
    assert seed.rows.tolist() == np.flatnonzero(TRUTH == 2).tolist()


@pytest.mark.parametrize(
    ("term", "rows"),
    [("heart attacks", [2, 5, 8]), ("CHF", [0, 3, 6]), ("zebra failure", []), ("the", [])],
)
def test_a_term_matches_by_concept_or_abbreviation_and_needs_all_its_words(term, rows):
    assert np.flatnonzero(match_terms(features_of(CARDIAC), [term])[1]).tolist() == rows


def test_a_seed_that_cannot_make_a_theme_is_reported():
    seeds = {"All": list(SUBJECTS), "Lungs": ["asthma"], "More": ["asthma"], "Fish": ["zebrafish"]}
    found = fit(
        six_subjects(), seed_themes={**seeds, "All": ["breast cancer", *SUBJECTS, "migraine"]}
    )
    assert [seed.title for seed in found.seeds.values()] == ["Lungs"]
    assert [note.split(": ")[1][:12] for note in found.notes] == [
        *("nearly all t", "fewer than 4", "other seeds ")
    ]


def test_a_later_seed_moves_only_its_own_papers_and_none_that_were_moved_by_hand():
    result = reviewing.fitted()
    rows = [row for row, record in enumerate(result.records) if record.label == "Glaucoma"]
    placements = list(result.placements)
    placements[rows[0]] = replace(placements[rows[0]], tier="moved")
    result, features = replace(result, placements=tuple(placements)), features_of(result.records)
    after = seeded(result, features, "T9", "Eyes", ["glaucoma"])
    assert [row for row, one in enumerate(after) if one != placements[row]] == rows[1:]
    assert {after[row].theme for row in rows[1:]} == {"T9"}
    with pytest.raises(TooFewPapersError, match='"Fish" made no theme: fewer than 3'):
        seeded(result, features, "T9", "Fish", ["zebrafish"])


@pytest.mark.parametrize("wanted", [2, 4, 9])
def test_the_number_of_themes_can_be_set(wanted):
    found = fit(six_subjects(), n_themes=wanted, seed_themes={"Eyes": ["glaucoma"]})
    assert len(found.scorer.themes) == len(set(found.labels) - {-1}) == wanted
    assert found.notes == ()


@pytest.mark.parametrize("method", METHODS)
def test_a_number_that_cannot_be_had_is_reported(method):
    found = fit(six_subjects(), method=method, n_themes=150)
    count = len(found.scorer.themes)
    assert found.notes == (f"You asked for 150 themes, but these papers gave {count}.",)


def test_embeddings_help_to_find_themes_and_are_not_needed_to_place():
    pairs = np.eye(3)[TRUTH // 2] + np.random.default_rng(0).normal(0, 0.01, (180, 3))
    found = fit(replace(six_subjects(), embeddings=pairs), n_themes=3)
    assert adjusted_rand_score(found.labels, TRUTH // 2) == 1
    assert adjusted_rand_score(fit(six_subjects(), n_themes=3).labels, TRUTH // 2) < 1
    assert [one.theme for one in place(found.scorer, papers(6, 4))] == [
        found.scorer.themes[label] for label in found.labels[:6]
    ]


def test_embeddings_that_many_papers_lack_are_not_used():
    some = np.eye(3)[TRUTH // 2] * (np.arange(180) < 120)[:, None]
    assert isinstance(fit(replace(six_subjects(), embeddings=some)).encoder, TextEncoder)


def test_steering_holds_in_the_staged_search():
    steering = {"seed_themes": {"Eyes": ["glaucoma"]}, "stop_words": ["asthma"]}
    result = reviewing.fit(papers(420), sample=300, runs=8, **steering)
    [eyes] = [theme for theme in result.themes if theme.seed_terms]
    assert (eyes.title, eyes.size, result.scorer.seeded) == ("Eyes", 70, (eyes.id,))
    assert not any("asthma" in term.key for theme in result.themes for term in theme.terms)
