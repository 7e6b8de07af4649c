"""The sentence in which a paper's authors say what they conclude."""

import re
from collections.abc import Iterator

from pubthemes.describe import cues
from pubthemes.text.document import Document
from pubthemes.text.sentences import Sentence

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
_MOST_GAIN = sum(weight for weight in _CUES.values() if weight > 0)
_FIGURES, _FIGURES_WEIGHT = 6, -1.5
"""A sentence with so many digits gives results."""
_NOT_DIGITS = bytes(byte for byte in range(256) if byte not in b"0123456789")


def conclusion_of(document: Document) -> tuple[int, int]:
    """Its offsets in the paper's text: by section label, or else by cue and position."""
    sentences = [
        sentence
        for sentence in document.sentences
        if not (sentence.boilerplate or sentence.foreign)
        and sentence.end - sentence.start >= _SHORTEST
    ]
    calls = []
    for start, end, *_ in _labelled(sentences) or _by_cues(sentences, document.text):
        if not _calls_for_research(document.text[start:end]):
            return start, end
        calls.append((start, end))
    return calls[0] if calls else NO_CONCLUSION


def _labelled(sentences: list[Sentence]) -> list[Sentence]:
    if not sentences or not sentences[-1].section:
        return []
    # A label that opens the abstract, as SUMMARY can, says nothing of its end.
    labels = {s.section for s in sentences} - {sentences[0].section}
    for pattern in _SECTIONS:
        if wanted := set(filter(pattern.search, labels)):
            return [sentence for sentence in sentences if sentence.section in wanted]
    return []


def _by_cues(sentences: list[Sentence], text: str) -> Iterator[Sentence]:
    """Best first. An earlier sentence is read only if it might beat those after it."""
    scores: dict[Sentence, float] = {}
    # The first sentence is background, unless it is the only one.
    for score, sentence in zip(_POSITIONS, reversed(sentences[1:] or sentences), strict=False):
        while scores and max(scores.values()) >= score + _MOST_GAIN:
            yield (best := max(scores, key=scores.__getitem__))
            del scores[best]
        said = text[sentence.start : sentence.end]
        kinds = cues.kinds("conclusions", cues.words_of(said))
        score += sum([weight for cue, weight in _CUES.items() if cue in kinds])
        digits = len(said.encode().translate(None, _NOT_DIGITS))
        scores[sentence] = score + _FIGURES_WEIGHT * (digits >= _FIGURES)
    yield from sorted(scores, key=scores.__getitem__, reverse=True)


def _calls_for_research(sentence: str) -> bool:
    # The words are many times quicker to test than the patterns.
    is_possible = "wanting" in cues.kinds("conclusions", cues.words_of(sentence))
    return is_possible and cues.says("research_call", sentence)
