"""Each expected value is worked out here from the textbook formula, or from printed tables, without SciPy."""

import math
import subprocess
import sys
from itertools import product
from statistics import NormalDist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from medgame.reporting import statistics as s
from medgame.reporting.estimate import Estimate, p_value, written

Z = 1.959964
T = {4: 2.776445105, 8: 2.306004}


def parts(estimate):
    return estimate.value, estimate.low, estimate.high


@pytest.mark.parametrize(("k", "n"), [(3, 10), (0, 5), (5, 5), (81, 263)])
def test_wilson_interval(k, n):
    centre, reach = (k + Z**2 / 2) / (n + Z**2), Z * math.sqrt(k * (n - k) / n + Z**2 / 4) / (n + Z**2)
    assert parts(s.proportion(k, n)) == approx((k / n, centre - reach, centre + reach), abs=1e-6)


def test_means_and_differences():
    reach = T[4] * math.sqrt(2.5 / 5)
    assert parts(s.mean([1, 2, 3, 4, 5])) == approx((3, 3 - reach, 3 + reach))
    assert parts(s.paired_difference([11, 22, 33, 44, 55], [10, 20, 30, 40, 50])) == approx(
        (3, 3 - reach, 3 + reach)
    )
    # Equal sizes and variances give Welch 8 degrees of freedom, and a constant group leaves the other's 4.
    assert parts(s.independent_difference([3, 4, 5, 6, 7], [1, 2, 3, 4, 5])) == approx(
        (2, 2 - T[8], 2 + T[8])
    )
    assert parts(s.independent_difference([1, 2, 3, 4, 5], [1, 1])) == approx((2, 2 - reach, 2 + reach))


def noncentral_t_below(t, freedom, centre, steps=4000):
    """P(Z + centre < t * sqrt(chi-squared / freedom)), by the midpoint rule."""
    total, width = 0, 80 / steps
    for x in ((step + 0.5) * width for step in range(steps)):
        density = x ** (freedom / 2 - 1) * math.exp(-x / 2) / 2 ** (freedom / 2) / math.gamma(freedom / 2)
        total += width * density * NormalDist().cdf(t * math.sqrt(x / freedom) - centre)
    return total


@pytest.mark.parametrize(
    ("effect", "second", "d", "correction", "scale", "freedom"),
    [
        (s.paired_effect, [2, 2, 2, 2, 2], 3 / math.sqrt(2.5), 0.79788, math.sqrt(5), 4),
        (s.independent_effect, [1, 2, 3, 4, 5], 2 / math.sqrt(2.5), 0.90270, math.sqrt(2.5), 8),
    ],
)
def test_effect_sizes(effect, second, d, correction, scale, freedom):
    g, low, high = parts(effect([3, 4, 5, 6, 7], second))
    assert g == approx(d * correction, abs=1e-4)
    tails = [noncentral_t_below(d * scale, freedom, bound * scale) for bound in (low, high)]
    assert tails == approx([0.975, 0.025], abs=1e-4)


def test_correlation():
    reach = Z / math.sqrt(2)
    expected = (0.8, math.tanh(math.atanh(0.8) - reach), math.tanh(math.atanh(0.8) + reach))
    assert parts(s.correlation([1, 2, 3, 4, 5], [2, 1, 4, 3, 5])) == approx(expected)
    assert s.correlation([1, 2, 3, 4, 500], [20, 1, 40, 30, 50], ranks=True).value == approx(0.8)


def test_eight_who_agree_give_one_in_256():
    for first in ([1] * 8, range(1, 9)):
        assert s.wilcoxon(first, [0] * 8, "greater") == s.SignedRanks(36, 1 / 256, 8, 0, exact=True)
    assert p_value(1 / 256) == "0.0039"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(5, 25), st.integers(5, 25)), min_size=1, max_size=9))
def test_wilcoxon_of_fifths_matches_a_count_in_whole_numbers(pairs):
    differences = [a - b for a, b in pairs if a != b]
    sizes = sorted(map(abs, differences))
    ranks = [sizes.index(abs(d)) + (sizes.count(abs(d)) + 1) / 2 for d in differences]
    observed = sum(rank for rank, d in zip(ranks, differences, strict=True) if d > 0)
    sums = [sum(chosen) for chosen in product(*[(0, rank) for rank in ranks])]
    above, below = sum(w >= observed for w in sums) / len(sums), sum(w <= observed for w in sums) / len(sums)
    first, second = [sum([0.2] * a) for a, _ in pairs], [b / 5 for _, b in pairs]
    for alternative, p in {
        "greater": above,
        "less": below,
        "two-sided": min(1, 2 * min(above, below)),
    }.items():
        expected = s.SignedRanks(observed, approx(p), len(ranks), len(pairs) - len(ranks), exact=True)
        assert s.wilcoxon(first, second, alternative) == (expected if ranks else None)


def test_many_ties_use_the_normal_approximation_and_say_so():
    # With every size tied it is the sign test: 12 of 16 is two standard deviations above 8.
    result = s.wilcoxon([1] * 12 + [-1] * 4, [0] * 16, "greater")
    assert (result.p, result.exact) == (approx(1 - NormalDist().cdf(2)), False)


def test_what_a_sample_cannot_support_is_none():
    nearly_constant = [0.1 + 0.2, 0.3, 0.3, 0.3]
    assert s.proportion(0, 0) is s.mean([]) is s.independent_difference([], [1]) is None
    assert s.mean([2]) == Estimate(2, None, None, 1)
    assert s.mean(nearly_constant).low is s.independent_difference([1], [2, 3]).low is None
    assert s.correlation(nearly_constant, [1, 2, 3, 4]) is s.correlation([1, 2], [2, 1]) is None
    assert s.correlation([1, 2, 3, 4], [2, 4, 6, 8]).low is None
    assert s.paired_effect(nearly_constant, [0] * 4) is s.independent_effect([1, 1], [2, 2]) is None
    assert s.paired_effect([1, 1, 1.000001], [0, 0, 0]).low is None


@pytest.mark.filterwarnings("error")
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(*[st.sampled_from([0, 0.1 + 0.2, 0.3, 1, 1.001, 100])] * 2), max_size=6))
def test_no_figure_is_ever_nan(pairs):
    first, second = [a for a, _ in pairs], [b for _, b in pairs]
    for measure in (
        s.paired_difference,
        s.independent_difference,
        s.paired_effect,
        s.independent_effect,
        s.correlation,
    ):
        if estimate := measure(first, second):
            assert all(part is None or math.isfinite(part) for part in parts(estimate))
            assert estimate.low is None or estimate.low < estimate.high


def test_how_figures_are_written():
    assert written(Estimate(-0.001, -0.5, 0.25, 9)) == "0.00 (−0.50 to 0.25)"
    assert (written(Estimate(0.5, None, None, 1), ".0%"), written(None), p_value(1e-9)) == (
        "50%",
        "–",
        "< 0.0001",
    )


def test_importing_loads_no_scipy():
    code = "from medgame.reporting import charts, spreadsheet, statistics"
    subprocess.run(
        [sys.executable, "-c", f"{code}; import sys; sys.exit('scipy' in sys.modules)"], check=True
    )
