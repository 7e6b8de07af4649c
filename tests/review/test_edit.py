from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reviewing import (
    FIRST,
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
from synthetic import SUBJECTS

from pubthemes.errors import PubthemesError, TooFewPapersError, UsageError
from pubthemes.review import novelty
from pubthemes.review.commands import Hide, MergeThemes, Move, Rename, Split, Undo
from pubthemes.sources import from_objects

LOG = ("history", "retired", "successors")


def on(subject):
    return theme_on(fitted(), subject)


def ids(subject):
    return [paper.id for paper in FIRST if paper.label == subject]


@cache
def merged():
    return apply(fitted(), MergeThemes([on("Asthma"), on("Glaucoma"), on("Heart Failure")]))


def check_whole(result):
    themes = {theme.id: theme.size for theme in result.themes}
    assert Counter(filter(None, theme_of(result).values())) == themes
    assert all(set(p.secondary) <= themes.keys() - {p.theme} for p in result.placements)
    assert {theme.group for theme in result.themes} == {group.id for group in result.groups}
    assert not themes.keys() & set(result.retired)


def test_rename_a_theme_or_a_group():
    result = apply(apply(fitted(), Rename("t2", " A\nnew  title ")), Rename("g1", "Lungs"))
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
    result = apply(merged(), Split(on("Asthma")))
    subjects = ("Asthma", "Glaucoma", "Heart Failure")
    assert {theme_on(result, subject) for subject in subjects} == {"T6", "T7", "T8"}
    assert "glaucoma" in result.theme(theme_on(result, "Glaucoma")).title.lower()
    assert [result.group(t.group).title for t in result.themes] == [t.title for t in result.themes]
    assert theme_on(result, "Migraine Disorders") == on("Migraine Disorders")
    check_whole(result)


def test_split_into_a_given_number():
    result = apply(merged(), Split(on("Asthma"), into=2))
    assert [(theme.id, theme.size) for theme in result.themes[2:]] == [("T6", 40), ("T7", 20)]
    with pytest.raises(TooFewPapersError, match="too few, or too alike"):
        apply(merged(), Split(on("Asthma"), into=50))


def test_split_finds_themes_among_the_unplaced():
    loose = apply(fitted(), Move([*ids("Asthma"), *ids("Glaucoma")], "unplaced"))
    result = apply(loose, Split("Unplaced"))
    assert {theme_on(result, "Asthma"), theme_on(result, "Glaucoma")} == {"T6", "T7"}
    assert state(apply(result, Undo()), LOG) == state(loose, LOG)
    with pytest.raises(TooFewPapersError):
        apply(fitted(), Split("unplaced"))


def test_a_pav_em_theme_can_be_split():
    result = apply(apply(fitted("pav-em"), MergeThemes(["T1", "T2"])), Split("T1"))
    assert len(result.edits[-1].created) >= 2
    check_whole(result)


def test_move_takes_an_id_a_pmid_or_a_doi():
    result = apply(fitted(), Move([FIRST[0].id, FIRST[5].pmid, "10.1000/paper10"], on("Glaucoma")))
    assert {theme_of(result)[paper.id] for paper in FIRST[0:11:5]} == {on("Glaucoma")}
    assert result.placements[0].tier == "moved" and result.theme(on("Asthma")).size == 17


def test_an_id_is_never_reused():
    split = apply(merged(), Split(on("Asthma")))
    again = apply(apply(split, Undo()), Split(on("Asthma")))
    assert again.edits[-1].created == ("T9", "T10", "T11", "G9", "G10", "G11")
    grown = update(apply(again, Undo()), from_objects(OTHER_FIELD))
    assert grown.updates[0].new_themes == ("T12",)
    assert not {group.id for group in grown.groups} & set(merged().retired)


def test_what_is_so_already_is_no_edit():
    result = fitted()
    assert apply(result, Rename("T1", result.themes[0].title)) is result
    assert apply(result, Hide(["T1"], hidden=False)) is result
    assert apply(result, Move([FIRST[0].id], on("Asthma"))) is result


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: apply(r, Rename("T99", "x")), "no theme 'T99'"),
        (lambda r: apply(r, Rename("T1", " ")), "cannot be empty"),
        (lambda r: apply(r, MergeThemes(["T1", "t1"])), "two different"),
        (lambda r: apply(r, Split("T1", 1)), "2 or more"),
        (lambda r: apply(r, Move([FIRST[0].id, "nobody"], "T1")), "'nobody'"),
        (lambda r: apply(r, Move([paper.id for paper in FIRST], "unplaced")), "no paper in any"),
        (lambda r: apply(r, Undo()), "no edit to undo"),
    ],
)
def test_mistakes_are_named(change, message):
    with pytest.raises(UsageError, match=message):
        change(fitted())


def test_undoing_a_merge_gives_later_papers_to_the_right_theme():
    result = apply(update(merged(), from_objects(MORE)), Undo())
    assert [theme_of(result)[paper.id] for paper in MORE] == [on(paper.label) for paper in MORE]
    assert len(result.updates) == 1
    check_whole(result)


def test_undoing_a_split_gives_later_papers_to_the_parent():
    split = apply(merged(), Split(on("Asthma")))
    result = apply(update(split, from_objects([*MORE, *OTHER_FIELD])), Undo())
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
            Rename(a, "x"),
            MergeThemes([a, b]),
            Split(a),
            Hide([a]),
            Move(its, b),
            Move(its[:2], "unplaced"),
        ]
        try:
            after = apply(result, data.draw(st.sampled_from(changes)))
        except PubthemesError:
            continue
        check_whole(after)
        if after is not result:
            states.append(after)
    result, count = states.pop(), len(states)
    while states:
        result = apply(result, Undo())
        assert state(result, LOG) == state(states.pop(), LOG)
    assert len(result.history) == 2 * count


def test_a_split_asks_for_more_parts_when_a_small_one_dissolves(monkeypatch):
    search = novelty.find_among

    def one_short(features, rows, settings, workers, count):
        return search(features, rows, settings, workers, count)[: (count or 2) - 1]

    monkeypatch.setattr(novelty, "find_among", one_short)
    after = apply(merged(), Split(on("Asthma"), into=2))
    assert len(after.themes) == len(merged().themes) + 1
