"""A game's examples, replayed to the real pipeline, must be asked for word for word and rebuild the game."""

import asyncio

import pytest
from support import offline
from support.model_server import ModelServer

from medgame import Settings, load_game, make_game
from medgame.checks.moments import moments
from medgame.director import direct
from medgame.examples import example_folders
from medgame.llm.asking import Asker
from medgame.llm.replies import Completion
from medgame.pipeline.making import design
from medgame.story.staging import staging_of
from medgame.story.storyline import Line
from medgame.training.examples import Example, Remark, examples_of
from medgame.training.stages import choose_stages

NO_OBJECTION = '{"faults": []}'


def replies_by_prompt(game, method, engine=None):
    found = list(examples_of(game, choose_stages(engine, method)))
    assert [one for one in found if isinstance(one, Remark)] == []
    return {example.texts[:2]: example.texts[2] for example in found}


class Pupil(Asker):
    """It knows its examples by heart, and nothing else."""

    def __init__(self, replies):
        super().__init__("pupil", leaves_machine=False)
        self.replies = replies

    async def reply_to(self, message):
        return Completion(text=self.replies.pop((message.instructions, message.prompt)))

    def give_up(self, messages, last):
        return ""


def comparable(storyline):
    """The order of synonyms means nothing, and the catalogue may have grown since the game was made."""
    storyline = storyline.model_copy(deep=True, update={"catalogue": []})
    for option in (option for scene in storyline.all_scenes() for option in scene.options):
        option.synonyms.sort()
    return storyline.model_dump()


def pictures(plan):
    tasks = plan.tasks_by_id()
    return {(shot.scene, shot.part): staging_of(shot.task, tasks) for shot in plan.shots}


def remarks(game, *stages):
    return {one.reason: one.detail for one in examples_of(game, stages) if isinstance(one, Remark)}


@pytest.mark.parametrize("method", ["staged", "one-shot"])
@pytest.mark.parametrize("folder", example_folders().values(), ids=example_folders())
def test_the_examples_rebuild_their_game(folder, method):
    game = load_game(folder)
    pupil = Pupil(replies_by_prompt(game, method))
    settings = Settings(method=method, repairs=0, level=game.storyline.level)
    draft = asyncio.run(design(game.case, settings, pupil, lambda _: None))
    plan, findings = asyncio.run(direct(draft.chart, draft.storyline, game.plan.media(), pupil, method))
    assert comparable(draft.storyline) == comparable(game.storyline)
    assert [(f.id, f.kind, f.phase, f.text, f.start, f.end) for f in draft.chart.facts] == [
        (f.id, f.kind, f.phase, f.text, f.start, f.end) for f in game.chart.facts
    ]
    assert draft.chart.model_dump(exclude={"facts"}) == game.chart.model_dump(exclude={"facts"})
    assert (pictures(plan), findings) == (pictures(game.plan), [])
    assert all(prompt.startswith("Answer this question") for _, prompt in pupil.replies)


def test_prompts_are_the_bytes_that_reach_a_server_and_the_critic_agrees_with_its_own_key(tmp_path):
    game = load_game(example_folders()["chest-pain"])
    replies = replies_by_prompt(game, "staged")

    def script(prompt):
        sent = tuple(message["content"] for message in prompt.body["messages"])
        return NO_OBJECTION if prompt.name.startswith("review") else replies.pop(sent)

    with ModelServer(script) as server:
        settings = Settings(model="openai:pupil", base_url=server.url, level=game.storyline.level, repairs=1)
        made = make_game(game.case, tmp_path / "game", settings)
    assert replies == {}
    assert made.findings == []


def test_a_plan_with_speech_and_video_is_rebuilt():
    game, media = load_game(example_folders()["hot-knee"]), frozenset(["images", "speech", "video"])
    game.plan, _ = asyncio.run(direct(game.chart, game.storyline, media))
    pupil = Pupil(replies_by_prompt(game, "one-shot", "director"))
    plan, findings = asyncio.run(direct(game.chart, game.storyline, media, pupil, "one-shot"))
    assert findings == []
    assert [task.model_dump(exclude={"id", "inputs"}) for task in plan.tasks] == [
        task.model_dump(exclude={"id", "inputs"}) for task in game.plan.tasks
    ]
    assert len(pictures(plan)) == len(moments(game.chart, game.storyline))


def test_an_edited_game_is_renumbered_as_the_pipeline_would_and_keeps_its_edits():
    game = load_game(example_folders()["chest-pain"])
    game.chart.facts.insert(0, game.chart.facts[0].model_copy(update={"id": "added-by-hand"}))
    first = game.storyline.main_scenes()[0]
    first.id, first.lines[0].text = "opening", "Come in, doctor."
    pupil = Pupil(replies_by_prompt(game, "staged", "designer"))
    draft = asyncio.run(design(game.case, Settings(repairs=0), pupil, lambda _: None))

    def told(made):
        facts = made.chart.facts_by_id()
        lines = [line for scene in made.storyline.main_scenes() for line in scene.lines + scene.outcome]
        return [(line.text, [facts[fact].text for fact in line.facts]) for line in lines]

    assert told(draft) == told(game)
    assert game.chart.facts[0].id == "added-by-hand"


def test_what_a_reply_cannot_hold_or_the_pipeline_would_refuse_is_reported():
    game = load_game(example_folders()["chest-pain"])
    scene = next(scene for scene in game.storyline.main_scenes() if len(list(scene.with_detours())) > 1)
    trap = next(option for option in scene.options if option.detour)
    next(
        option for option in scene.options if option.grade != "best" and not option.detour
    ).detour = trap.detour
    scene.outcome.append(Line(speaker="nurse", text="That was close.", if_chosen=[trap.id]))
    gone = game.chart.facts.pop(0)
    found = remarks(game, "scene")
    assert found.keys() == {
        "scene replies kept without a second what-if",
        "scene replies kept without a line that is said only on some paths",
        "scene replies left out, as the pipeline refuses them",
    }
    assert f"no fact missing-{gone.id}" in found["scene replies left out, as the pipeline refuses them"]


@pytest.mark.parametrize("name", ["death", "infant", "thin"])
def test_an_offline_game_gives_an_example_or_a_reason_at_every_stage(name):
    game = offline.game(name)
    for stage in ("chart", "outline", "scene", "debrief", "answer", "game", "shots", "plan"):
        found = list(examples_of(game, [stage]))
        examples = [one for one in found if isinstance(one, Example)]
        refused = [one for one in found if isinstance(one, Remark) and "left out" in one.reason]
        assert examples or refused
        assert stage != "scene" or len(examples + refused) == len(game.storyline.main_scenes())
        # It has no plan.
        assert stage not in ("shots", "plan") or not examples
        assert stage not in ("chart", "debrief", "answer") or not refused
