"""Equation 3 against a literal version of it."""

from itertools import pairwise
from math import log, prod

import numpy as np
import pytest
from synthetic import papers

from pubthemes.describe.terms import alphas
from pubthemes.describe.titles import title_themes
from pubthemes.describe.titles.grammar import load_parser, taggable
from pubthemes.describe.titles.published import scored_spans, term_gains
from pubthemes.describe.titles.rules import is_candidate
from pubthemes.describe.titles.sentence import sentence_of
from pubthemes.settings import Settings
from pubthemes.text.corpus import build_corpus

RECORDS = papers(120)
CORPUS = build_corpus(RECORDS)
THEMES = [np.arange(first, 120, 6) for first in range(6)]


def equation_3(members):
    alpha = dict(zip(CORPUS.terms, alphas(CORPUS, members), strict=True))
    alpha = {term: value for term, value in alpha.items() if term.count(" ") < 2}
    subject = sorted(alpha, key=lambda term: -alpha[term])[:30]
    tf = dict(zip(CORPUS.terms, CORPUS.in_title[members].toarray().sum(axis=0), strict=True))

    def score(text):
        words = sentence_of(text).words
        terms = {*words, *map(" ".join, pairwise(words))} & alpha.keys()
        above = prod(tf[term] * alpha[term] for term in terms if term in subject)
        below = prod(int(tf[term]) for term in terms if term not in subject)
        return log(above / below) - (len([word for word in words if word]) - 5) ** 2

    return score


@pytest.mark.parametrize("members", THEMES[:3])
def test_every_span_gets_the_score_of_equation_3(members):
    gains, score = term_gains(CORPUS, members, 30), equation_3(members)
    for paper in members:
        sentence = sentence_of(RECORDS[paper].title)
        spans = list(scored_spans(sentence, gains))
        assert len(spans) == len(sentence.tokens) * (len(sentence.tokens) + 1) / 2
        for found, span in spans:
            assert found == pytest.approx(score(sentence.quote(span)))


def test_the_title_is_the_best_candidate_and_names_its_paper():
    titles = title_themes(RECORDS, CORPUS, THEMES, Settings(method="pav-em"))
    for title, members in zip(titles, THEMES, strict=True):
        score, sentences = equation_3(members), [sentence_of(RECORDS[p].title) for p in members]
        best = max(
            score(sentence.quote(span))
            for sentence in sentences
            for _, span in scored_spans(sentence, {})
            if is_candidate(load_parser(None)(taggable(sentence)), span)
        )
        assert score(title.text) == pytest.approx(best)
        (source,) = (RECORDS[p] for p in members if RECORDS[p].id == title.source)
        assert title.text.lower() in source.title.lower()
