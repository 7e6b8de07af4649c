"""Which two subjects can stand in one title."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from pubthemes.describe.titles.evidence import stems
from pubthemes.describe.titles.links import AND, RUN_TOGETHER, takes_the
from pubthemes.describe.titles.scope import MOST, Scope
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.words import FUNCTION_WORDS

_ROOT = 7
"""Words that share so many letters are about one thing."""
_TOGETHER = 0.12
"""The share of the titles that show two subjects to be two things, by having both or either."""


def are_distinct(one: Subject, other: Subject) -> bool:
    """Whether each of two subjects says something that the other does not."""
    return not (_are_akin(one, other) or _share_a_word(one, other))


def can_be_joined_by_and(one: Subject, other: Subject) -> bool:
    """Whether two distinct subjects read as two things."""
    are_things = all(each.stands_alone and each.role != "population" for each in (one, other))
    return are_things and not _are_halves_of_a_phrase(one, other)


def can_be_listed(one: Subject, other: Subject, scope: Scope) -> bool:
    """Whether two subjects name different papers of a theme or group."""
    return (
        _has_papers_of_its_own(one, other, scope)
        and _has_papers_of_its_own(other, one, scope)
        and not _are_akin(one, other)
        and (_share_only_their_noun(one, other) or not _share_a_word(one, other))
        and can_be_joined_by_and(one, other)
    )


def is_aspect_of(aspect: Subject, one: Subject) -> bool:
    """Drugs have pharmacokinetics and diseases a diagnosis, but "cell death" has no mortality."""
    roles = aspect.topic.role.split("/") if aspect.topic and aspect.is_aspect else []
    return one.role in roles and are_distinct(aspect, one)


def is_member_of(one: Subject, broader: Subject) -> bool:
    """Whether a drug or disease can be named before "and other" and a class or topic."""
    if not (one.concept and broader.name.endswith("s") and one.role == broader.role):
        return False
    is_under = broader.concept is not None and broader.concept.id in one.concept.ancestors
    return (is_under or _is_on(one, broader)) and not _share_a_word(one, broader)


def link_between(one: Subject, other: Subject, scope: Scope) -> tuple[Subject, Subject, str] | None:
    """Two subjects in order, and the word that joins them, if any can. `one` is the better."""
    if not are_distinct(one, other):
        return None
    both = scope.fit(np.minimum(one.weights, other.weights))
    # A preposition claims that the two go together, so most papers must have both.
    for first, second in ((one, other), (other, one)) if both.share >= MOST else ():
        if link := _preposition(first, second):
            return first, second, link
    if _are_two_things(one, other, both.titled) and can_be_joined_by_and(one, other):
        return *in_order(one, other), AND
    return None


def in_order(one: Subject, other: Subject) -> tuple[Subject, Subject]:
    """That of the authors ("nausea and vomiting"), or else as given."""
    is_reversed = other.links_to(one)[AND] > one.links_to(other)[AND] + 1
    return (other, one) if is_reversed else (one, other)


def _preposition(first: Subject, second: Subject) -> str:
    """The one that authors use."""
    links = first.links_to(second).copy()
    del links[RUN_TOGETHER]
    if not links or second.links_to(first)[RUN_TOGETHER] > links.total():
        return ""  # Authors write "breast cancer", so not "cancer of breast".
    if links["for"] and (first.role, second.role) == ("intervention", "condition"):
        links["for"] += links.pop("in", 0)  # "Tramadol in pain" is said too, but is less clear.
    link = max(links, key=lambda link: (links[link], link != AND))
    if link == AND or links[link] < max(2, links.total() / 2):
        return ""
    if link.startswith("-"):
        return "" if first.usual and first.usual.is_plural else link
    return f"{link} the" if takes_the(second.uses) else link


def _are_two_things(one: Subject, other: Subject, both: float) -> bool:
    """Not the search's subject, a stray word, or two ways to put one topic."""
    if one.is_everywhere or other.is_everywhere:
        return False
    may_be_synonyms = one.topics & other.topics and not (one.concept and other.concept)
    if may_be_synonyms or not other.is_a_name:
        return max(one.links_to(other)[AND], other.links_to(one)[AND]) > 1
    return max(both, min(one.fit.titled, other.fit.titled) - both) >= _TOGETHER


def _are_akin(one: Subject, other: Subject) -> bool:
    """A thing and its class, or two synonyms: "Atrial fibrillation and arrhythmias"."""
    if one.topic or other.topic:
        return _is_on(one, other) or _is_on(other, one)
    if (first := one.concept) and (second := other.concept):
        return first.id in (second.id, *second.ancestors) or second.id in first.ancestors
    return False


def _is_on(one: Subject, other: Subject) -> bool:
    """Whether `other` is a topic, and `one` has a cue of it."""
    cued_by = one.scope.evidence.topics.cued_by
    terms = (" ".join(one.keys), *one.keys)
    return bool(other.topic and any(other.topic.number in cued_by(term) for term in terms))


def _share_a_word(one: Subject, other: Subject) -> bool:
    """As in "Hypertension and antihypertensive drugs"."""
    return _overlap(one.long_keys, other.long_keys)


def _overlap(one: Sequence[str], other: Sequence[str]) -> bool:
    return any(
        stems(own) & stems(theirs) or _holds_root(own, theirs) or _holds_root(theirs, own)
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
