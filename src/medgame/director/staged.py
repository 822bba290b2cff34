"""The model chooses the shots, and code builds the tasks."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from medgame.checks.moments import Moment
from medgame.director.budget import MOST_PICTURES, Staged
from medgame.director.rules import held, stage
from medgame.director.script import instructions, script
from medgame.llm import Model, Request, best_reply
from medgame.story.cast import NARRATOR, PATIENT
from medgame.story.chart import Chart
from medgame.story.finding import Finding, note
from medgame.story.plan import MOST_PEOPLE, Clothing, Condition, Pose, Prop
from medgame.story.staging import Look, Staging
from medgame.story.storyline import Storyline


class ChosenShot(BaseModel):
    """The picture behind one part of a scene. Pose, clothing, condition and props are the patient's."""

    scene: str
    part: Literal["lines", "outcome"]
    room: str
    people: list[str]
    pose: Pose
    clothing: Clothing
    condition: Condition
    props: list[Prop]

    def staging(self) -> Staging:
        look = Look(self.pose, self.clothing, self.condition, frozenset(self.props))
        others = tuple(person for person in self.people if person != PATIENT)
        return Staging(self.room, look if PATIENT in self.people else None, others)


class Shots(BaseModel):
    """A shot for each part of each scene."""

    shots: list[ChosenShot]


async def choose_shots(
    chart: Chart, storyline: Storyline, moments: list[Moment], model: Model
) -> tuple[Staged, list[Finding]]:
    def review(reply: Shots) -> Iterator[tuple[Moment, Staging, list[str]]]:
        chosen = {(shot.scene, shot.part): shot for shot in reply.shots}
        for moment in moments:
            yield moment, *usable_shot(chosen.get(moment.key), moment, storyline)

    request = Request(
        name="shots",
        instructions=instructions("shots", most_pictures=MOST_PICTURES),
        prompt=script(chart, storyline, moments, {}),
        reply=Shots,
        check=lambda reply: [
            f"Scene {moment.scene.id}, part {moment.part}: {fault}."
            for moment, _, faults in review(reply)
            for fault in faults
        ],
    )
    reviewed = list(review(await best_reply(model, request)))
    findings = [
        note(
            "restaged",
            f"scenes/{moment.scene.id}",
            f"The model's picture for its {moment.part} was corrected by rule: {'; '.join(faults)}.",
        )
        for moment, _, faults in reviewed
        if faults
    ]
    return [(moment, staging) for moment, staging, _ in reviewed], findings


def usable_shot(shot: ChosenShot | None, moment: Moment, storyline: Storyline) -> tuple[Staging, list[str]]:
    """The staging to use, and what was wrong with the model's."""
    if shot is None:
        return stage(moment), ["it has no shot"]
    known = {character.id for character in storyline.cast} - {NARRATOR}
    faults = [
        f"{person!r} is not the id of someone who can be shown"
        for person in shot.people
        if person not in known
    ]
    if shot.room not in {room.id for room in storyline.rooms}:
        faults.append(f"{shot.room!r} is not the id of a room")
    if faults:
        return stage(moment), faults
    if len(set(shot.people)) > MOST_PEOPLE:
        faults.append(f"it has more than {MOST_PEOPLE} people")
    return held(shot.staging(), moment), faults + moment.faults(shot.staging())
