"""Playing a game as far as one scene, so that its author can start there."""

from medgame.play.attempt import LONGEST_REQUEST, Action, Ask, Attempt, Choose, PlayError, Step
from medgame.play.rules import Replay, Rules
from medgame.play.scoring import RANK
from medgame.play.view import Interview, Question
from medgame.story.storyline import Decision


def up_to(rules: Rules, seed: int, scene_id: str) -> Attempt:
    """An attempt at the scene's start, reached by the best answers or by the choice that opens it."""
    scenes = rules.script.game.storyline.all_scenes()
    decisions = {scene.decision.id: scene.decision for scene in scenes if scene.decision}
    attempt = rules.begin(seed)
    replay = rules.replay(attempt)
    while scene_id not in replay.course.scenes:
        if replay.over:
            raise PlayError("No path through the game reaches that scene.")
        screen = replay.screen
        asked = isinstance(screen, Question | Interview) and decisions[screen.id]
        action = _towards(scene_id, asked, replay) if asked else Step(type="next")
        replay.take(action)
        attempt.actions.append(action)
    return attempt


def _towards(scene_id: str, decision: Decision, replay: Replay) -> Action:
    ranked = sorted(decision.options, key=lambda option: (RANK[option.grade], not option.critical))
    opening = [option for option in ranked if any(scene.id == scene_id for scene in option.detour)]
    wanted = opening[:1] or [option for option in ranked if option.grade == "best"] or ranked[:1]
    screen, enquiry = replay.screen, replay.course.enquiry
    if isinstance(screen, Interview) and enquiry:
        left = [option for option in wanted if option not in enquiry.picks]
        return (
            Ask(text=left[0].text[:LONGEST_REQUEST], option=left[0].id)
            if left and screen.open
            else Step(type="finish")
        )
    assert isinstance(screen, Question)
    rest = [option for option in ranked if option not in wanted] if decision.kind == "ranking" else []
    return Choose(options=[option.id for option in [*wanted, *rest][: screen.limit]])
