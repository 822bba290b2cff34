"""Edits to the storyline."""

from medgame.checks.places import all_lines
from medgame.editing.ids import Ids
from medgame.editing.settling import Edit, settled
from medgame.errors import GameError
from medgame.story.chart import Patient
from medgame.story.game import Game
from medgame.story.storyline import Act, Debrief, Scene


def find_scene(game: Game, scene_id: str) -> Scene | None:
    return next((scene for scene in game.storyline.all_scenes() if scene.id == scene_id), None)


def cited_in(scene: Scene) -> set[str]:
    """The facts that its lines tell and its options reveal."""
    told = {fact for _, line in all_lines(scene) for fact in line.facts}
    return told | {fact for option in scene.options for fact in option.facts}


def new_scene(ids: Ids, title: str, near: Scene) -> Scene:
    """An empty scene, at the place and time of its neighbour."""
    return Scene(
        id=ids.new("s", near.id, title), title=title, location=near.location, phase=near.phase, lines=[]
    )


def put_scene(game: Game, scene: Scene) -> Edit:
    """Replace the scene or detour that has this id, with its lines, options and detours."""
    after = game.model_copy(deep=True)
    story = after.storyline
    lists = [act.scenes for act in story.acts]
    lists += [option.detour for each in story.all_scenes() for option in each.options]
    for scenes in lists:
        for place, old in enumerate(scenes):
            if old.id == scene.id:
                scenes[place] = scene
                return settled(game, after)
    raise GameError("That scene is no longer in the game.")


def put_acts(game: Game, acts: list[Act]) -> Edit:
    """Replace the acts: their titles, their order, and which scenes each holds."""
    if not any(act.scenes for act in acts):
        raise GameError("A game needs at least one scene.")
    storyline = game.storyline.model_copy(update={"acts": acts})
    return settled(game, game.model_copy(update={"storyline": storyline}))


def put_framing(game: Game, title: str, content_note: str, patient: Patient, debrief: Debrief) -> Edit:
    """Replace what stands before and after the scenes."""
    framing = {"title": title, "content_note": content_note, "debrief": debrief}
    update = {
        "storyline": game.storyline.model_copy(update=framing),
        "chart": game.chart.model_copy(update={"patient": patient}),
    }
    was = game.chart.patient
    notes = []
    if (patient.age_years, patient.sex) != (was.age_years, was.sex):
        notes.append("Normal ranges depend on age and sex. Check the flags on the chart's measurements.")
    return settled(game, game.model_copy(update=update), *notes)
