"""Whole titles, made of one subject or several, and their score."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, permutations, product
from math import prod
from typing import NamedTuple

import numpy as np

from pubthemes.describe.titles.evidence import relatives
from pubthemes.describe.titles.links import AND, RUN_TOGETHER, links_between, takes_the
from pubthemes.describe.titles.phrases import closes, is_vague, opens
from pubthemes.describe.titles.scope import MOST, SOME, Scope
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.words import ASPECTS, FUNCTION_WORDS

SECOND = 0.25
"""The weight of the weaker subject in a pair's score."""
LINKED, PAIRED = 1.25, 1.17
"""Gained by a pair that authors join with a preposition, and by one joined with "and". So the
second subject must score 0.41 and 0.53 of the first to be worth its words."""
BARE = 0.9
LISTED = 0.85
"""What is left for each further subject in a list, whose parts are true of different papers."""

_NOTABLE, _MAIN_SUBJECTS = 0.1, 4
_SHORTLIST, _LONGEST_LIST = 7, 3
_MOST_WORDS = 9
_ROOT = 7
"""Words that share so many letters are about one thing: "hypertension", "antihypertensive"."""


class Candidate(NamedTuple):
    """Subjects, and the word that comes before the last."""

    subjects: tuple[Subject, ...]
    link: str
    score: float


def singles(subjects: Sequence[Subject]) -> Iterator[Candidate]:
    """One subject that is true of most papers: "Atrial fibrillation"."""
    for subject in _true(subjects):
        if not is_vague(subject.keys):
            yield Candidate((subject,), "", subject.score * (BARE if len(subject.keys) == 1 else 1))


def pairs(subjects: Sequence[Subject], scope: Scope) -> Iterator[Candidate]:
    """Two that are each true of most papers: "Quinine for cramps", "Headache and migraine"."""
    for first, second in permutations([one for one in _true(subjects) if one.uses], 2):
        if is_vague(second.keys) or not are_distinct(first, second):
            continue
        if link := _preposition(first, second, scope) or _conjunction(first, second):
            weaker, stronger = sorted((first.score, second.score))
            gain = PAIRED if link == AND else LINKED
            yield Candidate((first, second), link, gain * stronger ** (1 - SECOND) * weaker**SECOND)


def lists(subjects: Sequence[Subject], scope: Scope) -> Iterator[Candidate]:
    """Several that share out the papers: "Hemoptysis and pneumothorax"."""
    able = _listable(subjects, scope)
    apart = {pair for pair in combinations(able, 2) if are_apart(*pair, scope)}
    for size in range(2, min(len(scope.themes) + 1, _LONGEST_LIST) + 1):
        for listed in combinations(able, size):
            if apart.issuperset(combinations(listed, 2)):
                weights = reduce(np.maximum, (one.weights for one in listed))
                if scope.reach(weights) >= MOST:
                    wording = prod(one.wording for one in listed) ** (1 / size)
                    yield Candidate(
                        listed, AND, LISTED ** (size - 1) * wording * scope.fit(weights)
                    )


def last_resorts(subjects: Sequence[Subject], ranked: Sequence[Candidate]) -> list[Candidate]:
    """For when every true title is taken: what some papers share, or anything if there is none."""
    shared = [one for one in subjects if one.shares.max() >= SOME and not is_vague(one.keys)]
    return [Candidate((one,), "", 0) for one in (shared if shared or ranked else subjects)]


def main_subjects(subjects: Sequence[Subject]) -> Candidate:
    """What a whole set is about. It is told from no other papers, so the scores are recall."""
    main: list[Subject] = []
    for subject in subjects:
        is_main = subject.shares[0] >= _NOTABLE and subject.score >= MOST * subjects[0].score
        is_new = all(
            are_distinct(subject, other) and are_separate(subject, other) for other in main
        )
        if is_main and is_new and subject.uses and not is_vague(subject.keys):
            main.append(subject)
    return Candidate(tuple(main[:_MAIN_SUBJECTS]), AND, 0)


def _true(subjects: Sequence[Subject]) -> list[Subject]:
    return [subject for subject in subjects if subject.is_true][:_SHORTLIST]


def _listable(subjects: Sequence[Subject], scope: Scope) -> list[Subject]:
    """In a group, the best that are true of each of its themes. In a theme, those true of some."""
    able = [subject for subject in subjects if not is_vague(subject.keys)]
    if len(scope.themes) == 1:
        return [one for one in able if one.uses and one.shares[0] >= SOME][:_SHORTLIST]
    best = {
        subject
        for theme in np.argsort(-scope.votes, kind="stable")[:_SHORTLIST]
        for subject in [one for one in able if one.shares[theme] >= MOST and not one.is_true][:2]
    }
    return [subject for subject in able if subject in best]


def are_apart(one: Subject, other: Subject, scope: Scope) -> bool:
    """Whether each of two subjects has papers of its own, as the parts of a list must."""
    own, theirs = one.weights[scope.rows], other.weights[scope.rows]
    return (
        all(
            np.count_nonzero(a > b) >= MOST * np.count_nonzero(a)
            for a, b in ((own, theirs), (theirs, own))
        )
        and not (_is_a_kind_of(one, other) or _is_a_kind_of(other, one))
        and (
            (
                one.keys[-1] == other.keys[-1]
                and min(len(one.keys), len(other.keys)) > 1
                and set(one.keys[:-1]).isdisjoint(other.keys)
            )
            or (not _repeats_a_word(one, other) and not _repeats_a_word(other, one))
        )
    )


def _preposition(first: Subject, second: Subject, scope: Scope) -> str:
    """The one that authors use. It claims that the two go together, so most papers have both."""
    links = links_between(first.uses, second.uses)
    del links[RUN_TOGETHER]
    if links["for"] and (first.role, second.role) == ("intervention", "condition"):
        links["for"] += links.pop("in", 0)  # "Tramadol in pain" is said too, but is less clear.
    link = max(links, key=lambda link: (links[link], link != AND), default=AND)
    if link == AND or links[link] < 2:
        return ""
    if not scope.is_true(np.minimum(first.weights, second.weights)):
        return ""
    return f"{link} the" if takes_the(second.uses) and link.isalpha() else link


def _conjunction(first: Subject, second: Subject) -> str:
    """In the authors' order ("nausea and vomiting"), or else with the better subject first."""
    forward = links_between(first.uses, second.uses)
    backward = links_between(second.uses, first.uses)
    if is_vague(first.keys) or not are_separate(first, second):
        return ""
    if not (_stands_alone(first) and _stands_alone(second)):
        return ""
    in_order = (forward[AND] // 2, first.score) >= (backward[AND] // 2, second.score)
    return AND if in_order else ""


def _stands_alone(subject: Subject) -> bool:
    """A lone word after "and" is filler unless titles are about it: "DNA and region"."""
    titles = sum(use.headline.is_title and opens(use) and closes(use) for use in subject.uses)
    return (
        len(subject.keys) > 1
        or subject.concept is not None
        or titles >= max(1, len(subject.uses) / 8)
    )


def are_separate(one: Subject, other: Subject) -> bool:
    """Whether "and" can join them. Not so the halves of one phrase: "COVID-19 and pandemic"."""
    links = links_between(one.uses, other.uses) + links_between(other.uses, one.uses)
    return links[RUN_TOGETHER] <= max(links[AND], 1)


def are_distinct(one: Subject, other: Subject) -> bool:
    """Whether two subjects can stand in one title."""
    return not any(fails(one, other) or fails(other, one) for fails in _OVERLAPS)


def _is_a_kind_of(one: Subject, other: Subject) -> bool:
    """ "Zolmitriptan and Zomig", "Atrial fibrillation and arrhythmias"."""
    if one.concept and other.concept:
        return other.concept.id in (one.concept.id, *one.concept.ancestors)
    return other.keys in ASPECTS.get(one.keys, ())


def _repeats_a_word(one: Subject, other: Subject) -> bool:
    """ "Hypertension and antihypertensive drugs"."""
    return any(
        theirs in relatives(own) or (len(own) >= _ROOT and own[:_ROOT] in theirs)
        for own, theirs in product(one.long_keys, other.long_keys)
        if own not in FUNCTION_WORDS
    )


_OVERLAPS = (_is_a_kind_of, _repeats_a_word)


def reads_easily(candidate: Candidate) -> bool:
    """Not too long, and with no "and" both within a subject and between two."""
    if len(candidate.subjects) == 1:
        return True
    words = [word for subject in candidate.subjects for word in subject.text.split()]
    return len(words) < _MOST_WORDS and not (candidate.link == AND and AND in words)
