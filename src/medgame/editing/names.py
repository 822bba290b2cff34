"""A clinician's words for the parts of a game, in place of ids and paths."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from medgame.checks.places import decision_path, option_path
from medgame.story.game import Game
from medgame.story.storyline import Scene

_SHORT = 60
_FIXED = {
    "chart": "The chart",
    "chart/patient": "The patient",
    "chart/diagnosis": "The diagnosis",
    "diagnosis": "The diagnosis",
    "storyline": "The story",
    "storyline/title": "The title",
    "storyline/content_note": "The content note",
    "storyline/debrief": "The debrief",
    "storyline/debrief/illness_script": "The debrief, on the condition in general",
    "plan": "Pictures and sound",
    "tasks": "Pictures and sound",
}
_COMMAND_ADVICE = re.compile(
    r" ?(?:Run `?medgame |Choose with --|If that is wrong, make it again with --)[^.]*\."
)
_MENTION = re.compile(r"\b(needs|reveals|recalls) ([\w-]+(?:, [\w-]+)*)( \(\")?")


@cache
def _labels() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "labels.toml").read_text("utf-8"))


def field_label(name: str) -> str:
    return _labels()["fields"][name]


def value_label(value: str) -> str:
    return _labels()["values"].get(value) or value.replace("_", " ").capitalize()


def quoted(text: str) -> str:
    """The start of a text, in quotation marks."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _SHORT else f"“{text[:_SHORT].rsplit(' ', 1)[0]}…”"


class Names:
    """What to call each part of one game."""

    def __init__(self, game: Game) -> None:
        story = game.storyline
        self.speakers = {character.id: character.name for character in story.cast}
        self.rooms = {room.id: room.name for room in story.rooms}
        self.facts = {fact.id: fact.text for fact in game.chart.facts}
        self.options = {option.id: option.text for scene in story.all_scenes() for option in scene.options}
        self._places = _FIXED | dict(_places(game))

    def place(self, path: str, otherwise: str = "The game") -> str:
        """Such as `Scene 4 “The Contenders”, line 2`. A part that is gone is named by what held it."""
        while path and path not in self._places:
            path = path.rpartition("/")[0]
        return self._places.get(path, otherwise)

    def plain(self, message: str) -> str:
        """A finding's message, without ids or advice about the command line."""
        known = self.facts | self.options

        def named(match: re.Match[str]) -> str:
            if match[3]:
                return f'{match[1]} a fact ("'
            names = (quoted(known[name]) if name in known else name for name in match[2].split(", "))
            return f"{match[1]} {', '.join(names)}"

        message = _MENTION.sub(named, _COMMAND_ADVICE.sub("", message))
        return re.sub(r"\b(from|in) phase (?=\d)", r"\1 step ", message)

    def value(self, field: str, value: Any) -> str:
        """A field of the game file as text, with a line for each item of a list."""
        if isinstance(value, list):
            return "\n".join(self.value(field, item) for item in value)
        if isinstance(value, dict):
            return _record(value)
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if not isinstance(value, str):
            return "" if value is None else f"{value:g}"
        if field in ("kind", "topic", "grade", "mood", "sex", "level"):
            return value_label(value)
        names = {"speaker": self.speakers, "location": self.rooms, "facts": self.facts, "needs": self.facts}
        names |= dict.fromkeys(("if_chosen", "unless_chosen"), self.options)
        return names[field].get(value, "(missing)") if field in names else value


def _record(record: dict[str, Any]) -> str:
    if "alt" in record:
        return f"Picture: {record['alt']}"
    if "value" in record:
        remarks = [record["flag"], record["reference"], record["vital"] and "on the monitor"]
        head = f"{record['name']} {record['value']} {record['unit']}".strip()
    else:
        head = record.get("name") or record.get("text", "")
        remarks = [*record.get("aliases", []), *record.get("synonyms", []), record.get("role")]
    return f"{head} ({', '.join(filter(None, remarks))})" if any(remarks) else head


def _places(game: Game) -> Iterator[tuple[str, str]]:
    for fact in game.chart.facts:
        yield f"facts/{fact.id}", f"Fact {quoted(fact.text)}"
    for number, act in enumerate(game.storyline.acts, 1):
        yield f"acts/{act.id}", f"Act {number} {quoted(act.title)}"
    for number, main in enumerate(game.storyline.main_scenes(), 1):
        for scene in main.with_detours():
            title = quoted(scene.title)
            name = f"Scene {number} {title}" if scene is main else f"Detour {title} of scene {number}"
            yield from _within(scene, name)


def _within(scene: Scene, name: str) -> Iterator[tuple[str, str]]:
    yield f"scenes/{scene.id}", name
    yield decision_path(scene), f"{name}, the decision"
    for number in range(len(scene.lines)):
        yield f"scenes/{scene.id}/lines/{number}", f"{name}, line {number + 1}"
    for number in range(len(scene.outcome)):
        yield f"scenes/{scene.id}/outcome/{number}", f"{name}, outcome line {number + 1}"
    for option in scene.options:
        yield option_path(scene, option), f"{name}, option {quoted(option.text)}"
        yield f"{option_path(scene, option)}/reply", f"{name}, the reply to {quoted(option.text)}"
