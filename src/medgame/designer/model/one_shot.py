"""The paper's method, as the baseline: the whole game from one request, with no critique.

It has the same rules, checks and follow-ups as the staged designer, and two full worked examples.
"""

import json
from collections.abc import Callable, Iterator

from medgame.designer.draft import Brief, Draft
from medgame.designer.model import prompts
from medgame.designer.model.assemble import assemble
from medgame.designer.model.catalogue import catalogue_for
from medgame.designer.model.chart import build_chart, chart_faults, given_diagnosis
from medgame.designer.model.outline import broken_frame
from medgame.designer.model.refusing import playable, refuse
from medgame.designer.model.replies import (
    ChartHead,
    DebriefReply,
    FactReply,
    Reply,
    SceneHead,
    SceneReply,
    StoryHead,
)
from medgame.designer.model.scene import FACT_KINDS, catalogue_list
from medgame.designer.model.scene_faults import scene_faults
from medgame.llm import Model, Request, best_reply
from medgame.story.case import Case
from medgame.story.cast import curated_cast

_WORKED_EXAMPLES = ("worked_example_1.json", "worked_example_2.json")


class NumberedFact(FactReply):
    id: str


class WholeChart(ChartHead):
    facts: list[NumberedFact]


class WholeScene(SceneReply, SceneHead):
    pass


class WholeStory(StoryHead):
    scenes: list[WholeScene]


class WholeGame(Reply):
    chart: WholeChart
    story: WholeStory
    debrief: DebriefReply


async def design(case: Case, brief: Brief, model: Model, progress: Callable[[str], None]) -> Draft:
    def faults(reply: WholeGame) -> list[str]:
        return [*chart_faults(case, brief, reply.chart, reply.chart.facts), *broken_game(case, brief, reply)]

    progress("Writing the whole game")
    request = Request("game", prompts.instructions(brief), _prompt(case, brief), WholeGame, faults)
    reply = await best_reply(model, request)
    chart, findings = build_chart(case, brief, reply.chart, reply.chart.facts)
    refuse(model, "game", list(broken_game(case, brief, reply)))
    scenes = reply.story.scenes
    catalogue = await catalogue_for(scenes, brief, model)
    storyline = assemble(chart, brief, reply.story, [(s, s) for s in scenes], reply.debrief, catalogue)
    return playable(case, Draft(chart, storyline, findings), model)


def broken_game(case: Case, brief: Brief, reply: WholeGame) -> Iterator[str]:
    if not reply.chart.playable:
        return
    if any(fact.id != f"f{number}" for number, fact in enumerate(reply.chart.facts, 1)):
        yield "The facts' ids must be f1, f2, f3 and so on, in order."
    yield from broken_frame(reply.story, reply.story.scenes)
    chart, _ = build_chart(case, brief, reply.chart, reply.chart.facts)
    for number, scene in enumerate(reply.story.scenes, 1):
        yield from (f"Scene {number}: {fault}" for fault in scene_faults(scene, scene, chart))


def _worked_example(name: str) -> str:
    example = json.loads(prompts.text_of(name))
    report = prompts.report(Case(id=name, text=example["report"]))
    return prompts.phrase(
        "worked_example", report=report, answer=json.dumps(example["answer"], ensure_ascii=False)
    )


def _prompt(case: Case, brief: Brief) -> str:
    catalogue = "".join(f"\n{topic}: {catalogue_list(topic)}" for topic in FACT_KINDS)
    rules = ("chart", "story", "line", "choice", "commitment", "detour", "debrief")
    return prompts.fill(
        "one_shot",
        **{f"{name}_rules": prompts.fill(f"{name}_rules") for name in rules},
        enquiry_rules=prompts.fill("enquiry_rules", catalogue=catalogue),
        rooms=prompts.room_list(),
        cast=prompts.cast_list(curated_cast()),
        examples="\n\n".join(map(_worked_example, _WORKED_EXAMPLES)),
        report=prompts.report(case),
        diagnosis=given_diagnosis(brief),
    )
