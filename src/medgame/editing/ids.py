"""Ids for new parts."""

from hashlib import sha256
from itertools import count

from medgame.story.game import Game


class Ids:
    """Each comes from the part's words, so it tells nothing of a grade, and is the same if sent twice."""

    def __init__(self, game: Game) -> None:
        scenes = game.storyline.all_scenes()
        self._taken = {part.id for parts in (game.chart.facts, game.storyline.acts, scenes) for part in parts}
        self._taken |= {option.id for scene in scenes for option in scene.options}
        self._taken |= {scene.decision.id for scene in scenes if scene.decision}

    def new(self, letter: str, *words: object) -> str:
        tries = (f"{letter}{sha256(repr((words, turn)).encode()).hexdigest()[:8]}" for turn in count())
        name = next(name for name in tries if name not in self._taken)
        self._taken.add(name)
        return name
