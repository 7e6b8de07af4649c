"""One contract for every way of finding themes."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from reviewing import state
from synthetic import SUBJECTS, papers

from pubthemes.concepts.entries import Entry
from pubthemes.concepts.finder import Finder
from pubthemes.errors import TooFewPapersError
from pubthemes.parallel import Workers
from pubthemes.pipeline import text_pass
from pubthemes.pipeline.job import Job
from pubthemes.records import Record
from pubthemes.review.rescoring import place
from pubthemes.scale.analyze import analyze
from pubthemes.settings import Settings
from pubthemes.sources import Papers

WAYS = {
    "consensus": Settings(runs=20),
    "pav-em": Settings(runs=20, method="pav-em"),
    "in stages": Settings(runs=20, sample=300),
}
every_way = pytest.mark.parametrize("way", WAYS)


@cache
def analysed(way):
    return analyze(Papers(tuple(papers(420))), Job(WAYS[way]))


def content(result):
    return state(result, ("seconds", "identity", "studies"))


@every_way
def test_each_theme_is_one_subject_and_each_subject_has_a_theme(way):
    result = analysed(way)
    pairs = Counter(
        (placement.theme, record.label)
        for record, placement in zip(result.records, result.placements, strict=True)
        if placement.theme
    )
    assert {theme: size for (theme, _), size in pairs.items()} == {
        t.id: t.size for t in result.themes
    }
    assert {subject for _, subject in pairs} == set(SUBJECTS)
    assert pairs.total() > 0.9 * 420
    assert [t.size for t in result.themes] == sorted((t.size for t in result.themes), reverse=True)


@every_way
def test_order_workers_headings_and_labels_change_nothing(way):
    records = [replace(record, mesh=(), label="") for record in papers(420)]
    random.Random(1).shuffle(records)
    other = analyze(Papers(tuple(records)), Job(WAYS[way], workers=Workers(2)))
    assert content(replace(other, records=())) == content(replace(analysed(way), records=()))


@pytest.mark.parametrize("way", ["consensus", "in stages"])
def test_a_paper_placed_alone_lands_where_it_was_fitted(way):
    result = analysed(way)
    for row in (0, 77, 419):
        again = place(result.scorer, [result.records[row]], result.concepts.rows([row]), WAYS[way])
        assert again == [replace(result.placements[row], subtheme="")]


@pytest.mark.parametrize("method", ["consensus", "pav-em"])
@pytest.mark.parametrize(
    "records",
    [
        [],
        papers(1),
        papers(5),
        [replace(papers(1)[0], id=str(n)) for n in range(60)],
        [Record(str(n)) for n in range(60)],
        [Record(str(n), f"Word{n}x") for n in range(60)],
    ],
)
def test_too_few_papers_are_called_too_few(method, records):
    with pytest.raises(TooFewPapersError, match="Too few"):
        analyze(Papers(tuple(records)), Job(Settings(method=method)))


@pytest.mark.parametrize("method", ["consensus", "pav-em"])
@pytest.mark.parametrize("count", [30, 200])
def test_small_sets_get_their_subjects(method, count):
    records = papers(count, subjects=["Asthma", "Glaucoma"])
    result = analyze(Papers(tuple(records)), Job(Settings(method=method, runs=20)))
    titles = " ".join(theme.title.lower() for theme in result.themes)
    assert "asthma" in titles
    assert "glaucoma" in titles


def test_strays_stay_unplaced_and_titles_alone_are_placed():
    strays = [
        Record("x1", "Basalt flows of a rift valley", "Zircon dates the lava. Women dug the pit."),
        Record("x2", "Les enfants et la musique", "Une étude des chansons dans les écoles."),
        Record("x3"),
    ]
    bare = Record("x4", "Timolol lowers intraocular pressure")
    result = analyze(Papers((*papers(240), *strays, bare)), Job(WAYS["consensus"]))
    assert [placement.theme for placement in result.placements[-4:-1]] == ["", "", ""]
    glaucoma = next(row for row, r in enumerate(result.records) if r.label == "Glaucoma")
    assert result.placements[-1].theme == result.placements[glaucoma].theme
    assert "timolol" in map(str.lower, result.placements[-1].terms)
    assert result.not_english == ("x2",)


def test_a_paper_on_two_subjects_has_a_secondary_theme():
    asthma, _, glaucoma, *_ = papers(6)
    both = Record("z", "Asthma and glaucoma", f"{asthma.abstract} {glaucoma.abstract}")
    result = analyze(Papers((*papers(240), both)), Job(WAYS["consensus"]))
    mixed = result.placements[-1]
    assert {mixed.theme, *mixed.secondary} == {result.placements[row].theme for row in (0, 2)}


@pytest.mark.parametrize("way", ["consensus", "in stages"])
def test_a_head_start_on_the_text_changes_nothing(way, monkeypatch):
    monkeypatch.setattr(text_pass, "_EARLY_BATCH", 60)
    monkeypatch.setattr(Workers, "has_idle_helper", True)
    records, early = list(papers(420)), text_pass.HeadStart(Finder(), Workers(1))
    # As read: in another order, with duplicates, and with records that merging then changed.
    read = [replace(r, abstract="Gout.") if n % 7 else r for n, r in enumerate(records[:200])]
    read += [Record(f"merged {n}", "Asthma") for n in range(70)] + records[:250:-1]
    for record in read:
        early.offer(record)
    result = analyze(Papers(tuple(records)), Job(WAYS[way], head_start=early))
    assert content(result) == content(analysed(way))
    assert result.studies == analysed(way).studies


def test_a_head_start_is_only_of_use_to_the_same_vocabulary(monkeypatch):
    monkeypatch.setattr(Workers, "has_idle_helper", True)
    for finder, batches in (Finder(), 1), (Finder((Entry("X1", "Zorp", "disease"),)), 0):
        early = text_pass.HeadStart(Finder(), Workers(1))
        for record in papers(500):
            early.offer(record)
        assert len(early.hand_over(finder)) == batches
