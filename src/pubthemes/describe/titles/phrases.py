"""The runs of words that headlines share, and the places where they are used."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pubthemes.concepts.mentions import Concept
from pubthemes.concepts.words import is_acronym
from pubthemes.describe.titles.evidence import concept_named, role_of
from pubthemes.describe.titles.headlines import Headline, Token
from pubthemes.describe.titles.words import ARTICLES, INSIDE_NAMES, Keys
from pubthemes.text.tokens import keys_of

_LONGEST_NAME = 9
"""Words. Some diseases and trials have names as long as this."""
_COUNTABLE = 0.25
"""A thing that is plural this often is shown as plural, as headings are."""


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
        tokens = self.headline.tokens
        return tokens[self.stop].text.lower() if self.stop < len(tokens) else ""

    @property
    def opens(self) -> bool:
        """Whether a noun phrase starts here, but for filler."""
        before = self.headline.tokens[self.start - 1]
        return not self.start or before.breaks or before.filler or before.text == "A"

    @property
    def closes(self) -> bool:
        """Whether a noun phrase ends here. An article next shows a verb: "modulating the"."""
        if self.stop == len(self.headline.tokens):
            return True
        after = self.headline.tokens[self.stop]
        return after.breaks and after.text.lower() not in ARTICLES

    @property
    def is_shared(self) -> bool:
        """Whether it ends a pair, as "pressures" does in "systolic and diastolic pressures"."""
        earlier = self.headline.tokens[max(self.start - 2, 0) : self.start]
        return not self.opens and any(token.text.lower() == "and" for token in earlier)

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
    def concept(self) -> Concept | None:
        return concept_named(self.uses[0].text)

    @property
    def is_acronym(self) -> bool:
        return is_acronym(self.uses[0].text)

    def usual(self) -> Use:
        """A use in the form to show. A singular that modifies a noun says nothing of number."""
        uses = [use for use in self.uses if not use.is_shared] or self.uses
        uses = [use for use in uses if use.closes or use.is_plural] or uses
        plurals = [use for use in uses if use.is_plural]
        is_often = len(plurals) >= min(max(2, _COUNTABLE * len(uses)), len(uses) / 2)
        if plurals and (is_often or self._names_a_class()):
            uses = plurals
        texts = {use: use.text for use in uses}
        exact, loose = Counter(texts.values()), Counter(map(str.lower, texts.values()))
        return max(
            (use for use in uses if not use.headline.text.isupper()),
            key=lambda use: (loose[texts[use].lower()], exact[texts[use]]),
            default=uses[0],
        )

    def _names_a_class(self) -> bool:
        """A class of treatments has a plural name in the vocabulary: "Bispecific antibodies"."""
        name = self.concept.name if self.concept and role_of(self.concept) == "intervention" else ""
        return name.endswith("s") and keys_of(name)[-1] == self.keys[-1]


def runs_in(lines: Iterable[Headline], words: Set[str], fewest: int) -> dict[Keys, Phrase]:
    """The runs of the given words that might be names, if they are used `fewest` times."""
    places = defaultdict(list)
    for line in lines:
        growing: list[tuple[int, Keys]] = []
        for at, (text, own, telling, _, breaks, _) in enumerate(line.tokens):
            if not telling <= words or (breaks and own not in INSIDE_NAMES):
                growing = []
                continue
            growing = [(start, keys + own) for start, keys in growing if at - start < _LONGEST_NAME]
            if not breaks:
                if text != "A":
                    growing.append((at, own))
                for start, keys in growing:
                    places[keys].append((line, start, at + 1))
    return {
        keys: Phrase(keys, list(map(Use._make, found)))
        for keys, found in places.items()
        if len(found) >= fewest
    }


def is_within(part: Keys, whole: Keys) -> bool:
    """Whether some words are a stretch of a longer phrase."""
    spare = len(whole) - len(part)
    return spare > 0 and any(whole[at : at + len(part)] == part for at in range(spare + 1))
