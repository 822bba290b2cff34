"""Random edits of every kind. Each new text holds a word of its own, so that its fate can be traced."""

import random

from medgame.editing.diagnosis import correct_diagnosis
from medgame.editing.facts import new_fact, put_fact, remove_fact
from medgame.editing.ids import Ids
from medgame.editing.story import new_scene, put_acts, put_framing, put_scene
from medgame.errors import GameError
from medgame.story.chart import Diagnosis
from medgame.story.storyline import Act, Line, Option


class Editor:
    def __init__(self, seed, name="e"):
        self.chance, self.name, self.words = random.Random(f"{name}{seed}"), name, []

    def word(self):
        self.words.append(self.name + "".join(self.chance.choices("bcdfghjklmnpqrtvwxz", k=12)))
        return self.words[-1]

    def edit(self, game, times):
        for _ in range(times):
            kind = self.chance.choice(
                [self.lines, self.options] * 3 + [self.acts] * 2 + [self.facts, self.frame]
            )
            before = game.model_dump_json()
            try:
                edited = kind(game).game
            except GameError:
                continue
            assert game.model_dump_json() == before, "an operation altered the game that it was given"
            game = edited
        return game

    def shuffle(self, lists, make, reword):
        """Add, remove, reword or move one item."""
        source, target = self.chance.choice(lists), self.chance.choice(lists)
        action = self.chance.choice(["add", "remove", "reword", "move"]) if source else "add"
        if action == "reword":
            return reword(self.chance.choice(source))
        item = make() if action == "add" else source.pop(self.chance.randrange(len(source)))
        if action != "remove":
            target.insert(self.chance.randint(0, len(target)), item)
        return None

    def scene(self, game):
        return self.chance.choice(game.storyline.all_scenes()).model_copy(deep=True)

    def some(self, parts):
        return [part.id for part in self.chance.sample(parts, min(len(parts), self.chance.randint(0, 1)))]

    def extend(self, field):
        return lambda part: setattr(part, field, f"{getattr(part, field)} {self.word()}")

    def lines(self, game):
        scene, options = self.scene(game), [o for s in game.storyline.all_scenes() for o in s.options]

        def line():
            conditions = {"if_chosen": self.some(options), "unless_chosen": self.some(options)}
            return Line(speaker="nurse", text=self.word(), facts=self.some(game.chart.facts), **conditions)

        self.shuffle([scene.lines, scene.outcome], line, self.extend("text"))
        return put_scene(game, scene)

    def options(self, game):
        scene, ids = self.scene(game), Ids(game)

        def option():
            grade = self.chance.choice(["best", "poor", "harmful"])
            return Option(id=ids.new("o", text := self.word()), text=text, grade=grade, feedback="Because.")

        roll = self.chance.random()
        if not scene.options or roll < 0.1:
            scene.decision = None
        elif roll < 0.4:
            detours = [each.detour for each in scene.options]
            self.shuffle(detours, lambda: new_scene(ids, self.word(), scene), self.extend("title"))
        else:
            self.shuffle([scene.options], option, self.extend("feedback"))
        return put_scene(game, scene)

    def acts(self, game):
        acts, ids, near = game.storyline.model_copy(deep=True).acts, Ids(game), self.scene(game)
        if self.chance.random() < 0.3:

            def act():
                return Act(id=ids.new("a", title := self.word()), title=title, intro="", scenes=[])

            self.shuffle([acts], act, self.extend("intro"))
        else:
            scenes = [act.scenes for act in acts]
            self.shuffle(scenes, lambda: new_scene(ids, self.word(), near), self.extend("title"))
        return put_acts(game, acts)

    def facts(self, game):
        fact, roll = self.chance.choice(game.chart.facts), self.chance.random()
        if roll < 0.4 and game.chart.facts[1:]:
            return remove_fact(game, fact.id)
        if roll < 0.7:
            fact = new_fact(game, fact.start, fact.end - self.chance.randint(0, 3))
        return put_fact(game, fact.model_copy(update={"text": f"{fact.text} {self.word()}"}))

    def frame(self, game):
        story, roll = game.storyline, self.chance.random()
        if roll < 0.3:
            return correct_diagnosis(game, Diagnosis(name=self.word()), [], same=roll < 0.1)
        title, note = (self.word(), story.content_note) if roll < 0.7 else (story.title, self.word())
        return put_framing(game, title, note, game.chart.patient, story.debrief)
