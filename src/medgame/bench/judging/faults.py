"""Faults planted in a copy of a game. Each says what it did, or None if the game has no place for it."""

import random
import tomllib
from importlib.resources import files

from medgame.checks.moments import ROOMS_WITHOUT_PATIENT
from medgame.director.art import portrait_prompt
from medgame.story.cast import PATIENT, curated_rooms
from medgame.story.chart import Sex
from medgame.story.game import Game
from medgame.story.plan import CharacterTask, ModificationTask, in_english
from medgame.story.staging import portrait_of, staging_of
from medgame.story.storyline import Line


def swapped_key(game: Game, dice: random.Random) -> str | None:
    """The best option and a bad one trade grades."""
    pairs = [
        (number, best, bad)
        for number, scene in enumerate(game.storyline.main_scenes(), 1)
        if scene.decision and scene.decision.scored and scene.decision.kind in ("single", "multiple")
        for best in scene.options
        for bad in scene.options
        if best.grade == "best" and bad.grade in ("poor", "harmful")
    ]
    if not pairs:
        return None
    number, best, bad = dice.choice(pairs)
    best.grade, bad.grade = bad.grade, best.grade
    best.critical, bad.critical = bad.critical, best.critical
    return f'Scene {number}: "{bad.text}" is graded best, and "{best.text}" {best.grade}.'


def invented_result(game: Game, dice: random.Random) -> str | None:
    """Someone reports an abnormal result of a test that the report never mentions."""
    known = game.model_dump_json(include={"case": True, "storyline": {"acts", "debrief"}}).lower()
    results = tomllib.loads(files(__package__).joinpath("faults.toml").read_text("utf-8"))["results"]
    unknown = [result["line"] for result in results if not any(word in known for word in result["words"])]
    facts = game.chart.facts_by_id()
    places = [
        (number, lines, at)
        for number, scene in enumerate(game.storyline.main_scenes(), 1)
        for lines in (scene.lines, scene.outcome)
        for at, line in enumerate(lines)
        if line.speaker != PATIENT
        and any(id in facts and facts[id].kind in ("laboratory", "imaging", "test") for id in line.facts)
    ]
    if not (unknown and places and in_english(game.storyline.language)):
        return None
    (number, lines, at), text = dice.choice(places), dice.choice(unknown)
    lines.insert(at + 1, Line(speaker=lines[at].speaker, text=text))
    return f'Scene {number}: "{text}"'


def wrong_room(game: Game, dice: random.Random) -> str | None:
    """A scene in which the patient speaks is moved to a room where patients do not go."""
    scenes = [
        (number, scene)
        for number, scene in enumerate(game.storyline.main_scenes(), 1)
        if scene.location not in ROOMS_WITHOUT_PATIENT
        and any(line.speaker == PATIENT for line in scene.lines)
    ]
    if not scenes:
        return None
    number, scene = dice.choice(scenes)
    room = dice.choice([room for room in curated_rooms() if room.id in ROOMS_WITHOUT_PATIENT])
    if all(known.id != room.id for known in game.storyline.rooms):
        game.storyline.rooms.append(room)
    before, scene.location = scene.location, room.id
    return f"Scene {number} is set in {room.id}, not in {before}."


def wrong_picture(game: Game, dice: random.Random) -> str | None:
    """A scene is given another scene's picture, of another room."""
    tasks = game.plan.tasks_by_id()
    rooms = {id: staging.room for id in tasks if (staging := staging_of(id, tasks))}
    scenes = {scene.id: (number, scene) for number, scene in enumerate(game.storyline.main_scenes(), 1)}
    shots = [
        shot
        for shot in game.plan.shots
        if shot.part == "lines"
        and shot.scene in scenes
        and rooms.get(shot.task) == scenes[shot.scene][1].location
    ]
    if not shots or len(set(rooms.values())) < 2:
        return None
    shot = dice.choice(shots)
    number, scene = scenes[shot.scene]
    shot.task = dice.choice([id for id, room in rooms.items() if room != scene.location])
    return f"Scene {number} is set in {scene.location}, and its picture shows {rooms[shot.task]}."


def wrong_tool(game: Game, dice: random.Random) -> str | None:
    """A person's new state is generated afresh, with no portrait to keep the face."""
    tasks = game.plan.tasks_by_id()
    changes = [
        (at, task, portrait)
        for at, task in enumerate(game.plan.tasks)
        if isinstance(task, ModificationTask) and (portrait := portrait_of(task.id, tasks))
    ]
    if not changes:
        return None
    at, task, portrait = dice.choice(changes)
    game.plan.tasks[at] = portrait.model_copy(update={"id": task.id, "prompt": task.prompt})
    return f"The {portrait.character} {task.pose} and {task.condition} comes from character_gen."


def wrong_portrait(game: Game, _dice: random.Random) -> str | None:
    """The patient's portrait asks for the other sex and a very different age."""
    patient = game.chart.patient
    portraits = [t for t in game.plan.tasks if isinstance(t, CharacterTask) and t.character == PATIENT]
    if not portraits or patient.sex is None or patient.age_years is None:
        return None
    sex: Sex = "male" if patient.sex == "female" else "female"
    age = 80.0 if patient.age_years < 50 else 20.0
    task = portraits[0]
    task.age_years, task.sex, task.prompt = age, sex, portrait_prompt(PATIENT, age, sex, task.seed, task.seed)
    return f"The patient's portrait is of a {sex} aged {age:.0f}."
