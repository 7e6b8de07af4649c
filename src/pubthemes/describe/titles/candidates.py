"""A theme's possible titles, made of one subject or two, and their score."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from math import sqrt
from typing import NamedTuple

import numpy as np

from pubthemes.describe.titles.filters import is_vague
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.pairing import (
    are_distinct,
    can_be_joined_by_and,
    can_be_listed,
    in_order,
    is_aspect_of,
    is_member_of,
    link_between,
)
from pubthemes.describe.titles.scope import MOST, SOME, Scope
from pubthemes.describe.titles.subjects import NEARLY_ALL, Subject
from pubthemes.describe.titles.weights import REPEATED

WEAKER = 0.25
"""The weight of the weaker subject in the geometric mean of a pair's scores."""
LINKED, PAIRED = 1.28, 1.15
"""Gained by a pair that is joined with a preposition, and by one joined with "and".

So a second subject is worth its words if it scores 0.37, or 0.57, of what the first does.
"""
LISTED = 0.9
"""What is left to a list, as its parts are true of different papers."""
BARE = 0.9
"""What is left to a title of one word, which a second subject helps most."""
INEXACT = 0.75
"""What is left to a subject that is a little too narrow or too broad for the papers."""
UNTELLING = 0.5
"""What is left to a title that only restates the search."""

GENERAL, INCLUDING, AND_OTHER = "general aspects of", ", including", "and other"

_NEARLY_MOST = 0.4
"""A subject that this share of the papers mention may still say more than any true one."""
_IN_TITLES = 0.1
"""A subject that fewer titles have is a detail of the abstracts, and is not added to another."""
_SHORTLIST = 5
"""Only so many subjects are combined."""
_LONGEST_OVERVIEW, _MOST_WORDS = 4, 11
"""Subjects in the line for a whole set, and words in a title of several subjects."""


class Candidate(NamedTuple):
    """Subjects, and the words that come before the last."""

    subjects: tuple[Subject, ...]
    link: str = ""
    score: float = 0


def theme_candidates(
    subjects: Sequence[Subject], rarer: Iterable[Subject], scope: Scope
) -> Iterator[Candidate]:
    """Best first, as `subjects` are. The `rarer` ones are only read if those run out."""
    able = [one for one in subjects if one.uses and one.fit.titled >= _IN_TITLES]
    true = [one for one in able if one.is_true][:_SHORTLIST]
    made = chain(
        singles(subjects),
        members(subjects, true),
        aspects(subjects, true, scope),
        pairs(true, scope),
        lists(able, scope),
    )
    ranked = best_first(made)
    return chain(ranked, last_resorts(subjects, rarer, ranked))


def singles(subjects: Sequence[Subject]) -> Iterator[Candidate]:
    """One subject that is true of most papers: "Atrial fibrillation"."""
    for one in subjects:
        if one.fit.share >= _NEARLY_MOST and can_be_a_title(one):
            score = one.score * (1 if one.is_true else INEXACT)
            if one.is_one_of_several or _is_too_broad(one, subjects):
                score *= INEXACT
            if len(one.keys) == 1 and (one.uses or one.is_aspect):
                score *= BARE if one.is_a_name else BARE**2
            yield _alone(one, score)


def aspects(
    subjects: Sequence[Subject], true: Sequence[Subject], scope: Scope
) -> Iterator[Candidate]:
    """What most papers say about a subject: "Pharmacokinetics of meloxicam".

    The search's own subject needs one most, so there the abstracts may bear it out.
    """
    for aspect in subjects:
        if aspect.topic and aspect.is_aspect and aspect.fit.titled >= _IN_TITLES:
            for one in true:
                is_stressed = one.is_everywhere or aspect.fit.titled >= _NEARLY_MOST
                if is_stressed and one.fit.titled >= MOST and is_aspect_of(aspect, one):
                    both = scope.fit(np.minimum(aspect.weights, one.weights))
                    if both.share >= MOST:
                        yield _pair(aspect, one, aspect.topic.link)


def members(subjects: Sequence[Subject], true: Sequence[Subject]) -> Iterator[Candidate]:
    """The main one of a class, if it leaves many papers out: "Diazepam and other sedatives"."""
    for broader in subjects:
        for one in true if broader.name and broader.is_true else ():
            is_rival = one.fit.share < NEARLY_ALL and broader.score >= INEXACT * one.score
            if is_rival and is_member_of(one, broader):
                yield _pair(one, broader, AND_OTHER)


def pairs(true: Sequence[Subject], scope: Scope) -> Iterator[Candidate]:
    """Two that are each true of most papers: "Quinine for cramps", "Nausea and vomiting"."""
    for one, other in combinations([one for one in true if not one.is_one_of_several], 2):
        is_worth_trying = _pair(one, other, "").score >= INEXACT * true[0].score
        if is_worth_trying and (joined := link_between(one, other, scope)):
            yield _pair(*joined)


def lists(able: Sequence[Subject], scope: Scope) -> Iterator[Candidate]:
    """Two that share out most papers, scored as one: "Hemoptysis and pneumothorax"."""
    parts = [one for one in able if one.is_a_name and SOME <= one.fit.share < NEARLY_ALL][
        :_SHORTLIST
    ]
    for one, other in combinations(parts, 2):
        either = scope.fit(weights := np.maximum(one.weights, other.weights))
        adds_papers = either.share - max(one.fit.share, other.fit.share) >= SOME / 2
        if adds_papers and can_be_listed(one, other, scope):
            both = Subject(scope, (), weights, LISTED * sqrt(one.wording * other.wording))
            yield Candidate(in_order(one, other), AND, both.score)


def last_resorts(
    subjects: Sequence[Subject], rarer: Iterable[Subject], ranked: Sequence[Candidate]
) -> Iterator[Candidate]:
    """For when no better title is free: a true one with what some papers are on, or else that."""
    if not ranked:
        widest = sorted(subjects, key=lambda one: -one.score * one.fit.share)
        yield from (Candidate((one,)) for one in chain(widest, rarer) if not is_vague(one.keys))
        return
    main = max(ranked[0].subjects, key=lambda one: one.fit.share)
    for one in chain(subjects, rarer):
        is_telling = one.sets_apart and one.stands_alone and not is_vague(one.keys)
        if is_telling and are_distinct(main, one):
            yield Candidate((main, one), INCLUDING)


def main_subjects(subjects: Sequence[Subject]) -> Candidate:
    """What a whole set is about. It is told from no other papers, so the scores are recall."""
    main: list[Subject] = []
    for one in subjects:
        is_main = one.stands_alone and one.score >= SOME * subjects[0].score
        if is_main and all(are_distinct(one, o) and can_be_joined_by_and(one, o) for o in main):
            main.append(one)
    return Candidate(tuple(main[:_LONGEST_OVERVIEW]), AND if main[1:] else "")


def widened(line: Candidate, others: Iterable[Subject]) -> Candidate:
    """With the `others` that add the most papers, until most are about one of its subjects."""
    main, able = list(line.subjects), None
    while 0 < len(main) < _LONGEST_OVERVIEW:
        weights = np.max([one.weights for one in main], axis=0)
        if main[0].scope.fit(weights).share >= MOST:
            break
        able = [
            one
            for one in (others if able is None else able)
            if one.is_a_name and not (one.is_aspect or AND in one.keys or is_vague(one.keys))
            if all(are_distinct(one, other) for other in main)
        ]
        added = [one.wording * np.sum(one.weights[weights == 0] >= REPEATED) for one in able]
        if not any(added):
            break
        main.append(able[int(np.argmax(added))])
    return Candidate(tuple(main), AND if main[1:] else "")


def can_be_a_title(one: Subject) -> bool:
    """An aspect alone must be in many titles, and "treatment" says nothing even then."""
    return not one.is_aspect or (one.fit.titled >= SOME and not is_vague(one.keys))


def _alone(one: Subject, score: float) -> Candidate:
    """If papers share only the subject of the search, their title says so."""
    if one.is_everywhere:
        return Candidate((one,), GENERAL, UNTELLING * score)
    return Candidate((one,), "", score)


def best_first(candidates: Iterator[Candidate]) -> list[Candidate]:
    """Without those that are hard to read."""
    return sorted(filter(_reads_easily, candidates), key=lambda candidate: -candidate.score)


def _is_too_broad(one: Subject, subjects: Sequence[Subject]) -> bool:
    """A topic is, if a more exact name of the authors' takes in nearly as much."""
    recall, titled = NEARLY_ALL * one.fit.recall, NEARLY_ALL * one.fit.titled
    names = (other for other in subjects if one.topic and other.uses and other.is_a_name)
    return any(
        other.fit.precision > one.fit.precision
        and (other.fit.recall >= recall or (other.is_true and other.fit.titled >= titled))
        for other in names
    )


def _reads_easily(candidate: Candidate) -> bool:
    """Not too long, and with no "and" both within a subject and between two."""
    if len(candidate.subjects) == 1:
        return True
    words = [word for subject in candidate.subjects for word in subject.keys]
    return len(words) < _MOST_WORDS and not (candidate.link.startswith(AND) and AND in words)


def _pair(first: Subject, second: Subject, link: str) -> Candidate:
    weaker, stronger = sorted((first.score, second.score))
    gain = PAIRED if link in (AND, AND_OTHER) else LINKED
    if first.is_everywhere and second.is_everywhere:
        gain *= UNTELLING
    return Candidate((first, second), link, gain * stronger ** (1 - WEAKER) * weaker**WEAKER)
