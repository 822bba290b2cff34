"""The page's charts."""

import math

from medgame.reporting.charts import Bar, Tone, bars, histogram
from medgame.story.storyline import Option
from medgame.web.analytics.cohort import Cohort
from medgame.web.analytics.items import Item
from medgame.web.analytics.mistakes import Mistake

_STANDINGS: list[tuple[str, str, Tone]] = [
    ("finished", "Finished", "plain"),
    ("started", "Started", "acceptable"),
    ("elsewhere", "On another version", "muted"),
    ("absent", "Not started", "muted"),
]


def completion(cohort: Cohort) -> str:
    counts = cohort.standing
    rows = [
        Bar(name, counts[key], tone=tone)
        for key, name, tone in _STANDINGS
        if counts[key] or key != "elsewhere"
    ]
    return bars("Completion", rows, most=counts.total(), style="d")


def scores(cohort: Cohort) -> str:
    return histogram("Scores", [attempt.percent for attempt in cohort.attempts], low=0, high=100, unit="%")


def times(cohort: Cohort) -> str:
    minutes = [attempt.seconds / 60 for attempt in cohort.attempts]
    return histogram(
        "Time", minutes, low=0, high=10 * (math.floor(max(minutes, default=0) / 10) + 1), unit=" min"
    )


def options(item: Item) -> str:
    if not item.n:
        return ""
    return bars(f"Options of decision {item.label}", [_option(item, option) for option in item.options])


def _option(item: Item, option: Option) -> Bar:
    notes = [option.grade, *["critical"] * option.critical]
    if item.decision.kind == "ranking":
        notes.append(f"mean place {item.mean_place(option):.1f}")
    return Bar(f"{option.text} ({', '.join(notes)})", item.share(option), tone=option.grade)


def mistakes(title: str, found: list[Mistake], tone: Tone, cohort: Cohort) -> str:
    """Bars count students, or a slip by the only one to meet a what-if would be the longest."""
    rows = [
        Bar(
            f"{each.text} (decision {each.item.label})",
            each.students,
            f"{each.students} of {each.item.n}",
            tone,
        )
        for each in found
    ]
    return bars(title, rows, most=len(cohort.attempts)) if rows else ""
