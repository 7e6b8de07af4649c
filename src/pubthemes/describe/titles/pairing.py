"""Which two subjects can stand in one title."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from pubthemes.describe.titles.evidence import relatives
from pubthemes.describe.titles.links import AND, RUN_TOGETHER
from pubthemes.describe.titles.scope import MOST, Scope
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.words import ASPECTS, FUNCTION_WORDS

_ROOT = 7
"""Words that share so many letters are about one thing."""


def are_distinct(one: Subject, other: Subject) -> bool:
    """Whether each of two subjects says something that the other does not."""
    return not (_are_akin(one, other) or _share_a_word(one, other))


def can_be_joined_by_and(one: Subject, other: Subject) -> bool:
    """Whether two distinct subjects read as two things."""
    return one.stands_alone and other.stands_alone and not _are_halves_of_a_phrase(one, other)


def can_be_listed(one: Subject, other: Subject, scope: Scope) -> bool:
    """Whether two subjects name different papers of a theme or group."""
    return (
        _has_papers_of_its_own(one, other, scope)
        and _has_papers_of_its_own(other, one, scope)
        and not _are_akin(one, other)
        and (_share_only_their_noun(one, other) or not _share_a_word(one, other))
        and can_be_joined_by_and(one, other)
    )


def _are_akin(one: Subject, other: Subject) -> bool:
    """A thing and its class, or two synonyms: "Atrial fibrillation and arrhythmias"."""
    if (first := one.concept) and (second := other.concept):
        return first.id in (second.id, *second.ancestors) or second.id in first.ancestors
    return other.keys in ASPECTS.get(one.keys, ())


def _share_a_word(one: Subject, other: Subject) -> bool:
    """As in "Hypertension and antihypertensive drugs"."""
    return _overlap(one.long_keys, other.long_keys)


def _overlap(one: Sequence[str], other: Sequence[str]) -> bool:
    return any(
        own in relatives(theirs) or _holds_root(own, theirs) or _holds_root(theirs, own)
        for own, theirs in product(one, other)
        if own not in FUNCTION_WORDS
    )


def _holds_root(word: str, other: str) -> bool:
    return len(other) >= _ROOT and other[:_ROOT] in word


def _share_only_their_noun(one: Subject, other: Subject) -> bool:
    """As "colorectal cancer" and "gastric cancer" do."""
    (*own, noun), (*theirs, their_noun) = one.keys, other.keys
    return noun == their_noun and bool(own and theirs) and not _overlap(own, theirs)


def _are_halves_of_a_phrase(one: Subject, other: Subject) -> bool:
    """As in "COVID-19 and pandemic"."""
    links = one.links_to(other) + other.links_to(one)
    return links[RUN_TOGETHER] > max(links[AND], 1)


def _has_papers_of_its_own(one: Subject, other: Subject, scope: Scope) -> bool:
    """Most papers that mention one subject are more about it than about the other."""
    own, theirs = one.weights[scope.rows], other.weights[scope.rows]
    return bool(np.count_nonzero(own > theirs) >= MOST * np.count_nonzero(own))
