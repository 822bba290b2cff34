"""A stored plan, back into the reply that a directing model would give for it."""

from medgame.checks.moments import Moment
from medgame.director.one_shot import TaskList, WrittenShot, WrittenTask, numbered_lines
from medgame.director.staged import ChosenShot, Shots
from medgame.story.plan import (
    CharacterTask,
    FusionTask,
    LocationTask,
    ModificationTask,
    Plan,
    SpeechTask,
    Task,
    VideoTask,
)
from medgame.story.staging import Look, staging_of
from medgame.story.storyline import Storyline


def shots_reply(plan: Plan, moments: list[Moment]) -> Shots:
    """A moment that the plan does not show has no shot, which the request's check then reports."""
    tasks, shots = plan.tasks_by_id(), []
    shown = {(shot.scene, shot.part): shot.task for shot in plan.shots}
    for moment in moments:
        task = shown.get(moment.key) or shown.get((moment.scene.id, "lines"), "")
        if staging := staging_of(task, tasks):
            look = staging.patient or Look()
            shots.append(
                ChosenShot(
                    scene=moment.scene.id,
                    part=moment.part,
                    room=staging.room,
                    people=list(staging.people),
                    pose=look.pose,
                    clothing=look.clothing,
                    condition=look.condition,
                    props=sorted(look.props),
                )
            )
    return Shots(shots=shots)


def plan_reply(plan: Plan, storyline: Storyline, moments: list[Moment]) -> TaskList:
    """Tasks are renamed in order. The stored ids hold digests, which no model could learn to write."""
    numbers = {line: number for number, line in numbered_lines(storyline, moments).items()}
    ids = {task.id: f"{task.tool.removesuffix('_gen')}-{n}" for n, task in enumerate(plan.tasks, 1)}
    return TaskList(
        tasks=[_written(task, ids, numbers) for task in plan.tasks],
        shots=[WrittenShot(scene=s.scene, part=s.part, task=ids.get(s.task, s.task)) for s in plan.shots],
    )


def _written(task: Task, ids: dict[str, str], numbers: dict[tuple[str, str], str]) -> WrittenTask:
    look = task if isinstance(task, ModificationTask) else Look()
    return WrittenTask(
        id=ids[task.id],
        tool=task.tool,
        inputs=[ids.get(source, source) for source in task.inputs],
        subject=_subject(task, numbers),
        pose=look.pose,
        clothing=look.clothing,
        condition=look.condition,
        props=sorted(look.props),
        alt=task.alt if isinstance(task, FusionTask) else "",
        prompt="" if isinstance(task, SpeechTask) else task.prompt,
    )


def _subject(task: Task, numbers: dict[tuple[str, str], str]) -> str:
    match task:
        case CharacterTask():
            return task.character
        case LocationTask():
            return task.room
        case SpeechTask():
            return numbers.get((task.speaker, task.text), "")
        case VideoTask():
            return task.act
    return ""
