from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from reviewing import (
    FIRST,
    KNOWN,
    MORE,
    OTHER_FIELD,
    apply,
    fit,
    fitted,
    state,
    theme_of,
    theme_on,
    update,
)
from synthetic import papers

from pubthemes.concepts.finder import Finder
from pubthemes.export.run import counts
from pubthemes.export.tables import assignments
from pubthemes.intake import Intake
from pubthemes.parallel import Workers
from pubthemes.records import Record, Search
from pubthemes.review.commands import Hide, Move, Rename
from pubthemes.sources import Papers, collect, from_objects

BATCH = [*MORE, *OTHER_FIELD, Record("bridge", "Steel bridges"), *FIRST[:7], MORE[0]]


@cache
def edited():
    result = apply(apply(fitted(), Rename("T1", "Mine")), Hide(["T2"]))
    return apply(apply(result, Move([FIRST[0].id], "unplaced")), Move([FIRST[1].id], "T5"))


@cache
def updated():
    return update(edited(), from_objects(BATCH))


def test_themes_edits_and_earlier_papers_stay():
    before, after = edited(), updated()
    assert [replace(t, size=0) for t in after.themes[:5]] == [
        replace(t, size=0) for t in before.themes
    ]
    assert after.edits == before.edits and after.groups[: len(before.groups)] == before.groups
    assert set(assignments(before)) <= set(assignments(after))


def test_new_papers_join_the_themes_they_fit_and_the_rest_form_a_new_one():
    themes, [news] = theme_of(updated()), updated().updates
    assert [themes[p.id] for p in MORE] == [theme_on(fitted(), p.label) for p in MORE]
    assert {themes[paper.id] for paper in OTHER_FIELD} == {"T6"} and themes["bridge"] == ""
    assert news.new_themes == ("T6",) and news.grown == {f"T{n}": 2 for n in range(1, 6)}
    assert len(news.added) == 26 and not news.revised
    assert "tuberculosis" in updated().theme("T6").title.lower()


def test_every_part_agrees_afterwards():
    result, total = updated(), counts(updated())
    assert (total.read, total.duplicates, total.papers) == (134, 8, 126)
    assert Counter(filter(None, theme_of(result).values())) == {t.id: t.size for t in result.themes}
    assert {theme.group for theme in result.themes} == {group.id for group in result.groups}
    assert sum(cluster.size for cluster in result.diseases.clusters) == total.in_disease_clusters
    assert result.layout.shape == (126, 2)
    assert (result.concepts.counts != Finder().table(result.records).counts).nnz == 0


def test_the_same_input_again_changes_nothing():
    assert update(updated(), from_objects(BATCH)) is updated()
    assert update(fitted(), from_objects(FIRST)) is fitted()


def test_order_and_workers_do_not_show():
    other = update(edited(), from_objects(BATCH[::-1]), workers=Workers(2))
    assert state(other) == state(updated())


def test_more_of_the_same_makes_no_new_theme():
    assert update(fitted(), from_objects(papers(300, 3, KNOWN))).updates[0].new_themes == ()


def test_a_new_subject_is_found_in_a_sample_too():
    result = replace(fitted(), settings=replace(fitted().settings, sample=500))
    novel = papers(40, 4, ["Tuberculosis"])
    themes = theme_of(update(result, from_objects([*papers(450, 3, KNOWN), *novel])))
    assert {themes[paper.id] for paper in novel} == {"T6"}


def test_it_tells_what_happened_to_earlier_papers_once():
    before = fit([replace(FIRST[0], abstract=""), *FIRST[1:]])
    news = [FIRST[0], replace(FIRST[1], retracted=True), replace(FIRST[2], mesh=("A", "B", "C"))]
    batch = Papers(tuple(news), Intake(deleted=(FIRST[3].pmid, "999")))
    after = update(before, batch)
    [told] = after.updates
    lists = (told.given_abstract, told.retracted, told.revised, told.deleted)
    assert lists == tuple((paper.id,) for paper in FIRST[:4]) and not told.added
    assert after.records[0].abstract == FIRST[0].abstract and after.placements == before.placements
    assert after.concepts.counts[[0]].sum() > before.concepts.counts[[0]].sum()
    assert update(after, batch) is after and update(after, from_objects(FIRST)) is after


def test_another_paper_under_a_known_id_is_added():
    stranger = from_objects([replace(MORE[2], id=FIRST[0].id)])
    after = update(fitted(), stranger)
    [id] = after.updates[0].added
    assert id != FIRST[0].id and theme_of(after)[id] == theme_on(fitted(), MORE[2].label)
    assert update(after, stranger) is after


def test_the_hits_of_another_query_leave_the_saved_one():
    saved, other = Search("asthma", "", 100), Search("glaucoma", "", 2)
    result = replace(fitted(), intake=Intake(search=saved))
    assert update(result, Papers(tuple(MORE[:2]), Intake(search=other))).intake.search == saved


def test_a_pav_em_analysis_can_be_updated():
    before = fitted("pav-em")
    after = update(before, from_objects(BATCH))
    assert theme_of(before).items() <= theme_of(after).items()
    assert {theme_of(after)[p.id] for p in OTHER_FIELD} - {""} == set(after.updates[0].new_themes)


@pytest.mark.parametrize("count", [15, 80])
def test_real_papers_from_another_field_keep_out_of_the_earlier_themes(data, count):
    before = fit(collect([data / "themes" / "calcium-blockers.jsonl.gz"])[:400])
    strangers = collect([data / "themes" / "cystic-fibrosis.jsonl.gz"])[:count]
    after = update(before, from_objects(strangers))
    [news] = after.updates
    assert sum(news.grown.values()) <= 0.15 * count
    assert not {after.theme(id).group for id in news.new_themes} & {g.id for g in before.groups}
    assert sum(after.theme(id).size for id in news.new_themes) >= 0.7 * count
