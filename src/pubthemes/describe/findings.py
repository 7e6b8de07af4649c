"""A few of the authors' own sentences that say what a theme has found."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pubthemes.describe import cues
from pubthemes.describe.papers import Paper
from pubthemes.describe.usefulness import Subject, stems_of
from pubthemes.records import Record
from pubthemes.text.sentences import split_sentences
from pubthemes.text.space import unit_rows
from pubthemes.themes.types import SubjectTerm

_FEWEST, _MOST = 3, 5
_LIKELY, _FAIR, _SURE, _CERTAIN = 0.0, 1.0, 2.0, 3.0
"""Log odds of being useful: the least for a finding, for the other side of a disagreement, and for
one beyond the fewest; and those past which design and centrality decide alone."""
_SHORTLIST = 8
_CONCLUSIONS_READ, _RESULTS_READ, _MOST_READ = 60, 15, 100
"""In papers. Reading more takes longer, and the findings are hardly better."""
_BEFORE_CONCLUSION = 6
_TOLD = 0.65
"""Without labels, results are looked for in this last share of an abstract."""
_RESULTS = re.compile("RESULT|FINDING")
_WORDS = range(8, 56)
_FAULTS = ("dependent", "aim", "background", "vague", "research_call")
"""The patterns in cues.toml that rule a sentence out."""
_OPENING = 90
"""In characters. After so many, "this effect" or "the drug" has usually been named."""
_CENTRAL, _STRENGTH = 0.6, 0.5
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


def choose_findings(papers: Sequence[Paper], terms: Sequence[SubjectTerm]) -> tuple[Finding, ...]:
    """Up to five from different papers, best first, by maximal marginal relevance.

    `papers` has the most typical first. An excluded one is quoted only to make up three findings.
    """
    subject = Subject(papers, terms)
    candidates = _shortlist([paper for paper in papers if not paper.excluded], subject)
    candidates += _shortlist([paper for paper in papers if paper.excluded], subject)
    if not candidates:
        return ()
    vectors = _vectors([one.sentence for one in candidates])
    similarity = vectors @ vectors.T
    central = similarity.sum(axis=1) - similarity.diagonal()
    usefulness = np.array([one.usefulness for one in candidates])
    scores = np.minimum(usefulness, _CERTAIN) + _CENTRAL * central / max(central.max(), 1e-9)
    scores += _STRENGTH * np.array([one.paper.strength for one in candidates])
    verdicts = np.array([_verdict(one.sentence) for one in candidates])
    excluded = np.array([one.paper.excluded for one in candidates])
    scores[excluded] -= np.ptp(scores) + _REPETITION
    usefulness[excluded] = _LIKELY
    chosen = (candidates[n] for n in _diverse(scores, usefulness, similarity, verdicts))
    return tuple(Finding(one.paper.record.id, one.sentence) for one in chosen)


def shortfall(records: Sequence[Record], findings: int) -> str:
    """Why a theme with these papers has no more findings; empty if it has three."""
    if findings >= _FEWEST:
        return ""
    having = sum(bool(record.abstract) for record in records)
    if not having:
        return "None of these papers has an abstract, so there is no conclusion to quote."
    reasons = []
    if having < len(records) and (having < _FEWEST or having <= len(records) / 2):
        have = "have" if having > 1 else "has"
        reasons.append(f"Only {having:,} of these {len(records):,} papers {have} an abstract.")
    if having > findings:
        other = "other " if findings else ""
        reasons.append(f"No {other}conclusion was found that is on this subject and stands alone.")
    return " ".join(reasons) or "Each paper gives one finding at most."


def _shortlist(papers: Sequence[Paper], subject: Subject) -> list[_Candidate]:
    """Reads the strongest and most typical papers first, and no more than it must."""
    fit = [p for p in papers if p.conclusion and p.design != "protocol" and not p.record.warning]
    fit.sort(key=lambda paper: -paper.strength - paper.typical)
    best: dict[str, _Candidate] = {}
    doubtful: list[_Candidate] = []

    def keep(candidates: Iterable[_Candidate], most: int) -> None:
        # The patterns take far longer than the score, so they are tried last.
        for one in _best_first(candidates):
            if len(best) < most and one.paper.record.id not in best and _is_faultless(one):
                best[one.paper.record.id] = one

    def scored(paper: Paper, sentences: Iterable[str]) -> list[_Candidate]:
        whole = filter(_is_whole, sentences)
        found = (_Candidate(subject.usefulness(paper, one), paper, one) for one in whole)
        return [one for one in found if one.usefulness >= _LIKELY]

    for sentences_of, most_papers, enough in _SEARCHES:
        for paper in fit[:most_papers]:
            if len(best) < enough and paper.record.id not in best:
                found = scored(paper, sentences_of(paper))
                keep((one for one in found if one.usefulness >= _SURE), enough)
                doubtful += (one for one in found if one.usefulness < _SURE)
    keep(doubtful, _SHORTLIST)
    # A mixed theme may have nothing to offer in the papers that were read first.
    for paper in fit[_RESULTS_READ:_MOST_READ]:
        if len(best) <= _FEWEST and paper.record.id not in best:
            keep(scored(paper, [paper.conclusion, *_near_conclusion(paper)]), _SHORTLIST)
    return _best_first(best.values())


def _near_conclusion(paper: Paper) -> Iterator[str]:
    """The rest of the concluding part, and the last of the results. Never the first sentence."""
    text, abstract = paper.record.text, paper.record.abstract
    sentences = split_sentences(text, len(paper.record.title) + 1)[1:]
    start = text.rfind(paper.conclusion)
    at = next((n for n, sentence in enumerate(sentences) if sentence.start == start), None)
    for near in () if at is None else sentences[max(at - _BEFORE_CONCLUSION, 0) :]:
        is_result = near.section == sentences[at or 0].section or _RESULTS.search(near.section)
        is_told = near.section or near.start >= min(start, len(text) - _TOLD * len(abstract))
        if is_result and is_told and near.start != start and not near.boilerplate:
            yield text[near.start : near.end]


_SEARCHES: tuple[tuple[Callable[[Paper], Iterable[str]], int, int], ...] = (
    (lambda paper: [paper.conclusion], _CONCLUSIONS_READ, _MOST + 2),
    (_near_conclusion, _RESULTS_READ, _FEWEST - 1),
)
"""Which sentences are read, of how many papers at most, and how many sure ones end the search."""


def _is_whole(sentence: str) -> bool:
    is_cut = sentence.partition(" ")[0].islower() and sentence[0].isascii()
    is_ended = sentence.rstrip("\"”')").endswith(".")
    return sentence.count(" ") + 1 in _WORDS and is_ended and not is_cut


def _is_faultless(candidate: _Candidate) -> bool:
    sentence = candidate.sentence
    return not (
        any(cues.says(fault, sentence) for fault in _FAULTS)
        or 0 <= cues.where("dangling", sentence) < _OPENING
    )


def _best_first(candidates: Iterable[_Candidate]) -> list[_Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.usefulness)


def _diverse(
    scores: np.ndarray, usefulness: np.ndarray, similarity: np.ndarray, verdicts: np.ndarray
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
        dissent &= usefulness >= _FAIR
        left = (
            dissent if dissent.any() else left & ((usefulness >= _SURE) | (len(chosen) < _FEWEST))
        )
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
