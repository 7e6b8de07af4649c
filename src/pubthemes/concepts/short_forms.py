"""Abbreviations: those that a paper defines, and the few that need no definition."""

import re
from collections.abc import Collection, Iterator
from itertools import compress, count

from pubthemes.concepts.compounds import EPONYMOUS, LACKS, unlisted
from pubthemes.concepts.lookup import DENIALS
from pubthemes.concepts.vocabulary import HEAD, UNLISTED, Vocabulary
from pubthemes.concepts.words import Passage, Span, is_acronym, key_set, word_key
from pubthemes.text.abbreviations import Abbreviation
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.tokens import parts

_SHORT_AFTER = re.compile(r" [(\[]([^\W_][\w-]{1,9})(?:[)\]]|[,;] )")
_NAMING_HEADS = key_set("disease syndrome dystrophy dysplasia injury") | LACKS


def with_short_forms(spans: list[Span], passage: Passage, vocabulary: Vocabulary) -> list[Span]:
    """`spans` and every use of an abbreviation for a concept, without the bare head words."""
    text, keys = passage.text, passage.keys
    defined = {each.end: each for each in passage.document.abbreviations}
    meanings: dict[str, list[str]] = {}
    defined_at: dict[str, int] = {}
    named: list[Span] = []
    for span in spans:
        if not keys[span[1] + 1] and (bracket := _SHORT_AFTER.match(text, passage.end(span[1]))):
            span, defines = _definition(span, bracket[1], defined.get(bracket.start()), passage)
            if defines:
                short = bracket[1].removesuffix("s")
                # The first definition holds. It may have several concepts, in one span.
                if defined_at.setdefault(short, span[1]) == span[1]:
                    meanings.setdefault(short, []).append(span[2])
                while named and span[0] <= named[-1][0] and named[-1][1] < span[1]:
                    named.pop()
        if span[2] != HEAD:
            named.append(span)
    # "Advanced life support (ALS)" takes the acronym from the disease.
    spelled_out = {each.short for each in defined.values()}
    acronyms = {passage.word(at) for at in passage.document.share_of(vocabulary.acronym_places)}
    for short in sorted(acronyms - spelled_out):
        meanings.setdefault(short.removesuffix("s"), [vocabulary.acronyms[short]])
    if not meanings:
        return named

    taken = {word for first, last, _ in named for word in range(first, last + 1)}
    for first, last, short in _uses(meanings, passage):
        if first not in taken and last not in taken:
            last += keys[last + 1] in EPONYMOUS and last + 1 not in taken
            taken.update(range(first, last + 1))
            named += [(first, last, id) for id in meanings[short]]
    return named


def _definition(
    span: Span, short: str, defined: Abbreviation | None, passage: Passage
) -> tuple[Span, bool]:
    """The span, widened to the long form, and whether `short` after it abbreviates it."""
    first, last, id = span
    keys = passage.keys
    if defined and defined.short == short:
        start = passage.word_at(defined.start)
        if start >= first:
            return span, id != HEAD
        extra = keys[start:first]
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


def _uses(shorts: Collection[str], passage: Passage) -> Iterator[tuple[int, int, str]]:
    """The first and last word of each place where one of `shorts` or its plural stands alone.

    Of those that start at one word, the longest comes first.
    """
    text, keys = passage.text, passage.keys
    openings = {word_key(parts(short)[0] + plural) for short in shorts for plural in ("", "s")}
    most = max(short.count("-") for short in shorts)
    for first in compress(count(), map(openings.__contains__, keys)):
        if keys[first - 1] not in DENIALS:
            for last in range(min(first + most, len(keys) - 3), first - 1, -1):
                written = text[passage.start(first) : passage.end(last)].replace("’", "'")
                written = written.strip("'").removesuffix("'s")
                if written in shorts or (written := written.removesuffix("s")) in shorts:
                    yield first, last, written
