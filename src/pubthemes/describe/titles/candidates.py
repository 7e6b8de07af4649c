"""A theme's possible titles, made of one subject or two, and their score."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import sqrt
from typing import NamedTuple

import numpy as np

from pubthemes.describe.titles.filters import is_vague
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.pairing import (
    can_be_listed,
    in_order,
    is_aspect_of,
    link_between,
)
from pubthemes.describe.titles.scope import MOST, SOME
from pubthemes.describe.titles.subjects import Subject, score

WEAKER = 0.25
"""The weight of the weaker subject in the geometric mean of a pair's scores."""
LINKED, PAIRED = 1.28, 1.15
"""Gained by a pair that is joined with a preposition, and by one joined with "and".

So a second subject is worth its words if it scores 0.37, or 0.57, of what the first does.
"""
LISTED = 0.85
"""What is left to a list, as its parts are true of different papers."""
BARE = 0.9
"""What is left to a title of one word, which a second subject helps most."""
INEXACT = 0.75
"""What is left to a subject that a little under half of the papers mention."""
UNTELLING = 0.5
"""What is left to a title that only restates the search."""
GENERAL = "general aspects of"

_NEARLY_MOST = 0.4
"""A subject that this share of the papers mention may still say more than any true one."""
_IN_TITLES = 0.1
"""A subject that fewer titles have is a detail of the abstracts, and is not added to another."""
_SHORTLIST = 5
"""Only so many subjects are combined."""
_LONGEST_OVERVIEW, _NEARLY_ALL = 4, 0.9
"""Subjects in a whole set's line, and its share of the papers up to which it adds treatments."""


class Candidate(NamedTuple):
    """Subjects, and the words that come before the last."""

    subjects: tuple[Subject, ...]
    link: str = ""
    score: float = 0


def theme_candidates(subjects: Sequence[Subject]) -> list[Candidate]:
    """The titles that are true of most of the papers. Best first, as `subjects` are."""
    able = [one for one in subjects if one.uses and one.fit.titled >= _IN_TITLES]
    true = [one for one in able if one.is_true][:_SHORTLIST]
    made = [*singles(subjects), *aspects(subjects, true), *pairs(true), *lists(able)]
    return sorted(made, key=lambda candidate: -candidate.score)


def singles(subjects: Sequence[Subject]) -> Iterator[Candidate]:
    """One subject: "Atrial fibrillation". An aspect alone must be in many titles."""
    for one in subjects:
        is_weak_aspect = one.is_aspect and (one.fit.titled < SOME or is_vague(one.keys))
        if one.fit.share >= _NEARLY_MOST and not is_weak_aspect:
            is_bare = len(one.keys) == 1 and (one.uses or one.is_aspect)
            value = one.score * BARE ** (bool(is_bare) + (not one.is_a_name))
            value *= 1 if one.is_true else INEXACT
            if one.is_everywhere:
                yield Candidate((one,), GENERAL, UNTELLING * value)
            else:
                yield Candidate((one,), "", value)


def aspects(subjects: Sequence[Subject], true: Sequence[Subject]) -> Iterator[Candidate]:
    """What most papers say about a subject: "Pharmacokinetics of meloxicam"."""
    for aspect, one in product(subjects, true):
        is_stressed = aspect.fit.titled >= (_IN_TITLES if one.is_everywhere else SOME)
        if aspect.topic and is_stressed and one.fit.titled >= MOST and is_aspect_of(aspect, one):
            both = one.scope.fit(np.minimum(aspect.weights, one.weights))
            if both.share >= MOST:
                yield _pair(aspect, one, aspect.topic.link)


def pairs(true: Sequence[Subject]) -> Iterator[Candidate]:
    """Two that are each true of most papers: "Quinine for cramps", "Nausea and vomiting"."""
    for one, other in combinations(true, 2):
        if joined := link_between(one, other):
            yield _pair(*joined)


def lists(able: Sequence[Subject]) -> Iterator[Candidate]:
    """Two that share out most papers, scored as one search: "Hemoptysis and pneumothorax"."""
    names = (one for one in able if one.is_a_name and AND not in one.keys)
    parts = [one for one in names if SOME <= one.fit.share < 1 - SOME / 2]
    for one, other in combinations(parts[:_SHORTLIST], 2):
        either = one.scope.fit(np.maximum(one.weights, other.weights))
        adds_papers = either.share - max(one.fit.share, other.fit.share) >= SOME / 2
        if adds_papers and can_be_listed((one, other)):
            value = score(either.recall, either.precision, sqrt(one.wording * other.wording))
            yield Candidate(in_order(one, other), AND, LISTED * value)


def main_subjects(written: Sequence[Subject], topics: Sequence[Subject]) -> Candidate:
    """What a whole set is about: its commonest phrases, and topics while papers are left out."""
    main: list[Subject] = []
    share = 0.0
    for one in [*(one for one in written if one.score >= SOME * written[0].score), *topics]:
        is_wanted = not one.topic or share < (_NEARLY_ALL if one.role == "intervention" else MOST)
        if is_wanted and len(main) < _LONGEST_OVERVIEW and can_be_listed([*main, one]):
            main.append(one)
            share = one.scope.fit(np.max([each.weights for each in main], axis=0)).share
    return Candidate(tuple(main), AND if main[1:] else "")


def _pair(first: Subject, second: Subject, link: str) -> Candidate:
    weaker, stronger = sorted((first.score, second.score))
    gain = PAIRED if link == AND else LINKED
    return Candidate((first, second), link, gain * stronger ** (1 - WEAKER) * weaker**WEAKER)
