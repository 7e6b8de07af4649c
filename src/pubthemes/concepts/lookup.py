"""Finds the names that a vocabulary lists, and drops those that their neighbours rule out."""

from operator import itemgetter

from pubthemes.concepts.vocabulary import HEAD, NOTHING, TAIL, Vocabulary
from pubthemes.concepts.words import Passage, Span, key_set

DENIALS = key_set("non anti")
# "Lung cancer vaccine" names a disease as well as a treatment.
_AGAINST = key_set("vaccine vaccination management therapy surgery immunotherapy")
# After these a substance is part of the body's machinery: "estrogen receptor".
_MACHINERY = key_set(
    "receptor channel transporter secretion signaling pathway synthesis biosynthesis metabolism "
    "gene kinase synthase reductase oxidase dehydrogenase residue like binding"
)
_GIVING = key_set(
    "therapy treated supplement supplementation supplemental supplemented infusion infused "
    "injection injected dose dosing dosage administered administration received receiving given "
    "oral intravenous inhaled topical intranasal replacement placebo prescribed pump"
)


def listed_names(passage: Passage, vocabulary: Vocabulary) -> list[Span]:
    """From left to right, the longest name that starts at each free word."""
    keys, lookup = passage.keys, vocabulary.index.get
    found = []
    for last in passage.document.share_of(vocabulary.name_ends):
        first, key = last, keys[last]
        id: str | None = lookup(key, TAIL)
        while id is not None:
            if id and keys[first - 1] not in DENIALS:
                found.append((first, -last, id))
            first -= 1
            id = lookup(key := f"{keys[first]} {key}")
    found.sort()

    spans: list[Span] = []
    free = 0
    for first, negated, id in found:
        last = -negated
        if keys[first] == "induced" and passage.mark_before(first) == "-":
            continue  # "Drug-induced hypotension" is not the procedure "induced hypotension".
        if first >= free:
            free = last + 1
            if id != NOTHING:
                spans.append((first, last, id))
        elif (keys[last + 1] in _AGAINST or keys[last] in _AGAINST) and _overlap_is_kept(
            spans[-2:], (first, last, id), vocabulary
        ):
            spans.append((first, last, id))
            free = max(free, last + 1)
    return spans


def _overlap_is_kept(before: list[Span], later: Span, vocabulary: Vocabulary) -> bool:
    """A disease may share words with a treatment of it."""
    ids = [*(id for _, last, id in before if last >= later[0]), later[2]]
    if len(ids) != 2 or HEAD in ids or NOTHING in ids:
        return False
    return sum("treatment" in vocabulary.concept(id).kinds for id in ids) == 1


def without_body_substances(
    spans: list[Span], passage: Passage, vocabulary: Vocabulary
) -> list[Span]:
    """Insulin is a treatment only in a paper that somewhere speaks of giving it."""
    keys, bodily = passage.keys, vocabulary.bodily
    spans = [
        (first, last, id)
        for first, last, id in spans
        if keys[last + 1] not in _MACHINERY or "treatment" not in vocabulary.concept(id).kinds
    ]
    if bodily.isdisjoint(map(itemgetter(2), spans)):
        return spans
    given = {
        id
        for first, last, id in spans
        if id in bodily and not _GIVING.isdisjoint(keys[max(first - 2, 0) : last + 2])
    }
    return [span for span in spans if span[2] in given or span[2] not in bodily]
