"""A game as a flat table of parts, each under a key that is the same in every revision."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from medgame.editing.pairing import line_keys
from medgame.story.game import Game

ROOT = "game"
# For each kind of part: the fields that hold other parts, and their kind.
_SLOTS = {
    "game": {"chart": "chart", "storyline": "storyline"},
    "chart": {"patient": "patient", "diagnosis": "diagnosis", "facts": "fact"},
    "storyline": {"acts": "act", "debrief": "debrief"},
    "debrief": {"illness_script": "script"},
    "act": {"scenes": "scene"},
    "scene": {"lines": "line", "decision": "decision", "outcome": "line"},
    "decision": {"options": "option"},
    "option": {"reply": "line", "detour": "scene"},
}
LISTS = frozenset({"facts", "acts", "scenes", "lines", "outcome", "options", "detour"})

Slot = tuple[str, str]
"""The key of a part, and the name of its field."""


@dataclass
class Part:
    """A fact, scene, line or the like, without the parts inside it."""

    kind: str
    path: str
    """As a finding gives it. A line's changes when the line moves."""
    within: Slot
    fields: dict[str, Any]
    slots: dict[str, list[str]] = field(default_factory=dict)


Parts = dict[str, Part]


def parts_of(game: Game, like: Parts | None = None) -> Parts:
    """In reading order. Lines have no ids, so each takes the key of the line that it was in `like`."""
    parts: Parts = {}

    def add(kind: str, key: str, path: str, within: Slot, data: dict[str, Any]) -> str:
        while key in parts:  # A file edited by hand may repeat an id.
            key += "'"
        slots = _SLOTS.get(kind, {})
        own = {name: value for name, value in data.items() if name not in slots}
        parts[key] = part = Part(kind, path, within, own)
        lines = _paired(key, data, like or {}) if kind == "scene" else {}
        for slot, inner in slots.items():
            part.slots[slot] = []
            for place, item in enumerate(_listed(data[slot])):
                inner_key, inner_path = _address(key, path, slot, place, inner, item)
                inner_key = lines.get((slot, place), inner_key)
                part.slots[slot].append(add(inner, inner_key, inner_path, (key, slot), item))
        return key

    add(ROOT, ROOT, "", ("", ""), game.model_dump(include={"chart", "storyline"}))
    return parts


def rebuilt(parts: Parts, game: Game) -> Game:
    """`game`, with the chart and the storyline that these parts make."""

    def data(key: str) -> dict[str, Any]:
        whole = dict(parts[key].fields)
        for slot, keys in parts[key].slots.items():
            inner = [data(child) for child in keys]
            whole[slot] = inner if slot in LISTS else next(iter(inner), None)
        return whole

    return Game.model_validate(game.model_dump() | data(ROOT))


def under(parts: Parts, key: str) -> Iterator[str]:
    """A part's key, then those of all that it holds."""
    yield key
    for keys in parts[key].slots.values():
        for inner in keys:
            yield from under(parts, inner)


def _listed(value: Any) -> list[dict[str, Any]]:
    return value if isinstance(value, list) else [value] if value else []


def _address(key: str, path: str, slot: str, place: int, kind: str, item: dict[str, Any]) -> tuple[str, str]:
    if kind in ("fact", "act", "scene"):
        return (f"{kind}s/{item['id']}",) * 2
    if kind == "option":
        return (f"{path.removesuffix('/decision')}/options/{item['id']}",) * 2
    if slot in LISTS:
        return "", f"{path}/{slot}/{place}"
    return f"{key}/{slot}", f"{path}/{slot}".lstrip("/")


def _paired(key: str, scene: dict[str, Any], like: Parts) -> dict[tuple[str, int], str]:
    slots = ("lines", "outcome")
    was = like.get(key)
    earlier = {slot: {line: like[line].fields for line in was.slots[slot]} if was else {} for slot in slots}
    return line_keys(key, earlier, {slot: scene[slot] for slot in slots})
