"""What a study compares, what it asks, and who gets what."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db import models

T = TypeVar("T")
SCALE = range(1, 6)


class Condition(models.TextChoices):
    REPORT = "report", "Report"
    TEXT = "text", "Text game"
    MULTIMODAL = "multimodal", "Multimodal game"


class Design(models.TextChoices):
    PARALLEL = "parallel", "One condition for each student"
    CROSSOVER = "crossover", "All three conditions, in random order"


@dataclass(frozen=True)
class Rating:
    key: str
    name: str
    question: str
    lowest: str = "Not at all"
    highest: str = "Very"
    reversed: bool = False
    """Less is better, so it enters a mean as 6 minus the answer."""


RATINGS = (
    Rating("engagement", "Engagement", "How engaging was it?"),
    Rating("presence", "Presence", "How present did you feel, as if you were with the patient?"),
    Rating("clarity", "Clinical clarity", "How clear were the clinical course and the reasoning?"),
    Rating("usefulness", "Usefulness", "How useful was it for your learning?"),
    Rating(
        "load",
        "Cognitive load",
        "How much mental effort did it take to follow?",
        "Very little",
        "Very much",
        True,
    ),
)

Order = tuple[Condition, ...]


def rotated(order: Order, places: int) -> Order:
    return order[places % 3 :] + order[: places % 3]


_SQUARES = [[rotated(first, n) for n in range(3)] for first in (tuple(Condition), tuple(Condition)[::-1])]


def shuffled(items: Sequence[T], key: str) -> list[T]:
    """By hash, since `random.shuffle` may change between Pythons, and a study outlives an upgrade."""
    places = sorted(range(len(items)), key=lambda place: hashlib.sha256(f"{key} {place}".encode()).digest())
    return [items[place] for place in places]


def arms(design: str) -> list[Order]:
    if design == Design.PARALLEL:
        return [(condition,) for condition in Condition]
    return [order for square in _SQUARES for order in square]


def arm_of(design: str, seed: str, number: int) -> Order:
    """The arm of the student who enrols `number`th, from 0.

    A block of six is two Latin squares, so each three students begin with the three conditions, and each six
    take the six orders.
    """
    square = shuffled(_SQUARES, f"{seed} block {number // 6}")[number // 3 % 2]
    order = shuffled(square, f"{seed} square {number // 3}")[number % 3]
    return order[:1] if design == Design.PARALLEL else order


def conditions_for(arm: Order, case: int) -> Order:
    """The order moves on a place with each case, so that no condition always comes to a student first."""
    return rotated(arm, case) if len(arm) > 1 else arm
