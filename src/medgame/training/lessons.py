"""The requests that the pipeline makes on its way to a game, each with the reply that the game amounts to."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from medgame.checks.moments import moments
from medgame.designer.draft import Brief
from medgame.designer.model import one_shot, reversing
from medgame.designer.model.chart import chart_request
from medgame.designer.model.critique import critique
from medgame.designer.model.outline import outline_request
from medgame.designer.model.scene import Assignment, debrief_request, scene_request
from medgame.director.one_shot import write_plan
from medgame.director.reversing import plan_reply, shots_reply
from medgame.director.staged import choose_shots
from medgame.llm import BadReply, Model, Request, Usage
from medgame.llm.request import T
from medgame.story.game import Game
from medgame.training.stages import stage_of


@dataclass(frozen=True)
class Lesson:
    request: Request[Any]
    reply: BaseModel
    left_out: tuple[str, ...] = ()
    """What the game has here and the reply cannot hold."""


def lessons(game: Game, stage: str) -> list[Lesson]:
    """There are none for a stage of which a game keeps no trace."""
    return list(_BY_STAGE[stage](_renumbered(game))) if stage in _BY_STAGE else []


def _renumbered(game: Game) -> Game:
    """The pipeline numbers facts in the chart's order, and an edit or the offline designer does not."""
    ids = {fact.id: f"f{number}" for number, fact in enumerate(game.chart.facts, 1)}
    if all(old == new for old, new in ids.items()):
        return game
    game = game.model_copy(deep=True)

    def renamed(facts: list[str]) -> list[str]:
        # A citation of a deleted fact must not come to mean another.
        return [ids.get(fact, f"missing-{fact}") for fact in facts]

    for fact in game.chart.facts:
        fact.id = ids[fact.id]
    for scene in game.storyline.all_scenes():
        for line in [*scene.lines, *scene.outcome, *(o.reply for o in scene.options if o.reply)]:
            line.facts = renamed(line.facts)
        for option in scene.options:
            option.facts = renamed(option.facts)
        if scene.decision:
            scene.decision.needs = renamed(scene.decision.needs)
    return game


class _Listener:
    """A model that notes each request and answers none."""

    def __init__(self) -> None:
        self.name, self.usage, self.leaves_machine = "listener", Usage(), False
        self.heard: list[Request[Any]] = []

    async def ask(self, request: Request[T]) -> T:
        self.heard.append(request)
        raise BadReply("It only listens.")


def _requests_of(asking: Callable[[Model], Coroutine[Any, Any, object]]) -> list[Request[Any]]:
    listener = _Listener()
    with suppress(BadReply):
        asyncio.run(asking(listener))
    return listener.heard


def _brief(game: Game) -> Brief:
    return Brief(game.storyline.level, game.storyline.language)


def _chart(game: Game) -> Iterator[Lesson]:
    yield Lesson(chart_request(game.case, _brief(game)), reversing.chart_reply(game.case, game.chart))


def _outline(game: Game) -> Iterator[Lesson]:
    yield Lesson(outline_request(game.chart, _brief(game)), reversing.outline_reply(game.storyline))


def _scenes(game: Game) -> Iterator[Lesson]:
    outline = reversing.outline_reply(game.storyline)
    for number in range(1, len(outline.scenes) + 1):
        yield Lesson(
            scene_request(Assignment(game.chart, outline, number), _brief(game)),
            reversing.scene_reply(game.storyline, number),
            tuple(reversing.left_out(game.storyline, number)),
        )


def _debrief(game: Game) -> Iterator[Lesson]:
    request = debrief_request(game.chart, reversing.outline_reply(game.storyline), _brief(game))
    yield Lesson(request, reversing.debrief_reply(game.storyline.debrief))


def _answers(game: Game) -> Iterator[Lesson]:
    decisions = {scene.id: scene.decision for scene in game.storyline.main_scenes() if scene.decision}
    heard = _requests_of(lambda model: critique(game.case, game.chart, game.storyline, set(decisions), model))
    for request in heard:
        if stage_of(request.name) == "answer":
            yield Lesson(request, reversing.answer_reply(decisions[request.name.removeprefix("answer-")]))


def _whole_game(game: Game) -> Iterator[Lesson]:
    [request] = _requests_of(lambda model: one_shot.design(game.case, _brief(game), model, lambda _: None))
    chart = reversing.chart_reply(game.case, game.chart).model_dump()
    for reply, fact in zip(chart["facts"], game.chart.facts, strict=True):
        reply["id"] = fact.id
    story, scenes = reversing.outline_reply(game.storyline).model_dump(), list(_scenes(game))
    for plan, scene in zip(story["scenes"], scenes, strict=True):
        plan |= scene.reply.model_dump()
    debrief = reversing.debrief_reply(game.storyline.debrief)
    whole = one_shot.WholeGame.model_validate({"chart": chart, "story": story, "debrief": debrief})
    yield Lesson(request, whole, tuple(dict.fromkeys(part for scene in scenes for part in scene.left_out)))


def _shots(game: Game) -> Iterator[Lesson]:
    found = moments(game.chart, game.storyline)
    [request] = _requests_of(lambda model: choose_shots(game.chart, game.storyline, found, model))
    yield Lesson(request, shots_reply(game.plan, found))


def _plan(game: Game) -> Iterator[Lesson]:
    found, media = moments(game.chart, game.storyline), game.plan.media()
    [request] = _requests_of(lambda model: write_plan(game.chart, game.storyline, found, media, model))
    yield Lesson(request, plan_reply(game.plan, game.storyline, found))


_BY_STAGE = {
    "chart": _chart,
    "outline": _outline,
    "scene": _scenes,
    "debrief": _debrief,
    "answer": _answers,
    "game": _whole_game,
    "shots": _shots,
    "plan": _plan,
}
