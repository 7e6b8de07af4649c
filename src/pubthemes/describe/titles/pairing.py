"""Which two subjects can stand in one title."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from pubthemes.describe.titles.evidence import stems
from pubthemes.describe.titles.links import AND, RUN_TOGETHER, links_between, takes_the
from pubthemes.describe.titles.phrases import is_within
from pubthemes.describe.titles.scope import MOST
from pubthemes.describe.titles.subjects import Subject
from pubthemes.describe.titles.topics import NAMED, TOPICS
from pubthemes.describe.titles.words import FUNCTION_WORDS, VAGUE

_ROOT = 7
"""Words that share so many letters are about one thing."""
_TOGETHER = 0.13
"""The share of the titles that show two subjects to be two things, by having both or either."""


def are_distinct(one: Subject, other: Subject) -> bool:
    """Whether each says something that the other does not, as "gout" and "gouty toes" do not."""
    return not are_akin(one, other) and not any(
        stems(own) & stems(theirs) or _holds_root(own, theirs) or _holds_root(theirs, own)
        for own, theirs in product(one.long_keys, other.long_keys)
        if own not in FUNCTION_WORDS
    )


def can_be_listed(listed: Sequence[Subject]) -> bool:
    """Whether some subjects read as so many different things."""
    are_things = all(one.stands_alone and one.role != "population" for one in listed)
    pairs = combinations(listed, 2)
    return are_things and all(are_distinct(*two) and not _are_halves(*two) for two in pairs)


def is_aspect_of(aspect: Subject, one: Subject) -> bool:
    """Drugs have pharmacokinetics and diseases a diagnosis, but "cell death" has no mortality."""
    roles = aspect.topic.role.split("/") if aspect.topic and aspect.is_aspect else []
    return one.role in roles and are_distinct(aspect, one)


def link_between(one: Subject, other: Subject) -> tuple[Subject, Subject, str] | None:
    """Two subjects in order, and the word that joins them, if any can. `one` is the better."""
    if not are_distinct(one, other):
        return None
    both = one.scope.fit(np.minimum(one.weights, other.weights))
    # A preposition claims that the two go together, so most papers must have both.
    for first, second in ((one, other), (other, one)) if both.share >= MOST else ():
        if link := _preposition(first, second):
            return first, second, link
    if _are_two_things(one, other, both.titled) and can_be_listed((one, other)):
        return *in_order(one, other), AND
    return None


def in_order(one: Subject, other: Subject) -> tuple[Subject, Subject]:
    """That of the authors ("nausea and vomiting"), or else as given."""
    is_reversed = links_between(other, one)[AND] > links_between(one, other)[AND] + 1
    return (other, one) if is_reversed else (one, other)


def _preposition(first: Subject, second: Subject) -> str:
    """The one that authors use."""
    links = links_between(first, second)
    del links[RUN_TOGETHER]
    if links["for"] and (first.role, second.role) == ("intervention", "condition"):
        links["for"] += links.pop("in", 0)  # "Tramadol in pain" is said too, but is less clear.
    link = max(links, key=lambda link: (links[link], link != AND), default=AND)
    if link == AND or links[link] < max(2, links.total() / 2):
        return ""
    if link.startswith("-"):
        return "" if first.usual and first.usual.is_plural else link
    return f"{link} the" if takes_the(second.uses) else link


def _are_two_things(one: Subject, other: Subject, both: float) -> bool:
    """Not the search's subject, a stray word, or a detail of the abstracts."""
    if any(each.is_everywhere or AND in each.keys for each in (one, other)):
        return False
    if not other.is_a_name and (links_between(one, other) | links_between(other, one))[AND] < 2:
        return False
    return max(both, min(one.fit.titled, other.fit.titled) - both) >= _TOGETHER


def are_akin(one: Subject, other: Subject) -> bool:
    """A thing and its class, or two synonyms: "Atrial fibrillation and arrhythmias"."""
    if _is_on(one, other) or _is_on(other, one):
        return True
    if (first := one.concept) and (second := other.concept):
        return first.id in (second.id, *second.ancestors) or second.id in first.ancestors
    return False


def are_of_one_class(listed: Sequence[Subject]) -> bool:
    """Names alone or topics alone, of one role, that share a topic or their last word."""
    topics = set.intersection(*(one.scope.evidence.topics.cued_in(one.long_keys) for one in listed))
    ends, kinds = {one.keys[-1] for one in listed}, {(one.role, not one.topic) for one in listed}
    has_topic = bool(listed[0].role) and any(not TOPICS[at].link for at in topics)
    return len(kinds) == 1 and (has_topic or (len(ends) == 1 and ends.isdisjoint(VAGUE)))


def _is_on(one: Subject, other: Subject) -> bool:
    """Whether `one` holds `other`, or has a cue of the topic that `other` names."""
    cued = one.scope.evidence.topics.cued_in(one.keys) if other.keys in NAMED else ()
    return NAMED.get(other.keys) in cued or is_within(other.keys, one.keys)


def _are_halves(one: Subject, other: Subject) -> bool:
    """Of one phrase, as in "COVID-19 and pandemic"."""
    links = links_between(one, other) + links_between(other, one)
    return links[RUN_TOGETHER] > max(links[AND], 1)


def _holds_root(word: str, other: str) -> bool:
    return len(other) >= _ROOT and other[:_ROOT] in word
