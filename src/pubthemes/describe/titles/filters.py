"""Which runs of words are whole names. The authors' usage takes the place of a tagger."""

from collections.abc import Iterable, Mapping
from itertools import takewhile

from pubthemes.concepts.words import is_acronym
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

Runs = Mapping[Keys, Phrase]


def whole_names(runs: Runs) -> list[Phrase]:
    """The runs that pass every filter, commonest first."""
    bonds = [run for run in runs.values() if is_bond(run, runs)]
    bonded = {bond.keys for bond in bonds}
    names = [
        run
        for run in runs.values()
        if says_something(run)
        and has_no_padding(run)
        and is_one_name(run, bonded)
        and ends_in_a_noun(run)
        and starts_a_name(run)
        and needs_its_first_word(run, runs)
        and is_fit_for_a_title(run)
    ]
    wholes = sorted([*names, *bonds], key=_commonest_first)
    return sorted((name for name in names if not is_a_piece(name, wholes)), key=_commonest_first)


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


def is_bond(phrase: Phrase, runs: Runs) -> bool:
    """Two words that are hardly used but with "of" or "and" between them: "head and neck"."""
    if len(phrase.uses) < _FEWEST_USES or len(tokens := phrase.uses[0].tokens) != 3:
        return False
    first, middle, last = tokens
    if not middle.breaks or first.filler or last.filler or first.keys[0] in ASPECT_WORDS:
        return False
    return _accounts_for(phrase, first.keys, runs) and _accounts_for(phrase, last.keys, runs)


def is_one_name(phrase: Phrase, bonds: set[Keys]) -> bool:
    """A name runs across "of" or "and" only at a bond, or if the vocabulary has it."""
    tokens = phrase.uses[0].tokens
    joints = (
        tokens[at - 1].keys + token.keys + tokens[at + 1].keys
        for at, token in enumerate(tokens)
        if token.breaks
    )
    return bonds.issuperset(joints) or phrase.concept is not None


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
    if last.endswith(ADJECTIVE_ENDINGS):  # In a sentence an adjective can be last: "were positive".
        return 2 * sum(use.closes and use.headline.is_title for use in uses) > len(uses)
    return sum(use.closes for use in uses) >= _AT_EDGE * len(uses)


def starts_a_name(phrase: Phrase) -> bool:
    """Not "channel blockers" or "cell lung cancer", before which the name has begun."""
    opens = sum(use.opens for use in phrase.uses) >= _AT_EDGE * len(phrase.uses)
    return not phrase.keys[0].isdigit() and (opens or phrase.concept is not None)


def needs_its_first_word(phrase: Phrase, runs: Runs) -> bool:
    """A stop word may open "next generation sequencing", but not "many tauopathies"."""
    if phrase.keys[0] not in STOP_WORDS or phrase.concept:
        return True
    return len(phrase.uses) >= _FEWEST_USES and _accounts_for(phrase, phrase.keys[1:], runs)


def is_fit_for_a_title(phrase: Phrase) -> bool:
    """What no title has must be a name: not a lone word, nor an abbreviation of an abstract."""
    if any(use.headline.is_title for use in phrase.uses):
        return True
    tokens = phrase.uses[0].tokens
    is_name = len(tokens) > 1 or phrase.concept is not None
    return is_name and not any(is_acronym(token.text) for token in tokens)


def is_a_piece(phrase: Phrase, commonest_first: Iterable[Phrase]) -> bool:
    """As "generation sequencing" is, when the papers nearly always have "next" before it."""
    fewest = _NEARLY_ALWAYS * len(phrase.uses)
    usual = takewhile(lambda other: len(other.uses) >= fewest, commonest_first)
    return any(is_within(phrase.keys, other.keys) for other in usual)


def _accounts_for(phrase: Phrase, part: Keys, runs: Runs) -> bool:
    return part not in runs or len(phrase.uses) >= _NEARLY_ALWAYS * len(runs[part].uses)


def _commonest_first(phrase: Phrase) -> tuple[int, Keys]:
    return -len(phrase.uses), phrase.keys
