from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reviewing import FIRST, MORE, OTHER_FIELD, fit, fitted, state, theme_of, theme_on
from synthetic import SUBJECTS

from pubthemes.errors import PubthemesError, TooFewPapersError, UsageError
from pubthemes.pipeline import edit
from pubthemes.pipeline.update import update
from pubthemes.sources import from_objects

LOG = ("history", "retired")


def on(subject):
    return theme_on(fitted(), subject)


def ids(subject):
    return [paper.id for paper in FIRST if paper.label == subject]


@cache
def merged():
    return edit.merge(fitted(), [on("Asthma"), on("Glaucoma"), on("Heart Failure")])


def check_whole(result):
    themes = {theme.id: theme.size for theme in result.themes}
    assert Counter(filter(None, theme_of(result).values())) == themes
    assert all(set(p.secondary) <= themes.keys() - {p.theme} for p in result.placements)
    assert {theme.group for theme in result.themes} == {group.id for group in result.groups}
    assert not themes.keys() & set(result.retired)


def test_rename_a_theme_or_a_group():
    result = edit.rename(edit.rename(fitted(), "t2", " A\nnew  title "), "g1", "Lungs")
    assert (result.theme("2").title, result.theme("T2").title_source) == ("A new title", "")
    assert result.groups[0].title == "Lungs" and result.placements == fitted().placements


def test_merge_keeps_the_first_id_and_title_and_finds_the_terms_again():
    theme = merged().theme(on("Asthma"))
    assert (theme.size, theme.title) == (60, fitted().theme(theme.id).title)
    described = {name for name in SUBJECTS for term in theme.terms if term.text in SUBJECTS[name]}
    assert described & {"Glaucoma", "Heart Failure"} and theme.stability is None
    check_whole(merged())
    with pytest.raises(UsageError, match="no longer exists"):
        merged().theme(on("Glaucoma"))


def test_split_finds_the_subjects_in_a_theme():
    result = edit.split(merged(), on("Asthma"))
    subjects = ("Asthma", "Glaucoma", "Heart Failure")
    assert {theme_on(result, subject) for subject in subjects} == {"T6", "T7", "T8"}
    assert "glaucoma" in result.theme(theme_on(result, "Glaucoma")).title.lower()
    assert {theme.group for theme in result.themes[2:]} == {merged().theme(on("Asthma")).group}
    assert theme_on(result, "Migraine Disorders") == on("Migraine Disorders")
    check_whole(result)


def test_split_into_a_given_number():
    result = edit.split(merged(), on("Asthma"), into=2)
    assert [(theme.id, theme.size) for theme in result.themes[2:]] == [("T6", 40), ("T7", 20)]
    with pytest.raises(TooFewPapersError, match="too few, or too alike"):
        edit.split(merged(), on("Asthma"), into=50)


def test_split_finds_themes_among_the_unplaced():
    loose = edit.move(fitted(), [*ids("Asthma"), *ids("Glaucoma")], "unplaced")
    result = edit.split(loose, "Unplaced")
    assert {theme_on(result, "Asthma"), theme_on(result, "Glaucoma")} == {"T6", "T7"}
    assert state(edit.undo(result), LOG) == state(loose, LOG)
    with pytest.raises(TooFewPapersError):
        edit.split(fitted(), "unplaced")


def test_a_pav_em_theme_can_be_split():
    result = edit.split(edit.merge(fitted("pav-em"), ["T1", "T2"]), "T1")
    assert len(result.edits[-1].created) >= 2
    check_whole(result)


def test_move_takes_an_id_a_pmid_or_a_doi():
    result = edit.move(fitted(), [FIRST[0].id, FIRST[5].pmid, "10.1000/paper10"], on("Glaucoma"))
    assert {theme_of(result)[paper.id] for paper in FIRST[0:11:5]} == {on("Glaucoma")}
    assert result.placements[0].tier == "moved" and result.theme(on("Asthma")).size == 17


def test_an_id_is_never_reused():
    split = edit.split(merged(), on("Asthma"))
    again = edit.split(edit.undo(split), on("Asthma"))
    assert again.edits[-1].created == ("T9", "T10", "T11")
    grown = update(edit.undo(again), from_objects(OTHER_FIELD))
    assert grown.updates[0].new_themes == ("T12",)
    assert not {group.id for group in grown.groups} & set(merged().retired)


def test_what_is_so_already_is_no_edit():
    result = fitted()
    assert edit.rename(result, "T1", result.themes[0].title) is result
    assert edit.hide(result, ["T1"], hidden=False) is result
    assert edit.move(result, [FIRST[0].id], on("Asthma")) is result


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: edit.rename(r, "T99", "x"), "no theme 'T99'"),
        (lambda r: edit.rename(r, "T1", " "), "cannot be empty"),
        (lambda r: edit.merge(r, ["T1", "t1"]), "two different"),
        (lambda r: edit.split(r, "T1", 1), "2 or more"),
        (lambda r: edit.move(r, [FIRST[0].id, "nobody"], "T1"), "'nobody'"),
        (lambda r: edit.move(r, [paper.id for paper in FIRST], "unplaced"), "no paper in any"),
        (edit.undo, "no edit to undo"),
    ],
)
def test_mistakes_are_named(change, message):
    with pytest.raises(UsageError, match=message):
        change(fitted())


def test_undoing_a_merge_gives_later_papers_to_the_right_theme():
    result = edit.undo(update(merged(), from_objects(MORE)))
    assert [theme_of(result)[paper.id] for paper in MORE] == [on(paper.label) for paper in MORE]
    assert len(result.updates) == 1
    check_whole(result)


def test_undoing_a_split_gives_later_papers_to_the_parent():
    split = edit.split(merged(), on("Asthma"))
    result = edit.undo(update(split, from_objects([*MORE, *OTHER_FIELD])))
    assert result.theme(on("Asthma")).size == 66 and result.theme("T9").size == 15
    check_whole(result)


@cache
def small():
    return fit(FIRST[:50])


@settings(max_examples=20)
@given(st.data())
def test_any_edits_are_undone_exactly(data):
    states = [small()]
    for _ in range(data.draw(st.integers(1, 5))):
        result = states[-1]
        theme = st.sampled_from([theme.id for theme in result.themes])
        a, b = data.draw(theme), data.draw(theme)
        its = [id for id, own in theme_of(result).items() if own == a]
        changes = [
            (edit.rename, a, "x"),
            (edit.merge, [a, b]),
            (edit.split, a),
            (edit.hide, [a]),
            (edit.move, its, b),
            (edit.move, its[:2], "unplaced"),
        ]
        change, *arguments = data.draw(st.sampled_from(changes))
        try:
            after = change(result, *arguments)
        except PubthemesError:
            continue
        check_whole(after)
        if after is not result:
            states.append(after)
    result, count = states.pop(), len(states)
    while states:
        result = edit.undo(result)
        assert state(result, LOG) == state(states.pop(), LOG)
    assert len(result.history) == 2 * count
