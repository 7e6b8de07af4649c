"""A few of the authors' own sentences that say what a theme has found."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from pubthemes.describe import cues
from pubthemes.describe.papers import Paper
from pubthemes.describe.usefulness import Subject, stems_of
from pubthemes.text.sentences import split_sentences
from pubthemes.text.space import unit_rows
from pubthemes.themes.types import SubjectTerm

_FEWEST, _MOST = 3, 5
_LIKELY, _SURE, _CERTAIN = 0.5, 2.0, 3.0
"""Log odds of being useful: the least for a finding, the least for one beyond the fewest, and
those past which the paper's design and the sentence's place in the theme decide alone."""
_PAPERS_AT_ONCE, _SHORTLIST = 20, 10
_BEFORE_CONCLUSION = 3
_RESULTS = re.compile("RESULT|FINDING")
_WORDS = range(8, 56)
_FAULTS = ("dependent", "aim", "vague", "research_call")
"""The patterns in cues.toml that rule a sentence out."""
_OPENING = 90
"""In characters. After so many, "this effect" or "the drug" has usually been named."""
_CENTRAL, _STRENGTH = 1.0, 1.0
_REPETITION = 2.5
"""What a cosine of 1 with a chosen sentence costs."""
_SAME_QUESTION, _SAME_SENTENCE = 0.3, 0.6


@dataclass(frozen=True)
class Finding:
    """A sentence, word for word from the abstract of the paper with this id."""

    paper: str
    sentence: str


class _Candidate(NamedTuple):
    usefulness: float
    paper: Paper
    sentence: str


def choose_findings(
    papers: Sequence[Paper], title: str, terms: Sequence[SubjectTerm]
) -> tuple[Finding, ...]:
    """Up to five from different papers, best first, by maximal marginal relevance."""
    if not (candidates := _shortlist(papers, Subject(title, terms))):
        return ()
    vectors = _vectors([one.sentence for one in candidates])
    similarity = vectors @ vectors.T
    central = similarity.sum(axis=1) - similarity.diagonal()
    usefulness = np.array([one.usefulness for one in candidates])
    scores = np.minimum(usefulness, _CERTAIN) + _CENTRAL * central / max(central.max(), 1e-9)
    scores += _STRENGTH * np.array([one.paper.strength for one in candidates])
    verdicts = np.array([_verdict(one.sentence) for one in candidates])
    chosen = (candidates[n] for n in _diverse(scores, usefulness >= _SURE, similarity, verdicts))
    return tuple(Finding(one.paper.record.id, one.sentence) for one in chosen)


def _shortlist(papers: Sequence[Paper], subject: Subject) -> list[_Candidate]:
    """Reads the strongest and most typical papers first, and no more than it must."""
    fit = [p for p in papers if p.conclusion and p.design != "protocol" and not p.record.warning]
    fit.sort(key=lambda paper: -paper.strength - paper.typical)
    best: dict[str, _Candidate] = {}
    for sentences_of, most_papers, enough in _SEARCHES:
        for start in range(0, min(len(fit), most_papers), _PAPERS_AT_ONCE):
            if sum(one.usefulness >= _SURE for one in best.values()) >= enough:
                break
            scored = (
                _Candidate(subject.usefulness(paper, sentence), paper, sentence)
                for paper in fit[start : start + _PAPERS_AT_ONCE]
                for sentence in filter(_is_whole, sentences_of(paper))
            )
            likely = _best_first(one for one in scored if one.usefulness >= _LIKELY)
            # The patterns take far longer than the score, so they are tried last.
            for one in islice(filter(_is_faultless, likely), _SHORTLIST):
                if one.usefulness > best.setdefault(id := one.paper.record.id, one).usefulness:
                    best[id] = one
    return _best_first(best.values())[:_SHORTLIST]


def _near_conclusion(paper: Paper) -> Iterator[str]:
    """The rest of the concluding part, and the last of the results. Never the first sentence."""
    text = paper.record.text
    sentences = split_sentences(text, len(paper.record.title) + 1)[1:]
    start = text.rfind(paper.conclusion)
    at = next((n for n, sentence in enumerate(sentences) if sentence.start == start), None)
    for near in () if at is None else sentences[max(at - _BEFORE_CONCLUSION, 0) :]:
        is_result = near.section == sentences[at or 0].section or _RESULTS.search(near.section)
        if is_result and near.start != start and not near.boilerplate:
            yield text[near.start : near.end]


_SEARCHES: tuple[tuple[Callable[[Paper], Iterable[str]], int, int], ...] = (
    (lambda paper: [paper.conclusion], 100, _MOST + 2),
    (_near_conclusion, 40, _FEWEST + 1),
)
"""Which sentences are read, of how many papers at most, and how many sure ones end the search."""


def _is_whole(sentence: str) -> bool:
    return sentence.count(" ") + 1 in _WORDS and sentence.rstrip("\"”')").endswith(".")


def _is_faultless(candidate: _Candidate) -> bool:
    sentence = candidate.sentence
    return not (
        any(cues.says(fault, sentence) for fault in _FAULTS)
        or 0 <= cues.where("dangling", sentence) < _OPENING
    )


def _best_first(candidates: Iterable[_Candidate]) -> list[_Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.usefulness)


def _diverse(
    scores: np.ndarray, sure: np.ndarray, similarity: np.ndarray, verdicts: np.ndarray
) -> list[int]:
    """A sentence that gives the opposite answer to a chosen one's question repeats nothing."""
    opposed = (similarity >= _SAME_QUESTION) & (np.outer(verdicts, verdicts) < 0)
    overlap = np.where(opposed, 0, similarity)
    chosen = [int(scores.argmax())]
    while len(chosen) < _MOST:
        nearest = overlap[chosen].max(axis=0)
        left = nearest < _SAME_SENTENCE
        left[chosen] = False
        dissent = left & opposed[chosen].any(axis=0) & (not opposed[np.ix_(chosen, chosen)].any())
        left = dissent if dissent.any() else left & (sure | (len(chosen) < _FEWEST))
        if not left.any():
            break
        chosen.append(int(np.where(left, scores - _REPETITION * nearest, -np.inf).argmax()))
    return chosen


def _vectors(sentences: Sequence[str]) -> np.ndarray:
    """TF-IDF in unit rows."""
    bags = list(map(stems_of, sentences))
    counts = Counter(key for bag in bags for key in bag)
    column = {key: number for number, key in enumerate(sorted(counts))}
    vectors = np.zeros((len(bags), len(column)))
    for vector, bag in zip(vectors, bags, strict=True):
        for key in bag:
            vector[column[key]] = math.log(1 + len(bags) / counts[key])
    return unit_rows(vectors)


def _verdict(sentence: str) -> int:
    """-1 for no effect, 1 for an effect, and 0 if the sentence says neither."""
    return -1 if cues.says("no_effect", sentence) else int(cues.says("effect", sentence))
