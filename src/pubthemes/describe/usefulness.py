"""How likely a sentence, read alone, is to teach a newcomer something about a theme's subject."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from operator import mul

from pubthemes.describe import cues
from pubthemes.describe.papers import Paper
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.text.tokens import fold, memo
from pubthemes.themes.types import SubjectTerm

WEIGHTS = {
    "constant": -3.3,
    "summing_up": 0.4,
    "effect": 0.1,
    "merit": 0.7,
    "link": 0.4,
    "comparison": 0.4,
    "hedge": 0.4,
    "stock": -0.6,
    "scholarship": -0.6,
    "procedure": -0.5,
    "reference": -0.2,
    "claim": 1.2,
    "definite": -0.6,
    "subject": 0.4,
    "subject_word": 0.3,
    "terms": 1.1,
    "question": 0.7,
    "specific": 1.9,
    "length": 0.7,
    "early": -0.9,
    "review": -0.5,
    "strength": 1.1,
    "typical": 1.0,
}
"""Of a logistic regression on model-labelled sentences. docs/methods/findings.md explains each."""
_MOST_OF_A_KIND, _MOST_TITLE_WORDS, _AMPLE_WORDS = 2, 5, 22
_LEADING_TERMS = 3
_STEM = 6
"""Letters by which two words are taken for one: "hypertension" and "hypertensive"."""
_LONG_FORM = 100
"""In characters, at most."""
_TITLE_PARTS = re.compile(r" and |: |, ")
_SHORT_FORM = re.compile(r"[A-Z][a-z]?[A-Z][A-Za-z]*")


class Subject:
    """What a theme is about, by its title and its terms."""

    def __init__(self, title: str, terms: Sequence[SubjectTerm]) -> None:
        weights: dict[str, float] = {}
        for term in terms:
            for stem in (stems := stems_of(term.text)):
                weights[stem] = max(weights.get(stem, 0), term.weight / len(stems))
        total = math.fsum(weights.values()) or 1
        self._shares = {stem: weight / total for stem, weight in weights.items()}
        leading = [stems for term in terms[:_LEADING_TERMS] if (stems := stems_of(term.text))]
        # A title that the user typed may have none of the papers' words.
        parts = [part for part in map(stems_of, _TITLE_PARTS.split(title)) if part & weights.keys()]
        self._parts = parts or leading
        self._named = set().union(*self._parts)
        self._on_subject = self._named.union(*leading)

    def usefulness(self, paper: Paper, sentence: str) -> float:
        """As log odds."""
        signs = self.signs(paper, sentence)
        return (
            math.fsum(map(mul, map(WEIGHTS.__getitem__, signs), signs.values()))
            if signs
            else -math.inf
        )

    def signs(self, paper: Paper, sentence: str) -> dict[str, float]:
        """The value of each of `WEIGHTS` that is not 0. Empty for a sentence off the subject."""
        text, title = paper.record.text, paper.record.title
        words = cues.words_of(sentence)
        said = _stems(words)
        specific = len(said)
        for short in set(_SHORT_FORM.findall(sentence)):
            if (bracket := text.find(f"({short.removesuffix('s')}")) > 0:
                # A word for each letter is near enough to its long form.
                before = text[max(bracket - _LONG_FORM, 0) : bracket].split()
                said |= stems_of(" ".join(before[-len(short) :]))
        if said.isdisjoint(self._on_subject):
            return {}
        kinds, length = cues.kinds("findings", words), sentence.count(" ") + 1
        return {kind: min(kinds.count(kind), _MOST_OF_A_KIND) for kind in kinds} | {
            "constant": 1,
            "claim": "that" in words and cues.says("claim", sentence),
            "definite": sentence.startswith("The ") and cues.says("definite", sentence),
            "subject": any(map(said.issuperset, self._parts)),
            "subject_word": not said.isdisjoint(self._named),
            "terms": math.fsum(map(self._shares.__getitem__, said & self._shares.keys())) ** 0.5,
            "question": min(len(_title_stems(title) & said) / _MOST_TITLE_WORDS, 1),
            "specific": specific / length,
            "length": min(length / _AMPLE_WORDS, 1),
            "early": sentence is not paper.conclusion
            and text.rfind(sentence) < text.rfind(paper.conclusion),
            "review": paper.design == "review",
            "strength": paper.strength,
            "typical": paper.typical,
        }


def stems_of(text: str) -> set[str]:
    """The beginnings of the words that could name a subject."""
    return _stems(cues.words_of(text))


_title_stems = lru_cache(1)(stems_of)
"""A paper's sentences come one after another."""


def _stems(words: set[str]) -> set[str]:
    return set(filter(None, map(_stem, words)))


@memo
def _stem(word: str) -> str:
    key = fold(word.partition("'")[0])
    return key[:_STEM] if key not in STOP_WORDS and is_telling(key) else ""
