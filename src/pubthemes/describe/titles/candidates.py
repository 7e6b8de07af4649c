"""Whole titles, made of one subject or several, and their score."""

from collections.abc import Iterator, Sequence
from functools import reduce
from heapq import nlargest
from itertools import chain, combinations, permutations
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from pubthemes.describe.titles.links import AND, RUN_TOGETHER, takes_the
from pubthemes.describe.titles.pairing import are_distinct, can_be_joined_by_and, can_be_listed
from pubthemes.describe.titles.scope import MOST, SOME, Scope
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.words import ASPECTS

WEAKER = 0.25
"""The weight of the weaker subject in the geometric mean of a pair's scores."""
LINKED, PAIRED = 1.28, 1.15
"""Gained by a pair that authors join with a preposition, and by one joined with "and".

So a second subject is worth its words if it scores 0.37, or 0.57, of what the first does.
"""
BARE = 0.9
"""What is left to a title of one word, which a second subject helps most."""
LISTED = {2: 0.84, 3: 0.79}
"""What is left to a list of so many, as its parts are true of different papers."""

_WEAKEST = 0.2
"""A second subject that scores under this share of the first is not tried."""
_SHORTLIST = 6
"""Only so many subjects are combined, and only so many of a group's themes are asked for one."""
_LONGEST_OVERVIEW, _MOST_WORDS = 4, 11
"""Subjects in the line for a whole set, and words in a title of several subjects."""


class Candidate(NamedTuple):
    """Subjects, and the word that comes before the last."""

    subjects: tuple[Subject, ...]
    link: str = ""
    score: float = 0


def singles(subjects: Sequence[Subject]) -> Iterator[Candidate]:
    """One subject that is true of most papers: "Atrial fibrillation"."""
    for one in _true(subjects):
        if not one.is_vague:
            yield Candidate((one,), "", one.score * (BARE if len(one.keys) == 1 else 1))


def pairs(subjects: Sequence[Subject], scope: Scope) -> Iterator[Candidate]:
    """Two that are each true of most papers: "Quinine for cramps", "Headache and migraine"."""
    for first, second in permutations([one for one in _true(subjects) if one.uses], 2):
        weaker, stronger = sorted((first.score, second.score))
        if weaker < _WEAKEST * stronger or second.is_vague or not are_distinct(first, second):
            continue
        if link := _preposition(first, second, scope) or _conjunction(first, second):
            gain = PAIRED if link == AND else LINKED
            yield Candidate((first, second), link, gain * stronger ** (1 - WEAKER) * weaker**WEAKER)


def lists(subjects: Sequence[Subject], scope: Scope) -> Iterator[Candidate]:
    """Several that share out most papers, scored as one: "Hemoptysis and pneumothorax"."""
    able = _listable(subjects, scope)
    apart = {pair for pair in combinations(able, 2) if can_be_listed(*pair, scope)}
    for listed in chain(combinations(able, 2), combinations(able, 3)):
        if apart.issuperset(combinations(listed, 2)) and _each_adds_a_theme(listed):
            weights = reduce(np.maximum, (one.weights for one in listed))
            if scope.reach(scope.shares(weights)) >= MOST:
                wording = LISTED[len(listed)] * geometric_mean(one.wording for one in listed)
                yield Candidate(listed, AND, wording * scope.fit(weights))


def _each_adds_a_theme(listed: Sequence[Subject]) -> bool:
    """In a group, each is true of a theme that no other is. A theme has two subjects at most."""
    true_of = np.array([one.shares >= MOST for one in listed])
    if true_of.shape[1] == 1:
        return len(listed) == 2
    return bool((true_of & (true_of.sum(axis=0) == 1)).any(axis=1).all())


def reads_easily(candidate: Candidate) -> bool:
    """Not too long, and with no "and" both within a subject and between two."""
    words = [word for subject in candidate.subjects for word in subject.keys]
    is_tangled = len(words) >= _MOST_WORDS or (candidate.link == AND and AND in words)
    return len(candidate.subjects) == 1 or not is_tangled


def last_resorts(subjects: Sequence[Subject], has_true_titles: bool) -> list[Candidate]:
    """For when no true title is free: what some papers share, and failing that anything."""
    shared = [one for one in subjects if one.shares.max() >= SOME and not one.is_vague]
    return [Candidate((one,)) for one in (shared if shared or has_true_titles else subjects)]


def main_subjects(subjects: Sequence[Subject]) -> Candidate:
    """What a whole set is about. It is told from no other papers, so the scores are recall."""
    main: list[Subject] = []
    for one in subjects:
        is_main = one.uses and one.stands_alone and one.score >= SOME * subjects[0].score
        if is_main and all(are_distinct(one, o) and can_be_joined_by_and(one, o) for o in main):
            main.append(one)
    return Candidate(tuple(main[:_LONGEST_OVERVIEW]), AND)


def _true(subjects: Sequence[Subject]) -> list[Subject]:
    return [subject for subject in subjects if subject.is_true][:_SHORTLIST]


def _listable(subjects: Sequence[Subject], scope: Scope) -> list[Subject]:
    """In a theme, those that some papers mention. In a group, the best two for each theme."""
    able = [subject for subject in subjects if subject.stands_alone]
    if len(scope.themes) == 1:
        return [one for one in able if one.uses and one.shares[0] >= SOME][:_SHORTLIST]
    best: set[Subject] = set()
    for theme in np.argsort(-scope.votes, kind="stable")[:_SHORTLIST]:
        own = [one for one in able if one.shares[theme] >= MOST and not one.is_true]
        aptness = {one: one.score * one.recalls[theme] ** 2 for one in own}
        best.update(nlargest(2, own, key=aptness.__getitem__))
    return sorted((one for one in able if one in best), key=lambda one: -scope.votes @ one.recalls)


def _preposition(first: Subject, second: Subject, scope: Scope) -> str:
    """The one that authors use. It claims that the two go together, so most papers have both."""
    links = first.links_to(second).copy()
    del links[RUN_TOGETHER]
    if second.links_to(first)[RUN_TOGETHER] > links.total():
        return ""  # Authors write "breast cancer", so not "cancer of breast".
    if links["for"] and (first.role, second.role) == ("intervention", "condition"):
        links["for"] += links.pop("in", 0)  # "Tramadol in pain" is said too, but is less clear.
    if links["of"] and first.keys in ASPECTS:
        links["of"] += links.pop("in", 0)  # "Treatment in migraine" likewise.
    link = max(links, key=lambda link: (links[link], link != AND), default=AND)
    both = np.minimum(first.weights, second.weights)
    if (
        link == AND
        or links[link] < max(2, links.total() / 2)
        or not scope.is_true(scope.shares(both))
    ):
        return ""
    if link.startswith("-"):
        return "" if first.usual and first.usual.is_plural else link
    return f"{link} the" if takes_the(second.uses) else link


def _conjunction(first: Subject, second: Subject) -> str:
    """In the authors' order ("nausea and vomiting"), or else with the better subject first."""
    if second.keys in ASPECTS or first.keys in ASPECTS or not can_be_joined_by_and(first, second):
        return ""
    forward = first.links_to(second)[AND]
    backward = second.links_to(first)[AND]
    return (
        AND
        if (forward > backward + 1, first.score) >= (backward > forward + 1, second.score)
        else ""
    )
