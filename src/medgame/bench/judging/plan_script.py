"""A plan beside the story that it stages. Tasks are renamed and ordered by use, to hide their author."""

from collections import Counter
from collections.abc import Iterator

from medgame.bench.judging.passages import Passage
from medgame.bench.judging.story_script import cast_passage
from medgame.checks.moments import Moment, moments
from medgame.director.art import art
from medgame.story.cast import NARRATOR
from medgame.story.game import Game
from medgame.story.plan import (
    CharacterTask,
    FusionTask,
    LocationTask,
    ModificationTask,
    SpeechTask,
    Task,
    VideoTask,
    speakable,
)
from medgame.story.staging import portrait_of

_STYLE = "[STYLE]"


def plan_passages(game: Game) -> list[Passage]:
    reader = _Reader(game)
    return [*reader.story(), *reader.tasks(), *reader.speech()]


class _Reader:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._tasks = game.plan.tasks_by_id()
        self._moments = moments(game.chart, game.storyline)
        self._shots = {(shot.scene, shot.part): shot.task for shot in game.plan.shots}
        self._people = {person.id: person.name for person in game.storyline.cast}
        self._rooms = {room.id: room.name for room in game.storyline.rooms}
        self._acts = {act.id: number for number, act in enumerate(game.storyline.acts, 1)}
        self._names = {id: f"T{number}" for number, id in enumerate(self._in_order_of_use(), 1)}

    def story(self) -> Iterator[Passage]:
        story = self._game.storyline
        yield Passage("Story", kind="part")
        yield cast_passage(self._game)
        numbers = {scene.id: number for number, scene in enumerate(story.main_scenes(), 1)}
        openings = {act.scenes[0].id: act for act in story.acts if act.scenes}
        for moment in self._moments:
            scene = moment.scene
            if moment.part == "lines":
                if act := openings.get(scene.id):
                    yield Passage(f"Act {self._acts[act.id]}", act.title, "part")
                    yield Passage("Introduction", act.intro)
                label = f"What-if after a {moment.detour} choice"
                label = f"Scene {numbers[scene.id]}" if scene.id in numbers else label
                yield Passage(label, f"{scene.title} (room: {self._room(scene.location)})", "heading")
            yield from self._moment(moment)

    def _moment(self, moment: Moment) -> Iterator[Passage]:
        scene, opening = moment.scene, moment.part == "lines"
        shot = self._shots.get(moment.key)
        if opening:
            yield Passage("Picture", self._named(shot) if shot else "none")
        else:
            same = shot in (None, self._shots.get((scene.id, "lines")))
            yield Passage("Outcome's picture", "the same" if same or not shot else self._named(shot))
        for line in scene.lines if opening else scene.outcome:
            yield Passage(f"{self._person(line.speaker)} ({line.mood})", line.text, depth=1)
        if opening and scene.decision:
            answering = sorted({self._person(o.reply.speaker) for o in scene.options if o.reply})
            label = f"Decision, answered by {', '.join(answering)}" if answering else "Decision"
            yield Passage(label, scene.decision.prompt, depth=1)

    def tasks(self) -> Iterator[Passage]:
        yield Passage("Tasks", kind="part")
        style = art().style
        if any(style in getattr(task, "prompt", "") for task in self._tasks.values()):
            yield Passage(f"{_STYLE} stands for", style)
        for id, name in self._names.items():
            task = self._tasks[id]
            yield Passage(f"{name} {task.tool}", self._settings(task), "option")
            if task.inputs:
                yield Passage("Inputs", ", ".join(map(self._named, task.inputs)), depth=1)
            if not isinstance(task, SpeechTask):
                yield Passage("Prompt", task.prompt.replace(style, _STYLE) or "none", depth=1)
            if isinstance(task, FusionTask):
                yield Passage("Alt text", task.alt or "none", depth=1)

    def speech(self) -> Iterator[Passage]:
        """A task for each line would repeat the script, so they are counted and the exceptions listed."""
        tasks = [task for task in self._tasks.values() if isinstance(task, SpeechTask)]
        if not tasks:
            return
        yield Passage("Speech tasks", kind="part")
        voices = Counter((self._person(task.speaker), task.voice, task.language) for task in tasks)
        for (name, voice, language), count in sorted(voices.items()):
            yield Passage(name, f"{count} tasks, {voice} voice, language {language}", "option")
        said = {(NARRATOR, act.intro) for act in self._game.storyline.acts}
        said |= {(line.speaker, line.text) for moment in self._moments for line in moment.lines}
        voiced = {(task.speaker, task.text) for task in tasks}
        silent = {line for line in said - voiced if speakable(line[1])}
        for label, lines in (("Line with no task", silent), ("Task for no line", voiced - said)):
            yield from (Passage(label, f"{self._person(who)}: {text}") for who, text in sorted(lines))
        if not silent:
            yield Passage("", "Every line has a task that speaks its exact words.")

    def _in_order_of_use(self) -> list[str]:
        """Each task after its inputs. Unused ones come last, and speech only where a task needs it."""
        shown = [self._shots[moment.key] for moment in self._moments if moment.key in self._shots]
        rest = [task for task in self._tasks.values() if not isinstance(task, SpeechTask)]
        rest.sort(key=lambda task: (task.tool != "video", self._settings(task), task.prompt))
        waiting = [(id, False) for id in reversed([*shown, *(task.id for task in rest)])]
        seen: set[str] = set()
        order = []
        while waiting:
            id, ready = waiting.pop()
            if ready:
                order.append(id)
            elif id in self._tasks and id not in seen:
                seen.add(id)
                waiting += [(id, True), *((source, False) for source in reversed(self._tasks[id].inputs))]
        return order

    def _named(self, id: str) -> str:
        if id not in self._names:
            return "a task that does not exist"
        task = self._tasks[id]
        if isinstance(task, LocationTask):
            return f"{self._names[id]} ({self._room(task.room)})"
        portrait = portrait_of(id, self._tasks)
        return f"{self._names[id]} ({self._person(portrait.character)})" if portrait else self._names[id]

    def _settings(self, task: Task) -> str:
        match task:
            case CharacterTask():
                age = "not set" if task.age_years is None else f"{task.age_years:.3g}"
                return f"{self._person(task.character)}, age {age}, sex {task.sex or 'not set'}"
            case LocationTask():
                return self._room(task.room)
            case ModificationTask():
                props = ", ".join(sorted(task.props)) or "none"
                return f"pose {task.pose}, clothing {task.clothing}, {task.condition}, props {props}"
            case SpeechTask():
                return f'{self._person(task.speaker)}, {task.voice} voice: "{task.text}"'
            case VideoTask():
                return f"opens act {self._acts.get(task.act, 'that does not exist')}"
        return ""

    def _person(self, id: str) -> str:
        return self._people.get(id, f"{id}, who is not in the cast")

    def _room(self, id: str) -> str:
        return self._rooms.get(id, f"{id}, which is not one of the rooms")
