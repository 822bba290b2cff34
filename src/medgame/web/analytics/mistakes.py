"""The mistakes most worth teaching to: those made with certainty, and those that would do harm."""

from collections import Counter
from dataclasses import dataclass

from medgame.web.analytics.items import Item

_WRONG = ("poor", "harmful")


@dataclass(frozen=True)
class Mistake:
    item: Item
    text: str
    students: int


def confident_mistakes(items: list[Item]) -> list[Mistake]:
    """A prediction cannot be reasoned out, so a wrong one shows no misconception."""
    found = []
    for item in (item for item in items if item.decision.scored):
        sure = Counter(
            o for answer in item.answers if answer.confidence == "certain" for o in item.chosen(answer)
        )
        found += [Mistake(item, o.text, sure[o.id]) for o in item.options if o.grade in _WRONG]
    return _commonest_first(found)


def harmful_choices(items: list[Item]) -> list[Mistake]:
    found = []
    for item in items:
        for option in item.options:
            if option.grade == "harmful":
                found.append(Mistake(item, option.text, item.takers[option.id]))
            elif option.critical:
                missed = sum(option.id not in answer.picks for answer in item.answers)
                found.append(Mistake(item, f"Left out: {option.text}", missed))
    return _commonest_first(found)


def _commonest_first(mistakes: list[Mistake]) -> list[Mistake]:
    return sorted((each for each in mistakes if each.students), key=lambda each: -each.students)
