"""A few of the authors' own conclusions that say what a theme has found."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pubthemes.describe import cues
from pubthemes.describe.papers import Paper
from pubthemes.text.abbreviations import find_abbreviations
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.text.tokens import keys_of
from pubthemes.themes.types import SubjectTerm

_FEWEST, _MOST = 3, 5
_CANDIDATES = 50
"""The strongest and most typical papers, whose conclusions are read."""
_WORDS = range(9, 51)
_WEIGHTS = {"terms": 1.0, "central": 1.0, "strength": 0.6, "typical": 0.4}
_WEIGHTS |= {"telling": 0.5, "shorthand": -0.45}
_SIGNS = {"claim": 1.5, "comparison": 0.4, "platitude": -0.9, "first_person": -0.5}
_PER_TITLE_WORD, _TITLE_WORDS, _VERDICT, _TELLING = 0.35, 4, 0.5, 0.7
"""With `_SIGNS`, rounded from a logistic regression on model-labelled findings."""
_REPETITION = 1.2
"""What a cosine of 1 with a chosen sentence costs."""
_SAME_QUESTION, _SAME_SENTENCE = 0.3, 0.6
_GOOD_ENOUGH = 0.68
"""Beyond the fewest, a finding needs this share of the best one's score."""
_SHORT_FORM = re.compile(r"\b\w*[A-Z]\w*[A-Z]\w*")


@dataclass(frozen=True)
class Finding:
    """A sentence, word for word from the abstract of the paper with this id."""

    paper: str
    sentence: str


_FILTERS: dict[str, Callable[[Paper], bool]] = {
    "can be relied on": lambda paper: not paper.record.warning,
    "has results": lambda paper: paper.design != "protocol",
    "is a whole sentence": lambda paper: (
        len(paper.conclusion.split()) in _WORDS and paper.conclusion.rstrip("\"”')").endswith(".")
    ),
    "is no aim": lambda paper: not cues.says("aim", paper.conclusion),
    "is no call for research": lambda paper: not cues.says("research_call", paper.conclusion),
    "says something": lambda paper: not cues.says("vague", paper.conclusion),
    "tells a result": lambda paper: _telling(paper) >= _TELLING,
    "stands alone": lambda paper: not cues.says("dependent", paper.conclusion),
}


def choose_findings(papers: Sequence[Paper], terms: Sequence[SubjectTerm]) -> tuple[Finding, ...]:
    """Up to five, best first, by maximal marginal relevance. `papers` come most typical first."""
    promising = sorted(papers, key=lambda paper: -paper.strength - paper.typical)
    concluding = [paper for paper in promising if paper.conclusion][:_CANDIDATES]
    passed = [paper for paper in concluding if all(test(paper) for test in _FILTERS.values())]
    keys = [_keys(paper.conclusion) for paper in passed]
    on_subject = np.array([_term_weight(own, terms) for own in keys])
    if not on_subject.any():
        return ()
    vectors = _vectors(keys)
    similarity = vectors @ vectors.T
    central = similarity.sum(axis=1) - similarity.diagonal()
    familiar = " ".join(term.text for term in terms)
    verdicts = np.array([_verdict(paper.conclusion) for paper in passed])
    parts = {
        "telling": list(map(_telling, passed)),
        "terms": np.sqrt(on_subject / on_subject.max()),
        "central": central / max(central.max(), 1e-9),
        "strength": [paper.strength for paper in passed],
        "typical": [paper.typical for paper in passed],
        "shorthand": [_unexplained(paper, familiar) for paper in passed],
    }
    scores = sum(_WEIGHTS[name] * np.array(values) for name, values in parts.items())
    chosen = _diverse(np.where(on_subject > 0, scores, -np.inf), similarity, verdicts)
    return tuple(Finding(passed[n].record.id, passed[n].conclusion) for n in chosen)


def _diverse(scores: np.ndarray, similarity: np.ndarray, verdicts: np.ndarray) -> list[int]:
    """A sentence that gives the opposite answer to a chosen one's question repeats nothing."""
    opposed = (similarity >= _SAME_QUESTION) & (np.outer(verdicts, verdicts) < 0)
    overlap = np.where(opposed, 0, similarity)
    best = int(scores.argmax())
    chosen, least = [best], _GOOD_ENOUGH * scores[best]
    while len(chosen) < _MOST:
        nearest = overlap[chosen].max(axis=0)
        gains = np.where(nearest < _SAME_SENTENCE, scores - _REPETITION * nearest, -np.inf)
        gains[chosen] = -np.inf
        one_sided = not opposed[np.ix_(chosen, chosen)].any()
        dissent = np.where(opposed[chosen].any(axis=0) & one_sided, gains, -np.inf)
        best = int((dissent if dissent.max() > -np.inf else gains).argmax())
        enough = len(chosen) >= _FEWEST and gains[best] < least and dissent.max() == -np.inf
        if enough or gains[best] == -np.inf:
            break
        chosen.append(best)
    return chosen


def _keys(sentence: str) -> list[str]:
    return [key for key in keys_of(sentence) if key[0].isalpha() and key not in STOP_WORDS]


def _term_weight(keys: list[str], terms: Sequence[SubjectTerm]) -> float:
    joined = f" {' '.join(keys)} "
    return sum(term.weight for term in terms if f" {term.key} " in joined)


def _vectors(sentences: Sequence[list[str]]) -> np.ndarray:
    """TF-IDF in unit rows, without the words that any conclusion has."""
    stock = cues.words("concluding") | cues.words("inferring") | cues.words("judging")
    bags = [set(keys) - stock for keys in sentences]
    counts = Counter(key for bag in bags for key in bag)
    column = {key: number for number, key in enumerate(sorted(counts))}
    vectors = np.zeros((len(bags), len(column)))
    for vector, bag in zip(vectors, bags, strict=True):
        for key in bag:
            vector[column[key]] = math.log(1 + len(bags) / counts[key])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)


def _unexplained(paper: Paper, familiar: str) -> int:
    """How many of the paper's own abbreviations the sentence uses, which the theme's terms lack."""
    used = {short for short in _SHORT_FORM.findall(paper.conclusion) if short not in familiar}
    if not used:
        return 0
    before = paper.record.text.rpartition(paper.conclusion)[0]
    defined = {one.short.removesuffix("s") for one in find_abbreviations(before)}
    return len({short.removesuffix("s") for short in used} & defined)


def _telling(paper: Paper) -> float:
    """Higher for a claim that names what the paper is about, and so can be read alone."""
    sentence = paper.conclusion
    named = len(set(_keys(sentence)) & set(_keys(paper.record.title)))
    signs = sum(weight for sign, weight in _SIGNS.items() if cues.says(sign, sentence))
    return signs + _PER_TITLE_WORD * min(named, _TITLE_WORDS) + _VERDICT * abs(_verdict(sentence))


def _verdict(sentence: str) -> int:
    """-1 for no effect, 1 for an effect, and 0 if the sentence says neither."""
    return -1 if cues.says("no_effect", sentence) else int(cues.says("effect", sentence))
