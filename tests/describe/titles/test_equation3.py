"""Equation 3 against a literal version of it."""

from itertools import pairwise
from math import log, prod

import numpy as np
import pytest
from synthetic import papers

from pubthemes.concepts.finder import Finder
from pubthemes.describe.terms import alphas
from pubthemes.describe.titles import Titler
from pubthemes.describe.titles.equation3.grammar import load_parser, taggable
from pubthemes.describe.titles.equation3.rules import is_candidate
from pubthemes.describe.titles.equation3.score import best_candidates, scored_spans, term_gains
from pubthemes.describe.titles.headlines import Headline
from pubthemes.settings import Settings
from pubthemes.themes.features import Features

RECORDS = papers(120)
FEATURES = Features.of(RECORDS, Finder().table(RECORDS))
CORPUS = FEATURES.corpus
THEMES = [np.arange(first, 120, 6) for first in range(6)]


def equation_3(members):
    alpha = dict(zip(CORPUS.terms, alphas(CORPUS, members), strict=True))
    alpha = {term: value for term, value in alpha.items() if term.count(" ") < 2}
    subject = sorted(alpha, key=lambda term: -alpha[term])[:30]
    tf = dict(zip(CORPUS.terms, CORPUS.in_title[members].toarray().sum(axis=0), strict=True))

    def score(text):
        words = [key for token in Headline.of(text).tokens for key in token.keys or ("",)]
        terms = {*words, *map(" ".join, pairwise(words))} & alpha.keys()
        above = prod(tf[term] * alpha[term] for term in terms if term in subject)
        below = prod(int(tf[term]) for term in terms if term not in subject)
        return log(above / below) - (len([word for word in words if word]) - 5) ** 2

    return score


@pytest.mark.parametrize("members", THEMES[:3])
def test_every_span_gets_the_score_of_equation_3(members):
    gains, score = term_gains(CORPUS, members, 30), equation_3(members)
    for paper in members:
        sentence = Headline.of(RECORDS[paper].title)
        spans = list(scored_spans(sentence, gains))
        assert len(spans) == len(sentence.tokens) * (len(sentence.tokens) + 1) / 2
        for found, span in spans:
            assert found == pytest.approx(score(sentence.quote(span.start, span.stop)))


@pytest.mark.parametrize("members", THEMES)
def test_the_queue_finds_the_best_candidate(members):
    score, parser = equation_3(members), load_parser(None)
    lines = [Headline.of(RECORDS[paper].title) for paper in members]
    best = max(
        score(line.quote(span.start, span.stop))
        for line in lines
        for _, span in scored_spans(line, {})
        if is_candidate(parser(taggable(line)), span)
    )
    found = best_candidates(lines, term_gains(CORPUS, members, 30), parser, lambda *_: True)
    assert next(found)[2] == pytest.approx(best)


def test_the_title_is_a_stretch_of_the_paper_that_it_names():
    titles = Titler(FEATURES, Settings(titler="equation-3")).themes(THEMES)
    for title, members in zip(titles, THEMES, strict=True):
        (source,) = (RECORDS[paper] for paper in members if RECORDS[paper].id == title.paper)
        assert title.text.lower() in source.title.lower()
