import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from pubthemes.parallel import SERIAL, Workers
from pubthemes.settings import Settings
from pubthemes.text.space import unit_rows
from pubthemes.themes.consensus import consensus_points, cut, merged, resampled_cuts
from pubthemes.themes.linkage import link
from pubthemes.themes.polish import polish, settle

TRUTH = np.arange(120) % 4


def blobs(centres=None, noise=0.1):
    centres = np.eye(12)[:4] if centres is None else centres
    scatter = np.random.default_rng(0).normal(0, noise, (120, 12))
    return unit_rows(centres[TRUTH] + scatter).astype(np.float32)


def same(labels, others):
    return adjusted_rand_score(labels, others) == 1


def test_the_cut_and_its_resamples_find_the_blobs_on_any_number_of_workers():
    assert same(cut(blobs(), link(blobs(), 0.4), 0.4, 5), TRUTH)
    cuts = resampled_cuts(blobs(), 0.4, 5, Settings())
    assert all(same(one, TRUTH) for one in cuts)
    assert np.array_equal(cuts, resampled_cuts(blobs(), 0.4, 5, Settings(), Workers(3)))


def test_the_runs_divide_papers_whose_text_does_not():
    by_text = blobs(np.eye(12)[[0, 0, 0, 0]], noise=0.02)
    points = consensus_points(np.tile(TRUTH, (6, 1)), by_text, Settings(), SERIAL)
    assert same(cut(points, link(points, 0.9), 0.9, 5), TRUTH)


def test_merging_joins_the_related_clusters():
    related = np.eye(12)[:4] + np.eye(12)[[4, 5, 4, 5]]
    labels = np.append(TRUTH[:-1], -1)
    joined = merged(blobs(related), labels, 2)
    assert same(joined[:-1], TRUTH[:-1] % 2)
    assert joined[-1] == -1
    assert same(merged(blobs(related), labels, 9), labels)


@pytest.mark.parametrize("fault", ["misplaced", "halved"])
def test_polish_undoes_the_linkage_s_mistakes(fault):
    labels = TRUTH.copy()
    if fault == "misplaced":
        labels[:8] = (labels[:8] + 1) % 4
    else:
        labels[:60:4] = 4
    assert same(polish(blobs(), labels, 0.4), TRUTH)


def test_polish_frees_a_point_that_is_like_no_cluster():
    points = blobs()
    points[7] = np.eye(12)[11]
    assert np.flatnonzero(polish(points, TRUTH, 0.4) < 0).tolist() == [7]


def test_settling_shares_out_a_small_cluster():
    labels = TRUTH.copy()
    labels[:3] = 4
    assert same(settle(blobs(), labels, 5), TRUTH)
    assert (settle(blobs(), TRUTH, 31) == -1).all()
