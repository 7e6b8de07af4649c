"""The phrases that the papers' titles share, and the filters that keep the whole names."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.words import is_acronym
from pubthemes.describe.titles.evidence import concept_named
from pubthemes.describe.titles.headlines import Headline, Token
from pubthemes.describe.titles.words import ADJECTIVE_ENDINGS, ASPECTS, FILLER, VAGUE, Keys
from pubthemes.text.stopwords import STOP_WORDS, is_telling

LONGEST_NAME = 9
"""Words. Some diseases and trials have names as long as this."""
_INSIDE_NAMES = frozenset(
    {("of",), ("and",), ("with",), ("induced",), ("associated",), ("related",)}
)
"""As in "quality of life", "head and neck cancer", "dementia with Lewy bodies"."""
_LISTING = frozenset({"and", "or", "versus", "vs", ",", "-"})
_EXAMPLES = 9
_FEWEST_FOR_BOND = 3
_COUNTABLE = 0.35
_AT_EDGE = 0.2
"""A name opens, and closes, a noun phrase in at least this share of its uses."""
_NEARLY_ALWAYS = 0.7
"""A phrase that is inside a longer one in this share of its uses is a piece of that."""


class Use(NamedTuple):
    """One place where a headline has a phrase. `start` and `stop` count tokens."""

    headline: Headline
    start: int
    stop: int

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.headline.tokens[self.start : self.stop]

    @property
    def text(self) -> str:
        return self.headline.quote(self.start, self.stop)

    @property
    def before(self) -> str:
        return self.headline.tokens[self.start - 1].text.lower() if self.start else ""

    @property
    def after(self) -> str:
        return self.headline.quote(self.stop, self.stop + 1).lower()

    @property
    def is_plural(self) -> bool:
        last = self.headline.tokens[self.stop - 1]
        return last.text.endswith("ses" if last.keys[-1].endswith("s") else "s")


@dataclass(eq=False)
class Phrase:
    """Some words, with their uses in the headlines of one theme."""

    keys: Keys
    uses: list[Use]

    @cached_property
    def usual(self) -> Use:
        """A use in the commonest form, which is plural if the thing is often counted."""
        uses = [use for use in self.uses if closes(use)] or self.uses
        plurals = [use for use in uses if use.is_plural]
        counted = len(plurals) + sum(use.before in ("a", "an") for use in uses)
        if plurals and counted >= _COUNTABLE * len(uses):
            uses = plurals
        texts = {use: use.text for use in uses[:_EXAMPLES]}
        exact, loose = Counter(texts.values()), Counter(map(str.lower, texts.values()))
        return max(
            texts,
            key=lambda use: (
                loose[texts[use].lower()],
                not use.headline.text.isupper(),
                exact[texts[use]],
            ),
        )

    @cached_property
    def spaced(self) -> str:
        return f" {' '.join(self.keys)} "

    @cached_property
    def concept(self) -> Concept | None:
        return concept_named(self.uses[0].text)


def shared_phrases(lines: Iterable[Headline], common: Set[str], fewest: int) -> list[Phrase]:
    """The whole names, made of `common` words, that are used `fewest` times; commonest first."""
    uses = _runs(lines, common)
    phrases = [Phrase(keys, found) for keys, found in uses.items() if len(found) >= fewest]
    joined = bonds(uses)
    bonded = {bond.keys for bond in joined}
    names = [p for p in phrases if is_one_name(p, bonded) and all(test(p) for test in FILTERS)]
    names = [name for name in names if needs_its_first_word(name, uses)]
    wholes = sorted([*names, *joined], key=_commonest_first)
    return sorted((name for name in names if not is_a_piece(name, wholes)), key=_commonest_first)


def _commonest_first(phrase: Phrase) -> tuple[int, Keys]:
    return -len(phrase.uses), phrase.keys


def _runs(lines: Iterable[Headline], common: Set[str]) -> dict[Keys, list[Use]]:
    """Every run of tokens that might be a name, with its uses."""
    uses = defaultdict(list)
    for line in lines:
        tokens = line.tokens
        for start, first in enumerate(tokens):
            if first.breaks or not first.telling <= common or first.text == "A":
                continue
            keys: Keys = ()
            for stop, token in enumerate(tokens[start : start + LONGEST_NAME], start + 1):
                if not token.telling <= common or (
                    token.breaks and token.keys not in _INSIDE_NAMES
                ):
                    break
                keys += token.keys
                if not token.breaks:
                    uses[keys].append(Use(line, start, stop))
    return uses


def opens(use: Use) -> bool:
    """Whether a noun phrase starts with this use, but for filler."""
    before = use.headline.tokens[use.start - 1]
    return not use.start or before.breaks or before.filler or before.text == "A"


def closes(use: Use) -> bool:
    """Whether a noun phrase ends with this use."""
    after = use.headline.tokens[use.stop : use.stop + 1]
    return not after or after[0].breaks


def says_something(phrase: Phrase) -> bool:
    """Not "therapy" or "rats", which would fit any paper."""
    return phrase.keys in ASPECTS or not is_vague(phrase.keys)


def is_vague(keys: Keys) -> bool:
    """Whether a phrase has nothing particular. Two vague words may have: "gene therapy"."""
    words = [
        key for key in keys if is_telling(key) and key not in STOP_WORDS and (key,) not in FILLER
    ]
    return len(words) < 2 and VAGUE.issuperset(words)


def has_no_padding(phrase: Phrase) -> bool:
    """Not "novel antibodies" or "hypertensive patients"; but "mild cognitive impairment"."""
    tokens = phrase.uses[0].tokens
    is_padded = tokens[0].filler or tokens[-1].filler or phrase.keys[-1] in STOP_WORDS
    return not is_padded or phrase.keys in ASPECTS or phrase.concept is not None


def ends_in_a_noun(phrase: Phrase) -> bool:
    """Not "intrathecal" or "sickle cell", after which the noun phrase goes on.

    Uses in a list are left out, as "acute and chronic pain" would make a noun of "acute".
    """
    last = phrase.keys[-1]
    if last.endswith("ed") and not last.endswith("eed"):
        return False
    plurals = sum(use.is_plural for use in phrase.uses)
    if 2 * plurals >= len(phrase.uses) or (plurals and phrase.keys in ASPECTS):
        return True
    uses = [use for use in phrase.uses if use.after not in _LISTING]
    if last.endswith(
        ADJECTIVE_ENDINGS
    ):  # In a sentence an adjective can come last: "were positive".
        return 2 * sum(closes(use) and use.headline.is_title for use in uses) > len(uses)
    return sum(map(closes, uses)) >= _AT_EDGE * len(uses)


def starts_a_name(phrase: Phrase) -> bool:
    """Not "channel blockers" or "cell lung cancer", before which the name has begun."""
    if phrase.keys[0].isdigit() or "." in phrase.keys[-1]:
        return False
    return sum(map(opens, phrase.uses)) >= _AT_EDGE * len(phrase.uses) or phrase.concept is not None


def is_fit_for_a_title(phrase: Phrase) -> bool:
    """What no title has must be a name: not a lone word, nor an abbreviation of an abstract."""
    if any(use.headline.is_title for use in phrase.uses):
        return True
    tokens = phrase.uses[0].tokens
    is_name = len(tokens) > 1 or phrase.concept is not None
    return is_name and not any(is_acronym(token.text) for token in tokens)


FILTERS = (
    says_something,
    has_no_padding,
    ends_in_a_noun,
    starts_a_name,
    is_fit_for_a_title,
)


def bonds(uses: Mapping[Keys, list[Use]]) -> list[Phrase]:
    """Two words that are hardly used but with "of" or "and" between them: "head and neck"."""

    def is_bond(found: list[Use]) -> bool:
        if len(found) < _FEWEST_FOR_BOND or found[0].stop - found[0].start != 3:
            return False
        first, middle, last = found[0].tokens
        if not middle.breaks or first.filler or last.filler or first.keys in ASPECTS:
            return False
        most = max(len(uses.get(first.keys, ())), len(uses.get(last.keys, ())))
        return len(found) >= _NEARLY_ALWAYS * most

    return [Phrase(keys, found) for keys, found in uses.items() if is_bond(found)]


def is_one_name(phrase: Phrase, bonded: set[Keys]) -> bool:
    """A name runs across "of" or "and" only at a bond, or if the vocabulary has it."""
    tokens = phrase.uses[0].tokens
    joints = (
        tokens[at - 1].keys + token.keys + tokens[at + 1].keys
        for at, token in enumerate(tokens)
        if token.breaks
    )
    return bonded.issuperset(joints) or phrase.concept is not None


def needs_its_first_word(phrase: Phrase, uses: Mapping[Keys, list[Use]]) -> bool:
    """A stop word may open "next generation sequencing", but not "many tauopathies"."""
    if phrase.keys[0] not in STOP_WORDS or phrase.concept:
        return True
    rest = uses.get(phrase.keys[1:], ())
    return len(phrase.uses) >= max(_FEWEST_FOR_BOND, _NEARLY_ALWAYS * len(rest))


def is_a_piece(phrase: Phrase, others: Iterable[Phrase]) -> bool:
    """As "generation sequencing" is, when the papers nearly always have "next" before it."""
    usual = takewhile(lambda other: len(other.uses) >= _NEARLY_ALWAYS * len(phrase.uses), others)
    return any(phrase.spaced in other.spaced for other in usual if other.keys != phrase.keys)
