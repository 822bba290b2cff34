"""A game laid out for its reviewer: each part with the passages behind it and its open findings."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from medgame.checks.places import decision_path, option_path
from medgame.editing import Names
from medgame.editing.names import quoted, value_label
from medgame.play.scoring import RANK
from medgame.story.chart import Fact
from medgame.story.game import Game
from medgame.story.storyline import Act, Line, Option, Scene
from medgame.web.review.findings import Item, nearest
from medgame.web.review.sources import spans_of


@dataclass(frozen=True)
class Spot:
    """A part that a reviewer can select, link to or mend."""

    path: str
    facts: list[Fact]
    flags: list["Flag"]

    @property
    def anchor(self) -> str:
        return self.path.replace("s/", "-", 1).replace("/", "-")

    @property
    def spans(self) -> str:
        return spans_of(self.facts)


@dataclass(frozen=True)
class Flag:
    """A finding in a clinician's words."""

    item: Item
    place: str
    message: str
    spot: Spot | None


@dataclass(frozen=True)
class LineShown:
    spot: Spot
    line: Line
    speaker: str
    condition: str
    place: str


@dataclass(frozen=True)
class OptionShown:
    spot: Spot
    option: Option
    reply: LineShown | None
    asked: bool
    """It is a request in an enquiry."""

    @property
    def routine(self) -> bool:
        """A sound request that reveals nothing. There are dozens, and they would bury the rest."""
        flagged = self.spot.flags or (self.reply and self.reply.spot.flags)
        return self.asked and self.option.grade == "acceptable" and not (self.spot.facts or flagged)


@dataclass(frozen=True)
class SceneShown:
    spot: Spot
    scene: Scene
    room: str
    lines: list[LineShown]
    question: Spot
    options: list[OptionShown]
    outcome: list[LineShown]
    after: str
    """In a detour, the choice that leads to it."""

    @property
    def asks(self) -> str:
        decision = self.scene.decision
        return f"{value_label(decision.topic)} · {value_label(decision.kind)}" if decision else ""

    @property
    def routine_options(self) -> list[OptionShown]:
        return [option for option in self.options if option.routine]

    @property
    def all_lines(self) -> list[LineShown]:
        return [*self.lines, *(option.reply for option in self.options if option.reply), *self.outcome]

    @property
    def flags(self) -> list[Flag]:
        parts: list[LineShown | OptionShown] = [*self.all_lines, *self.options]
        spots = [self.spot, self.question, *(part.spot for part in parts)]
        return [flag for spot in spots for flag in spot.flags]


@dataclass(frozen=True)
class Step:
    """A scene of the real course, and the what-ifs that branch from it."""

    number: int
    main: SceneShown
    detours: list[SceneShown]


class Story:
    def __init__(self, game: Game, items: list[Item]) -> None:
        self._names, self._facts = Names(game), game.chart.facts_by_id()
        self._spots: dict[str, Spot] = {}
        numbers = iter(range(1, len(game.storyline.main_scenes()) + 1))
        self.acts: list[tuple[Act, Spot, list[Step]]] = [
            (act, self._spot(f"acts/{act.id}"), [self._step(next(numbers), scene) for scene in act.scenes])
            for act in game.storyline.acts
        ]
        self.facts = [(fact, self._spot(f"facts/{fact.id}", [fact.id])) for fact in game.chart.facts]
        stated = [fact.id for fact in game.chart.facts if fact.kind == "diagnosis"]
        self.diagnosis = self._spot("chart/diagnosis", stated)
        self.debrief = self._spot("storyline/debrief")
        self.flags = [self._flag(item) for item in items]

    @property
    def steps(self) -> list[Step]:
        return [step for _, _, steps in self.acts for step in steps]

    @property
    def detours(self) -> list[SceneShown]:
        return [detour for step in self.steps for detour in step.detours]

    @property
    def added_lines(self) -> list[LineShown]:
        return [shown for step in self.steps for shown in step.main.all_lines if shown.line.added]

    @property
    def uncited_lines(self) -> list[LineShown]:
        lines = (shown for step in self.steps for shown in step.main.all_lines)
        return [shown for shown in lines if not (shown.line.added or shown.spot.facts)]

    @property
    def facts_by_phase(self) -> list[tuple[int, list[tuple[Fact, Spot]]]]:
        phases = defaultdict(list)
        for fact, spot in self.facts:
            phases[fact.phase].append((fact, spot))
        return sorted(phases.items())

    def _spot(self, path: str, cited: Iterable[str] = ()) -> Spot:
        facts = [self._facts[fact] for fact in dict.fromkeys(cited) if fact in self._facts]
        self._spots[path] = Spot(path, facts, [])
        return self._spots[path]

    def _flag(self, item: Item) -> Flag:
        path = item.finding.path
        spot = self._spots.get(nearest(self._spots, path))
        flag = Flag(item, self._names.place(path), self._names.plain(item.finding.message), spot)
        if spot and not item.dismissal:
            spot.flags.append(flag)
        return flag

    def _step(self, number: int, scene: Scene) -> Step:
        detours = [
            self._scene(inner, option.text)
            for option in scene.options
            for detour in option.detour
            for inner in detour.with_detours()
        ]
        return Step(number, self._scene(scene), detours)

    def _scene(self, scene: Scene, after: str = "") -> SceneShown:
        path, needs = f"scenes/{scene.id}", scene.decision.needs if scene.decision else []
        best_first = sorted(scene.options, key=lambda option: RANK[option.grade])
        return SceneShown(
            spot=self._spot(path, (fact for line in scene.lines + scene.outcome for fact in line.facts)),
            scene=scene,
            room=self._names.rooms.get(scene.location, ""),
            lines=[self._line(f"{path}/lines/{n}", line) for n, line in enumerate(scene.lines)],
            question=self._spot(decision_path(scene), needs),
            options=[self._option(scene, option, needs) for option in best_first],
            outcome=[self._line(f"{path}/outcome/{n}", line) for n, line in enumerate(scene.outcome)],
            after=after,
        )

    def _option(self, scene: Scene, option: Option, needs: list[str]) -> OptionShown:
        """A choice that reveals nothing is graded on the facts that its question needs."""
        path, asked = option_path(scene, option), bool(scene.decision and scene.decision.kind == "enquiry")
        cited = [*option.facts, *(option.reply.facts if option.reply else [])]
        reply = self._line(f"{path}/reply", option.reply) if option.reply else None
        return OptionShown(self._spot(path, cited or ([] if asked else needs)), option, reply, asked)

    def _line(self, path: str, line: Line) -> LineShown:
        conditions = [
            f"{when} {' or '.join(quoted(self._names.options.get(option, option)) for option in options)}"
            for when, options in (("Only after", line.if_chosen), ("Not after", line.unless_chosen))
            if options
        ]
        speaker = self._names.speakers.get(line.speaker, line.speaker)
        spot = self._spot(path, line.facts)
        return LineShown(spot, line, speaker, ". ".join(conditions), self._names.place(path))
