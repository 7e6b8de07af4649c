"""Ranking, deciding and the summary, on a finished analysis."""

from dataclasses import replace

import numpy as np
import pytest
from reviewing import FIRST, MORE, fitted, theme_on, update
from scipy.sparse import csr_array

from pubthemes.errors import UsageError
from pubthemes.intake import Merge
from pubthemes.measures.neighbours import nearest_neighbours
from pubthemes.screening import Ranker, decide, find_papers, progress, rank, similar_papers
from pubthemes.sources import from_objects

SUBJECT = FIRST[0].label
RELEVANT = [paper.id for paper in FIRST if paper.label == SUBJECT]


@pytest.fixture(scope="module")
def ranker():
    return Ranker(fitted().records)


def decided(result, ids, included, **options):
    entries = decide(result, ids, included, **options) if ids else ()
    return replace(result, decisions=result.decisions + entries)


def queue(result, ranker=None, **options):
    return [result.records[row].id for row in rank(result, ranker=ranker, **options).rows]


def record_batch(result, ids, ranker, first=True):
    """As at the command line: one command to include, and one to exclude."""
    for included in (first, not first):
        some = sorted(id for id in ids if (id in RELEVANT) == included)
        result = decided(result, some, included, ranker=ranker)
    return result


@pytest.fixture(scope="module")
def started():
    return decided(fitted(), RELEVANT[:2], True, ranked=False)


@pytest.fixture(scope="module")
def finished(started, ranker):
    result = started
    while not ((test := progress(result).stopping) and test.can_stop):
        [id] = queue(result, ranker)[:1]
        result = decided(result, [id], id in RELEVANT, ranked=True)
    return result


def test_papers_are_named_in_any_way():
    paper, result = FIRST[0], fitted()
    merges = (Merge(paper.id, "Old-7", "a.ris", "same DOI"),)
    result = replace(result, intake=replace(result.intake, merges=merges))
    row = [record.id for record in result.records].index(paper.id)
    link = f"https://doi.org/{paper.doi.upper()}"
    for name in (paper.id, paper.pmid, int(paper.pmid), f"PMID: {paper.pmid}", link, "Old-7"):
        assert find_papers(result, [name, "nothing"]) == ([row], ["nothing"])


@pytest.mark.parametrize("several", ["1005, 10.1000/Paper0", "PMID: 1000, 1005"])
def test_a_list_is_not_taken_for_one_of_its_papers(several):
    assert find_papers(fitted(), [several]) == ([], [several])


def test_a_doi_that_two_papers_share_is_refused():
    records = tuple(replace(record, doi="10.1000/both") for record in fitted().records[:2])
    with pytest.raises(UsageError, match="more than one paper"):
        find_papers(replace(fitted(), records=records), ["10.1000/both"])


def test_known_papers_rank_their_subject_first_and_the_missing_are_named(ranker):
    like = [*RELEVANT[:3], "99"]
    assert set(queue(fitted(), ranker, like=like)[: len(RELEVANT) - 3]) == set(RELEVANT[3:])
    assert rank(fitted(), like, ranker=ranker).missing == ("99",)
    with pytest.raises(UsageError, match="none of the known papers: 99"):
        rank(fitted(), ["99"])
    with pytest.raises(UsageError, match="both relevant and irrelevant"):
        rank(fitted(), RELEVANT[:1], RELEVANT[:1])


def test_examples_teach_even_if_the_analysis_lacks_them():
    outside = [paper for paper in MORE if paper.label == SUBJECT]
    ranking = rank(fitted(), examples=[*outside, replace(FIRST[0], id="copy")])
    assert ranking.missing == tuple(paper.id for paper in outside)
    assert len(ranking.rows) == len(FIRST) - 1
    assert set(queue(fitted(), examples=outside)[: len(RELEVANT)]) == set(RELEVANT)


def test_the_log_overrules_the_decisions_of_the_input(ranker):
    records = (replace(r, decision="include" * (r.id in RELEVANT[:3])) for r in fitted().records)
    result = replace(fitted(), records=tuple(records))
    assert decide(result, RELEVANT[:1], True) == ()
    result = decided(result, RELEVANT[:1], False)
    state = progress(result)
    assert (state.included, state.excluded, state.remaining) == (2, 1, len(FIRST) - 3)
    assert state.by_theme[theme_on(result, SUBJECT)] == (2, 3, len(RELEVANT))
    assert queue(result, ranker)[0] in RELEVANT[3:]


def test_an_unknown_paper_changes_nothing():
    with pytest.raises(UsageError, match="no paper 99"):
        decide(fitted(), [RELEVANT[0], "99"], True)


@pytest.mark.parametrize("first", [True, False])
def test_a_batch_from_the_top_is_entered_in_ranked_order(started, ranker, first):
    top = queue(started, ranker)[:30]
    # The reviewer disagrees with the ranking, so neither command alone is its top.
    kept = {top[1], top[9]}
    result = started
    for included in (first, not first):
        assert progress(result).stopping is None
        result = decided(result, sorted(id for id in top if (id in kept) == included), included)
    assert [(one.paper, one.included, one.ranked) for one in result.decisions[-30:]] == [
        (id, id in kept, True) for id in top
    ]
    assert progress(result).stopping


def test_one_list_may_be_screened_in_several_sittings(started, ranker):
    listed, result = queue(started, ranker), started
    for start in (0, 25, 50):
        result = record_batch(result, listed[start : start + 25], ranker)
    assert [one.paper for one in result.decisions if one.ranked] == listed[:75]


def test_no_test_for_papers_that_were_picked_or_skipped(started, ranker):
    listed = queue(started, ranker)
    for ids in (listed[-70:], listed[1:90]):
        state = progress(record_batch(started, ids, ranker))
        assert state.stopping is None and "ranked order" in state.advice


def test_screening_stops_with_all_found_and_undoing_takes_that_back(finished):
    state = progress(finished)
    assert state.included == len(RELEVANT) and state.remaining and "may stop" in state.advice
    before = progress(replace(finished, decisions=finished.decisions[:-1]))
    assert before.stopping.more == 1 and "Keep screening" in before.advice


def test_an_update_ranks_its_papers_and_starts_the_test_again(finished):
    result = update(finished, from_objects(MORE))
    assert progress(result).stopping is None and "update" in progress(result).advice
    listed, new = queue(result), {paper.id for paper in MORE if paper.label == SUBJECT}
    assert set(listed[: len(new)]) == new
    assert not progress(decided(result, listed[:1], False, ranked=True)).stopping.can_stop


def test_similar_papers_are_chosen_by_their_terms():
    rng = np.random.default_rng(0)
    weights = rng.random((15, 40)).astype("f4") * (rng.random((15, 40)) < 0.5)
    weights[7] = 0
    candidates = nearest_neighbours(rng.random((15, 3)), np.zeros(15, int))
    similar = similar_papers(csr_array(weights), candidates, 4)
    cosines = weights @ weights.T / np.maximum(np.linalg.norm(weights, axis=1), 1e-9)
    np.fill_diagonal(cosines, -1)
    expected = np.argsort(-cosines)[:, :4]
    expected[7] = -1
    assert similar.tolist() == expected.tolist()
    two = similar_papers(csr_array(np.ones((2, 3), "f4")), np.array([[1], [0]]), 2)
    assert two.tolist() == [[1, -1], [0, -1]]
