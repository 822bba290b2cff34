"""The specialties that a game can be filed under."""

from medgame.clinical.specialty import SPECIALTIES

OTHER = "other"
"""How a form spells the empty specialty."""
CHOICES = {**SPECIALTIES, OTHER: "Other specialty"}


def stored(choice: str) -> str:
    return "" if choice == OTHER else choice


def label(specialty: str) -> str:
    return CHOICES.get(specialty, CHOICES[OTHER])
