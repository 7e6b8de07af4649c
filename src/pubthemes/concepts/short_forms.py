"""Abbreviations: those that a paper defines, and the few that need no definition."""

import re
from collections.abc import Iterator

from pubthemes.concepts.compounds import EPONYMOUS, LACKS, unlisted
from pubthemes.concepts.lookup import DENIALS
from pubthemes.concepts.vocabulary import HEAD, UNLISTED, Vocabulary
from pubthemes.concepts.words import Passage, Span, is_acronym, key_set
from pubthemes.text.abbreviations import find_abbreviations
from pubthemes.text.stopwords import STOP_WORDS

_SHORT_AFTER = re.compile(r" [(\[]([^\W_][\w-]{1,9})(?:[)\]]|[,;] )")
_NAMING_HEADS = key_set("disease syndrome dystrophy dysplasia injury") | LACKS
_SPARE_WORDS = 5
"""A long form has at most this many more words than its short form has letters."""


def with_short_forms(spans: list[Span], passage: Passage, vocabulary: Vocabulary) -> list[Span]:
    """`spans` and every use of an abbreviation for a concept, without the bare head words."""
    text, keys = passage.text, passage.keys
    meanings: dict[str, list[str]] = {}
    named: list[Span] = []
    for span in spans:
        if not keys[span[1] + 1] and (bracket := _SHORT_AFTER.match(text, passage.end(span[1]))):
            span, defines = _definition(span, bracket, passage)
            if defines:
                meanings.setdefault(bracket[1].removesuffix("s"), []).append(span[2])
                while named and span[0] <= named[-1][0] and named[-1][1] < span[1]:
                    named.pop()
        if span[2] != HEAD:
            named.append(span)
    for short in sorted(vocabulary.acronyms.keys() & passage.words):
        if short.removesuffix("s") not in meanings and not _is_defined(short, text):
            meanings[short.removesuffix("s")] = [vocabulary.acronyms[short]]
    if not meanings:
        return named

    taken = {word for first, last, _ in named for word in range(first, last + 1)}
    for short in sorted(meanings, key=lambda short: (-len(short), short)):
        for first, last in _uses(short, passage):
            if first not in taken and last not in taken:
                last += keys[last + 1] in EPONYMOUS and last + 1 not in taken
                taken.update(range(first, last + 1))
                named += [(first, last, id) for id in dict.fromkeys(meanings[short])]
    return named


def _is_defined(short: str, text: str) -> bool:
    """ "Advanced life support (ALS)" takes the acronym from the disease."""
    return f"({short})" in text and any(each.short == short for each in find_abbreviations(text))


def _definition(span: Span, bracket: re.Match[str], passage: Passage) -> tuple[Span, bool]:
    """The span, widened to the long form, and whether the bracket after it abbreviates it."""
    first, last, id = span
    short, keys = bracket[1], passage.keys
    earliest = max(0, min(first, last - len(short) - _SPARE_WORDS))
    offset = passage.start(earliest)
    found = find_abbreviations(passage.text[offset : bracket.end()])
    if found and found[-1].short == short:
        start = passage.word_at(offset + found[-1].start, earliest)
        if start >= first:
            return span, id != HEAD
        extra = passage.keys[start:first]
        if all(extra) and STOP_WORDS.isdisjoint(extra):
            if id != HEAD and not id.startswith(UNLISTED):
                return (start, last, id), True
            if id != HEAD or keys[last] in _NAMING_HEADS:
                return (start, last, unlisted(start, last, passage)), True
    # The letters may follow another language's order: "myotonic dystrophy (DM)".
    initials = {key[:1] for key in keys[first : last + 1]}
    letters = set(filter(str.isalpha, short.lower()))
    fits = is_acronym(short) and len(letters - set(passage.key(first, last))) <= len(letters) // 3
    return span, id != HEAD and fits and short[0].lower() in initials


def _uses(short: str, passage: Passage) -> Iterator[tuple[int, int]]:
    """The first and last word of each place where `short` or its plural stands alone."""
    text, at, first = passage.text, -1, 0
    while (at := text.find(short, at + 1)) >= 0:
        end = at + len(short)
        end += text[end : end + 1] == "s"
        if not (text[at - 1 : at].isalnum() or text[end : end + 1].isalnum()):
            first = passage.word_at(at, first)
            if passage.keys[first - 1] not in DENIALS:
                yield first, first + short.count("-")
