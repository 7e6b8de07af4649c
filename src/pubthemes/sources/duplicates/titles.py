"""How two titles stand to each other: a change of spelling is harmless, a change of word is not."""

import re
from collections import Counter
from itertools import accumulate

from rapidfuzz.distance import OSA, Indel

from pubthemes.sources.duplicates.evidence import Observation
from pubthemes.sources.duplicates.profile import Profile
from pubthemes.sources.duplicates.spelling import WORDS, letters, stem

_TELLING = 5
"""Words. Many papers share a shorter title, such as "Cystic fibrosis"."""
_LONG_TITLE = 8
_RELATED = 0.75
"""The share of their letters that two wordings of one title have in common."""
_CUT_SHORT = 100
"""Letters. A title this long that stops early was cut by a database, not by its author."""
_LONG_WORD = 6
"""Letters. In a shorter word, one letter more makes another word."""
_VERY_LONG_WORD = 10
_PREFIX = 5
_BREAK = re.compile(r"[:.?!;\[\]()=]|\s[-–]+\s|—|--")
_NUMERALS = {
    word: str(number)
    for series in (
        "i ii iii iv v vi vii viii ix x xi xii xiii",
        "one two three four five six",
        "first second third fourth",
    )
    for number, word in enumerate(series.split(), 1)
}


def compare_titles(a: Profile, b: Profile) -> Observation:
    """The closest relation that holds."""
    if not (a.title_letters and b.title_letters):
        return Observation.NO_TITLE
    if a.title_letters == b.title_letters:
        return _figures(a, b) or _same(a, b, Observation.SAME_TITLE)
    short, long = sorted((a, b), key=lambda profile: len(profile.title_letters))
    if _is_part(short, long):
        # A heading such as "Brief report:" changes less than a subtitle such as "a protocol".
        headed = (
            long.title_letters.endswith(short.title_letters)
            and len(short.title_words) >= _LONG_TITLE
        )
        return Observation.HEADED_TITLE if headed else Observation.SHORTENED_TITLE
    if Indel.normalized_similarity(a.title_letters, b.title_letters) < _RELATED:
        return (
            Observation.TRANSLATED_TITLE
            if _language(a) != _language(b)
            else Observation.OTHER_TITLE
        )
    changes = _changes(_plain_words(a), _plain_words(b))
    if any(_is_label(x) and _is_label(y) for x, y in changes):
        return Observation.OTHER_FIGURES
    if all(_is_respelling(x, y) for x, y in changes):
        return (_figures(a, b) if _has_numbers(a, b) else None) or _same(
            a, b, Observation.RESPELLED_TITLE
        )
    if (figures := _figures(a, b)) is Observation.OTHER_FIGURES:
        return figures
    if sum(OSA.distance(x, y) for x, y in changes if not _is_respelling(x, y)) <= 2:
        return figures or Observation.MISTYPED_TITLE
    return Observation.REWORDED_TITLE


def _same(a: Profile, b: Profile, finding: Observation) -> Observation:
    length = min(len(a.title_words), len(b.title_words))
    editors = any(word.startswith("editor") for word in (*a.title_words, *b.title_words))
    if length >= (_LONG_TITLE if editors else _TELLING):
        return finding
    return (
        Observation.COLUMN_TITLE
        if a.names_a_column or b.names_a_column
        else Observation.SHORT_TITLE
    )


def _figures(a: Profile, b: Profile) -> Observation | None:
    if a.title_figures == b.title_figures:
        return None
    ours, theirs = Counter(a.title_figures), Counter(b.title_figures)
    return (
        Observation.OTHER_FIGURES if ours - theirs and theirs - ours else Observation.EXTRA_FIGURE
    )


def _has_numbers(a: Profile, b: Profile) -> bool:
    """False where one title only spells out the other's number, as in "type 2" and "type II"."""
    return _NUMERALS.keys().isdisjoint(set(a.title_words) ^ set(b.title_words))


def _is_part(short: Profile, long: Profile) -> bool:
    """Whether one database left out a subtitle or a translation, or cut the title short."""
    part = short.title_letters
    if part not in long.title_letters:
        return False
    if len(part) >= _CUT_SHORT or short.title.rstrip().endswith("..."):
        return long.title_letters.startswith(part)
    pieces = [letters(piece) for piece in _BREAK.split(long.subject)]
    breaks = {0, *accumulate(map(len, pieces))}
    start = long.title_letters.index(part)
    return start in breaks and start + len(part) in breaks


def _language(profile: Profile) -> str:
    """PubMed gives a translation in brackets, where others give the original or their own."""
    if profile.title.startswith("["):
        return "translated"
    plain = profile.title_letters.isascii() and WORDS["foreign"].isdisjoint(profile.title_words)
    return "English" if plain else "other"


def _plain_words(profile: Profile) -> list[str]:
    """Without the small words that come and go, and with numerals as digits."""
    found = profile.title_words
    return [
        "A" if word == "a" and before in WORDS["labelled"] else _NUMERALS.get(word, word)
        for before, word in zip(["", *found], found, strict=False)
        if word not in WORDS["title_filler"]
    ]


def _changes(ours: list[str], theirs: list[str]) -> list[tuple[str, str]]:
    """Each stretch of words that differs, run together, as one title and the other have it."""
    changes, i, j = [], 0, 0
    for block in Indel.opcodes(list(map(stem, ours)), list(map(stem, theirs))).as_matching_blocks():
        if (i, j) != (block.a, block.b):
            changes.append(("".join(ours[i : block.a]), "".join(theirs[j : block.b])))
        i, j = block.a + block.size, block.b + block.size
    return changes


def _is_label(text: str) -> bool:
    return len(text) == 1 or text.isdigit()


def _is_respelling(x: str, y: str) -> bool:
    """A slip of one letter, but not such as turns "micro" into "macro" or "nitrate" "nitrite"."""
    x, y = stem(x), stem(y)
    if x == y or x + y == "a":
        return True
    if OSA.distance(x, y) > 1 or min(len(x), len(y)) < _LONG_WORD or x[0] != y[0]:
        return False
    replaced = len(x) == len(y) and sorted(x) != sorted(y)
    return not replaced or (len(x) >= _VERY_LONG_WORD and x[:_PREFIX] == y[:_PREFIX])
