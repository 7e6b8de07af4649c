"""How likely a sentence, read alone, is to teach a newcomer something about a theme's subject."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import mul

from pubthemes.describe import cues
from pubthemes.describe.papers import Paper
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.text.tokens import fold, memo
from pubthemes.themes.types import SubjectTerm

ON_SUBJECT = {"constant": -2.1, "terms": 4.0, "titles": 1.2, "typical": 1.8}
INFORMATIVE = {
    "constant": -3.4,
    "summing_up": 0.5,
    "merit": 0.7,
    "link": 0.4,
    "comparison": 0.6,
    "hedge": 0.3,
    "stock": -0.9,
    "scholarship": -0.9,
    "procedure": -0.4,
    "pointing": -0.3,
    "claim": 1.5,
    "definite": -0.8,
    "opener": -1.1,
    "uncompared": -1.1,
    "titles": 0.6,
    "terms": 1.0,
    "question": 1.2,
    "specific": 2.4,
    "length": 1.2,
    "overlong": -1.0,
    "early": -1.2,
    "late": -1.0,
    "review": -0.6,
    "strength": 1.8,
    "typical": 0.4,
}
"""Of two logistic regressions on model-labelled sentences: whether one is on the subject
and, if so, whether it says something alone. docs/methods/findings.md explains each sign."""
_UNLIKELY = 0.6
"""A sentence with less chance of being on the subject is not read further."""
_MOST_OF_A_KIND, _MOST_TITLE_WORDS = 2, 3
_AMPLE_WORDS, _MANY_WORDS = 22, 32
_TITLES = 20
"""Of the most typical papers. So many show which words name the theme's subject."""
_STEM = 6
"""Letters by which two words are taken for one: "hypertension" and "hypertensive"."""
_LONG_FORM = 100
"""In characters, at most."""
_SHORT_FORM = re.compile(r"[A-Z][a-z]?[A-Z][A-Za-z]*")


class Subject:
    """What a theme is about, by its terms and by the titles of its typical papers."""

    def __init__(self, papers: Sequence[Paper], terms: Sequence[SubjectTerm]) -> None:
        weights: dict[str, float] = {}
        for term in terms:
            for stem in (stems := stems_of(term.text)):
                weights[stem] = max(weights.get(stem, 0), term.weight / len(stems))
        total = math.fsum(weights.values()) or 1
        self._shares = {stem: weight / total for stem, weight in weights.items()}
        titles = [_kept_stems(one.record.title or one.conclusion) for one in papers[:_TITLES]]
        counts = Counter(chain(*titles))
        self._in_titles = {stem: n / len(titles) for stem, n in counts.items() if n > 1}

    def usefulness(self, paper: Paper, sentence: str) -> float:
        """As log odds. No merit in its wording makes up for being off the subject."""
        about, words, said = self._about(paper, sentence)
        if not about or (chance := _chance(ON_SUBJECT, about)) < _UNLIKELY:
            return -math.inf
        chance *= _chance(INFORMATIVE, about | _wording(paper, sentence, words, said))
        return math.log(chance / (1 - chance))

    def signs(self, paper: Paper, sentence: str) -> dict[str, float]:
        """The value of each sign; one left out is 0. Empty if it has no word of the terms."""
        about, words, said = self._about(paper, sentence)
        return about and about | _wording(paper, sentence, words, said)

    def _about(self, paper: Paper, sentence: str) -> tuple[dict[str, float], set[str], set[str]]:
        """The signs of being on the subject; its words; and their stems, with long forms."""
        abstract, words = paper.record.abstract, cues.words_of(sentence)
        said = _stems(words)
        specific = len(said) / (sentence.count(" ") + 1)
        for short in set(_SHORT_FORM.findall(sentence)):
            if (bracket := abstract.find(f"({short.removesuffix('s')}")) > 0:
                # A word for each letter is near enough to its long form.
                before = abstract[max(bracket - _LONG_FORM, 0) : bracket].split()
                said |= _kept_stems(" ".join(before[-len(short) :]))
        if not (terms := said.intersection(self._shares)):
            return {}, words, said
        common = math.fsum(map(self._in_titles.__getitem__, said.intersection(self._in_titles)))
        about = {
            "constant": 1,
            "terms": math.fsum(map(self._shares.__getitem__, terms)) ** 0.5,
            "titles": min(common, _MOST_TITLE_WORDS) ** 0.5,
            "typical": paper.typical,
            "specific": specific,
        }
        return about, words, said


def _wording(paper: Paper, sentence: str, words: set[str], said: set[str]) -> dict[str, float]:
    """The signs that depend on the paper alone."""
    signs: dict[str, float] = {}
    for kind in cues.kinds("findings", words):
        signs[kind] = min(signs.get(kind, 0) + 1, _MOST_OF_A_KIND)
    length, asked = sentence.count(" ") + 1, _kept_stems(paper.record.title)
    opening, abstract = sentence.partition(" ")[0].rstrip(",").lower(), paper.record.abstract
    is_near = sentence != paper.conclusion
    is_early = is_near and abstract.rfind(sentence) < abstract.rfind(paper.conclusion)
    return signs | {
        "claim": "that" in words and cues.says("claim", sentence),
        "definite": opening == "the" and cues.says("definite", sentence),
        "opener": bool(cues.kinds("openers", {opening})),
        "uncompared": set(cues.kinds("comparing", words)) == {"degree"},
        "question": len(asked & said) / max(len(asked), 1),
        "length": min(length / _AMPLE_WORDS, 1),
        "overlong": max(length / _MANY_WORDS - 1, 0),
        "early": is_early,
        "late": is_near and not is_early,
        "review": paper.design == "review",
        "strength": paper.strength,
    }


def _chance(weights: Mapping[str, float], signs: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(map(mul, weights.values(), map(signs.get, weights, repeat(0))))))


def stems_of(text: str) -> set[str]:
    """The beginnings of the words that could name a subject."""
    return _stems(cues.words_of(text))


_kept_stems = lru_cache(256)(stems_of)
"""For a theme's titles and long forms, which come again and again."""


def _stems(words: set[str]) -> set[str]:
    return set(filter(None, map(_stem, words)))


@memo
def _stem(word: str) -> str:
    key = fold(word.partition("'")[0])
    return key[:_STEM] if key not in STOP_WORDS and is_telling(key) else ""
