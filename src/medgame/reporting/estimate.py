"""A figure with its interval, and how reports write one."""

from dataclasses import dataclass

MISSING = "–"


@dataclass(frozen=True)
class Estimate:
    """`low` and `high` bound a 95% interval. They are None where the sample is too small or constant."""

    value: float
    low: float | None
    high: float | None
    n: int


def number(value: float | None, style: str = ".2f") -> str:
    """`style` is a format specification, such as `.0%` or `+.1f`."""
    if value is None:
        return MISSING
    return format(value, style.replace(".", "z.")).replace("-", "−")


def interval(estimate: Estimate | None, style: str = ".2f") -> str:
    if estimate is None or estimate.low is None:
        return MISSING
    return f"{number(estimate.low, style)} to {number(estimate.high, style)}"


def written(estimate: Estimate | None, style: str = ".2f") -> str:
    """Such as "0.62 (0.41 to 0.79)"."""
    if estimate is None:
        return MISSING
    value = number(estimate.value, style)
    return value if estimate.low is None else f"{value} ({interval(estimate, style)})"


def p_value(p: float | None) -> str:
    return "< 0.0001" if p is not None and p < 0.0001 else number(p, ".4f")
