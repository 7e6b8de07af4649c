"""What a text denies or excludes, in the manner of NegEx (Chapman and others, 2001).

A trigger phrase negates the words beside it. NegEx takes a window of five words; here the scope
is the list of noun phrases that follows the trigger, or the subject that comes before it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product, takewhile
from typing import NamedTuple

from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.tokens import HYPHENS, chunk_offsets, chunk_words
from pubthemes.text.word_lists import word_lists

_WORDS = word_lists(__package__, "negation")
_CUES = frozenset(
    opening + case(cue) + closing
    for cue, case, opening, closing in product(
        _WORDS["cues"], (str.lower, str.title, str.upper), ("", "("), ("", *".,;:)", ").")
    )
)
_CARRIERS = _WORDS["carriers"] | _WORDS["people"]
_PEOPLE = "|".join(sorted(_WORDS["people"]))
_HAD = (
    r"(?:had|has|have|having|develop(?:ed)?|experienced?|reported|suffer(?:ed|ing)? from"
    r"|(?:been|was|were) diagnosed with)"
)
_BEFORE_LIST = re.compile(
    rf"\(?(?:(?:(?:no|neither) \w+|none|nobody|none of(?: [\w-]+){{1,3}}?|not|never) {_HAD}"
    rf"|none(?: of(?: [\w-]+){{1,3}}?)? (?:was|were)"
    rf"|no (?:{_PEOPLE}) with(?=[^.;]{{1,80}} (?:was|were) (?:enrolled|included|recruited))"
    rf"|no(?! (?:{_PEOPLE}) )|(?:(?<=had )|(?<=with ))neither|without"
    r"|free (?:of|from)|absence of|negative for|denie[sd]|ruled out|excluding"
    rf"|(?:excluded|exclusion of)(?= (?:{_PEOPLE}) )|(?<=after )exclusion of"
    r"|excluded (?:because of|due to|owing to|for)) ",
    re.IGNORECASE,
)
_BEFORE_CLAUSE = re.compile(
    r"(?:exclusion criteri(?:a|on)|exclusions)(?: (?:for|in|of)(?: \w+){1,3}?)?(?: ?:"
    r"| (?:were|was|are|included?|comprised)\b)"
    r"|(?:excluded|ineligible)(?: from \w+(?: \w+)?)? (?:if|when they|were)\b|(?<=we )excluded",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(
    r"[.?!](?:\s|$)|\b(?:but|whereas|while|however|leaving|resulting"
    r"|and (?:we|then|the remaining|(?!un|advanced)\w+ed))\b"
)
_AFTER_SUBJECT = re.compile(
    r"(?:was|were|is|are|(?:has|have|had) been|(?:will|to) be) (?:also |all |\w+ly )?"
    r"(?:excluded|ruled out|ineligible|absent|not (?:eligible|included|enrolled|present"
    r"|observed|seen|found|detected)"
    r"|(?:an |the )?exclusion criteri)|led to exclusion",
    re.IGNORECASE,
)
_LOOK_ALIKE = re.compile(
    r"(?:\b(?:with|presence)(?: \([^()]*\))? (?:and|or|vs\.?|versus|and/or) (?:\w+ )?"
    r"|\binclusion (?:and|or) |\bnot |\b(?:for|in|of|at) (?=excluding))"
    r"(?:without|absence|exclu)\w*\W*$",
    re.IGNORECASE,
)
"""Ends in a cue that denies nothing: "with or without", "useful for excluding"."""
_REACH, _WINDOW = 40, 2000
"""The most chunks in a scope, and the most characters that are read to find them."""
_LONGEST_ITEM = 6
"""The most words in one noun phrase of a list."""


class _Word(NamedTuple):
    lower: str
    start: int
    end: int


def is_cue(chunk: str) -> bool:
    """Whether the text between two spaces may be part of a trigger."""
    return chunk in _CUES


def negated_spans(text: str, cues: Iterable[int], start: int = 0) -> list[tuple[int, int]]:
    """The negated spans of `text[start:]`, in order and apart. `cues` are offsets of chunks."""
    spans: list[tuple[int, int]] = []
    for at in cues:
        if (scope := _scope(text, start, at)) and scope[0] < scope[1]:
            first, last = scope
            while spans and spans[-1][1] >= first:
                first, last = min(first, spans[-1][0]), max(last, spans.pop()[1])
            spans.append((first, last))
    return spans


def _scope(text: str, start: int, at: int) -> tuple[int, int] | None:
    """What the cue at the offset `at` negates."""
    ahead = text[at : at + _WINDOW].split(" ", _REACH)[:_REACH]
    cue = ahead[0]
    if len(cue) > 6 and _LOOK_ALIKE.search(text, max(0, at - 40), at + len(cue)):
        return None
    if trigger := _BEFORE_CLAUSE.match(text, at):
        reach = at + len(" ".join(ahead))
        end = _CLAUSE_END.search(text, trigger.end(), reach)
        return trigger.end(), end.start() if end else max(reach, trigger.end())
    # "NO" is nitric oxide.
    if cue.strip("(") != "NO" and (trigger := _BEFORE_LIST.match(text, at)):
        words = _words(ahead[trigger[0].count(" ") :], trigger.end())
        if scope := _list(words):
            return scope
    chunks = text[max(start, at - _WINDOW) : at].rsplit(" ", _REACH + 4)[:-1]
    for verb in range(len(chunks) - 1, max(len(chunks) - 4, 0), -1):
        at -= len(chunks[verb]) + 1
        if _AFTER_SUBJECT.match(text, at):
            behind = chunks[max(0, verb - _REACH) : verb]
            return _subject(list(_words(behind, at - len(" ".join(behind)) - 1)))
    return None


def _words(chunks: Sequence[str], at: int) -> Iterator[_Word]:
    """The words outside brackets, with a possessive or a hyphen left out."""
    depth = 0
    for chunk in chunks:
        for word, step in zip(chunk_words(chunk), chunk_offsets(chunk), strict=True):
            if word == "(" or (word == ")" and depth):
                depth += 1 if word == "(" else -1
            elif not depth and word not in HYPHENS and word not in ("'s", "’s"):
                yield _Word(word.lower(), at + step, at + step + len(word))
        at += len(chunk) + 1


def _list(words: Iterator[_Word]) -> tuple[int, int] | None:
    """The span of "fever, cough or rash".

    A comma or "and" may as well open another clause, so what follows it counts only once the list
    reaches "or" or the end of the sentence.
    """
    start = end = sure_end = size = 0
    in_doubt, previous = False, ""
    for word, word_start, word_end in words:
        if start and word in (",", "and", "or", "nor", "/"):
            in_doubt, size = word in (",", "and"), 0
        elif word in _WORDS["changes"] and not in_doubt:
            return None
        elif word in _CARRIERS and (not size or previous in _CARRIERS):
            if in_doubt and word in _WORDS["people"]:
                break
            size = 0
        elif _ends_list(word, size):
            sure_end = end if word in ".;" else sure_end
            break
        else:
            start, end, size = start or word_start, word_end, size + 1
            sure_end = sure_end if in_doubt else end
        previous = word
    return (start, sure_end) if sure_end else None


def _ends_list(word: str, size: int) -> bool:
    """Whether a word is no part of a noun phrase that has `size` words so far."""
    if not word[0].isalnum() or word in STOP_WORDS or size == _LONGEST_ITEM:
        return True
    if word in _WORDS["verbs"] or word in _WORDS["changes"]:
        return True
    if size:
        return word.endswith(("ed", "ely", "tly", "lly"))  # "Without diabetes developed gout".
    return word.endswith("ing") and word not in _WORDS["nouns"]  # "Without affecting sleep".


def _subject(words: list[_Word]) -> tuple[int, int] | None:
    """The span of the subject with which `words` end: "people with asthma or gout"."""
    if not words or words[-1].lower == "and":
        return None
    first = len(words)
    while first and _is_in_subject(words[first - 1].lower):
        first -= 1
    first = min(first, _group_of_people(words))
    stop = words[first - 1].lower if first else "."
    if stop not in ".?!:;" and stop not in _WORDS["clause_openers"]:
        # Another clause came first: "We enrolled adults with asthma, and those with gout ...".
        joints = [at for at in range(first, len(words)) if words[at].lower in (",", "and")]
        pairs = [at + 1 for at in joints if at + 1 in joints]
        first = (pairs or joints or [first - 1])[-1] + 1
    kept = [word for word in words[first:] if word.lower not in _CARRIERS]
    return (kept[0].start, kept[-1].end) if kept else None


def _group_of_people(words: list[_Word]) -> int:
    """Where the last sentence starts, if all of it describes people: "Patients who ..."."""
    first = max((at + 1 for at, word in enumerate(words) if word.lower in ".?!;"), default=0)
    lower = [word.lower for word in words[first:]]
    if len(lower) > 2 and lower[0] in _WORDS["people"] and lower[1] in ("who", "with"):
        has_own_verb = not {"were", "was"}.isdisjoint(takewhile("who".__ne__, lower))
        if not has_own_verb and "but" not in lower:
            return first
    return len(words)


def _is_in_subject(word: str) -> bool:
    if word in _CARRIERS or word in _WORDS["subject_words"] or word in ",/":
        return True
    is_count = word.isdigit() and word not in "12"  # But "type 2 diabetes".
    return word[0].isalnum() and word not in STOP_WORDS and not is_count
