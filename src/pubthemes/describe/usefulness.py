"""How likely a sentence, read alone, is to teach a newcomer something about a theme's subject."""

import math
import re
from collections.abc import Sequence

from pubthemes.describe import cues
from pubthemes.describe.papers import Paper
from pubthemes.text.abbreviations import find_abbreviations
from pubthemes.text.stopwords import STOP_WORDS, is_telling
from pubthemes.text.tokens import chunk_keys, memo
from pubthemes.themes.types import SubjectTerm

WEIGHTS = {
    "constant": -3.3,
    "summing_up": 0.5,
    "effect": 0.1,
    "merit": 0.7,
    "link": 0.4,
    "comparison": 0.3,
    "hedge": 0.4,
    "stock": -0.6,
    "scholarship": -0.7,
    "procedure": -0.5,
    "reference": -0.2,
    "claim": 1.0,
    "definite": -0.6,
    "unexplained": -0.2,
    "subject": 0.3,
    "subject_word": 0.3,
    "terms": 1.3,
    "question": 0.7,
    "specific": 1.8,
    "length": 0.7,
    "early": -0.9,
    "review": -0.5,
    "strength": 1.0,
    "typical": 1.0,
}
"""Of a logistic regression on model-labelled sentences. docs/methods/findings.md explains each."""
_KINDS_OF_WORD = (
    *("summing_up", "effect", "merit", "link", "comparison", "hedge"),
    *("stock", "scholarship", "procedure", "reference"),
)
_MOST_OF_A_KIND, _MOST_TITLE_WORDS, _AMPLE_WORDS = 2, 5, 22
_LEADING_TERMS = 3
_STEM = 6
"""Letters by which two words are taken for one: "hypertension" and "hypertensive"."""
_TITLE_PARTS = re.compile(r" and |: |, ")
_SHORT_FORM = re.compile(r"[A-Z][a-z]?[A-Z][A-Za-z]*")


class Subject:
    """What a theme is about, by its title and its terms."""

    def __init__(self, title: str, terms: Sequence[SubjectTerm]) -> None:
        self._title = title
        weights: dict[str, float] = {}
        for term in terms:
            for stem in (stems := stems_of(term.text)):
                weights[stem] = max(weights.get(stem, 0), term.weight / len(stems))
        total = math.fsum(weights.values()) or 1
        self._shares = {stem: weight / total for stem, weight in weights.items()}
        # A title that the user typed may have none of the papers' words.
        parts = [part for part in map(stems_of, _TITLE_PARTS.split(title)) if part & weights.keys()]
        self._parts = parts or [stems_of(term.text) for term in terms[:2]]
        self._named = set().union(*self._parts)
        self._stems = self._named.union(*(stems_of(term.text) for term in terms[:_LEADING_TERMS]))

    def usefulness(self, paper: Paper, sentence: str) -> float:
        """As log odds."""
        if not (signs := self.signs(paper, sentence)):
            return -math.inf
        return sum([WEIGHTS[name] * value for name, value in signs.items()])

    def signs(self, paper: Paper, sentence: str) -> dict[str, float]:
        """The value of each of `WEIGHTS`. Empty if the sentence has no word of the subject."""
        record, own = paper.record, stems_of(sentence)
        said, unexplained = own, 0
        if shorts := set(_SHORT_FORM.findall(sentence)):
            for short, long, *_ in find_abbreviations(record.text):
                if (stem := short.removesuffix("s")) in sentence:
                    said = said | stems_of(long)
                    shorts = {other for other in shorts if other.removesuffix("s") not in stem}
            unexplained = sum(s not in record.title and s not in self._title for s in shorts)
        if said.isdisjoint(self._stems):
            return {}
        chunks = sentence.split()
        keys = set().union(*map(chunk_keys, chunks))
        question = stems_of(record.title)
        return {
            "constant": 1,
            **{k: min(len(keys & cues.words(k)), _MOST_OF_A_KIND) for k in _KINDS_OF_WORD},
            "claim": "that" in keys and cues.says("claim", sentence),
            "definite": chunks[0] == "The" and cues.says("definite", sentence),
            "unexplained": min(unexplained, _MOST_OF_A_KIND),
            "subject": any(part <= said for part in self._parts if part),
            "subject_word": not said.isdisjoint(self._named),
            "terms": math.fsum([self._shares[stem] for stem in said & self._shares.keys()]) ** 0.5,
            "question": min(len(question & said), _MOST_TITLE_WORDS) / _MOST_TITLE_WORDS,
            "specific": len(own) / len(chunks),
            "length": min(len(chunks) / _AMPLE_WORDS, 1),
            "early": record.text.rfind(sentence) < record.text.rfind(paper.conclusion),
            "review": paper.design == "review",
            "strength": paper.strength,
            "typical": paper.typical,
        }


def stems_of(text: str) -> set[str]:
    """The beginnings of the words that could name a subject."""
    return set().union(*map(_chunk_stems, text.split()))


@memo
def _chunk_stems(chunk: str) -> tuple[str, ...]:
    keys = (key for key in chunk_keys(chunk) if any(map(str.isalpha, key)))
    return tuple(key[:_STEM] for key in keys if key not in STOP_WORDS and is_telling(key))
