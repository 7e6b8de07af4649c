"""The sentence in which a paper's authors say what they conclude."""

import re

from pubthemes.describe import cues
from pubthemes.text.document import Document
from pubthemes.text.sentences import Sentence
from pubthemes.text.tokens import keys_of

NO_CONCLUSION = (0, 0)

_SECTIONS = (
    re.compile("CONCLU|INTERPRETATION"),
    re.compile("DISCUSSION|IMPLICATION|SIGNIFICANCE|RELEVANCE|SUMMARY|LESSON|OPINION"),
)
"""The labels of a concluding section, and those that stand in for one at an abstract's end."""
_SHORTEST = 30
"""In characters. Anything shorter is a stray label or a fragment."""
# The weights are rounded from a logistic regression on abstracts whose labels were removed.
_POSITIONS = (0.0, -0.3, -1.6, -2.8)
"""Of the last sentence, and of those before it."""
_CUES = {
    "concluding": 1.5,
    "inferring": 0.3,
    "judging": 0.8,
    "measuring": -1.4,
    "comparing": -0.5,
    "continuing": -1.0,
}
_FIGURES, _FIGURES_WEIGHT = re.compile(r"(?:\D*+\d){6}"), -1.5


def conclusion_of(document: Document) -> tuple[int, int]:
    """Its offsets in the paper's text: by section label, or else by cue and position."""
    sentences = [
        sentence
        for sentence in document.sentences
        if not (sentence.boilerplate or sentence.foreign)
        and sentence.end - sentence.start >= _SHORTEST
    ]
    ranked = _labelled(sentences) or _by_cues(sentences, document.text)
    if not ranked:
        return NO_CONCLUSION
    best = next((s for s in ranked if not _calls_for_research(document.text, s)), ranked[0])
    return best.start, best.end


def _labelled(sentences: list[Sentence]) -> list[Sentence]:
    # A label that opens the abstract, as SUMMARY can, says nothing of its end.
    labels = {s.section for s in sentences} - {s.section for s in sentences[:1]}
    for pattern in _SECTIONS:
        if wanted := set(filter(pattern.search, labels)):
            return [sentence for sentence in sentences if sentence.section in wanted]
    return []


def _by_cues(sentences: list[Sentence], text: str) -> list[Sentence]:
    scores = {}
    # The first sentence is background, unless it is the only one.
    for score, sentence in zip(_POSITIONS, reversed(sentences[1:] or sentences), strict=False):
        keys = _keys(text, sentence)
        score += sum(weight for cue, weight in _CUES.items() if keys & cues.words(cue))
        scores[sentence] = score + _FIGURES_WEIGHT * bool(_FIGURES.match(text, *sentence[:2]))
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _calls_for_research(text: str, sentence: Sentence) -> bool:
    # The words are many times quicker to test than the patterns.
    possible = _keys(text, sentence) & cues.words("wanting")
    return bool(possible) and cues.says("research_call", text[sentence.start : sentence.end])


def _keys(text: str, sentence: Sentence) -> set[str]:
    return set(keys_of(text[sentence.start : sentence.end]))
