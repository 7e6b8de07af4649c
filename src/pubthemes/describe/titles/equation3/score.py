"""Equation 3, and the search for the candidate that it scores best."""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from math import fsum, log

import numpy as np

from pubthemes.describe.terms import alphas
from pubthemes.describe.titles.equation3.grammar import load_parser, taggable
from pubthemes.describe.titles.equation3.parse import Parser
from pubthemes.describe.titles.equation3.rules import MAX_WORDS, is_candidate
from pubthemes.describe.titles.filters import is_vague
from pubthemes.describe.titles.headlines import Headline, headlines
from pubthemes.describe.titles.scope import MOST, Scope, even_sample
from pubthemes.describe.titles.spelling import Speller
from pubthemes.describe.titles.types import Option
from pubthemes.describe.titles.words import ARTICLES, Keys
from pubthemes.settings import Settings
from pubthemes.text.corpus import Corpus
from pubthemes.text.stopwords import STOP_WORDS
from pubthemes.themes.features import Features
from pubthemes.themes.stop_words import StopWords

IDEAL_WORDS = 5
_LONGEST_TERM = 2
"""The EM runs see words and word pairs, so Equation 3 does too."""
_MOST_PAPERS = 400
"""A larger theme offers the titles of an even sample, so that it costs no more time."""

SpanFilter = Callable[[Headline, range], bool]


def equation_3_titles(features: Features, scope: Scope, settings: Settings) -> Iterator[Option]:
    """A theme's candidates that are true of most of it, best first."""
    gains = term_gains(features.corpus, scope.rows, settings.subject_terms)
    papers = even_sample(scope.rows, _MOST_PAPERS).tolist()
    lines = [line for paper in papers for line in headlines(features.records[paper])]
    speller = Speller.of(features.records, scope.sample)
    parser = load_parser(settings.parser)
    for line, span, score in best_candidates(
        lines, gains, parser, _truth_filter(scope, features.stop_words)
    ):
        start = span.start + (line.tokens[span.start].text.lower() in ARTICLES)
        yield Option(speller.respell(line.quote(start, span.stop), line.text), line.paper, score)


def _truth_filter(scope: Scope, stop_words: StopWords) -> SpanFilter:
    """Not in the paper: a span names a subject, and most papers mention each that it names."""

    @cache
    def is_true(keys: Keys) -> bool:
        share = scope.fit(scope.evidence.of_phrase(keys)).share
        return share >= MOST and not stop_words.blocks(" ".join(keys))

    def passes(line: Headline, span: range) -> bool:
        tokens = line.tokens[span.start : span.stop]
        first, last = tokens[tokens[0].text.lower() in ARTICLES and len(tokens) > 1], tokens[-1]
        # With the untrue words gone, the term for length would pad a title with "was not".
        if any(token.breaks or STOP_WORDS.issuperset(token.keys) for token in (first, last)):
            return False
        runs = groupby(tokens, lambda token: token.breaks)
        phrases = [sum((token.keys for token in run), ()) for between, run in runs if not between]
        return not all(map(is_vague, phrases)) and all(map(is_true, phrases))

    return passes


def term_gains(corpus: Corpus, members: np.ndarray, subject_terms: int) -> dict[str, float]:
    """What each term adds to Equation 3: log(tf alpha) if it is in U, and -log(tf) if not."""
    is_term = corpus.lengths <= _LONGEST_TERM
    alpha = alphas(corpus, members) * is_term
    found = np.flatnonzero(alpha > 0)
    subject = set(found[np.argsort(-alpha[found], kind="stable")[:subject_terms]].tolist())
    tf = corpus.in_title[members].sum(axis=0)
    if not tf.any():
        tf = corpus.counts[members].sum(axis=0)
    return {
        corpus.terms[term]: log(tf[term] * alpha[term]) if term in subject else -log(tf[term])
        for term in np.flatnonzero(tf * is_term).tolist()
    }


def scored_spans(line: Headline, gains: Mapping[str, float]) -> Iterator[tuple[float, range]]:
    """Each n-gram of up to 20 words (rule i), with Equation 3 less (words - 5)^2."""
    ending_at: list[list[tuple[int, str]]] = [[] for _ in line.tokens]
    for term, first, last in _terms(line):
        if term in gains:
            ending_at[last].append((first, term))
    for start in range(len(line.tokens)):
        seen: set[str] = set()
        score, words = 0.0, 0
        for last in range(start, len(line.tokens)):
            words += bool(line.tokens[last].keys)
            if words > MAX_WORDS:
                break
            for first, term in ending_at[last]:
                if first >= start and term not in seen:
                    seen.add(term)
                    score += gains[term]
            yield score - (words - IDEAL_WORDS) ** 2, range(start, last + 1)


def _terms(line: Headline) -> Iterator[tuple[str, int, int]]:
    """Each word and word pair, with the tokens that it starts and ends in."""
    words = [(key, at) for at, token in enumerate(line.tokens) for key in token.keys or ("",)]
    yield from ((key, at, at) for key, at in words)
    yield from ((f"{one} {two}", first, last) for (one, first), (two, last) in pairwise(words))


def best_candidates(
    lines: Sequence[Headline], gains: Mapping[str, float], parser: Parser, passes: SpanFilter
) -> Iterator[tuple[Headline, range, float]]:
    """The candidates that pass a filter, best first, with their scores.

    A headline waits in the queue under the most that it could score, is cut into spans when it
    reaches the top, and is only parsed when one of those does. The order is the same as if every
    headline had been parsed.
    """
    queue = [(-_ceiling(line, gains), index, 0, 0) for index, line in enumerate(lines)]
    heapq.heapify(queue)
    while queue:
        cost, index, start, stop = heapq.heappop(queue)
        line, span = lines[index], range(start, stop)
        if not span:
            for score, part in scored_spans(line, gains):
                heapq.heappush(queue, (-round(score, 9), index, part.start, part.stop))
        elif passes(line, span) and is_candidate(parser(taggable(line)), span):
            yield line, span, -cost


def _ceiling(line: Headline, gains: Mapping[str, float]) -> float:
    terms = {term for term, _, _ in _terms(line)}
    return round(fsum(max(gains.get(term, 0), 0) for term in terms), 9)
