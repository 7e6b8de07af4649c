from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from pubthemes.screening import Decision
from pubthemes.screening.stopping import p_value, stopping_test


def log_of(labels):
    return [Decision("", bool(label), ranked=True) for label in labels]


def literal_p(labels, remaining, recall):
    found, values = sum(labels), []
    for draws in range(1, len(labels) + 1):
        seen = sum(labels[-draws:])
        relevant = int(found / Fraction(str(recall))) + 1 - (found - seen)
        urn = remaining + draws
        values.append(hypergeom.cdf(seen, urn, relevant, draws) if relevant <= urn else 0)
    return min(values)


@given(
    st.lists(st.sampled_from([0, 0, 0, 1]), min_size=1, max_size=80),
    st.integers(0, 60),
    st.sampled_from([0.7, 0.8, 0.95]),
)
def test_it_is_the_published_test(labels, remaining, recall):
    p = p_value(log_of(labels), sum(labels), remaining, recall)
    assert p == pytest.approx(literal_p(labels, remaining, recall), abs=1e-9)


def test_it_says_how_many_more_exclusions_allow_a_stop():
    labels = [1, 0] * 60 + [0] * 100
    test = stopping_test(log_of(labels), 60, 500, 0.95, 0.95)
    assert not test.can_stop and test.p > 0.05

    def after(more):
        return stopping_test(log_of(labels + [0] * more), 60, 500 - more, 0.95, 0.95).can_stop

    assert after(test.more) and not after(test.more - 1)


def test_decisions_out_of_order_never_help():
    log, aside = log_of([1] * 40 + [0] * 100), [Decision("", False)] * 200
    before = p_value(log, 40, 300, 0.95)
    assert p_value(log + aside, 40, 100, 0.95) == pytest.approx(before)
    assert p_value([*log, Decision("", True)], 41, 299, 0.95) > before
