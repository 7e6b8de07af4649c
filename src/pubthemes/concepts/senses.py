"""Tells a disease from another sense of its name, such as "depression of the freezing point".

A name keeps one sense through a paper (Gale, Church and Yarowsky, 1992), so its uses vote. A use
votes by its neighbours: those that stand beside the names of diseases, against all other nouns.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from pubthemes.concepts.vocabulary import Vocabulary
from pubthemes.concepts.words import Passage, Span, key_set
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.word_lists import word_lists

_DETERMINERS = key_set("a an the this that each every per")
_LONGEST_ACRONYM = 5
_HAVING = key_set("with without had")
_CLINICAL = key_set(
    "patient clinical symptom diagnosis diagnosed hospital illness surgery surgical injury healing"
)
_CITED = re.compile(r" (?:et al\b|and (?:colleagues|co-?workers)|\((?:19|20)\d\d[a-z]?\))")
_AMOUNT = re.compile(r" \d[\d,.'’]*+(?! ?(?:[%±+/-]|hour|day|week|month|year))")


@dataclass(frozen=True)
class Senses:
    """Keys of words. scripts/build_senses.py finds them in WordNet and in NLM's abstracts."""

    in_english: frozenset[str]
    """Names of diseases that have other senses in everyday English: "fatigue", "burn"."""
    homonyms: frozenset[str]
    """Those that papers often use for something else: "stroke", "fracture"."""
    clinical_homonyms: frozenset[str]
    """Those that even a paper about patients does: "depression", but not "fracture"."""
    before: frozenset[str]
    """Words that often come just before a disease, such as "severe"."""
    after: frozenset[str]
    """Words that often come just after one, such as "patient"."""


@cache
def built_in_senses() -> Senses:
    """The lists that ship with the package."""
    return Senses(**word_lists(__package__, "senses"))


class _Use(Enum):
    DISEASE = auto()
    UNCLEAR = auto()
    COMPOUND = auto()
    """Joined to a word that diseases are not: "stroke length"."""
    OTHER = auto()
    """It has an object, or is a name or a unit: "depression of enzyme activity"."""


def without_other_senses(
    spans: list[Span], passage: Passage, vocabulary: Vocabulary, senses: Senses
) -> list[Span]:
    """Drop the names of one word that this paper uses for something else."""
    keys = passage.keys
    doubtful: dict[str, list[Span]] = {}
    dropped = set()
    for span in spans:
        first, last, _ = span
        if first != last:
            continue
        word = passage.word(first)
        if word[:1].isupper() and _is_surname_or_unit(first, passage, vocabulary):
            dropped.add(span)
        elif keys[first] in senses.in_english or word in vocabulary.acronyms:
            doubtful.setdefault(keys[first], []).append(span)
    if not (doubtful or dropped):
        return spans

    sure = {span[2] for span in set(spans).difference(dropped, *doubtful.values())}
    ends = {last for _, last, id in spans if id in sure}
    for key, uses in doubtful.items():
        votes = Counter(
            _Use.DISEASE
            if _follows_in_list(at, ends, passage)
            else _use(at, passage, vocabulary, senses)
            for at, _, _ in uses
        )
        is_rare = key in senses.in_english and key not in senses.homonyms
        against = 2 * votes[_Use.OTHER] + (0 if is_rare else votes[_Use.COMPOUND])
        if against <= votes[_Use.DISEASE] or has_kin(uses[0][2], sure, vocabulary):
            continue
        clinical = is_clinical(passage)
        if clinical and key in senses.in_english and key not in senses.clinical_homonyms:
            continue
        # Where there are patients or treatments, it takes more to show another sense.
        medical = clinical or any("treatment" in vocabulary.concept(id).kinds for id in sure)
        if not medical or against > 1 + 2 * votes[_Use.DISEASE]:
            dropped.update(uses)
    return [span for span in spans if span not in dropped]


def _is_surname_or_unit(at: int, passage: Passage, vocabulary: Vocabulary) -> bool:
    """ "Burns et al." and "CHF 200"."""
    text, end = passage.text, passage.end(at)
    if passage.word(at) in vocabulary.acronyms:
        return passage.keys[at - 1] not in _HAVING and _AMOUNT.match(text, end) is not None
    return _CITED.match(text, end) is not None


def _follows_in_list(at: int, ends: set[int], passage: Passage) -> bool:
    """ "Anxiety and depression scales". `ends` has the last word of each mention."""
    if passage.keys[at + 1] == "of":
        return False
    if passage.mark_before(at) == "/":
        return at - 1 in ends
    return passage.keys[at - 1] in ("and", "or") and at - 2 in ends


def _use(at: int, passage: Passage, vocabulary: Vocabulary, senses: Senses) -> _Use:
    """What the words beside one use of a name say of its sense."""
    keys = passage.keys
    before, after = keys[at - 1], keys[at + 1]
    if passage.word(at) in vocabulary.acronyms and not _is_among_capitals(at, passage):
        is_unit = before.isdigit() and after not in senses.after
        return _Use.OTHER if is_unit else _Use.DISEASE
    if _is_proper_name(at, passage):
        return _Use.OTHER
    if after == "of":
        on_site = keys[at + 2] == "the" and keys[at + 3] in vocabulary.sites
        return _Use.UNCLEAR if on_site and not is_content(keys[at + 4]) else _Use.OTHER
    if before in senses.before:
        return _Use.DISEASE
    if is_content(before):
        return _Use.COMPOUND
    if after in senses.after:
        return _Use.DISEASE
    if is_content(after):
        return _Use.COMPOUND
    return _Use.UNCLEAR if before in _DETERMINERS else _Use.DISEASE


def _is_proper_name(at: int, passage: Passage) -> bool:
    """A capital inside a sentence of the abstract, in no longer name: "according to Burns"."""
    before, word, after = passage.word(at - 1), passage.word(at), passage.word(at + 1)
    in_abstract = passage.start(at) > passage.document.title_end
    is_alone = before.islower() and not is_content(passage.keys[at + 1]) and not after.istitle()
    return in_abstract and word.isalpha() and word.istitle() and is_alone


def _is_among_capitals(at: int, passage: Passage) -> bool:
    """In "HEARING AIDS" the capitals are no sign of an acronym."""
    beside = (passage.word(each) for each in (at - 1, at + 1))
    return any(len(word) > _LONGEST_ACRONYM and word.isupper() for word in beside) or (
        passage.text[max(0, passage.start(at) - 15) : passage.end(at) + 15].isupper()
    )


def is_content(key: str) -> bool:
    """Whether a word can join another in a compound."""
    return len(key) > 1 and key.isalpha() and key not in STOP_WORDS


def is_clinical(passage: Passage) -> bool:
    """Whether a paper speaks of patients or their care."""
    return not _CLINICAL.isdisjoint(passage.keys)


def has_kin(id: str, others: Iterable[str], vocabulary: Vocabulary) -> bool:
    """Whether one of `others` is the concept, or is in the same branch of medicine."""
    branch = {above for above in vocabulary.lineage(id) if not vocabulary.concept(above).general}
    return any(not branch.isdisjoint(vocabulary.lineage(other)) for other in others)
