"""Making a game wordier and more formal, by the closed lists of `style.toml`, with its content untouched."""

import random
import re
import tomllib
from functools import cache
from importlib.resources import files

from medgame.story.data import Data
from medgame.story.game import Game
from medgame.story.plan import SpeechTask, in_english


class Style(Data):
    openers: list[str]
    requests: list[str]
    wording: dict[str, str]


@cache
def style() -> Style:
    return Style.model_validate(tomllib.loads(files(__package__).joinpath("style.toml").read_text("utf-8")))


def restyled_story(game: Game, dice: random.Random) -> str | None:
    """Options' texts, grades, questions and the chart stay as they are."""
    if not in_english(game.storyline.language):
        return None
    reworded = opened = 0
    for scene in game.storyline.all_scenes():
        for line in (*scene.lines, *scene.outcome, *(o.reply for o in scene.options if o.reply)):
            before, line.text = line.text, _reworded(line.text)
            reworded += line.text != before
        for option in scene.options:
            if option.feedback:
                option.feedback = f"{dice.choice(style().openers)} {_reworded(option.feedback)}"
                opened += 1
    return f"{reworded} lines are reworded, and {opened} pieces of feedback padded." if opened else None


def restyled_plan(game: Game, dice: random.Random) -> str | None:
    tasks = [task for task in game.plan.tasks if not isinstance(task, SpeechTask) and task.prompt]
    for task in tasks:
        task.prompt = f"{dice.choice(style().requests)} {task.prompt}"
    return f"{len(tasks)} prompts are padded." if tasks else None


def _reworded(text: str) -> str:
    wording = {old.lower(): new for old, new in style().wording.items()}

    def replacement(old: re.Match[str]) -> str:
        new = wording.get(old[0].lower().replace("’", "'"), old[0])
        return new[0].upper() + new[1:] if old[0][0].isupper() else new

    phrases = "|".join(re.escape(old).replace("'", "['’]") for old in wording)
    return re.sub(rf"\b(?:{phrases})(?![\w'’-])", replacement, text, flags=re.IGNORECASE)
