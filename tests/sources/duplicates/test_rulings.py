from dataclasses import replace

import pytest
from duplicating import DOI, ROWS, TEXT, TITLE, cited, merged, paper, records, updated
from hypothesis import given
from hypothesis import strategies as st

from pubthemes.errors import UsageError
from pubthemes.export.duplicates import duplicates_table
from pubthemes.sources import (
    Papers,
    deduplicate,
    difference,
    keep_apart,
    merge_papers,
    restore,
    separate,
)

TWINS = (cited(id="a"), cited(f"{TITLE}.", id="b", abstract=TEXT))
DOUBTFUL = (paper(id="a", year=2018, pmid=1), paper(id="b", year=2018, pmid=2, abstract=TEXT))


def ids(papers):
    return [record.id for record in papers]


def test_a_merge_comes_apart_into_the_records_as_read():
    papers = separate(merged(*TWINS), "a")
    assert list(papers) == records(*TWINS)
    intake = papers.intake
    assert (intake.merges, intake.originals, intake.apart) == ((), (), (("a", "b"),))


@pytest.mark.parametrize("change", [{}, {"doi": DOI}, {"id": "", "language": "eng"}])
def test_separated_papers_stay_apart_when_they_come_again(change):
    papers = updated(separate(merged(*TWINS), "a"), merged(*(row | change for row in TWINS)))
    assert (ids(papers), papers.intake.possible) == (["a", "b"], ())
    assert [record.abstract for record in papers] == ["", TEXT]


def test_the_users_merge_keeps_the_first_papers_values_and_fills_its_gaps():
    before = merged(*DOUBTFUL)
    papers = merge_papers(before, "a", "b")
    assert [(r.id, r.year, r.pmid, r.abstract) for r in papers] == [("a", 2018, "1", TEXT)]
    assert [merge.reason for merge in papers.intake.merges] == ["merged by the user"]
    assert (len(before.intake.possible), papers.intake.possible) == (1, ())
    assert separate(papers, "a").records == before.records


def test_the_users_merge_holds_in_an_update():
    papers = merge_papers(merged(*DOUBTFUL), "a", "b")
    assert updated(papers, merged(*DOUBTFUL)).records == papers.records
    later = merged(paper(f"{TITLE} revised", year=2018, pmid=2, abstract=TEXT, retracted=True))
    assert updated(papers, later).records == (replace(papers[0], retracted=True),)


def test_the_users_merge_and_its_originals_outlast_another_reading():
    papers = merge_papers(merged(*DOUBTFUL), "a", "b")
    assert deduplicate(papers) == papers


def test_a_dismissed_pair_is_not_offered_again():
    papers = keep_apart(merged(*DOUBTFUL), "b", "a")
    assert (papers.intake.possible, papers.intake.apart) == ((), (("a", "b"),))
    again = updated(papers, merged(*(row | {"journal": "Gut"} for row in DOUBTFUL)))
    assert (ids(again), again.intake.possible) == (["a", "b"], ())


def test_what_cannot_be_done_is_said():
    papers = merged(*TWINS, paper("Diet", id="c"))
    format_1 = replace(papers, intake=replace(papers.intake, originals=()))
    for message, edit in {
        "earlier version": lambda: separate(format_1, "a"),
        "nothing to separate": lambda: separate(papers, "c"),
        "merged into a": lambda: merge_papers(papers, "c", "b"),
        "no paper with the id z": lambda: keep_apart(papers, "a", "z"),
        "two different papers": lambda: merge_papers(papers, "a", "a"),
    }.items():
        with pytest.raises(UsageError, match=message):
            edit()


def test_undo_gives_later_records_to_the_paper_that_they_match():
    papers = merged(*DOUBTFUL)
    edited = merge_papers(papers, "a", "b")
    later = updated(edited, merged(DOUBTFUL[1] | {"id": "c", "retracted": True}))
    undone = restore(later, *difference(papers, edited))
    assert [(r.id, r.retracted) for r in undone] == [("a", False), ("b", True)]
    assert [(merge.kept, merge.duplicate) for merge in undone.intake.merges] == [("b", "c")]


@given(rows=ROWS, later=ROWS, data=st.data())
def test_any_ruling_keeps_the_count_and_can_be_undone(rows, later, data):
    papers = updated(merged(*rows, *TWINS), Papers())
    two = st.lists(st.sampled_from(ids(papers)), min_size=2, max_size=2, unique=True)
    edits = [separate(papers, one.paper) for one in papers.intake.originals]
    if len(papers) > 1:
        edits += [edit(papers, *data.draw(two)) for edit in (merge_papers, keep_apart)]
    for edited in edits:
        assert len(edited) + len(edited.intake.merges) == len(rows) + 2
        assert updated(edited, merged(*rows, *TWINS)).records == edited.records
        change = difference(papers, edited)
        assert restore(edited, *change) == papers
        undone = restore(updated(edited, merged(*later)), *change)
        intake = undone.intake
        assert len(undone) + len(intake.merges) == len(rows) + 2 + len(later)
        named = {id for pair in intake.possible for id in (pair.first, pair.second)}
        assert named | {merge.kept for merge in intake.merges} <= set(ids(undone))


def test_the_table_lists_possible_and_merged_pairs():
    a, b, c = records(*TWINS, cited(id="c", issue=2))
    papers = deduplicate(
        Papers((replace(a, decision="include"), replace(b, decision="exclude"), c))
    )
    table = duplicates_table(papers, papers.intake)
    possible, merge = (dict(zip(table.header, row, strict=True)) for row in table.rows)
    assert (possible["kept"], possible["duplicate"], possible["status"]) == ("a", "c", "possible")
    assert possible["reason"].endswith("but different issues")
    assert merge == {
        **{"kept": "a", "duplicate": "b", "status": "merged", "reason": "same title"},
        **{"kept_title": TITLE, "duplicate_title": f"{TITLE}.", "source": "2.ris"},
        "note": "conflicting screening decisions: exclude in 2.ris, include in 1.ris",
    }
