"""A story as a learner meets it, with its grades and feedback, and with no id or order of its author's."""

from collections.abc import Iterable, Iterator

from medgame.bench.judging.passages import Passage
from medgame.llm.message import digest
from medgame.play.script import Script
from medgame.story.game import Game
from medgame.story.storyline import Debrief, Decision, Line, Option, Scene


def story_passages(game: Game) -> list[Passage]:
    return list(_Reader(game).story())


def shuffled(options: Iterable[Option]) -> list[Option]:
    """The player shuffles too. An author's habit, such as the best option first, is not seen."""
    return sorted(options, key=lambda option: digest(option.text))


class _Reader:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._script = Script(game)
        self._options = {o.id: o.text for scene in game.storyline.all_scenes() for o in scene.options}
        self._charted: set[str] = set()

    def story(self) -> Iterator[Passage]:
        story = self._game.storyline
        yield Passage("Title", story.title)
        yield Passage("Learner", story.level)
        yield Passage("Patient", self._game.chart.patient.label)
        if story.content_note:
            yield Passage("Content note", story.content_note)
        yield cast_passage(self._game)
        numbers = {scene.id: number for number, scene in enumerate(story.main_scenes(), 1)}
        for number, act in enumerate(story.acts, 1):
            yield Passage(f"Act {number}", act.title, "part")
            yield Passage("Introduction", act.intro)
            for scene in act.scenes:
                yield Passage(f"Scene {numbers[scene.id]}", self._titled(scene), "heading")
                yield from self._scene(scene, 0)
        yield Passage("Debrief", kind="part")
        yield Passage("Diagnosis", self._game.chart.diagnosis.name)
        yield from _debrief(story.debrief)

    def _titled(self, scene: Scene) -> str:
        return f"{scene.title} (room: {self._script.rooms.get(scene.location, scene.location)})"

    def _scene(self, scene: Scene, depth: int) -> Iterator[Passage]:
        yield from self._lines(scene.lines, depth)
        if decision := scene.decision:
            yield Passage(f"Decision ({_form(decision)})", decision.prompt, depth=depth)
            if decision.kind == "enquiry":
                decision = self._script.enquiry(scene, decision)
            for option in shuffled(decision.options):
                yield from self._option(decision, option, depth)
            if scene.outcome:
                yield Passage("After any choice", depth=depth)
        yield from self._lines(scene.outcome, depth)

    def _option(self, decision: Decision, option: Option, depth: int) -> Iterator[Passage]:
        marks = [option.grade, *["critical"] * option.critical, *["as the team did"] * option.team]
        yield Passage(f"[{', '.join(marks)}]", option.text, "option", depth)
        depth += 1
        if option.reply:
            yield from self._lines([option.reply], depth, option.facts)
        elif decision.kind == "enquiry" and not option.facts:
            yield Passage("Answer", "not recorded", depth=depth)
        else:
            yield from self._chart(option.facts, depth, [], again=decision.kind == "enquiry")
        held = decision.topic == "differential"
        yield Passage("Feedback, in the debrief" if held else "Feedback", option.feedback, depth=depth)
        if option.debrief:
            yield Passage("In the debrief", option.debrief, depth=depth)
        for detour in option.detour:
            yield Passage("What-if", self._titled(detour), depth=depth)
            yield from self._scene(detour, depth + 1)

    def _lines(self, lines: list[Line], depth: int, facts: Iterable[str] = ()) -> Iterator[Passage]:
        for line in lines:
            notes = ["teaching"] * line.added
            for word, ids in (("if", line.if_chosen), ("unless", line.unless_chosen)):
                if ids:
                    chosen = " or ".join(f'"{self._options.get(id, "?")}"' for id in ids)
                    notes.append(f"{word} the learner chose {chosen}")
            name = self._script.said(line).name
            yield Passage(f"{name} ({'; '.join(notes)})" if notes else name, line.text, depth=depth)
        yield from self._chart([*facts, *(fact for line in lines for fact in line.facts)], depth, lines)

    def _chart(self, ids: list[str], depth: int, said: list[Line], again: bool = False) -> Iterator[Passage]:
        """Each fact is printed once, and not at all if it has just been said word for word."""
        facts = self._script.facts
        new = [id for id in dict.fromkeys(ids) if id in facts and (again or id not in self._charted)]
        self._charted.update(new)
        texts = [facts[id].text for id in new if not any(facts[id].text in line.text for line in said)]
        if texts:
            yield Passage("Chart", " | ".join(texts), depth=depth)


def cast_passage(game: Game) -> Passage:
    """Only those who speak, since the rest of the list is the author's habit."""
    scenes = game.storyline.all_scenes()
    lines = [line for scene in scenes for line in (*scene.lines, *scene.outcome)]
    lines += [option.reply for scene in scenes for option in scene.options if option.reply]
    speakers = {line.speaker for line in lines}
    cast = sorted(f"{who.name} ({who.role})" for who in game.storyline.cast if who.id in speakers)
    return Passage("Cast", "; ".join(cast))


def _form(decision: Decision) -> str:
    forms = {"single": "pick one", "multiple": "pick several", "ranking": "rank all", "enquiry": "enquiry"}
    parts = [decision.topic.replace("_", " "), forms[decision.kind]]
    parts += [f"at most {decision.limit}"] * bool(decision.limit)
    return ", ".join([*parts, *["unscored"] * (not decision.scored)])


def _debrief(debrief: Debrief) -> Iterator[Passage]:
    script = debrief.illness_script.model_dump() if debrief.illness_script else {}
    parts = [
        ("Summary", debrief.summary),
        *(("Objective", objective) for objective in debrief.objectives),
        *((f"In general, {heading}", text) for heading, text in script.items()),
        *(("Usual practice", note) for note in debrief.practice_notes),
    ]
    return (Passage(label, text) for label, text in parts if text)
