from pathlib import Path

import numpy as np
import pytest
from synthetic import SUBJECTS, dealt, papers
from themes.sets import features_of, fit, six_subjects

from pubthemes.sources import collect
from pubthemes.themes.soundness import with_soundness
from pubthemes.themes.types import Theme

ROWS = np.arange(180)


def judged(rows, stability, features=None):
    theme = Theme("T1", "", len(rows), "G1", (), stability=stability)
    return with_soundness([theme], {"T1": rows}, features or six_subjects())[0]


@pytest.mark.parametrize("method", ["consensus", "pav-em"])
def test_noise_gives_a_fit_with_no_themes(method):
    invented = list(collect([Path(__file__).parents[1] / "cases" / "noise-titles.jsonl"]))
    for records in (invented, dealt(papers(180))):
        found = fit(features_of(records), method=method)
        assert found.scorer.themes == ()
        assert {placement.theme for placement in found.placements(0.9)} == {""}
        assert len(found.points) == len(records)


def test_a_small_set_keeps_its_real_themes():
    labels = fit(features_of(papers(12, subjects=list(SUBJECTS)[:2]))).labels
    assert labels.tolist() in ([0, 1] * 6, [1, 0] * 6)


@pytest.mark.parametrize(
    ("stability", "word", "phrase"),
    [
        (0.9, "strong", "and resamples of the papers find it again nearly whole (stability 0.90)."),
        (0.6, "moderate", "but resamples of the papers find it again only in part"),
        (0.37, "weak", "but resamples of the papers find it again poorly (stability 0.37)."),
        (None, "moderate", "but it has not been tested"),
    ],
)
def test_a_real_subject_is_as_sound_as_it_is_stable(stability, word, phrase):
    theme = judged(ROWS[::6], stability)
    assert theme.soundness == word
    assert phrase in theme.soundness_reason


@pytest.mark.parametrize("rows", [ROWS[:30], ROWS, ROWS[:1], ROWS[:0]])
def test_a_mixture_the_whole_set_or_a_lone_paper_is_weak_however_stable(rows):
    theme = judged(rows, 1.0)
    assert theme.soundness == "weak"
    assert "no more wording" in theme.soundness_reason


def test_themes_that_are_forced_on_noise_are_all_weak():
    features = features_of(dealt(papers(180)))
    labels = fit(features, n_themes=4).labels
    assert labels.max() > 0
    assert judged(np.flatnonzero(labels == 1), 1.0, features).soundness == "weak"
