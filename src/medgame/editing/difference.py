"""What changed between two games, as a clinician would list it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from rapidfuzz.distance import Indel

from medgame.editing.names import Names, field_label, quoted
from medgame.editing.parts import Part, Parts, parts_of, under
from medgame.editing.words import Piece, by_line, by_word
from medgame.story.game import Game

PROSE = frozenset(
    {"title", "intro", "content_note", "label", "name", "text", "source", "prompt", "feedback", "debrief"}
    | {"summary", "objectives", "practice_notes", "risk", "mechanism", "presentation", "tests", "treatment"}
)
_USUAL = {"mood": "neutral", "scored": True}


@dataclass(frozen=True)
class FieldChange:
    label: str
    pieces: list[Piece]


@dataclass(frozen=True)
class Change:
    """One part that differs. A part that is added or removed counts once, with all that it holds."""

    kind: Literal["added", "removed", "changed", "moved"]
    key: str
    path: str
    """In the later game, or in the earlier one if the part was removed."""
    place: str
    fields: list[FieldChange] = field(default_factory=list)
    inside: list["Change"] = field(default_factory=list)


class Side:
    """One of the games that are being compared."""

    def __init__(self, game: Game, like: "Side | None" = None) -> None:
        self.game = game
        self.parts: Parts = parts_of(game, like.parts if like else None)
        self.names = Names(game)

    def place(self, key: str) -> str:
        return self.names.place(self.parts[key].path)

    def readable(self, key: str) -> dict[str, Any]:
        fields = {name: value for name, value in self.parts[key].fields.items() if name != "id"}
        if self.parts[key].kind == "fact":
            start, end = fields.pop("start"), fields.pop("end")
            fields["source"] = (self.game.case.text[start:end], start)
        return fields

    def text(self, name: str, value: Any) -> str:
        return value[0] if name == "source" else self.names.value(name, value)


def difference(before: Game, after: Game) -> list[Change]:
    """The changes to the chart and the storyline, in reading order. Pictures and sound are not compared."""
    earlier = Side(before)
    return changes(earlier, Side(after, earlier))


def changes(old: Side, new: Side) -> list[Change]:
    moved = _moved(old.parts, new.parts)
    found = []
    for key in _reading_order(old.parts, new.parts):
        if key not in new.parts:
            if old.parts[key].within[0] in new.parts:
                found.append(_whole("removed", key, old, new))
        elif key not in old.parts:
            if new.parts[key].within[0] in old.parts:
                found.append(_whole("added", key, new, old))
        else:
            path, place = new.parts[key].path, new.place(key)
            if key in moved:
                pieces = by_line(_position(old, key), _position(new, key))
                found.append(Change("moved", key, path, place, [FieldChange("Place", pieces)]))
            if fields := list(_fields(key, old, new)):
                found.append(Change("changed", key, path, place, fields))
    return found


def _reading_order(old: Parts, new: Parts) -> list[str]:
    """The later game's keys, with each removed one after the part that it followed."""
    gone: dict[str, list[str]] = {}
    last = ""
    for key in old:
        if key in new:
            last = key
        else:
            gone.setdefault(last, []).append(key)
    return [each for key in new for each in (key, *gone.get(key, []))]


def _moved(old: Parts, new: Parts) -> set[str]:
    """Parts in another list than before, and the fewest that explain each list's new order."""
    moved = {key for key in new if key in old and new[key].within != old[key].within}
    for key in old.keys() & new.keys():
        for slot, keys in new[key].slots.items():
            now = [inner for inner in keys if inner in old and inner not in moved]
            was = [inner for inner in old[key].slots[slot] if inner in new and inner not in moved]
            moved.update(now[step.dest_pos] for step in Indel.editops(was, now) if step.tag == "insert")
    return moved


def _position(side: Side, key: str) -> str:
    holder, slot = side.parts[key].within
    keys = side.parts[holder].slots[slot]
    where = {"lines": "the opening lines", "outcome": "the outcome", "options": "the options"}.get(slot)
    if keys[0] == key:
        return f"First in {where or side.place(holder)}"
    previous = side.parts[keys[keys.index(key) - 1]].fields
    name = quoted(previous.get("title") or previous.get("text", ""))
    return f"In {where or side.place(holder)}, after {name}"


def _fields(key: str, old: Side, new: Side) -> Iterator[FieldChange]:
    was, now = old.readable(key), new.readable(key)
    altered = [name for name in now if was[name] != now[name]]
    # A new grade or speaker means little without the words that it belongs to.
    if altered and "text" in now and "text" not in altered and new.parts[key].kind == "line":
        yield FieldChange(field_label("text"), [Piece("same", now["text"])])
    for name in altered:
        before, after = old.text(name, was[name]), new.text(name, now[name])
        if before == after:
            yield FieldChange(field_label(name), [Piece("removed", before), Piece("added", after)])
        else:
            yield FieldChange(field_label(name), (by_word if name in PROSE else by_line)(before, after))


def _whole(kind: Literal["added", "removed"], key: str, side: Side, other: Side) -> Change:
    def alone(inner: str, inside: list[Change]) -> Change:
        fields = [
            FieldChange(field_label(name), [Piece(kind, side.text(name, value))])
            for name, value in side.readable(inner).items()
            if _worth_showing(side.parts[inner], name, value)
        ]
        return Change(kind, inner, side.parts[inner].path, side.place(inner), fields, inside)

    held = [inner for inner in under(side.parts, key) if inner != key and inner not in other.parts]
    return alone(key, [alone(inner, []) for inner in held])


def _worth_showing(part: Part, name: str, value: Any) -> bool:
    if name in _USUAL:
        return bool(value != _USUAL[name])
    return bool(value) or (name == "phase" and part.kind == "fact")
