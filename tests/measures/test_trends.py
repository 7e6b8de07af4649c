import numpy as np
from scipy.stats import false_discovery_control

from pubthemes.measures.significance import benjamini_hochberg
from pubthemes.measures.trends import find_trends


def trends(own, others, this_year=2030, first=2010):
    """For one theme with `own` papers in each year, beside `others`."""
    return find_trends(first + np.arange(len(own)), np.array([own, others]), this_year)


def direction(*arguments, **options):
    return trends(*arguments, **options).themes[0].direction


def test_a_steady_change_of_share_is_a_trend():
    rising = [5, 10, 15, 20, 25, 30]
    found = trends(rising, [100 - count for count in rising])
    assert (found.first, found.split, found.last) == (2010, 2013, 2015)
    assert (found.themes[0].earlier, found.themes[0].later) == (0.1, 0.25)
    assert found.themes[0].shares == (0.05, 0.1, 0.15, 0.2, 0.25, 0.3)
    assert found.themes[0].direction == "growing"
    assert direction(rising[::-1], [80] * 6) == "fading"


def test_growing_with_the_field_is_no_trend():
    assert direction([5, 10, 20, 40, 80], [50, 100, 200, 400, 800]) == ""


def test_one_special_issue_is_no_trend():
    assert direction([5, 5, 5, 5, 5, 5, 60, 5], [200] * 8) == ""


def test_an_unfinished_year_is_left_out():
    own = [10, 10, 10, 10, 10, 40]
    assert trends(own, [100] * 6, this_year=2015).last == 2014
    assert trends(own, [100] * 5 + [0]).last == 2014
    assert trends(own, [100] * 6).last == 2015


def test_too_few_years_give_nothing():
    assert trends([1, 20, 40], [50] * 3) is None
    assert find_trends(np.zeros(0), np.zeros((2, 0)), 2030) is None


def test_thin_years_share_a_period():
    assert trends([1] * 6, [1, 1, 40, 9, 24, 60]).periods == (
        (2010, 2013),
        (2014, 2014),
        (2015, 2015),
    )


def test_noise_is_seldom_called_a_trend():
    random = np.random.default_rng(0)
    tables = random.poisson(2, (200, 50, 20))
    found = [find_trends(np.arange(2000, 2020), table, 2030).themes for table in tables]
    assert sum(any(trend.direction for trend in themes) for themes in found) <= 10


def test_p_values_are_adjusted_as_scipy_does():
    p_values = np.random.default_rng(0).random(200) ** 4
    p_values[:40] = [0, 1, 0.03, 0.03] * 10
    assert np.array_equal(benjamini_hochberg(p_values), false_discovery_control(p_values))
