"""Natural letter case for words that were written in Title Case or ALL CAPS."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from pubthemes.records import Record
from pubthemes.text.stopwords import STOP_WORDS

_LETTERS = re.compile(r"(?<![\w'’])[^\W_]+")
_VOWEL = re.compile("[AEIOUY]")
_CAPITALISED = re.compile(r"(?<![^\W_])[A-Z][a-z]")
_ABSTRACTS, _EXAMPLES = 40, 9


def is_styled(text: str) -> bool:
    """Whether the capitals are a matter of style, and so say nothing about names."""
    words = [word for word in text.split()[1:] if len(word) > 3 and word.lower() not in STOP_WORDS]
    words = [word for word in words if word[1:].islower() or "-" in word]
    return 3 * sum(word[0].isupper() for word in words) > 2 * len(words) or text.isupper()


def plain_case(word: str, shouted: bool) -> str:
    """A guess from the word's shape alone: "Lung" is lowered, and "PD-L1" and "mTOR" are not."""

    def lower(match: re.Match[str]) -> str:
        part = match[0]
        if not part.isalpha() or len(part) == 1:
            return part
        if shouted and part.isupper():
            is_word = part.lower() in STOP_WORDS or (len(part) > 3 and _VOWEL.search(part))
            return part.lower() if is_word else part
        return part.lower() if part.istitle() else part

    lowered = _LETTERS.sub(lower, word)
    return re.sub(r"(?<=['’])S\b", "s", lowered)


def lowered(text: str) -> str:
    """Lower case with every letter in its place: "İ" alone would grow."""
    return text.replace("İ", "I").lower()


class Speller:
    """Spells words as some running text does in mid-sentence."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = texts

    @cached_property
    def _text(self) -> str:
        return "\n".join(text for text in self._texts if not text.isupper())

    @cached_property
    def _lower(self) -> str:
        return lowered(self._text)

    @classmethod
    def of(cls, records: Sequence[Record], rows: np.ndarray) -> "Speller":
        """Spells as the abstracts of the first of some papers do."""
        return cls(records[row].abstract for row in rows[:_ABSTRACTS].tolist())

    def respell(self, phrase: str, sentence: str) -> str:
        """A phrase of `sentence` with the capitals it would have in mid-sentence."""
        shouted = sentence.isupper()
        if not shouted and phrase.islower():
            return phrase
        if " " in phrase and (usual := self._usual(phrase)):
            return usual
        opens_clause = sentence.partition(phrase)[0].rstrip()[-1:] in '.:?!-–—["“'
        doubted = len(phrase) if is_styled(sentence) else int(opens_clause)

        def spell(match: re.Match[str]) -> str:
            word = match[0]
            guess = plain_case(word, shouted)
            if guess == word and not shouted:
                return word
            usual = self._usual(word)
            if usual and (shouted or usual in (word, guess)):
                return usual
            return guess if match.start() < doubted else word

        return _LETTERS.sub(spell, phrase).replace("'S", "'s")

    def _spellings(self, phrase: str) -> Iterator[str]:
        wanted, at = lowered(phrase), 1
        while (at := self._lower.find(wanted, at + 1)) > 0:
            before, after = (
                self._text[at - 2 : at],
                self._text[at + len(wanted) : at + len(wanted) + 1],
            )
            if before[0] not in ".:?!\n" and before[1] in " (-" and not after.isalnum():
                yield self._text[at : at + len(wanted)]

    def _usual(self, phrase: str) -> str | None:
        spellings = Counter(islice(self._spellings(phrase), _EXAMPLES))
        # Headings and the names of trials capitalise common words, but nobody lowers a name.
        common = (text for text, uses in spellings.items() if 5 * uses >= spellings.total())
        return min(
            common,
            key=lambda text: (len(_CAPITALISED.findall(text)), -spellings[text]),
            default=None,
        )


def capitalised(title: str) -> str:
    """With a capital first, unless that would change a name: "mTOR", "p53", "β-blockers"."""
    first = re.match(r"[a-z]{2,}(?![^\W_])|[a-z]{5,}\d", title)
    return title[0].upper() + title[1:] if first else title
