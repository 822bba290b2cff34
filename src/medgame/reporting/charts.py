"""Small charts, as HTML with inline SVG. They need no script, stylesheet or `style` attribute.

Labels are HTML and positions are percentages, so text wraps and keeps its size on a phone. Every value is
also given as text. A page may restyle them through the classes `chart`, `chart-row` and `chart-mark`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

from medgame.reporting.estimate import Estimate, number, written

Tone = Literal["plain", "muted", "best", "acceptable", "poor", "harmful"]
# Each has a contrast of 3 to 1 or more on both the light page and the dark.
_COLOURS: dict[Tone, str] = {
    "plain": "#1a8f96",
    "muted": "#7d8996",
    "best": "#2b9659",
    "acceptable": "#4185d8",
    "poor": "#b97c14",
    "harmful": "#dc5252",
}
_FAINT = 'fill="currentColor" fill-opacity="0.1"'
_TEXT = 'fill="currentColor" font-size="12"'
_MARGIN = 2


@dataclass(frozen=True)
class Bar:
    label: str
    value: float | None
    text: str = ""
    """Shown in place of the formatted value."""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Point:
    label: str
    estimate: Estimate | None
    tone: Tone = "plain"


def bars(title: str, rows: Iterable[Bar], *, most: float = 1, style: str = ".0%") -> str:
    """Horizontal bars from 0 to `most`. The title is for screen readers: the page gives the heading."""
    drawn = []
    for bar in rows:
        shapes = f'<rect width="100%" height="10" rx="5" {_FAINT}/>'
        if bar.value:
            width = _percent(bar.value, 0, most)
            shapes += f'<rect width="{width:.1f}%" height="10" rx="5" {_mark(bar.tone)}/>'
        drawn.append(_row(bar.label, bar.text or number(bar.value, style), _svg(10, shapes)))
    return _group(title, drawn)


def points(
    title: str,
    rows: Sequence[Point],
    *,
    span: tuple[float, float] | None = None,
    reference: float | None = None,
    style: str = ".2f",
) -> str:
    """Estimates and their intervals on one axis, which fits them unless `span` fixes its ends."""
    low, high = span or _span(rows, reference)

    def x(value: float) -> str:
        return f"{_MARGIN + _percent(value, low, high) * (1 - _MARGIN / 50):.1f}%"

    track = f'<rect x="{_MARGIN}%" y="8" width="{100 - 2 * _MARGIN}%" height="2" {_FAINT}/>'
    ticks = {low: "start", high: "end"}
    if reference is not None:
        at = x(reference)
        track += f'<line x1="{at}" x2="{at}" y2="18" stroke="currentColor" stroke-dasharray="3 2"/>'
        if 15 < _percent(reference, low, high) < 85:
            ticks[reference] = "middle"
    drawn = []
    for point in rows:
        shapes, mark = track, _mark(point.tone)
        if estimate := point.estimate:
            if estimate.low is not None and estimate.high is not None:
                ends = f'x1="{x(estimate.low)}" x2="{x(estimate.high)}" y1="9" y2="9"'
                shapes += f'<line {ends} stroke="{_COLOURS[point.tone]}" stroke-width="3" {mark}/>'
            shapes += f'<circle cx="{x(estimate.value)}" cy="9" r="6" {mark}/>'
        drawn.append(_row(point.label, written(estimate, style), _svg(18, shapes)))
    axis = "".join(_text(x(tick), 12, number(tick, style), anchor) for tick, anchor in ticks.items())
    return _group(title, [*drawn, _svg(16, axis)])


def histogram(
    title: str, values: Iterable[float], *, low: float, high: float, bins: int = 10, unit: str = ""
) -> str:
    """Counts in equal bins. A bin holds its lower edge, and the end bins hold all that lies beyond them."""
    counts = [0] * bins
    for value in values:
        counts[min(int(round(_percent(value, low, high) * bins / 100, 9)), bins - 1)] += 1
    edges = [f"{round(low + (high - low) * place / bins, 6):g}" for place in range(bins + 1)]
    step, floor, shapes = 100 / bins, 118, ""
    for place, count in enumerate(counts):
        if count:
            height = max(2, round(100 * count / max(counts)))
            box = f'x="{(place + 0.06) * step:.1f}%" width="{0.88 * step:.1f}%" y="{floor - height}"'
            shapes += f'<rect {box} height="{height}" rx="2" {_mark("plain")}/>'
            shapes += _text(f"{(place + 0.5) * step:.1f}%", floor - height - 5, str(count), "middle")
    shapes += f'<rect y="{floor}" width="100%" height="1" fill="currentColor" fill-opacity="0.4"/>'
    for place in range(0, bins + 1, next(n for n in range(1, bins + 1) if bins % n == 0 and bins <= 6 * n)):
        anchor = {0: "start", bins: "end"}.get(place, "middle")
        shapes += _text(f"{place * step:.1f}%", floor + 17, edges[place] + unit * (place == bins), anchor)
    told = "; ".join(f"{edges[at]} to {edges[at + 1]}{unit}: {n}" for at, n in enumerate(counts) if n)
    label = escape(f"{title}. {told or 'No values'}.")
    size = f'width="100%" height="{floor + 22}"'
    return f'<svg class="chart" role="img" aria-label="{label}" {size}>{shapes}</svg>'


def _span(rows: Sequence[Point], reference: float | None) -> tuple[float, float]:
    ends = [end for row in rows if (e := row.estimate) for end in (e.value, e.low, e.high)]
    known = [end for end in [*ends, reference] if end is not None] or [0]
    return (min(known), max(known)) if min(known) < max(known) else (known[0] - 1, known[0] + 1)


def _percent(value: float, low: float, high: float) -> float:
    return min(100, max(0, 100 * (value - low) / (high - low))) if high > low else 0


def _mark(tone: Tone) -> str:
    return f'class="chart-mark chart-{tone}" fill="{_COLOURS[tone]}"'


def _text(x: str, y: int, text: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {_TEXT}>{escape(text)}</text>'


def _svg(height: int, shapes: str) -> str:
    return f'<svg aria-hidden="true" width="100%" height="{height}">{shapes}</svg>'


def _row(label: str, value: str, drawing: str) -> str:
    caption = f"<div><span>{escape(label)}</span> <b>{escape(value)}</b></div>"
    return f'<div class="chart-row">{caption}{drawing}</div>'


def _group(title: str, parts: list[str]) -> str:
    return f'<div class="chart" role="group" aria-label="{escape(title)}">{"".join(parts)}</div>'
