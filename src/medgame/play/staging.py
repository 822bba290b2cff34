"""Which asset goes where. Worked out once from the plan, so neither copy of the rules reads tasks."""

from medgame.play.view import About, Clip, Picture
from medgame.story.data import Data
from medgame.story.game import Game, standing_sign_off
from medgame.story.plan import CharacterTask, FusionTask, LocationTask, SpeechTask, VideoTask


class Staging(Data):
    """Only tasks that have been made appear, and the game plays without the rest."""

    pictures: dict[str, Picture] = {}
    """By `<scene> <part>`."""
    portraits: dict[str, str] = {}
    voices: dict[str, str] = {}
    """By `<speaker> <text>`."""
    clips: dict[str, Clip] = {}

    def files(self) -> set[str]:
        shown: list[Picture | Clip] = [*self.pictures.values(), *self.clips.values()]
        return {*self.portraits.values(), *self.voices.values(), *(asset.file for asset in shown)}


def stage(game: Game) -> Staging:
    staging = Staging()
    pictures: dict[str, Picture] = {}
    names = {room.id: room.name for room in game.storyline.rooms}
    rooms = {task.id: names.get(task.room, "") for task in game.plan.tasks if isinstance(task, LocationTask)}
    for task in game.plan.tasks:
        if not (asset := game.assets.get(task.id)):
            continue
        match task:
            case CharacterTask():
                staging.portraits.setdefault(task.character, asset.file)
            case FusionTask():
                cues = [f"{cue.character}-{cue.mood}" for cue in task.cues]
                room = rooms.get(task.inputs[0], "") if task.inputs else ""
                pictures[task.id] = Picture(file=asset.file, alt=task.alt, room=room, cues=cues)
            case SpeechTask():
                staging.voices[f"{task.speaker} {task.text}"] = asset.file
            case VideoTask():
                staging.clips[task.act] = Clip(file=asset.file, caption=task.caption)
    for shot in game.plan.shots:
        if shot.task in pictures:
            staging.pictures[f"{shot.scene} {shot.part}"] = pictures[shot.task]
    return staging


def about(game: Game, staging: Staging) -> About:
    story, scenes = game.storyline, game.storyline.main_scenes()
    sign_off = standing_sign_off(game)
    return About(
        title=story.title,
        language=story.language,
        content_note=story.content_note,
        patient=game.chart.patient.label,
        acts=len(story.acts),
        decisions=sum(scene.decision is not None for scene in scenes),
        designer=game.made_by.designer,
        signed_off_by=sign_off.name if sign_off else None,
        cover=staging.pictures.get(f"{scenes[0].id} lines") if scenes else None,
        sound=bool(staging.voices or staging.clips),
    )
