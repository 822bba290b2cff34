import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from medgame.bench.agreement.reliability import alpha, bootstrap, tau, unit_sums


def alpha_of(units):
    return alpha(map(unit_sums, units))


def test_alpha_is_krippendorffs_published_value():
    """Four observers and twelve units, from "Computing Krippendorff's Alpha-Reliability" (2011)."""
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = [[int(score) for score in unit if score != "."] for unit in zip(*observers, strict=True)]
    assert round(alpha_of(units), 3) == 0.849


@given(st.lists(st.lists(st.integers(10, 100).map(lambda n: n / 10), max_size=4), max_size=8))
def test_alpha_is_one_less_observed_over_expected_disagreement(units):
    paired = [unit for unit in units if len(unit) > 1]
    scores = [score for unit in paired for score in unit]
    if len(set(scores)) < 2:
        assert alpha_of(units) is None
        return
    observed = sum((a - b) ** 2 / (len(unit) - 1) for unit in paired for a in unit for b in unit)
    expected = sum((a - b) ** 2 for a in scores for b in scores) / (len(scores) - 1)
    assert alpha_of(units) == pytest.approx(1 - observed / expected, abs=1e-6)


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4)), min_size=2, max_size=7))
def test_tau_is_scipys(pairs):
    first, second = zip(*pairs, strict=True)
    expected = stats.kendalltau(first, second).statistic
    assert tau(first, second) == (None if math.isnan(expected) else pytest.approx(expected))


def test_the_bootstrap_interval_of_a_mean_is_near_the_normal_one():
    def mean(values):
        return sum(values) / len(values)

    estimate = bootstrap([0, 1] * 50, mean)
    assert (estimate.low, estimate.high) == pytest.approx((0.402, 0.598), abs=0.015)
    assert bootstrap([0, 1, 1, 0], mean).low is None
