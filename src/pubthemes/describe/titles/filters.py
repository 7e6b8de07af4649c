"""Which runs of words are whole names. The authors' usage takes the place of a tagger."""

from collections.abc import Iterable, Mapping
from itertools import takewhile

from pubthemes.describe.titles.phrases import Phrase, is_within
from pubthemes.describe.titles.topics import ASPECT_WORDS
from pubthemes.describe.titles.words import ADJECTIVE_ENDINGS, FILLER, POPULATIONS, VAGUE, Keys
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.text.tokens import memo

_AT_EDGE = 0.2
"""A name opens, and closes, a noun phrase in at least this share of its uses."""
_NEARLY_ALWAYS, _FEWEST_USES = 0.7, 3
"""Words belong together if they are together in this share of their uses, and this often."""
_LISTING = frozenset({"and", "or", "versus", "vs", ",", "-"})


def whole_names(runs: Mapping[Keys, Phrase]) -> list[Phrase]:
    """The runs that pass every filter, commonest first."""
    names = [
        run
        for run in runs.values()
        if says_something(run)
        and has_no_padding(run)
        and is_one_name(run, runs)
        and ends_in_a_noun(run)
        and starts_a_name(run)
        and needs_its_first_word(run, runs)
    ]
    names.sort(key=lambda name: (-len(name.uses), name.keys))
    return [name for name in names if not is_a_piece(name, names)]


def says_something(phrase: Phrase) -> bool:
    """Not "therapy" or "rats", which would fit any paper."""
    return not is_vague(phrase.keys)


def is_vague(keys: Keys) -> bool:
    """Whether a phrase has nothing particular. Two vague words may have: "gene therapy"."""
    words = list(filter(_is_content, keys))
    return len(words) < 2 and VAGUE.issuperset(words)


@memo
def _is_content(key: str) -> bool:
    return is_telling(key) and not (key in STOP_WORDS or (key,) in FILLER or key in POPULATIONS)


def has_no_padding(phrase: Phrase) -> bool:
    """Not "novel antibodies" or "hypertensive patients"; but "mild cognitive impairment"."""
    tokens = phrase.uses[0].tokens
    is_padded = tokens[0].filler or tokens[-1].filler or phrase.keys[-1] in STOP_WORDS
    return not is_padded or phrase.concept is not None


def is_one_name(phrase: Phrase, runs: Mapping[Keys, Phrase]) -> bool:
    """It runs across "of" or "and" only between words seldom used apart: "head and neck"."""
    tokens = phrase.uses[0].tokens
    joints = (tokens[at - 1 : at + 2] for at, token in enumerate(tokens) if token.breaks)
    return phrase.concept is not None or all(
        not (side.filler or first.keys[0] in ASPECT_WORDS)
        and _goes_with(side.keys, first.keys + middle.keys + last.keys, runs)
        for first, middle, last in joints
        for side in (first, last)
    )


def ends_in_a_noun(phrase: Phrase) -> bool:
    """Not "intrathecal" or "sickle cell", after which the noun phrase goes on.

    Uses in a list are left out, as "acute and chronic pain" would make a noun of "acute".
    """
    last = phrase.keys[-1]
    if (last.endswith("ed") and not last.endswith("eed")) or "." in last:
        return False
    plurals = sum(use.is_plural for use in phrase.uses)
    if 2 * plurals >= len(phrase.uses):
        return True
    uses = [use for use in phrase.uses if use.after not in _LISTING]
    if last.endswith(ADJECTIVE_ENDINGS):
        return 2 * sum(use.closes for use in uses) > len(uses)
    return sum(use.closes for use in uses) >= _AT_EDGE * len(uses)


def starts_a_name(phrase: Phrase) -> bool:
    """Not "channel blockers" or "cell lung cancer", before which the name has begun."""
    opens = sum(use.opens for use in phrase.uses) >= _AT_EDGE * len(phrase.uses)
    return not phrase.keys[0].isdigit() and (opens or phrase.concept is not None)


def needs_its_first_word(phrase: Phrase, runs: Mapping[Keys, Phrase]) -> bool:
    """A stop word may open "next generation sequencing", but not "many tauopathies"."""
    is_plain = phrase.keys[0] not in STOP_WORDS or phrase.concept is not None
    return is_plain or _goes_with(phrase.keys[1:], phrase.keys, runs)


def _goes_with(part: Keys, whole: Keys, runs: Mapping[Keys, Phrase]) -> bool:
    of_part, of_whole = (len(runs[keys].uses) if keys in runs else 0 for keys in (part, whole))
    return of_whole >= max(_FEWEST_USES, _NEARLY_ALWAYS * of_part)


def is_a_piece(phrase: Phrase, commonest_first: Iterable[Phrase]) -> bool:
    """As "generation sequencing" is, when the papers nearly always have "next" before it."""
    fewest = _NEARLY_ALWAYS * len(phrase.uses)
    usual = takewhile(lambda other: len(other.uses) >= fewest, commonest_first)
    return any(is_within(phrase.keys, other.keys) for other in usual)
