"""The comparisons that a report makes. They are fixed here, before any study sees its data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from medgame.reporting import statistics
from medgame.reporting.estimate import Estimate
from medgame.reporting.statistics import SignedRanks
from medgame.web.studies.design import Condition
from medgame.web.studies.records import Record

Measure = Callable[[Record, Condition], float | None]
Pair = tuple[Condition, Condition]
OVER_TEXT = (Condition.MULTIMODAL, Condition.TEXT)
OVER_REPORT = (Condition.MULTIMODAL, Condition.REPORT)
_PAIRS = (OVER_TEXT, OVER_REPORT, (Condition.TEXT, Condition.REPORT))


@dataclass(frozen=True)
class Comparison:
    name: str
    sizes: tuple[int, ...]
    """The number of pairs, or the size of each group."""
    difference: Estimate | None
    effect: Estimate | None
    one_sided: SignedRanks | None = None
    two_sided: SignedRanks | None = None


def quiz_gain(record: Record, condition: Condition) -> float | None:
    return record.gain if record.arm == (condition,) else None


def known(values: Iterable[float | None]) -> list[float]:
    return [value for value in values if value is not None]


def means(records: list[Record], measure: Measure) -> dict[Condition, Estimate | None]:
    return {each: statistics.mean(known(measure(record, each) for record in records)) for each in Condition}


def comparisons(records: list[Record], measure: Measure, *, paired: bool) -> dict[Pair, Comparison]:
    compare = _paired if paired else _independent
    return {
        (a, b): compare(f"{a.label} − {b.label.lower()}", [(measure(r, a), measure(r, b)) for r in records])
        for a, b in _PAIRS
    }


def after_and_before(name: str, records: list[Record]) -> Comparison:
    return _paired(name, [(record.after, record.before) for record in records])


def _paired(name: str, rows: list[tuple[float | None, float | None]]) -> Comparison:
    pairs = [(a, b) for a, b in rows if a is not None and b is not None]
    first, second = [a for a, _ in pairs], [b for _, b in pairs]
    return Comparison(
        name,
        (len(pairs),),
        statistics.paired_difference(first, second),
        statistics.paired_effect(first, second),
        statistics.wilcoxon(first, second, "greater"),
        statistics.wilcoxon(first, second),
    )


def _independent(name: str, rows: list[tuple[float | None, float | None]]) -> Comparison:
    first, second = known(a for a, _ in rows), known(b for _, b in rows)
    return Comparison(
        name,
        (len(first), len(second)),
        statistics.independent_difference(first, second),
        statistics.independent_effect(first, second),
    )
