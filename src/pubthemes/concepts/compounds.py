"""Disease names that authors build from parts, which no vocabulary can list in full."""

import re
from collections.abc import Iterator

from pubthemes.concepts.vocabulary import HEAD, UNLISTED, Vocabulary
from pubthemes.concepts.words import Passage, Span, key_set
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.tokens import fold

# After a site, these name a disease of that site: "renal damage" is a kidney disease.
ANY_DISEASE = key_set(
    "disease dysfunction damage injury impairment abnormality lesion complication"
)
LACKS = key_set("deficiency")
EPONYMOUS = key_set("disease syndrome")
_SURNAME = re.compile(r"[A-Z][^\W\dA-Z]{3,}(?:'s)?")
# A gene's symbol, an enzyme, a protein or a mineral.
_SUBSTANCE = re.compile(
    r"(?![IVX]+$)\w*[A-Z]\w*[A-Z\d]\w*|\w+\d|\w{3,}(?:ase|in|ine|ium|gen)|zinc|copper|antibody"
)
_TUMORS = key_set("cancer carcinoma malignancy")
_CONJUNCTIONS = key_set("and or")
_MOST_ADDED = 10
"""The words by which a name can grow. With no limit, a long run of them takes quadratic time."""


def compounds(spans: list[Span], passage: Passage, vocabulary: Vocabulary) -> list[Span]:
    """Each span grown to its whole phrase. A head word that names nothing stays `HEAD`."""
    keys, qualifiers, site_ends = passage.keys, vocabulary.qualifiers, vocabulary.site_ends
    grown: list[Span] = []
    for span in spans:
        first, last, id = span
        if id == HEAD:
            first, last, id = span = _headed(last, passage, vocabulary)
        before = keys[first - 1]
        may_grow = keys[last + 1] == "of" or (
            before in qualifiers or before in _CONJUNCTIONS or before in site_ends
        )
        if id == HEAD or not may_grow or "disease" not in vocabulary.concept(id).kinds:
            parts = [span]
        else:
            span = _qualified(_placed(span, passage, vocabulary), passage, vocabulary)
            parts = list(_coordinated(span, passage, vocabulary))
        # "Hypertensive" is a mention until it turns out to qualify "retinopathy".
        while grown and parts[0][0] <= grown[-1][0] and grown[-1][1] < span[1]:
            grown.pop()
        grown += parts
    return grown


def unlisted(first: int, last: int, passage: Passage) -> str:
    """An id for a disease that the vocabulary lacks, the same for each of its spellings."""
    written = filter(None, map(passage.word, range(first, last + 1)))
    words = (word.removesuffix("'s") for word in written)
    return UNLISTED + " ".join(word if word[:2].isupper() else fold(word) for word in words)


def _headed(last: int, passage: Passage, vocabulary: Vocabulary) -> Span:
    """ "Renal damage", "C7 deficiency" or "Sotos-Dodge syndrome", from its last word."""
    keys, word = passage.keys, passage.word
    head, first = keys[last], last - 1
    if head not in LACKS and (start := _site_start(first, passage, vocabulary)) is not None:
        listed = head in ANY_DISEASE and vocabulary.find(f"{passage.key(start, first)} disease")
        return start, last, listed or unlisted(start, last, passage)
    if not keys[first]:
        return _across_bracket(last, passage, vocabulary)
    # A capital shows a name only inside a sentence, and not in a title that has many.
    is_name = _SURNAME.fullmatch(word(first)) and word(last).islower() and keys[first - 1]
    is_lack = head in LACKS and _SUBSTANCE.fullmatch(word(first))
    if (is_lack or (is_name and head in EPONYMOUS)) and keys[first] not in STOP_WORDS:
        while passage.mark_before(first) == "-" and keys[first - 1] and last - first < _MOST_ADDED:
            first -= 1
        return first, last, unlisted(first, last, passage)
    return last, last, HEAD


def _across_bracket(last: int, passage: Passage, vocabulary: Vocabulary) -> Span:
    """ "Glucose-6-phosphate dehydrogenase (G6PD) deficiency"."""
    if last > 3 and passage.mark_before(last - 2) == "(":
        for first in range(max(last - 10, 0), last - 3):
            if id := vocabulary.find(f"{passage.key(first, last - 4)} {passage.keys[last]}"):
                return first, last, id
    return last, last, HEAD


def _site_start(last: int, passage: Passage, vocabulary: Vocabulary) -> int | None:
    """Where a part of the body starts, if one ends at this word."""
    keys, sites = passage.keys, vocabulary.sites
    if f"{keys[last - 1]} {keys[last]}" in sites:
        return last - 1
    return last if keys[last] in sites else None


def _at_site(site: str, name: str, vocabulary: Vocabulary) -> str | None:
    """The concept for a disease at a site. MeSH files every cancer of a site under its tumors."""
    tumor = name.rpartition(" ")[2] in _TUMORS and vocabulary.find(f"{site} tumor")
    return vocabulary.find(f"{site} {name}") or tumor or None


def _placed(span: Span, passage: Passage, vocabulary: Vocabulary) -> Span:
    """ "Adenocarcinoma of the liver"."""
    first, last, id = span
    keys = passage.keys
    if keys[last + 1 : last + 3] == ["of", "the"]:
        for end in (last + 4, last + 3):
            site = passage.key(last + 3, end)
            if site in vocabulary.sites and (not keys[end + 1] or keys[end + 1] in STOP_WORDS):
                return first, end, _at_site(site, passage.key(first, last), vocabulary) or id
    return span


def _qualified(span: Span, passage: Passage, vocabulary: Vocabulary) -> Span:
    """ "Familial gastric cancer" is one mention, of the nearest concept that is listed."""
    first, last, id = span
    keys, name = passage.keys, passage.key(first, last)
    while span[0] - first < _MOST_ADDED:
        if (start := _site_start(first - 1, passage, vocabulary)) is not None:
            if passage.mark_before(first) == "/":
                return first, last, id
            if first == span[0] == last or name in _TUMORS:
                id = _at_site(passage.key(start, first - 1), name, vocabulary) or id
            first = start
        elif keys[first - 1] == "linked" and keys[first - 2] == "x":
            first -= 2
        elif keys[first - 1] in vocabulary.qualifiers and keys[first - 1] != "linked":
            first -= 1
        else:
            break
    return first - (keys[first - 1] == "non"), last, id


def _coordinated(span: Span, passage: Passage, vocabulary: Vocabulary) -> Iterator[Span]:
    """ "Breast and ovarian cancer" mentions two concepts in one span."""
    first, last, id = span
    keys = passage.keys
    ids = {id}
    if keys[first] in vocabulary.sites and first < last:
        name, at = passage.key(first + 1, last), first - 1
        joined = passage.mark_before(first) == "/"
        while at >= 0 and first - at < 4:
            if keys[at] in _CONJUNCTIONS:
                joined = True
            elif joined and keys[at] in vocabulary.sites:
                other = _at_site(keys[at], name, vocabulary)
                if not other:
                    break
                ids.add(other)
                first = at
            elif keys[at] or not joined or passage.mark_before(at) != ",":
                break
            at -= 1
    return ((first, last, each) for each in sorted(ids))
