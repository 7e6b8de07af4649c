import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from reviewing import FIRST
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from pubthemes.records import Record
from pubthemes.screening import Ranker
from pubthemes.screening.kernel import kernel_of
from pubthemes.screening.ranker import _ridge
from pubthemes.text.tokens import chunk_keys

SUBJECT = np.array([paper.label == FIRST[0].label for paper in FIRST])


def square(kernel):
    return np.array([kernel.times(one) for one in np.eye(len(kernel.own))])


def literal_kernel(records):
    def words(text):
        keys = [key for chunk in text.split() for key in chunk_keys(chunk)]
        return [re.sub(r"\d+", "0", key) if key[0].isdigit() else key for key in keys]

    def terms(texts):
        each = list(map(words, texts))
        return [term for w in each for term in [*w, *map(" ".join, pairwise(w))]]

    def damped(items):
        counter = CountVectorizer(analyzer=list, dtype=float)
        counts = counter.fit_transform(items)
        counts.data = 1 + np.log(counts.data)
        return counts, counter.get_feature_names_out()

    def cosines(counts):
        rows = TfidfTransformer().fit_transform(counts)
        return (rows @ rows.T).toarray()

    def parts(word):
        plain = word[0].isalpha() and " " not in word
        return [f"<{word}>"[at : at + 5] for at in range(max(1, len(word) - 2)) if plain]

    counts, names = damped([terms([r.title, r.title, r.abstract]) for r in records])
    titles, _ = damped([terms([r.title]) for r in records])
    by_parts = counts @ CountVectorizer(analyzer=parts).fit_transform(names)
    abstracts = [words(r.abstract) for r in records]
    density = np.sqrt([sum(w[0].isdigit() for w in a) / (len(a) + 40) for a in abstracts])
    standard = (density - density.mean()) / density.std()
    bell = np.exp(-((standard[:, None] - standard) ** 2) / 2)
    return 0.55 * cosines(counts) + 0.15 * cosines(titles) + 0.3 * cosines(by_parts) + 0.02 * bell


def test_the_factors_multiply_to_the_literal_kernel():
    records = [replace(p, abstract=p.abstract + " 1.5%" * (n % 7)) for n, p in enumerate(FIRST)]
    assert square(kernel_of(records)) == pytest.approx(literal_kernel(records), abs=1e-3)


def test_few_steps_come_close_to_the_exact_regression():
    kernel, labels = kernel_of(FIRST), np.where(SUBJECT, 1, -1)
    cost = np.where(SUBJECT, 12 / SUBJECT.sum(), 1 / (~SUBJECT).sum()) * 0.2 * len(FIRST) / 13
    exact = np.linalg.solve(square(kernel) + 1 + np.diag(1 / (2 * cost)), labels)
    assert _ridge(kernel, labels) == pytest.approx(exact / np.abs(exact[SUBJECT]).sum(), abs=5e-3)


@pytest.mark.parametrize("excluded", [0, 1, 30])
def test_the_papers_on_a_known_subject_come_first(excluded):
    labels = np.zeros(len(FIRST), int)
    labels[np.flatnonzero(SUBJECT)[:3]] = 1
    labels[np.flatnonzero(~SUBJECT)[:excluded]] = -1
    rows, scores = Ranker(FIRST).order(labels)
    assert sorted(rows) == np.flatnonzero(labels == 0).tolist()
    assert SUBJECT[rows[: SUBJECT.sum() - 3]].all()
    assert (np.diff(scores) <= 0).all()


def test_exclusions_alone_send_their_subject_last():
    labels = -(SUBJECT & (np.cumsum(SUBJECT) <= 3)).astype(int)
    assert SUBJECT[Ranker(FIRST).order(labels)[0][-10:]].all()


def test_only_the_title_and_abstract_count():
    labels = np.array([1, -1] + [0] * (len(FIRST) - 2))
    bare = [Record(str(n), paper.title, paper.abstract) for n, paper in enumerate(FIRST)]
    told = [
        replace(paper, mesh=(paper.label,), keywords=(paper.label,), extra={"kept": paper.label})
        for paper in FIRST
    ]
    assert Ranker(bare).scores(labels).tolist() == Ranker(told).scores(labels).tolist()


@pytest.mark.parametrize("texts", [["", "", ""], ["one", "", "2"], ["same", "same", "same"]])
def test_papers_with_next_to_no_text(texts):
    ranker = Ranker([Record(str(n), text) for n, text in enumerate(texts)])
    for labels in ([0, 0, 0], [1, 0, 0], [1, -1, 0], [1, -1, 1]):
        assert np.isfinite(ranker.scores(np.array(labels))).all()
