"""Estimates with 95% intervals, and tests. What a sample cannot support is None, never NaN.

SciPy takes a second to load, so each function imports it when called.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev, variance
from typing import Literal

from medgame.reporting.estimate import Estimate

Sample = Sequence[float]
# 4.2 - 4.0 and 3.6 - 3.4 differ in the sixteenth place, which would break a tie or hide a zero.
_PLACES = 9
_TAIL = 0.025
# Past this a sample is all but constant, and SciPy's search for the bounds of its effect may never end.
_LARGEST_T = 1000
# The most differences for which SciPy counts every pattern of signs, without ties and with them.
_EXACT, _EXACT_WITH_TIES = 50, 13


@dataclass(frozen=True)
class SignedRanks:
    statistic: float
    """The sum of the ranks of the positive differences."""
    p: float
    n: int
    """The pairs that differ."""
    zeros: int
    exact: bool
    """False where p comes from the normal approximation."""


def proportion(successes: int, trials: int) -> Estimate | None:
    """With Wilson's interval."""
    from scipy import stats

    if not trials:
        return None
    low, high = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    return Estimate(successes / trials, float(low), float(high), trials)


def mean(values: Sample) -> Estimate | None:
    """With Student's t interval."""
    if not values:
        return None
    error = stdev(values) / math.sqrt(len(values)) if _varies(values) else None
    return _t_interval(fmean(values), error, len(values) - 1, len(values))


def paired_difference(first: Sample, second: Sample) -> Estimate | None:
    """The mean of first minus second."""
    return mean(_differences(first, second))


def independent_difference(first: Sample, second: Sample) -> Estimate | None:
    """The first mean minus the second, with Welch's interval."""
    if not (first and second):
        return None
    value, n = fmean(first) - fmean(second), len(first) + len(second)
    if not _comparable(first, second):
        return Estimate(value, None, None, n)
    a, b = variance(first) / len(first), variance(second) / len(second)
    freedom = (a + b) ** 2 / (a**2 / (len(first) - 1) + b**2 / (len(second) - 1))
    return _t_interval(value, math.sqrt(a + b), freedom, n)


def paired_effect(first: Sample, second: Sample) -> Estimate | None:
    """Hedges' g of paired differences: their mean over their standard deviation."""
    differences = _differences(first, second)
    n = len(differences)
    if n < 3 or not _varies(differences):
        return None
    return _effect(fmean(differences) / stdev(differences), math.sqrt(n), n - 1, n)


def independent_effect(first: Sample, second: Sample) -> Estimate | None:
    """Hedges' g of two groups: the difference of their means over the pooled standard deviation."""
    if not _comparable(first, second):
        return None
    a, b = len(first), len(second)
    pooled = math.sqrt(((a - 1) * variance(first) + (b - 1) * variance(second)) / (a + b - 2))
    return _effect((fmean(first) - fmean(second)) / pooled, math.sqrt(a * b / (a + b)), a + b - 2, a + b)


def correlation(first: Sample, second: Sample, *, ranks: bool = False) -> Estimate | None:
    """Pearson's r with Fisher's interval or, of ranks, Spearman's rho with Fieller's."""
    from scipy import stats

    n = len(_differences(first, second))
    if n < 3 or not (_varies(first) and _varies(second)):
        return None
    measure = stats.spearmanr if ranks else stats.pearsonr
    r = float(measure(_rounded(first), _rounded(second)).statistic)
    if n == 3 or round(abs(r), _PLACES) == 1:
        return Estimate(r, None, None, n)
    reach = stats.norm.isf(_TAIL) * math.sqrt((1.06 if ranks else 1) / (n - 3))
    return Estimate(r, math.tanh(math.atanh(r) - reach), math.tanh(math.atanh(r) + reach), n)


def wilcoxon(
    first: Sample, second: Sample, alternative: Literal["two-sided", "greater", "less"] = "two-sided"
) -> SignedRanks | None:
    """The paired signed-rank test. `greater` asks whether first is higher. Equal pairs are left out."""
    from scipy import stats

    differences = [difference for difference in _differences(first, second) if difference]
    n = len(differences)
    if not n:
        return None
    ranks = stats.rankdata([abs(difference) for difference in differences])
    signed = [math.copysign(rank, difference) for rank, difference in zip(ranks, differences, strict=True)]
    tied = len(set(ranks)) < n
    exact = n <= (_EXACT_WITH_TIES if tied else _EXACT)
    if tied and exact:
        # What `stats.wilcoxon` does with ties, but for all the signs at once, where it takes seconds.
        result = stats.permutation_test(
            [signed], lambda each, axis: each.sum(axis), permutation_type="samples", alternative=alternative
        )
    else:
        result = stats.wilcoxon(
            differences, alternative=alternative, method="exact" if exact else "asymptotic"
        )
    return SignedRanks(sum(max(0, rank) for rank in signed), float(result.pvalue), n, len(first) - n, exact)


def _rounded(values: Sample) -> list[float]:
    return [round(float(value), _PLACES) for value in values]


def _differences(first: Sample, second: Sample) -> list[float]:
    return _rounded([a - b for a, b in zip(first, second, strict=True)])


def _varies(values: Sample) -> bool:
    return len(set(_rounded(values))) > 1


def _comparable(first: Sample, second: Sample) -> bool:
    return min(len(first), len(second)) > 1 and (_varies(first) or _varies(second))


def _t_interval(value: float, error: float | None, freedom: float, n: int) -> Estimate:
    from scipy import stats

    if error is None:
        return Estimate(value, None, None, n)
    reach = float(stats.t.isf(_TAIL, freedom)) * error
    return Estimate(value, value - reach, value + reach, n)


def _effect(d: float, scale: float, freedom: int, n: int) -> Estimate:
    """Correct d for small samples, and bound the true effect exactly, by the noncentral t distribution."""
    from scipy import special

    unbiased = (
        d * math.exp(math.lgamma(freedom / 2) - math.lgamma((freedom - 1) / 2)) / math.sqrt(freedom / 2)
    )
    if abs(d * scale) > _LARGEST_T:
        return Estimate(unbiased, None, None, n)
    low, high = (float(special.nctdtrinc(freedom, tail, d * scale)) / scale for tail in (1 - _TAIL, _TAIL))
    return Estimate(unbiased, low, high, n)
