"""The paper's way: one call in which the model writes the whole task list."""

from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from medgame.checks.moments import Moment
from medgame.checks.plan import check_plan
from medgame.director.art import art
from medgame.director.budget import MOST_PICTURES
from medgame.director.build import with_cues
from medgame.director.casting import portrait, spoken
from medgame.director.rules import basis
from medgame.director.script import instructions, script
from medgame.llm import Model, Request, best_reply
from medgame.story.cast import NARRATOR
from medgame.story.chart import Chart
from medgame.story.finding import Finding, warning
from medgame.story.plan import Clothing, Condition, Medium, Plan, Pose, Prop, Shot, Task, medium_of, speakable
from medgame.story.storyline import Storyline

_TASK: TypeAdapter[Task] = TypeAdapter(Task)


class WrittenTask(BaseModel):
    """One task. Every field is present, and each tool ignores those that it has no use for."""

    id: str
    tool: Literal["character_gen", "location_gen", "modification", "fusion", "speech", "video"]
    inputs: list[str]
    subject: str
    pose: Pose
    clothing: Clothing
    condition: Condition
    props: list[Prop]
    alt: str
    prompt: str


class WrittenShot(BaseModel):
    """The fusion shown during one part of a scene."""

    scene: str
    part: Literal["lines", "outcome"]
    task: str


class TaskList(BaseModel):
    """Everything to make, and where it is shown."""

    tasks: list[WrittenTask]
    shots: list[WrittenShot]


async def write_plan(
    chart: Chart, storyline: Storyline, moments: list[Moment], media: frozenset[Medium], model: Model
) -> tuple[Plan, list[Finding]]:
    reader = _Reader(chart, storyline, moments, media | {"images"})

    def faults(reply: TaskList) -> list[str]:
        plan, unusable = reader.read(reply)
        findings = unusable + check_plan(plan, chart, storyline)
        # Advice to run a command is meant for people.
        return [f"{fault.path}: {fault.message.partition(' Run `')[0]}" for fault in findings]

    numbers = {line: int(number) for number, line in reader.lines.items()}
    wanted = ", ".join(sorted(reader.media))
    request = Request(
        name="plan",
        instructions=instructions("plan", most_pictures=MOST_PICTURES, style=art().style),
        prompt=f"Media wanted: {wanted}.\n{script(chart, storyline, moments, numbers)}",
        reply=TaskList,
        check=faults,
    )
    return reader.read(await best_reply(model, request))


def numbered_lines(storyline: Storyline, moments: list[Moment]) -> dict[str, tuple[str, str]]:
    """The speaker and text that a speech task means by each number."""
    said = [(NARRATOR, act.intro) for act in storyline.acts]
    said += [(line.speaker, line.text) for moment in moments for line in moment.lines]
    said = [line for line in dict.fromkeys(said) if speakable(line[1])]
    return {str(number): line for number, line in enumerate(said, 1)}


class _Reader:
    """Turns the model's list into a plan, adding only what the story fixes: ages, cues and words spoken."""

    def __init__(
        self, chart: Chart, storyline: Storyline, moments: list[Moment], media: frozenset[Medium]
    ) -> None:
        self._chart, self._storyline, self._moments, self.media = chart, storyline, moments, media
        self.lines = numbered_lines(storyline, moments) if "speech" in media else {}

    def read(self, reply: TaskList) -> tuple[Plan, list[Finding]]:
        """The plan, and findings for what could not go into it."""
        plan, faults = Plan(), []
        bases = {moment.key: basis(moment) for moment in self._moments}
        for written in reply.tasks:
            try:
                plan.tasks.append(self._task(written))
            except ValueError as error:
                faults.append(f"Task {written.id!r} was left out: {_reason(error)}.")
        for shot in reply.shots:
            try:
                plan.shots.append(Shot(**shot.model_dump(), basis=bases.get((shot.scene, shot.part), "")))
            except ValidationError as error:
                faults.append(f"The shot for {shot.scene!r} was left out: {_reason(error)}.")
        faults += [f"It has no task for {medium}." for medium in sorted(self.media - plan.media())]
        findings = [warning("task-parameter", "plan", fault) for fault in faults]
        return with_cues(plan, self._moments), findings

    def _task(self, written: WrittenTask) -> Task:
        fields = written.model_dump(include={"id", "tool", "inputs", "prompt"})
        match written.tool:
            case "character_gen":
                fields = portrait(written.subject, self._chart, self._storyline).model_dump() | fields
            case "location_gen":
                fields["room"] = written.subject
            case "modification":
                fields |= written.model_dump(include={"pose", "clothing", "condition", "props"})
            case "fusion":
                fields["alt"] = written.alt
            case "speech":
                if written.subject not in self.lines:
                    raise ValueError("its subject is not the number of a line in the script")
                speaker, text = self.lines[written.subject]
                line = spoken(portrait(speaker, self._chart, self._storyline), text, self._storyline)
                fields = line.model_dump() | {"id": written.id, "inputs": written.inputs}
            case "video":
                intros = {act.id: act.intro for act in self._storyline.acts}
                fields |= {"act": written.subject, "caption": intros.get(written.subject, "")}
        task = _TASK.validate_python(fields)
        if medium_of(task) not in self.media:
            raise ValueError(f"{medium_of(task)} was not asked for")
        return task


def _reason(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        return "ids and subjects take 1 to 80 letters, digits, dots, dashes or underscores"
    return str(error)
