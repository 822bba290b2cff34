"""The direction track: a given storyline to a plan, and which of its tasks pass."""

from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any, cast

from medgame.bench.running.recording import Recorder
from medgame.bench.runs import Author, Result, Validity
from medgame.checks.moments import Moment, moments
from medgame.checks.plan import check_plan
from medgame.director import direct
from medgame.director.one_shot import TaskList
from medgame.director.staged import Shots, usable_shot
from medgame.llm import Model, Request, Usage
from medgame.llm.asking import Try
from medgame.llm.request import T
from medgame.story.finding import Finding
from medgame.story.game import Game, MadeBy
from medgame.story.plan import FusionTask, LocationTask, Medium, Plan, SpeechTask, VideoTask
from medgame.story.staging import staging_of

MEDIA: frozenset[Medium] = frozenset({"images", "speech", "video"})
# These words are the storyline's, and no Director can change them.
_THE_DESIGNERS = ("Its speech names", "Its caption names")


class Direction:
    """One author's go at one storyline."""

    def __init__(self, given: Game, author: Author, model: Recorder | None) -> None:
        self._given, self._author, self._model = given, author, model
        self._moments = moments(given.chart, given.storyline)

    async def make(self) -> Game:
        plan, findings = await self._direct(self._model)
        made_by = MadeBy(
            version=version("medgame"),
            designer=self._given.made_by.designer,
            director=self._author.model,
            method=self._author.method,
        )
        return self._given.model_copy(update={"plan": plan, "findings": findings, "made_by": made_by})

    async def score(self, result: Result) -> None:
        by_rule, _ = await self._direct(None)
        if self._model is None:
            result.first = result.repaired = _validity(self._tasks(by_rule, None, by_rule))
            return
        [asked] = self._model.asked
        result.first = await self._scored(asked.first, by_rule)
        result.repaired = await self._scored(asked.kept, by_rule)

    async def _direct(self, model: Model | None) -> tuple[Plan, list[Finding]]:
        given = self._given
        return await direct(given.chart, given.storyline, MEDIA, model, self._author.method or "staged")

    async def _scored(self, tried: Try[Any] | None, by_rule: Plan) -> Validity:
        reply = tried.reading.value if tried else None
        if reply is None:
            tasks = {tool: (0, count) for tool, count in Counter(t.tool for t in by_rule.tasks).items()}
            validity = _validity(cast(dict[str, tuple[int, int]], tasks))
        else:
            plan, _ = await self._direct(_Replay(reply))
            validity = _validity(self._tasks(plan, reply, by_rule))
        validity.json_valid = tried is not None and tried.reading.is_json
        validity.schema_valid = reply is not None
        return validity

    def _tasks(self, plan: Plan, reply: Shots | TaskList | None, by_rule: Plan) -> dict[str, tuple[int, int]]:
        """A task that is needed and missing counts as one that fails."""
        faulty = {
            finding.path.removeprefix("tasks/")
            for finding in check_plan(plan, self._given.chart, self._given.storyline)
            if finding.path.startswith("tasks/") and not finding.message.startswith(_THE_DESIGNERS)
        }
        missing: Counter[str] = Counter(
            speech=len(_voiced(by_rule) - _voiced(plan)), video=len(_filmed(by_rule) - _filmed(plan))
        )
        for moment, shown in self._shown(plan):
            if shown is None:
                missing["fusion"] += moment.part == "lines"
            elif self._misfits(moment, shown, plan, reply):
                faulty.add(shown)
        planned: Counter[str] = Counter(task.tool for task in plan.tasks)
        if isinstance(reply, TaskList):
            # A task that could not be read is mostly the very one that is missing.
            missing |= Counter[str](task.tool for task in reply.tasks) - planned
        passed: Counter[str] = Counter(task.tool for task in plan.tasks if task.id not in faulty)
        return {tool: (passed[tool], count) for tool, count in (planned + missing).items()}

    def _shown(self, plan: Plan) -> Iterator[tuple[Moment, str | None]]:
        pictures = {task.id for task in plan.tasks if isinstance(task, FusionTask | LocationTask)}
        shots = {(shot.scene, shot.part): shot.task for shot in plan.shots}
        for moment in self._moments:
            task = shots.get(moment.key) or shots.get((moment.scene.id, "lines"))
            yield moment, task if task in pictures else None

    def _misfits(self, moment: Moment, shown: str, plan: Plan, reply: Shots | TaskList | None) -> bool:
        # The staged Director corrects a faulty shot by rule, for which the model gets no credit.
        if isinstance(reply, Shots):
            chosen = {(shot.scene, shot.part): shot for shot in reply.shots}.get(moment.key)
            if usable_shot(chosen, moment, self._given.storyline)[1]:
                return True
        staging = staging_of(shown, plan.tasks_by_id())
        return staging is not None and bool(moment.faults(staging))


class _Replay:
    """Gives one reply, whatever is wrong with it."""

    name, leaves_machine = "replay", False

    def __init__(self, reply: object) -> None:
        self._reply, self.usage = reply, Usage()

    async def ask(self, request: Request[T]) -> T:
        return cast(T, self._reply)


def _validity(tasks: dict[str, tuple[int, int]]) -> Validity:
    return Validity(strict_valid=all(passed == count for passed, count in tasks.values()), tasks=tasks)


def _voiced(plan: Plan) -> set[tuple[str, str]]:
    return {(task.speaker, task.text) for task in plan.tasks if isinstance(task, SpeechTask)}


def _filmed(plan: Plan) -> set[str]:
    return {task.act for task in plan.tasks if isinstance(task, VideoTask)}
