"""The title of section 2.3 in Kim, Yeganova and Wilbur: the candidate that scores best."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import fsum, log

import numpy as np

from pubthemes.describe.terms import alphas
from pubthemes.describe.titles.evidence import MOST_PAPERS, even_sample
from pubthemes.describe.titles.grammar import taggable
from pubthemes.describe.titles.library import Library, headlines
from pubthemes.describe.titles.parse import ARTICLES, Parser
from pubthemes.describe.titles.rules import MAX_WORDS, is_candidate
from pubthemes.describe.titles.sentence import Sentence
from pubthemes.describe.titles.spelling import Speller
from pubthemes.text.corpus import Corpus

IDEAL_WORDS = 5
_LONGEST_TERM = 2
"""The EM runs see words and word pairs, so Equation 3 does too."""
_ABSTRACTS_FOR_SPELLING = 40


def wordings(
    library: Library, members: np.ndarray, subject_terms: int, longest: int = MAX_WORDS
) -> Iterator[tuple[str, str]]:
    """A theme's candidates of up to `longest` words, best first, each with its paper's id."""
    gains = term_gains(library.corpus, members, subject_terms)
    papers = even_sample(members, MOST_PAPERS).tolist()
    sentences = [sentence for paper in papers for sentence in headlines(library.records[paper])]
    speller = Speller(library.records[p].abstract for p in papers[:_ABSTRACTS_FOR_SPELLING])
    for sentence, span in best_candidates(sentences, gains, library.parser, longest):
        shown = span[1:] if sentence.tokens[span[0]].lower() in ARTICLES else span
        yield speller.respell(sentence.quote(shown or span), sentence.text), sentence.record.id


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


def scored_spans(
    sentence: Sentence, gains: Mapping[str, float], longest: int = MAX_WORDS
) -> Iterator[tuple[float, range]]:
    """Each n-gram of up to 20 words (rule i), with Equation 3 less (words - 5)^2."""
    ending_at = _terms_ending_at(sentence, gains)
    is_word = [token[0].isalnum() for token in sentence.tokens]
    for start in range(len(is_word)):
        seen: set[str] = set()
        score, words = 0.0, 0
        for last in range(start, len(is_word)):
            words += is_word[last]
            if words > longest:
                break
            for first, term in ending_at[last]:
                if first >= start and term not in seen:
                    seen.add(term)
                    score += gains[term]
            yield score - (words - IDEAL_WORDS) ** 2, range(start, last + 1)


def _terms_ending_at(sentence: Sentence, gains: Mapping[str, float]) -> list[list[tuple[int, str]]]:
    """For each token, the terms that end in it, with the token that each starts in."""
    ending_at: list[list[tuple[int, str]]] = [[] for _ in sentence.tokens]
    for last, token in enumerate(sentence.token_of):
        for first in range(max(last + 1 - _LONGEST_TERM, 0), last + 1):
            if (term := " ".join(sentence.words[first : last + 1])) in gains:
                ending_at[token].append((sentence.token_of[first], term))
    return ending_at


def best_candidates(
    sentences: Sequence[Sentence],
    gains: Mapping[str, float],
    parser: Parser,
    longest: int = MAX_WORDS,
) -> Iterator[tuple[Sentence, range]]:
    """The candidates, best first.

    A sentence waits in the queue under the most that it could score, is cut into spans when it
    reaches the top, and is only parsed when one of those does. The order is the same as if every
    sentence had been parsed.
    """
    queue = [(-_ceiling(sentence, gains), index, 0, 0) for index, sentence in enumerate(sentences)]
    heapq.heapify(queue)
    while queue:
        _, index, start, stop = heapq.heappop(queue)
        sentence, span = sentences[index], range(start, stop)
        if not span:
            for score, part in scored_spans(sentence, gains, longest):
                heapq.heappush(queue, (-round(score, 9), index, part.start, part.stop))
        elif is_candidate(parser(taggable(sentence)), span):
            yield sentence, span


def _ceiling(sentence: Sentence, gains: Mapping[str, float]) -> float:
    terms = {*sentence.words, *map(" ".join, pairwise(sentence.words))}
    return round(fsum(max(gains.get(term, 0), 0) for term in terms), 9)
