"""Edits of single papers: decisions, facets and duplicates."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from reviewing import (
    FIRST,
    MORE,
    apply,
    fit,
    fitted,
    load,
    rows,
    run,
    save,
    state,
    theme_of,
    update,
)

import pubthemes
from pubthemes.intake import Merge
from pubthemes.review import commands as do
from pubthemes.sources import from_objects

CASES = Path(__file__).parents[1] / "cases"
LOG = ("history", "retired", "successors")
A, B = FIRST[0].id, FIRST[5].id


@cache
def with_a_duplicate():
    return fit([*FIRST, replace(FIRST[0], id="twin", journal="")])


def test_decisions_are_saved_kept_through_updates_and_undone(tmp_path):
    save(fitted(), tmp_path)
    assert "included 2" in run("edit", tmp_path, "include", A, FIRST[5].doi).stdout
    run("edit", tmp_path, "exclude", FIRST[1].pmid)
    decided = {
        row["id"]: row["decision"] for row in rows(tmp_path / "papers.csv") if row["decision"]
    }
    assert decided == {A: "include", B: "include", FIRST[1].id: "exclude"}
    later = update(load(tmp_path), from_objects(MORE))
    assert len(later.decided) == 3 and apply(later, do.Undo()).decided == {A: True, B: True}
    assert apply(later, do.Decide([A], True)) is later


def test_a_new_analysis_of_the_included_papers_keeps_decisions_and_corrections(tmp_path):
    chosen = [paper.id for paper in FIRST[:60]]
    edits = do.Decide(chosen, True, False), do.Correct(A, "design", "Case Report")
    save(apply(fitted(), *edits), tmp_path / "all")
    outcome = run(
        "analyze", "--from", tmp_path / "all", "--included", "-o", tmp_path / "some", "--runs", 20
    )
    table = rows(tmp_path / "some" / "papers.csv")
    assert outcome.exit_code == 0 and [row["id"] for row in table] == chosen
    assert {row["decision"] for row in table} == {"include"} and table[0]["design"] == "case report"


def test_a_corrected_facet_reaches_the_reading_list_and_is_undone():
    theme = theme_of(fitted())[A]
    paper = fitted().records[fitted().members[theme][1]].id
    fixed = apply(fitted(), do.Correct(paper, "design", "systematic review"))
    assert fixed.summaries[theme].read_first[0].paper == paper
    assert state(apply(fixed, do.Undo()), LOG) == state(fitted(), LOG)


@pytest.mark.parametrize("command", [do.MergePapers(A, B), do.Separate(A), do.KeepApart(A, B)])
def test_a_ruling_on_duplicates_is_saved_and_undone(command, tmp_path):
    before = with_a_duplicate()
    save(after := apply(before, command), tmp_path)
    change = {do.MergePapers: -1, do.Separate: 1, do.KeepApart: 0}[type(command)]
    assert len(after.records) == len(after.layout) == 100 + change
    assert sum(theme.size for theme in after.themes) == 100 + change
    # A paper that comes back is put on the map by its twin.
    placed = (*LOG, "layout", "neighbours")
    assert state(apply(load(tmp_path), do.Undo()), placed) == state(before, placed)


def test_a_merged_paper_keeps_the_decision_on_its_duplicate():
    merged = apply(fitted(), do.Decide([B], True, False), do.MergePapers(A, B))
    assert merged.decided == {A: True} and apply(merged, do.Undo()).decided == {B: True}


def test_a_clash_of_pmids_in_an_update_overwrites_nothing():
    analysis = pubthemes.analyze(pubthemes.read(CASES / "small-review.jsonl"), runs=20)
    earlier = {record.id: record for record in analysis.result.records}
    assert len(analysis.update(pubthemes.read(CASES / "update-same-pmid.csv")).added) == 1
    assert [r for r in analysis.result.records if r.id in earlier] == list(earlier.values())


def test_themes_are_regrouped_and_a_lone_theme_names_its_group():
    both = apply(fitted(), do.Regroup(["T1", "T2"], "new", "Mine"))
    group = both.theme("T1").group
    assert both.theme("T2").group == group and both.group(group).title == "Mine"
    alone = apply(both, do.Regroup(["T1"], "new"), do.Rename("T1", "By itself"))
    assert alone.group(alone.theme("T1").group).title == "By itself"
    assert state(apply(alone, *[do.Undo()] * 3), LOG) == state(fitted(), LOG)


def test_a_merged_theme_has_a_successor_and_sub_themes_that_stay_whole():
    merged = apply(fitted(), do.MergeThemes(["T1", "T2", "T3"]))
    assert merged.successors["T2"] == "T1" and len(merged.theme("T1").subthemes) > 1
    outsider = merged.records[merged.members["T4"][0]].id
    for result in (
        merged,
        apply(merged, do.Move([outsider], "T1")),
        update(merged, from_objects(MORE)),
    ):
        parts = [result.placements[row].subtheme for row in result.members["T1"]]
        assert {p.id: p.size for p in result.theme("T1").subthemes} == {
            id: parts.count(id) for id in parts
        }


def test_findings_and_reading_follow_moves_and_retractions():
    said = " We conclude that salbutamol is effective in asthma."
    papers = [
        replace(r, abstract=r.abstract + said) if "salbutamol" in r.title else r for r in FIRST
    ]
    result = fit(papers)
    theme = next(t.id for t in result.themes if "asthma" in t.title.lower())
    first = result.summaries[theme].findings[0].paper
    [paper] = [record for record in papers if record.id == first]
    moved = apply(result, do.Move([first], "unplaced"))
    retracted = update(result, from_objects([replace(paper, retracted=True)]))
    for summary in (moved.summaries[theme], retracted.summaries[theme]):
        assert first not in [one.paper for one in (*summary.findings, *summary.read_first)]


def test_papers_that_do_not_divide_can_still_be_screened_updated_and_exported(tmp_path):
    assert run("analyze", CASES / "noise-titles.jsonl", "-o", tmp_path).exit_code == 0
    analysis = pubthemes.load(tmp_path)
    assert not analysis.themes and "do not divide" in analysis.result.notes[0]
    analysis.include(analysis.result.records[0].id)
    assert len(analysis.rank()) == len(analysis.result.records) - 1
    assert set(analysis.assign(MORE).theme) == {""}
    assert analysis.update(FIRST).new_themes
    analysis.save(tmp_path)
    assert analysis.export(format="xlsx")[0].exists() and analysis.evaluate().themes


def test_findings_ignore_a_rename_and_follow_an_exclusion():
    said = {
        "salbutamol": " We conclude that salbutamol is effective and safe.",
        "budesonide": " We conclude that budesonide is effective and safe.",
    }
    papers = [
        replace(r, abstract=r.abstract + next((s for w, s in said.items() if w in r.title), ""))
        for r in FIRST
    ]
    result = fit(papers)
    theme = next(t.id for t in result.themes if "asthma" in t.title.lower())
    for drug in said:
        assert apply(result, do.Rename(theme, drug)).summaries == result.summaries
    summary = result.summaries[theme]
    papers = {summary.findings[0].paper, summary.read_first[0].paper}
    screened = apply(result, do.Decide(sorted(papers), False))
    now = screened.summaries[theme]
    assert now.findings and papers.isdisjoint(
        one.paper for one in (now.findings[0], *now.read_first)
    )
    assert (screened.themes, now.query) == (result.themes, summary.query)
    assert apply(screened, do.Undo()).summaries == result.summaries


def test_the_id_of_a_merged_duplicate_names_the_paper_that_was_kept():
    merge = Merge(A, "Embase-77", "embase.ris", "same DOI")
    result = replace(fitted(), intake=replace(fitted().intake, merges=(merge,)))
    assert apply(result, do.Decide(["embase-77"], True)).decided == {A: True}
    moved = apply(result, do.Move(["Embase-77"], "unplaced"))
    assert (
        moved.placements == apply(result, do.Move([A], "unplaced")).placements != result.placements
    )
