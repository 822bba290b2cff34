"""Signs that the fault may lie with a question and not with the students."""

from collections.abc import Iterator

from medgame.reporting.estimate import written
from medgame.web.analytics.cohort import FEWEST, SMALL
from medgame.web.analytics.items import Item

_USEFUL_DISCRIMINATION = 0.2
_VERY_HARD = 0.25
_VERY_EASY = 0.97
_RARELY_FOUND = 0.1


def doubts(item: Item) -> list[str]:
    return list(_doubts(item)) if item.n >= FEWEST and item.scored else []


def _doubts(item: Item) -> Iterator[str]:
    r, mean = item.discrimination, item.difficulty or 0
    # Chance alone often makes a small class's correlation negative, so the interval must agree.
    if r and r.value < 0 and (r.value if r.high is None else r.high) < _USEFUL_DISCRIMINATION:
        yield f"Students who did well elsewhere did worse here: {written(r)}. Check the grades."
    yield from _unfound(item) if item.decision.kind == "enquiry" else _outvoted(item)
    if mean < _VERY_HARD:
        yield f"The mean score is only {mean:.0%}. Check that it can be reasoned out at this point."
    if mean >= _VERY_EASY and item.n >= SMALL:
        yield f"The mean score is {mean:.0%}. Check that nothing gives the answer away."


def _outvoted(item: Item) -> Iterator[str]:
    best = max((item.share(option) for option in item.options if option.grade == "best"), default=1)
    for option in item.options:
        if option.grade in ("poor", "harmful") and item.share(option) > best:
            yield (
                f"More students chose “{option.text}” ({item.share(option):.0%}), graded {option.grade}, "
                f"than a best answer ({best:.0%}). Check whether it can be defended."
            )


def _unfound(item: Item) -> Iterator[str]:
    rare = [o for o in item.options if o.grade == "best" and item.share(o) < _RARELY_FOUND]
    if rare:
        named = ", ".join(f"“{option.text}” ({item.share(option):.0%})" for option in rare)
        yield f"Hardly anyone asked for {named}. Check for missing synonyms."
