"""A game made ready to play: all that the rules look up and that no attempt changes."""

import threading

from medgame.play.attempt import fingerprint
from medgame.play.matching import Matcher
from medgame.play.staging import about, stage
from medgame.play.view import ChartFact, Said
from medgame.story.chart import Fact
from medgame.story.game import Game
from medgame.story.storyline import Decision, Line, Option, Scene


class Script:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.fingerprint = fingerprint(game)
        self.staging = stage(game)
        self.about = about(game, self.staging)
        self.facts = {fact.id: _shown(fact) for fact in game.chart.facts}
        self.files = self.staging.files() | {f.file for fact in game.chart.facts for f in fact.figures}
        self.rooms = {room.id: room.name for room in game.storyline.rooms}
        decisions = [scene.decision for scene in game.storyline.main_scenes() if scene.options]
        self.scored = sum(decision.scored for decision in decisions if decision)
        self._names = {character.id: character.name for character in game.storyline.cast}
        self._matchers: dict[str, Matcher] = {}
        self._building = threading.Lock()

    def said(self, line: Line) -> Said:
        return Said(
            speaker=line.speaker,
            name=self._names.get(line.speaker, line.speaker),
            text=line.text,
            mood=line.mood,
            added=line.added,
            portrait=self.staging.portraits.get(line.speaker),
            voice=self.staging.voices.get(f"{line.speaker} {line.text}"),
        )

    def _within_reach(self, scene: Scene, ids: list[str]) -> list[ChartFact]:
        """An enquiry answers only from phases already reached."""
        facts = [self.facts[fact] for fact in ids if fact in self.facts]
        return [fact for fact in facts if scene.phase is None or fact.phase <= scene.phase]

    def enquiry(self, scene: Scene, decision: Decision) -> Decision:
        """The decision without the facts, and the replies, that belong to later phases."""
        return decision.model_copy(update={"options": [self._so_far(scene, o) for o in decision.options]})

    def _so_far(self, scene: Scene, option: Option) -> Option:
        cited = list(dict.fromkeys([*option.facts, *(option.reply.facts if option.reply else [])]))
        facts = [fact.id for fact in self._within_reach(scene, cited)]
        return option.model_copy(update={"facts": facts, "reply": option.reply if facts == cited else None})

    def matcher(self, decision: Decision) -> Matcher:
        with self._building:
            if decision.id not in self._matchers:
                self._matchers[decision.id] = Matcher(decision, self.game.storyline.catalogue, self.facts)
        return self._matchers[decision.id]


def _shown(fact: Fact) -> ChartFact:
    return ChartFact(**{name: getattr(fact, name) for name in ChartFact.model_fields})
