"""Krippendorff's alpha and Kendall's tau, with intervals from resampling whole cases."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from medgame.reporting.estimate import Estimate

T = TypeVar("T")
RESAMPLES = 2000
FEWEST_CASES = 5
"""Fewer give an interval that only looks like one."""
_PLACES = 9

Sums = tuple[int, float, float, float]


def unit_sums(scores: Sequence[float]) -> Sums:
    """What alpha needs of one unit: its scores' count, sum, sum of squares, and share of the disagreement."""
    count, total, squares = len(scores), sum(scores), sum(score * score for score in scores)
    if count < 2:
        return 0, 0, 0, 0
    return count, total, squares, (count * squares - total * total) / (count - 1)


def alpha(units: Iterable[Sums]) -> float | None:
    """With the interval metric. It allows any number of raters, and blanks. None if no score varies."""
    count, total, squares, within = map(sum, zip((0, 0, 0, 0), *units, strict=True))
    between = round(count * squares - total * total, _PLACES // 2)
    return 1 - (count - 1) * within / between if between > 0 else None


def pair_orders(first: Sequence[float], second: Sequence[float]) -> list[tuple[int, int]]:
    """For each pair of places, which is the higher in each list: 1, -1, or 0 for a tie."""

    def sign(difference: float) -> int:
        return (round(difference, _PLACES) > 0) - (round(difference, _PLACES) < 0)

    pairs = combinations(zip(first, second, strict=True), 2)
    return [(sign(one[0] - other[0]), sign(one[1] - other[1])) for one, other in pairs]


def tau(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Kendall's tau-b. None if either list is all ties."""
    orders = pair_orders(first, second)
    untied = sum(abs(a) for a, _ in orders) * sum(abs(b) for _, b in orders)
    return sum(a * b for a, b in orders) / math.sqrt(untied) if untied else None


def bootstrap(cases: Sequence[T], statistic: Callable[[Sequence[T]], float | None]) -> Estimate | None:
    """The percentile interval. It is left out if the statistic is undefined in over 5% of resamples."""
    value = statistic(cases)
    if value is None:
        return None
    dice = random.Random(0)
    draws = (statistic(dice.choices(cases, k=len(cases))) for _ in range(RESAMPLES))
    values = sorted(draw for draw in draws if draw is not None) if len(cases) >= FEWEST_CASES else []
    if len(values) < 0.95 * RESAMPLES:
        return Estimate(value, None, None, len(cases))
    tail = round(0.025 * len(values))
    return Estimate(value, values[tail], values[-1 - tail], len(cases))
