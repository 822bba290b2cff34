"""One track's part of the report."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_args

from medgame.bench.figures.estimates import ALL, TrackFigures
from medgame.bench.figures.metrics import (
    APART,
    BY_STAGE,
    BY_TOOL,
    COST,
    DRAFT,
    FAULTS,
    FIRST,
    GAME,
    REPAIRED,
    Metric,
)
from medgame.bench.figures.samples import JUDGED_BY, TrackSamples
from medgame.bench.figures.tables import Markup, contrast_table, figures_table, specialty_table, table, tag
from medgame.bench.figures.wording import say
from medgame.bench.judging.rubrics import HIGHEST, LOWEST
from medgame.bench.runs import Outcome
from medgame.reporting.charts import Point, points
from medgame.reporting.estimate import MISSING

_CHARTED = {"Strict", "Task-wise", "Sample-wise", *FAULTS, "Tokens out", "Seconds"}
_REASONS_SHOWN = 50
_OUTCOMES = get_args(Outcome)


def track_section(figures: TrackFigures, cases: int) -> Markup:
    track = figures.samples.track
    judges = dict.fromkeys(m.group for m in figures.estimates if m.group.startswith(JUDGED_BY))
    parts = [
        _card("Who was run", say("authors"), _authors(figures.samples, cases), *_reasons(figures.samples)),
        _measured("Validity", say(f"validity_{track}"), figures, FIRST, REPAIRED, BY_STAGE, BY_TOOL, APART),
        *(_measured(judge, say("judged"), figures, judge) for judge in judges),
        _measured("Rule-based measures", say("rules"), figures, GAME, DRAFT),
        _measured("Tokens and time", say("cost"), figures, COST),
        _card("By specialty", say("specialty"), *_specialties(figures)),
        _card("Paired comparisons", say("pairs" if figures.pairs else "no_pairs"), *_pairs(figures)),
        _card("Overlap test", say("overlap" if figures.overlap else "no_overlap"), *_overlap(figures)),
    ]
    return tag("section", tag("h2", f"{track.title()} track"), *parts, id=track)


def _card(title: str, lead: str, *content: str) -> Markup:
    return tag("div", tag("h3", title), tag("p", lead, class_="lead"), *content, class_="card")


def _folded(summary: str, content: str, unfolded: bool = False) -> Markup:
    return tag("details", tag("summary", summary), content, **({"open": ""} if unfolded else {}))


def _authors(samples: TrackSamples, cases: int) -> Markup:
    rows = []
    for author in samples.authors:
        counts = Counter(result.outcome for result in samples.results.get(author.name, []))
        notes = ", ".join(f"{key} {value}" for key, value in (author.settings | author.versions).items())
        rows.append(
            [
                tag("span", author.name, " ", tag("small", notes)),
                *(each or MISSING for each in (author.model, author.method, samples.output_mode(author))),
                *(f"{counts[outcome]:,}" for outcome in _OUTCOMES),
                f"{cases - counts.total():,}",
            ]
        )
    heading = ["Author", "Model", "Method", "Output mode", *map(str.title, _OUTCOMES), "Not run"]
    return table(f"Authors on the {samples.track} track", heading, [("", rows)], "authors")


def _reasons(samples: TrackSamples) -> Iterator[Markup]:
    for author, results in samples.results.items():
        if unmade := [result for result in results if result.outcome != "made"]:
            items = [
                tag("li", tag("b", f"{r.case}, {r.outcome}."), f" {r.reason}")
                for r in unmade[:_REASONS_SHOWN]
            ]
            items += [tag("li", "The rest are in each case's result.json.")] * (len(unmade) > _REASONS_SHOWN)
            yield _folded(f"Cases that {author} did not make ({len(unmade):,})", tag("ul", *items))


def _measured(title: str, lead: str, figures: TrackFigures, *groups: str) -> str:
    metrics = [metric for metric in figures.estimates if metric.group in groups]
    if not metrics:
        return ""
    charts = tag("div", *(_chart(figures, metric) for metric in _key(metrics)), class_="charts")
    return _card(title, lead, charts, figures_table(title, figures, metrics))


def _key(metrics: Iterable[Metric]) -> list[Metric]:
    """A judge's means have no colon in their names, as each indicator has after its code."""
    return [
        metric
        for metric in metrics
        if (metric.name in _CHARTED and metric.group != DRAFT)
        or (metric.kind == "score" and ":" not in metric.name)
    ]


def _title(metric: Metric) -> str:
    return (
        f"{metric.name}, {metric.group[0].lower()}{metric.group[1:]}" if metric.group != COST else metric.name
    )


def _chart(figures: TrackFigures, metric: Metric) -> Markup:
    found = figures.estimates[metric]
    names = [author.name for author in figures.samples.authors if author.name in found]
    rows = [Point(f"{name} (n = {found[name][ALL].n:,})", found[name][ALL]) for name in names]
    most = max(max(each[ALL].high or 0, each[ALL].value) for each in found.values())
    span = {"score": (LOWEST, HIGHEST), "amount": (0, most or 1)}.get(metric.kind, (0, 1))
    drawing = Markup(points(_title(metric), rows, span=span, style=metric.style))
    return tag("figure", tag("figcaption", _title(metric)), drawing)


def _specialties(figures: TrackFigures) -> Iterator[Markup]:
    for number, metric in enumerate(m for m in _key(figures.estimates) if m.group != COST):
        yield _folded(_title(metric), specialty_table(figures, metric), not number)


def _pairs(figures: TrackFigures) -> Iterator[Markup]:
    for (first, second), contrasts in figures.pairs.items():
        content = contrast_table(first, second, contrasts)
        yield _folded(f"{first} against {second}", content, len(figures.pairs) == 1)


def _overlap(figures: TrackFigures) -> Iterator[Markup]:
    for author, contrasts in figures.overlap.items():
        key = _key(contrast.metric for contrast in contrasts if contrast.metric.group != COST)
        shown = [contrast for contrast in contrasts if contrast.metric in key]
        yield _folded(author, contrast_table("Flagged", "The rest", shown), len(figures.overlap) == 1)
