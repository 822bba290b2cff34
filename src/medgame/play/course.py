"""The course of a story, told as a generator: it yields each screen and is sent the learner's action."""

from collections.abc import Generator
from typing import Literal, TypeVar

from medgame.play.attempt import Action, Ask, Choose
from medgame.play.enquiry import OpenEnquiry
from medgame.play.feedback import Result, feedback
from medgame.play.scoring import RANK, chosen
from medgame.play.script import Script
from medgame.play.shuffle import shuffled
from medgame.play.view import (
    ActCard,
    Ending,
    Entry,
    Noted,
    Offer,
    Question,
    Said,
    Screen,
    Source,
    Stage,
    Turn,
)
from medgame.story.cast import NARRATOR
from medgame.story.storyline import Decision, Line, Option, Scene

T = TypeVar("T")
Screens = Generator[Screen, Action, T]


class Course:
    """What one replay of an attempt has seen so far. Actions reach it only once they are known to fit."""

    def __init__(self, script: Script, seed: int) -> None:
        self._script = script
        self._seed = seed
        self._chosen: set[str] = set()
        self._what_if: str | None = None
        self._last_line: Said | None = None
        self.acts: list[str] = []
        self.scenes: set[str] = set()
        self.stage: Stage | None = None
        self.known: dict[str, Literal["found", "told"]] = {}
        self.differential: list[str] = []
        self.log: list[Entry] = []
        self.results: list[Result] = []
        self.answered: list[Result] = []
        """Each result from the moment of its answer. It joins `results` only after its detour."""
        self.enquiry: OpenEnquiry | None = None

    def screens(self) -> Screens[None]:
        staging = self._script.staging
        for number, act in enumerate(self._script.game.storyline.acts, 1):
            self.acts.append(act.title)
            self.stage = None
            self.log.append(Entry(kind="act", name=act.title, text=act.intro))
            yield ActCard(
                number=number,
                title=act.title,
                intro=act.intro,
                voice=staging.voices.get(f"{NARRATOR} {act.intro}"),
                picture=staging.pictures.get(f"{act.scenes[0].id} lines") if act.scenes else None,
                clip=staging.clips.get(act.id),
            )
            for scene in act.scenes:
                yield from self._scene(scene)
        self.stage = None
        yield self._ending()

    def _scene(self, scene: Scene) -> Screens[None]:
        self._last_line = None
        self.scenes.add(scene.id)
        self._show(scene, "lines")
        self._note("scene", scene.title)
        yield from self._lines(scene.lines, set())
        found: set[str] = set()
        if scene.decision and scene.options:
            result = yield from self._decide(scene, scene.decision)
            self.answered.append(result)
            if result.decision.kind == "enquiry":
                found = {fact for option in result.picks for fact in option.facts}
            yield from self._respond(scene, result)
        self._show(scene, "outcome")
        yield from self._lines(scene.outcome, found)

    def _lines(self, lines: list[Line], found: set[str]) -> Screens[None]:
        for line in lines:
            due = not line.if_chosen or not self._chosen.isdisjoint(line.if_chosen)
            repeats = bool(line.facts) and found.issuperset(line.facts)
            if due and self._chosen.isdisjoint(line.unless_chosen) and not repeats:
                self._reveal(line.facts, "told")
                self._last_line = said = self._script.said(line)
                self._note("line", said.text, said.name, added=said.added)
                yield said

    def _decide(self, scene: Scene, decision: Decision) -> Screens[Result]:
        rescue = self._what_if is not None
        if decision.kind == "enquiry":
            decision = self._script.enquiry(scene, decision)
            picks = yield from self._enquire(decision)
            return Result(scene.title, decision, picks, None, rescue)
        action = yield Question(
            kind=decision.kind,
            id=decision.id,
            topic=decision.topic,
            prompt=decision.prompt,
            scored=decision.scored and not rescue,
            limit=_most_picks(decision),
            asks_confidence=decision.topic in ("diagnosis", "working_diagnosis"),
            options=[Offer(id=o.id, text=o.text) for o in shuffled(decision.options, self._seed)],
            line=self._last_line,
        )
        assert isinstance(action, Choose)
        options = {option.id: option for option in decision.options}
        picks = [options[pick] for pick in action.options]
        self._note("choice", "; ".join(option.text for option in picks))
        return Result(scene.title, decision, picks, action.confidence, rescue)

    def _enquire(self, decision: Decision) -> Screens[list[Option]]:
        self.enquiry = enquiry = OpenEnquiry(self._script, decision)
        scored = decision.scored and self._what_if is None
        while isinstance(action := (yield enquiry.screen(self._last_line, scored=scored)), Ask):
            answer = enquiry.answer(action, self.known)
            if answer.status == "answered":
                self._reveal([fact.id for fact in answer.facts], "found")
                self._note("choice", answer.understood or answer.asked)
                if reply := answer.reply:
                    self._note("line", reply.text, reply.name, added=reply.added)
        self.enquiry = None
        return enquiry.picks

    def _respond(self, scene: Scene, result: Result) -> Screens[None]:
        choices = chosen(result.decision, result.picks)
        self._chosen.update(option.id for option in choices)
        detours = [option for option in choices if option.detour]
        # A detour would tell the grade that a differential keeps for the debrief.
        if detours and not result.rescue and not result.deferred:
            position = len(self.results)
            yield from self._detour(scene, max(detours, key=lambda option: RANK[option.grade]))
            self.results.insert(position, result)
        else:
            self.results.append(result)
        self._reveal([fact for option in choices for fact in option.facts], "found")
        if not result.deferred:
            yield feedback(result, final=False)
            return
        picks = [option.text for option in result.picks]
        if not result.rescue:
            self.differential = picks
        yield Noted(prompt=result.decision.prompt, picks=picks)

    def _detour(self, scene: Scene, option: Option) -> Screens[None]:
        self._what_if = option.text
        self._show(scene, "lines")
        yield Turn(kind="detour", choice=option.text)
        for imagined in option.detour:
            yield from self._scene(imagined)
        yield Turn(kind="rewind", choice=option.text)
        self._what_if = None
        self._show(scene, "lines")
        self._note("scene", scene.title)

    def _show(self, scene: Scene, part: str) -> None:
        pictures = self._script.staging.pictures
        picture = pictures.get(f"{scene.id} {part}") or pictures.get(f"{scene.id} lines")
        self.stage = Stage(
            title=scene.title,
            room=(picture and picture.room) or self._script.rooms.get(scene.location, ""),
            picture=picture,
            what_if=self._what_if,
        )

    def _reveal(self, facts: list[str], how: Literal["found", "told"]) -> None:
        if self._what_if is None:
            for fact in facts:
                if fact in self._script.facts:
                    self.known.setdefault(fact, how)

    def _note(
        self, kind: Literal["scene", "line", "choice"], text: str, name: str = "", *, added: bool = False
    ) -> None:
        self.log.append(
            Entry(kind=kind, text=text, name=name, added=added, what_if=self._what_if is not None)
        )

    def _ending(self) -> Ending:
        game = self._script.game
        return Ending(
            diagnosis=game.chart.diagnosis.name,
            died=game.chart.patient.died,
            notes=game.storyline.debrief,
            decisions=[feedback(result, final=True) for result in self.results],
            case=game.case,
            sources=[
                Source(text=fact.text, start=fact.start, end=fact.end, met=self.known.get(fact.id, "unseen"))
                for fact in game.chart.facts
            ],
        )


def _most_picks(decision: Decision) -> int:
    count = len(decision.options)
    return {"single": 1, "multiple": min(decision.limit or count, count)}.get(decision.kind, count)
