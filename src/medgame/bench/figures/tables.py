"""The report's tables, as HTML. Every argument but a `Markup` is text."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from medgame.bench.figures.estimates import ALL, Contrast, TrackFigures
from medgame.bench.figures.metrics import Metric
from medgame.clinical.specialty import SPECIALTIES
from medgame.reporting.estimate import MISSING, Estimate, interval, number, p_value


class Markup(str):
    """HTML that needs no escaping."""


Row = Sequence[str]


def tag(name: str, *content: str, **attributes: object) -> Markup:
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    return Markup(f"<{name}{given}>{joined(content)}</{name}>")


def joined(parts: Iterable[str]) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else escape(part) for part in parts))


def table(label: str, heading: Row, groups: Iterable[tuple[str, Iterable[Row]]], kind: str = "") -> Markup:
    """A row's first cell names it. A group with no title has no heading."""
    parts = [tag("thead", tag("tr", *(tag("th", cell, scope="col") for cell in heading)))]
    for title, rows in groups:
        lines = [tag("tr", tag("th", title, scope="rowgroup", colspan=len(heading)))] if title else []
        lines += [
            tag("tr", tag("th", name, scope="row"), *(tag("td", c) for c in cells)) for name, *cells in rows
        ]
        parts.append(tag("tbody", *lines))
    scroller = {"role": "group", "aria_label": label, "tabindex": 0}
    return tag("div", tag("table", *parts), class_=f"table {kind}".strip(), **scroller)


def figure(found: Estimate | None, style: str, *, with_n: bool = True) -> str:
    if found is None:
        return MISSING
    spread = (
        interval(found, style) if found.low is not None else "no spread" if found.n > 1 else "no interval"
    )
    notes = [tag("span", spread), *([", ", tag("span", f"n = {found.n:,}")] if with_n else [])]
    return joined([tag("b", number(found.value, style)), " ", tag("small", *notes)])


def figures_table(label: str, figures: TrackFigures, metrics: list[Metric]) -> Markup:
    def row(metric: Metric) -> Row:
        found = figures.estimates[metric]
        return [metric.name, *(figure(found.get(name, {}).get(ALL), metric.style) for name in names)]

    names = _authors_with(figures, metrics)
    groups = [(group, list(map(row, each))) for group, each in groupby(metrics, lambda metric: metric.group)]
    return table(label, ["Measure", *names], groups)


def specialty_table(figures: TrackFigures, metric: Metric) -> Markup:
    names, found = _authors_with(figures, [metric]), figures.estimates[metric]
    specialties = sorted({specialty for each in found.values() for specialty in each} - {ALL})
    rows = [
        [SPECIALTIES.get(key, key), *(figure(found[name].get(key), metric.style) for name in names)]
        for key in specialties
    ]
    return table(f"{metric.group}: {metric.name}, by specialty", ["Specialty", *names], [("", rows)])


def contrast_table(first: str, second: str, contrasts: list[Contrast]) -> Markup:
    def row(each: Contrast) -> Row:
        style = each.metric.style
        sides = [figure(each.first, style), figure(each.second, style)]
        return [each.metric.name, *sides, figure(each.difference, f"+{style}", with_n=False), p_value(each.p)]

    groups = [(group, list(map(row, each))) for group, each in groupby(contrasts, lambda c: c.metric.group)]
    return table(f"{first} against {second}", ["Measure", first, second, "Difference", "p"], groups)


def _authors_with(figures: TrackFigures, metrics: list[Metric]) -> list[str]:
    names = [author.name for author in figures.samples.authors]
    return [name for name in names if any(name in figures.estimates[metric] for metric in metrics)]
