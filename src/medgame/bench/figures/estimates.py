"""Figures from samples. The case is the unit, since its replies and tasks are not independent."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean, stdev

from scipy import stats

from medgame.bench.cases import BenchCase
from medgame.bench.figures.metrics import Metric
from medgame.bench.figures.samples import RunSamples, Sample, TrackSamples
from medgame.bench.judging.rubrics import HIGHEST, LOWEST
from medgame.reporting import statistics
from medgame.reporting.estimate import Estimate

ALL = "all"
_BOUNDS = {"yes or no": (0, 1), "share": (0, 1), "amount": (0, math.inf), "score": (LOWEST, HIGHEST)}
_Z = 1.959964


@dataclass(frozen=True)
class Contrast:
    """The first sample less the second. `p` is two-sided, and None where nothing differs or varies."""

    metric: Metric
    first: Estimate
    second: Estimate
    difference: Estimate
    p: float | None


@dataclass(frozen=True)
class TrackFigures:
    samples: TrackSamples
    estimates: dict[Metric, dict[str, dict[str, Estimate]]]
    """By metric, author, and then `ALL` or a specialty."""
    pairs: dict[tuple[str, str], list[Contrast]]
    overlap: dict[str, list[Contrast]]
    """For each author, the flagged cases against the rest."""


def figures_of(run: RunSamples) -> list[TrackFigures]:
    return [_figures(samples, run.cases) for samples in run.tracks]


def _figures(track: TrackSamples, cases: Mapping[str, BenchCase]) -> TrackFigures:
    names = [author.name for author in track.authors]
    estimates = {
        metric: {author: dict(_by_specialty(metric, sample, cases)) for author, sample in samples.items()}
        for metric, samples in track.samples.items()
    }
    pairs = {pair: found for pair in combinations(reversed(names), 2) if (found := list(_pair(track, *pair)))}
    overlap = {name: found for name in names if (found := list(_overlap(track, name, cases)))}
    return TrackFigures(track, estimates, pairs, overlap)


def _by_specialty(
    metric: Metric, sample: Sample, cases: Mapping[str, BenchCase]
) -> Iterator[tuple[str, Estimate]]:
    yield ALL, estimate(metric, list(sample.values()))
    for specialty in sorted({cases[id].specialty for id in sample} - {ALL}):
        yield specialty, estimate(metric, [v for id, v in sample.items() if cases[id].specialty == specialty])


def _pair(track: TrackSamples, first: str, second: str) -> Iterator[Contrast]:
    for metric, samples in track.samples.items():
        a, b = samples.get(first, {}), samples.get(second, {})
        if shared := [id for id in a if id in b]:
            yield paired(metric, [a[id] for id in shared], [b[id] for id in shared])


def _overlap(track: TrackSamples, author: str, cases: Mapping[str, BenchCase]) -> Iterator[Contrast]:
    for metric, samples in track.samples.items():
        sample = samples.get(author, {})
        flagged, rest = (
            [v for id, v in sample.items() if cases[id].overlap == side] for side in (True, False)
        )
        if flagged and rest:
            yield unpaired(metric, flagged, rest)


def estimate(metric: Metric, values: Sequence[float]) -> Estimate:
    # A share that is 100% in every case has no spread, but is bounded as a run of successes is.
    if metric.kind == "yes or no" or (metric.kind == "share" and set(values) in ({0}, {1})):
        return _known(statistics.proportion(round(sum(values)), len(values)))
    return _within(_known(statistics.mean(values)), *_BOUNDS[metric.kind])


def paired(metric: Metric, first: Sequence[float], second: Sequence[float]) -> Contrast:
    if metric.kind == "yes or no":
        difference, p = _paired_shares(first, second)
    else:
        test = statistics.wilcoxon(first, second)
        difference, p = _known(statistics.paired_difference(first, second)), test.p if test else None
    return _contrast(metric, estimate(metric, first), estimate(metric, second), difference, p)


def unpaired(metric: Metric, first: Sequence[float], second: Sequence[float]) -> Contrast:
    a, b = estimate(metric, first), estimate(metric, second)
    p: float | None
    if metric.kind == "yes or no":
        counts = [[round(sum(sample)), len(sample) - round(sum(sample))] for sample in (first, second)]
        difference, p = _newcombe(a, b), float(stats.fisher_exact(counts).pvalue)
    else:
        difference = _known(statistics.independent_difference(first, second))
        p = None if difference.low is None else _welch(first, second)
    return _contrast(metric, a, b, difference, p)


def _paired_shares(first: Sequence[float], second: Sequence[float]) -> tuple[Estimate, float | None]:
    """Bonett and Price's interval, and McNemar's exact test."""
    n = len(first)
    won = sum(a > b for a, b in zip(first, second, strict=True))
    lost = sum(a < b for a, b in zip(first, second, strict=True))
    centre = (won - lost) / (n + 2)
    reach = _Z * math.sqrt(((won + lost + 2) / (n + 2) - centre**2) / (n + 2))
    p = float(stats.binomtest(won, won + lost).pvalue) if won + lost else None
    return Estimate((won - lost) / n, centre - reach, centre + reach, n), p


def _welch(first: Sequence[float], second: Sequence[float]) -> float:
    # Given the samples themselves, SciPy warns of one that is constant.
    moments = [each for sample in (first, second) for each in (fmean(sample), stdev(sample), len(sample))]
    return float(stats.ttest_ind_from_stats(*moments, equal_var=False).pvalue)


def _newcombe(a: Estimate, b: Estimate) -> Estimate:
    value = a.value - b.value
    below = math.hypot(a.value - (a.low or 0), (b.high or 0) - b.value)
    above = math.hypot((a.high or 0) - a.value, b.value - (b.low or 0))
    return Estimate(value, value - below, value + above, a.n + b.n)


def _contrast(metric: Metric, a: Estimate, b: Estimate, difference: Estimate, p: float | None) -> Contrast:
    low, high = _BOUNDS[metric.kind]
    return Contrast(metric, a, b, _within(difference, low - high, high - low), p)


def _within(found: Estimate, low: float, high: float) -> Estimate:
    if found.low is None or found.high is None:
        return found
    return replace(found, low=max(found.low, low), high=min(found.high, high))


def _known(found: Estimate | None) -> Estimate:
    assert found, "No sample is empty."
    return found
