"""The title of section 2.3 in Kim, Yeganova and Wilbur: the candidate that scores best."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from math import log

import numpy as np

from pubthemes.text.corpus import Corpus
from pubthemes.text.phrases import LONGEST
from pubthemes.themes.terms import alphas
from pubthemes.titles.grammar import taggable
from pubthemes.titles.parse import Parser
from pubthemes.titles.rules import MAX_WORDS, is_candidate
from pubthemes.titles.sentence import Sentence

IDEAL_WORDS = 5


def term_gains(corpus: Corpus, members: np.ndarray, subject_terms: int) -> dict[str, float]:
    """What each term adds to Equation 3: log(tf alpha) if it is in U, and -log(tf) if not."""
    alpha = alphas(corpus, members)
    found = np.flatnonzero(alpha > 0)
    subject = set(found[np.argsort(-alpha[found], kind="stable")[:subject_terms]].tolist())
    tf = corpus.in_title[members].sum(axis=0)
    if not tf.any():
        tf = corpus.counts[members].sum(axis=0)
    return {
        corpus.terms[term]: log(tf[term] * alpha[term]) if term in subject else -log(tf[term])
        for term in np.flatnonzero(tf).tolist()
    }


def scored_spans(sentence: Sentence, gains: Mapping[str, float]) -> Iterator[tuple[float, range]]:
    """Each n-gram of up to 20 words (rule i), with Equation 3 less (words - 5)^2."""
    ending_at = _terms_ending_at(sentence, gains)
    for start in range(len(sentence.keys)):
        seen: set[str] = set()
        score, words = 0.0, 0
        for last in range(start, len(sentence.keys)):
            words += bool(sentence.keys[last])
            if words > MAX_WORDS:
                break
            for first, term in ending_at[last]:
                if first >= start and term not in seen:
                    seen.add(term)
                    score += gains[term]
            yield score - (words - IDEAL_WORDS) ** 2, range(start, last + 1)


def _terms_ending_at(sentence: Sentence, gains: Mapping[str, float]) -> list[list[tuple[int, str]]]:
    """For each token, the terms that end in it, with the token that each starts in."""
    words = [(at, word) for at, key in enumerate(sentence.keys) for word in key.split(" ")]
    ending_at: list[list[tuple[int, str]]] = [[] for _ in sentence.keys]
    for index, (first, _) in enumerate(words):
        term = ""
        for last, word in words[index : index + LONGEST]:
            if not word:
                break
            term = f"{term} {word}".lstrip()
            if term in gains:
                ending_at[last].append((first, term))
    return ending_at


def best_candidates(
    sentences: Sequence[Sentence], gains: Mapping[str, float], parser: Parser
) -> Iterator[tuple[Sentence, range]]:
    """The candidates, best first.

    A score needs no tags, so spans are ranked first, and a sentence is only parsed when one of
    its spans reaches the top. The order is the same as if every sentence had been parsed.
    """
    queue = [
        (-round(score, 9), index, span.start, span.stop)
        for index, sentence in enumerate(sentences)
        for score, span in scored_spans(sentence, gains)
    ]
    heapq.heapify(queue)
    while queue:
        _, index, start, stop = heapq.heappop(queue)
        sentence, span = sentences[index], range(start, stop)
        if is_candidate(parser(taggable(sentence)), span):
            yield sentence, span
