"""Natural letter case for words that were written in Title Case or ALL CAPS."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from pubthemes.text.stopwords import STOP_WORDS

_LETTERS = re.compile(r"(?<![\w'’])[^\W_]+")
_VOWEL = re.compile("[AEIOUY]")
_EXAMPLES = 7


def is_styled(text: str) -> bool:
    """Whether the capitals are a matter of style, and so say nothing about names."""
    words = [word for word in text.split()[1:] if len(word) > 3 and word.lower() not in STOP_WORDS]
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


class Speller:
    """Spells words as some running text does in mid-sentence."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._text = "\n".join(text for text in texts if not text.isupper())
        # "İ" alone grows when lowered, which would shift every later position.
        self._lower = self._text.replace("İ", "I").lower()

    def respell(self, phrase: str, sentence: str) -> str:
        """A phrase of `sentence` with the capitals it would have in mid-sentence."""
        shouted = sentence.isupper()
        doubted = len(phrase) if is_styled(sentence) else 1

        def spell(match: re.Match[str]) -> str:
            word = match[0]
            guess = plain_case(word, shouted)
            if guess == word and not shouted:
                return word
            return self._usual(word) or (guess if match.start() < doubted else word)

        return _LETTERS.sub(spell, phrase).replace("'S", "'s")

    def _usual(self, word: str) -> str | None:
        wanted = re.escape(word.lower())
        found = re.finditer(rf"{wanted}(?<=[^.:?!\n][ (-]{wanted})(?![^\W_])", self._lower)
        spellings = Counter(self._text[m.start() : m.end()] for m in islice(found, _EXAMPLES))
        # Headings and the names of trials capitalise common words, but nobody lowers a name.
        if 3 * spellings[word.lower()] >= spellings.total() > 0:
            return word.lower()
        return max(spellings, key=spellings.__getitem__, default=None)


def capitalised(title: str) -> str:
    """With a capital first, unless that would change a name: "mTOR", "p53", "β-blockers"."""
    first = re.match(r"[a-z]{2,}(?![^\W_]|-\d)", title)
    return title[0].upper() + title[1:] if first else title
