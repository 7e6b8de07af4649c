from dataclasses import replace

import pytest
from reviewing import (
    FIRST,
    MORE,
    OTHER_FIELD,
    apply,
    assign,
    fit,
    fitted,
    save,
    theme_of,
    theme_on,
    update,
)

from pubthemes.concepts.entries import Entry
from pubthemes.concepts.finder import Finder
from pubthemes.export.tables import assignments
from pubthemes.intake import Intake
from pubthemes.pipeline.diseases import analyze_diseases
from pubthemes.records import Record
from pubthemes.review import assign as assigning
from pubthemes.review.commands import MergeThemes, Move
from pubthemes.settings import Settings
from pubthemes.sources import collect, from_objects
from pubthemes.workspace import Workspace


def scored_as_strangers(result, tmp_path):
    save(result, tmp_path)
    opened = Workspace.open(tmp_path)
    return assigning._scored(opened.result, result.records[::-1], opened.context())[::-1]


def test_the_saved_scorer_gives_the_papers_their_fitted_places(tmp_path):
    assert scored_as_strangers(fitted(), tmp_path) == assignments(fitted())


def without_subtheme(paper):
    return replace(paper, placement=replace(paper.placement, subtheme=""))


def test_it_does_so_for_real_papers(data, tmp_path):
    result = fit(collect([data / "themes" / "opioids.jsonl.gz"])[:400])
    again, stored = scored_as_strangers(result, tmp_path), assignments(result)
    # A stranger joins a sub-theme by its terms, which is not quite how sub-themes are found.
    assert list(map(without_subtheme, again)) == list(map(without_subtheme, stored))
    assert sum(a == b for a, b in zip(again, stored, strict=True)) > 0.8 * len(stored)


def test_new_papers_go_to_their_subject_whatever_comes_with_them():
    placed = assign(fitted(), MORE)
    assert [p.placement.theme for p in placed] == [theme_on(fitted(), p.label) for p in MORE]
    clusters = {paper.record.label: paper.disease_cluster for paper in assignments(fitted())}
    assert [p.disease_cluster for p in placed] == [clusters[p.label] for p in MORE]
    assert assign(fitted(), [FIRST[3], MORE[4], MORE[4]])[1:] == [placed[4]] * 2


def test_a_paper_that_fits_nothing_is_unplaced():
    for paper in assign(fitted(), [Record("a", "Steel bridges"), Record("b")]):
        assert (paper.placement.theme, paper.disease_cluster) == ("", "")


def test_a_known_paper_gets_its_stored_place_under_any_id():
    target = theme_on(fitted(), "Glaucoma")
    result = apply(fitted(), Move([FIRST[0].id], target))
    again = [FIRST[0], replace(FIRST[0], id="other"), replace(MORE[0], id=FIRST[0].id)]
    themes = [assign(result, [paper])[0].placement.theme for paper in again]
    assert themes == [target, target, theme_on(fitted(), "Asthma")]


def test_pav_em_papers_get_their_stored_places():
    result = fitted("pav-em")
    assert assign(result, result.records) == assignments(result)


def test_new_papers_follow_merges_and_updates():
    asthma, glaucoma = theme_on(fitted(), "Asthma"), theme_on(fitted(), "Glaucoma")
    result = update(apply(fitted(), MergeThemes([asthma, glaucoma])), from_objects(OTHER_FIELD[1:]))
    placed = assign(result, [MORE[2], OTHER_FIELD[0]])
    assert [p.placement.theme for p in placed] == [asthma, theme_of(result)[OTHER_FIELD[1].id]]


@pytest.mark.parametrize("how", ["assign", "update"])
def test_the_users_vocabulary_reads_later_papers_too(how):
    own = [Record(f"z{n}", f"Zorblatt syndrome, case {n}") for n in range(20)]
    finder = Finder((Entry("OWN:1", "Zorblatt syndrome"),))
    result = analyze_diseases([*FIRST, *own], Intake(), Settings(k=6), finder=finder)
    late = Record("zz", "Living with Zorblatt syndrome")
    if how == "assign":
        assert assign(result, [late])[0].disease_cluster == result.diseases.labels[-1] != ""
    else:
        after = update(result, from_objects([late]))
        ids = [concept.id for concept in after.concepts.concepts]
        assert after.concepts.counts[-1, ids.index("OWN:1")] == 1
        assert after.diseases.labels[-1] == result.diseases.labels[-1] and not after.placements
